"""Bidding, passing, and putting things up for auction."""

from collections.abc import Sequence
from functools import partial

from discord import app_commands

from bot.handlers.autocomplete import Suggestions, suggest
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.messages.controls import Button, Form, Prompt, Reply, Row, TextField, select_rows
from bot.messages.custom_ids import RouteName
from bot.messages.matching import as_typed, pick
from bot.movie_maker import effects, fair_deals, goods, spending
from bot.movie_maker.context import TableContext, TableView, as_player, autocomplete, command
from bot.movie_maker.typed import PASS, is_pass
from engine.core import Decision, Refused, Seat
from engine.core.money import brief, money
from engine.core.phrases import Template, Text, either, phrase, sentences
from engine.movie_maker import Goods, View, holdings, legality
from engine.movie_maker import actions as do
from engine.movie_maker.auctions import (
    awaited,
    awaiting,
    lowest_bid,
    lowest_reserve,
    may_have_bid,
    open_bids,
)
from engine.movie_maker.casts import best_cast
from engine.movie_maker.names import describe
from engine.movie_maker.promised_cash import free_to_bid, promised
from engine.movie_maker.state import NOTHING, Auction, ToBuy
from engine.movie_maker.worth import face_value, film_value

routes = Routes()


class AuctionButton(RouteName):
    """The routes that `lots` handles, since that module imports this one."""

    ALL_LOTS = "mm.all-lots"


def auction_prompt(table: TableView, auction: Auction, decision: Decision) -> Prompt:
    lines = [*lot_lines(table, auction, decision.seats), *effects.of_lot(table, auction)]
    if not decision.seats:
        lines.append(
            table.say(
                "It closes once {player} has given up a card.", player=table.name(auction.host)
            )
        )
    lines += how_to_bid(table, auction, table.view.seat)
    return Prompt("\n".join(lines), (bid_buttons(table, auction),))


def lot_lines(table: TableView, auction: Auction, bidders: Sequence[Seat]) -> list[str]:
    """A lot and how its bidding stands, put as a question to any bidders whom it awaits."""
    edition, lot = table.view.edition, auction.lot
    detail = goods.short_detail(edition, lot)
    if auction.for_bank:
        # Translators: what a lot is, and then its face value: the price that is printed on it.
        detail = phrase(
            "{detail}, face {face}", detail=detail, face=brief(face_value(edition, lot))
        )
    what = f"**{table.say(describe(edition, lot))}** ({table.say(detail)})"
    lines = [
        table.say("🔨 {player}, bid for {lot}?", player=table.mention(*bidders), lot=what)
        if bidders
        else table.say("🔨 {lot} is for sale.", lot=what)
    ]
    if not auction.for_bank:
        lines.append(
            table.say(
                "{player} is selling, from {least}.",
                player=table.name(auction.host),
                least=brief(auction.minimum),
            )
        )
    if auction.leader is not None:
        lines.append(
            table.say(
                "{leader} leads at **{price}**.",
                leader=table.name(auction.leader),
                price=money(auction.price),
            )
        )
    return lines + fair_deals.bid_lines(table, auction)


def how_to_bid(table: TableView, auction: Auction, seat: Seat | None) -> list[str]:
    """For a bidder's first auctions."""
    step = brief(table.view.edition.prices.bid_step)
    if has_one_bidder(table.view) or not table.explains(auction.id, seat):
        return []
    if table.view.options.auction == "open":
        return [
            table.say(
                "-# Bids rise by {step} or more, until all but the leader have passed.", step=step
            )
        ]
    return [
        table.say(
            "-# Bid any secret maximum. The winner pays {step} over the runner-up.", step=step
        )
    ]


def all_lots_button(table: TableView) -> Button:
    """A public button that opens, in private, every auction that awaits whoever presses it."""
    return Button(
        table.say("All lots"), AuctionButton.ALL_LOTS.custom_id(table.ref()), "primary", "🔨"
    )


def bid_buttons(table: TableView, auction: Auction) -> Row:
    """A public prompt's buttons: for the view's seat, or with none for all whom the lot awaits.

    One bidder is offered only sums that they are sure to have, so none while any of their cash
    may be behind a secret bid. **Bid…** tells them in private what is free.
    """
    view, position = table.view, table.view.position
    seats = awaited(view.edition, position, auction) if view.seat is None else (view.seat,)
    most = max((free_to_bid(view.as_seat(seat)) for seat in seats), default=0)
    is_unsure = len(seats) == 1 and may_have_bid(view, seats[0])
    amounts = [] if is_unsure else affordable_bids(view, auction, most)
    can_bid = view.seat is None or most >= lowest_bid(view.edition, auction)
    return answer_buttons(table, auction, amounts, with_form=can_bid)


def has_one_bidder(view: View) -> bool:
    """With two producers every lot goes for its least bid, whatever the maximum."""
    return len(view.position.playing) == 2


def affordable_bids(view: View, auction: Auction, most: int) -> list[int]:
    """The sums worth a button, of `most` or less."""
    amounts = [amount for amount in legality.sample_bids(view, auction.id) if amount <= most]
    if view.options.auction == "open" or has_one_bidder(view):
        return amounts[:1]
    if amounts and (serious := _serious_bid(view, auction, most)) > amounts[-1]:
        amounts.append(serious)
    return amounts[-2:]


def _serious_bid(view: View, auction: Auction, most: int) -> int:
    """A lap's pay from what the lot adds to the film that the viewer can make, up to `most`."""
    if view.seat in (None, auction.host) or not (bids := open_bids(view, auction)):
        return 0
    edition, held = view.edition, holdings.usable(view.position, view.me.seat)
    films = (best_cast(edition, hand) for hand in (held, held + auction.lot))
    before, after = (film_value(edition, film) if film else 0 for film in films)
    amount = min((after - before) // 10, most, bids[-1])
    return amount - amount % edition.prices.bid_step


def answer_buttons(
    table: TableView, auction: Auction, amounts: Sequence[int], *, with_form: bool
) -> tuple[Button, ...]:
    ref = table.ref(auction.id)
    passing = Button(table.say("Pass", context="in an auction"), pass_.custom_id(ref, auction.id))
    if amounts and has_one_bidder(table.view):
        custom_id = bid.custom_id(ref, auction.id, amounts[0])
        return Button(
            table.say("Take for {price}", price=brief(amounts[0])), custom_id, "success"
        ), passing
    return (
        *(
            Button(
                table.say("Bid {amount}", amount=brief(amount)),
                bid.custom_id(ref, auction.id, amount),
                "success",
            )
            for amount in amounts
        ),
        *[Button(table.say("Bid…"), ask_bid.custom_id(ref, auction.id), "primary")] * with_form,
        passing,
    )


@routes.add("mm.bid")
async def bid(ctx: Context, auction: int, amount: int) -> Reply | None:
    return await spending.play(await as_player(ctx), do.Bid(auction, amount))


@routes.add("mm.pass")
async def pass_(ctx: Context, auction: int) -> Reply | None:
    return await (await as_player(ctx)).play(do.Pass(auction))


@routes.add("mm.bid-form", FirstResponse.MODAL)
async def ask_bid(ctx: Context, auction_id: int) -> Form:
    table = await as_player(ctx)
    view, auction = table.view, table.view.position.auction(auction_id)
    if auction.host == table.seat:
        await table.check(do.Bid(auction_id, auction.minimum))
    if not (bids := open_bids(view, auction)):
        if auction.leader == table.seat:
            raise Refused(
                "You can go no higher: this table plays fair deals. `/rules` explains them."
            )
        raise Refused("You can only pass: this table plays fair deals. `/rules` explains them.")
    lowest = bids.start
    if (most := free_to_bid(view, auction_id)) < lowest:
        short = phrase(
            "Bids start at {least} and you have {free} free.", least=money(lowest), free=money(most)
        )
        raise Refused(sentences(short, _way_to_bid(view)))
    most -= most % view.edition.prices.bid_step
    least, limit, example = brief(lowest), brief(min(most, bids[-1])), table.say("Like 120k")
    route = place_bid
    if view.options.auction == "sealed":
        fields = [
            TextField(
                "amount",
                table.say("Secret maximum, {least} to {most}", least=least, most=limit),
                table.say("Like 120k, or {word}", word=PASS),
            )
        ]
    elif auction.leader == table.seat:
        route = raise_maximum
        fields = [
            TextField(
                "amount",
                table.say("You lead. Secret maximum, {least} to {most}", least=least, most=limit),
                example,
            )
        ]
    else:
        fields = [
            TextField(
                "amount", table.say("Your bid, {least} to {most}", least=least, most=limit), example
            ),
            TextField(
                "maximum",
                table.say("Secret maximum (optional)"),
                table.say("Raises for you. Seen only if it is beaten"),
                required=False,
            ),
        ]
    custom_id = route.custom_id(table.ref(auction_id), auction_id)
    return Form(
        table.say("Bid for {goods}", goods=describe(view.edition, auction.lot)), custom_id, fields
    )


def _way_to_bid(view: View) -> Text:
    if view.maximums:
        return phrase("You can pass, or first lower another bid in **My move**.")
    if promised(view.position, view.me.seat):
        return phrase("You can pass, or first withdraw an offer.")
    return phrase("You can pass, or first `/borrow` on a film.")


@routes.add("mm.bid-typed")
async def place_bid(ctx: Context, auction_id: int) -> Reply | None:
    table = await as_player(ctx)
    auction = table.view.position.auction(auction_id)
    if is_pass(ctx.field("amount"), ctx.say):
        return await table.play(do.Pass(auction_id))
    typed = _read_bid(table, auction, ctx.field("amount"), ctx.field("maximum"))
    return await spending.play(table, typed)


@routes.add("mm.maximum-typed")
async def raise_maximum(ctx: Context, auction_id: int) -> Reply | None:
    """The leader's form. Its amount is still a maximum if they were outbid while they typed."""
    table = await as_player(ctx)
    auction = table.view.position.auction(auction_id)
    leads = auction.leader == table.seat
    least = auction.price if leads else open_bids(table.view, auction).start
    maximum = ctx.read_amount(ctx.field("amount"))
    return await spending.play(table, do.Bid(auction_id, least, maximum))


def _read_bid(table: TableContext, auction: Auction, amount: str, maximum: str | None) -> do.Bid:
    read = table.ctx.read_amount
    if auction.leader == table.seat:
        # Nobody means to bid against themselves, so a leader's amount is their new maximum.
        return do.Bid(auction.id, auction.price, read(maximum or amount))
    return do.Bid(auction.id, read(amount), read(maximum) if maximum else None)


@routes.add("mm.lots")
async def choose_lot(ctx: Context) -> Reply:
    table = await as_player(ctx)
    tradable = holdings.tradable(table.view.position, table.view.me.seat)
    if not tradable:
        raise Refused("You have no unused card, location or company to auction.")
    menu = goods.options(
        table, Goods(tradable.cards, tradable.companies, min(tradable.locations, 1))
    )
    rows = select_rows(
        table.say("What to auction…"), partial(ask_reserve.custom_id, table.ref()), menu
    )
    return Reply(
        table.say(
            "Auction one of your own things, and keep what it fetches. Play goes on meanwhile."
        ),
        rows,
    )


@routes.add("mm.reserve-form", FirstResponse.MODAL)
async def ask_reserve(ctx: Context, _select: int) -> Form:
    table = await as_player(ctx)
    edition, lot = table.view.edition, goods.from_selected(table.view.edition, ctx.selected_numbers)
    await table.check(do.PutUp(lot, lowest_reserve(table.view, lot)))
    usual = table.say(brief(_default_reserve(table.view, lot)))
    text_field = TextField(
        "reserve", table.say("Reserve: the least that you will take"), table.say("Like 50k"), usual
    )
    return Form(
        table.say("Auction {goods}", goods=describe(edition, lot)),
        put_up.custom_id(table.single_use_ref(), goods.pack(edition, lot)),
        [text_field],
    )


@routes.add("mm.put-up")
async def put_up(ctx: Context, lot: int) -> Reply | None:
    table = await as_player(ctx)
    reserve = ctx.read_amount(ctx.field("reserve"))
    return await table.play(do.PutUp(goods.unpack(table.view.edition, lot), reserve))


def _default_reserve(view: View, lot: Goods) -> int:
    face, step = face_value(view.edition, lot), view.edition.prices.bid_step
    return max(face - face % step, lowest_reserve(view, lot))


def _biddable_auctions(table: TableContext) -> dict[Text, Auction]:
    """The auctions that the user may bid in, by name."""
    named: dict[Text, Auction] = {}
    for auction in table.view.position.auctions:
        if auction.host != table.seat:
            name = describe(table.view.edition, auction.lot)
            numbered = phrase("{lot} no. {number}", lot=name, number=auction.id)
            named[numbered if name in named else name] = auction
    return named


def _find_auction(table: TableContext, typed: str | None) -> Auction:
    named = _biddable_auctions(table)
    if not named:
        raise Refused("There is no auction that you can bid in just now.")
    if typed:
        return pick(
            typed, as_typed(typed, named, table.say), Template("{typed} is not up for auction.")
        )
    unanswered = awaiting(table.view)
    meant = [name for name, auction in named.items() if auction in unanswered] or list(named)
    if len(meant) > 1:
        raise Refused("Say which with `lot`: {lots}.", lots=either(meant))
    return named[meant[0]]


@autocomplete
def _suggest_lots(table: TableContext, typed: str) -> Suggestions:
    return suggest(typed, {name: name for name in map(table.say, _biddable_auctions(table))})


@autocomplete
def _suggest_amounts(table: TableContext, typed: str) -> Suggestions:
    if typed.strip():
        return suggest("", {typed: table.say(money(table.ctx.read_amount(typed)))})
    auction = _find_auction(table, table.ctx.interaction.namespace.lot)
    bids = (
        action for action in legality.legal(table.view, auction.id) if isinstance(action, do.Bid)
    )
    return suggest(
        "", {table.say(brief(action.amount)): table.say(money(action.amount)) for action in bids}
    )


@autocomplete
def _suggest_own_goods(table: TableContext, typed: str) -> Suggestions:
    tradable = holdings.tradable(table.view.position, table.view.me.seat)
    return goods.suggest_bundle(table, tradable, typed, several=False)


@command(
    "bid",
    "bid in an auction",
    amount="Like 120k. In a sealed auction, this is your secret maximum",
    maximum="Open auctions only: a secret maximum that raises for you",
    lot="Which auction, if several await you",
    confirm=spending.CONFIRM,
)
@app_commands.autocomplete(amount=_suggest_amounts, lot=_suggest_lots)
async def bid_command(
    ctx: Context,
    amount: Typed,
    maximum: Typed | None = None,
    lot: Typed | None = None,
    confirm: bool = False,
) -> Reply | None:
    table = await as_player(ctx)
    typed = _read_bid(table, _find_auction(table, lot), amount, maximum)
    return await spending.play(table, typed, sure=confirm)


@command(
    "pass",
    "pass in an auction, or do not buy what you landed on",
    lot="Which auction, if several await you",
)
@app_commands.autocomplete(lot=_suggest_lots)
async def pass_command(ctx: Context, lot: Typed | None = None) -> Reply | None:
    table = await as_player(ctx)
    if not lot and isinstance(table.view.position.asked(table.view.me.seat), ToBuy):
        if awaiting(table.view):
            raise Refused("Use `lot` to pass in an auction, or `/choose` to turn down your square.")
        return await table.play(do.Decline())
    if not _biddable_auctions(table):
        raise Refused("There is no auction or purchase for you to pass on just now.")
    return await table.play(do.Pass(_find_auction(table, lot).id))


@command(
    "auction",
    "auction the card that you drew, or something of your own",
    item="A card, location or company of your own",
    reserve="The least that you will take; its face value if left out",
)
@app_commands.autocomplete(item=_suggest_own_goods)
async def auction_command(
    ctx: Context, item: Typed | None = None, reserve: Typed | None = None
) -> Reply | None:
    table = await as_player(ctx)
    question = table.view.position.asked(table.view.me.seat)
    drawn = question.goods if isinstance(question, ToBuy) and question.goods.cards else None
    lot = (
        drawn
        if item is None
        else goods.read_goods(table, item, table.view.me.goods + (drawn or NOTHING))
    )
    if lot is None:
        return await choose_lot(ctx)
    if lot != drawn:
        least = ctx.read_amount(reserve) if reserve else _default_reserve(table.view, lot)
        return await table.play(do.PutUp(lot, least))
    if reserve:
        raise Refused("A drawn card is sold for the bank, with no reserve. Use `/auction` alone.")
    return await table.play(do.Decline())


commands = [bid_command, pass_command, auction_command]
