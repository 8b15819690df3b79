"""Bidding, passing, and putting things up for auction."""

from discord import app_commands

from bot.movie_maker import goods
from bot.movie_maker.table import Sitting, Stage, command, completes, sit
from bot.ui.amounts import looks_like_amount, read_amount
from bot.ui.choices import Suggestions, Typed, pick, suggest
from bot.ui.controls import Blank, Button, Form, Prompt, Reply, Select, in_selects
from bot.ui.routes import Routes
from bot.ui.visit import First, Visit, slash
from engine.core import Decision, Refused
from engine.core.words import brief, listed, money
from engine.movie_maker import Goods, View, holdings, legality
from engine.movie_maker import actions as do
from engine.movie_maker.auctions import lowest_bid, lowest_reserve
from engine.movie_maker.casts import missing
from engine.movie_maker.holdings import describe
from engine.movie_maker.state import NOTHING, Auction, ToBuy
from engine.movie_maker.worth import face_value

routes = Routes()


def auction_prompt(stage: Stage, auction: Auction, decision: Decision) -> Prompt:
    view, anchor = stage.view, stage.anchor(auction.id)
    edition, lot = view.edition, auction.lot
    step, lowest = brief(edition.prices.bid_step), lowest_bid(edition, auction)
    seller = "" if auction.for_bank else f", from {stage.name(auction.host)}"
    lines = [
        f"🔨 **Auction: {describe(edition, lot)}** ({goods.detail(edition, lot)}){seller}. "
        f"Face value {brief(face_value(edition, lot))}, bids from {brief(auction.minimum)}."
    ]
    if view.options.auction == "sealed":
        quick = legality.sample_bids(view, auction.id)[-2:]
        how = (
            f"Give a secret maximum. The highest wins, and pays {step} more than the runner-up, "
            "or the minimum if alone. You can change yours until everyone has answered."
        )
    else:
        quick = [lowest]
        how = f"Bids rise by {step} or more. The leader pays their bid once all others have passed."
        if auction.leader is not None:
            lines.append(f"{stage.name(auction.leader)} leads at **{money(auction.price)}**.")
    if wanting := _wanted_by(stage, auction):
        lines.append(f"It fills a gap for {wanting}.")
    if decision.seats:
        lines.append(f"Waiting for {stage.call(*decision.seats)}.")
    else:
        lines.append(f"It closes once {stage.name(auction.host)} has given up a card.")
    row = (
        *(
            Button(f"Bid {brief(sum_)}", bid.at(anchor, auction.id, sum_), "success")
            for sum_ in quick
        ),
        Button("Bid…", ask_bid.at(anchor, auction.id), "primary"),
        Button("Pass", pass_.at(anchor, auction.id)),
    )
    return Prompt("\n".join([*lines, f"-# {how}"]), (row,))


def _wanted_by(stage: Stage, auction: Auction) -> str | None:
    edition = stage.view.edition
    parts = {edition.cards[card].part for card in auction.lot.cards}
    names = [
        stage.name(one.seat)
        for one in stage.view.position.after(auction.host)
        if not one.out and parts.intersection(missing(edition, one.goods)[0])
    ]
    return listed(names) if names else None


def aside(before: View, action: do.Action, after: View) -> str | None:
    """A receipt for a secret bid, or word that a charge has cancelled one."""
    running = {auction.id: auction for auction in after.position.auctions}
    if isinstance(action, do.Bid | do.Pass):
        auction, maximum = running.get(action.auction), after.maximum(action.auction)
        if auction is None:
            return None
        lot = describe(after.edition, auction.lot)
        if isinstance(action, do.Pass):
            return f"You pass on {lot}. You can still bid until the auction ends."
        if maximum is None:
            return (
                f"The leader's maximum outbid you, at {money(auction.price)}. Bid again, or pass."
            )
        return (
            f"🤫 Your secret maximum for {lot} is {money(maximum)}."
            if maximum != auction.price
            else None
        )
    lost = [bid for bid in before.maximums if bid not in after.maximums and bid.auction in running]
    if lost and not after.me.out:
        return "You needed the cash behind your bids, so they are cancelled. You may bid again."
    return None


@routes.add("mm.bid")
async def bid(visit: Visit, auction: int, amount: int) -> Reply | None:
    return await (await sit(visit)).play(do.Bid(auction, amount))


@routes.add("mm.pass")
async def pass_(visit: Visit, auction: int) -> Reply | None:
    return await (await sit(visit)).play(do.Pass(auction))


@routes.add("mm.bid-form", First.MODAL)
async def ask_bid(visit: Visit, auction_id: int) -> Form:
    at = await sit(visit)
    view, auction = at.view, at.view.position.auction(auction_id)
    lowest = lowest_bid(view.edition, auction)
    if auction.host == at.seat:
        at.check(do.Bid(auction_id, lowest))
    if (most := holdings.spendable(view, auction_id)) < lowest:
        raise Refused(
            f"Bids start at {money(lowest)} and you have {money(most)} free. "
            "You can pass, or first `/borrow` on a film."
        )
    span = f"{brief(lowest)} to {brief(most)}"
    if view.options.auction == "sealed":
        blanks = [Blank("amount", f"Secret maximum, {span}", "Like 120k")]
    elif auction.leader == at.seat:
        blanks = [Blank("amount", f"You lead. Secret maximum, {span}", "Like 120k")]
    else:
        blanks = [
            Blank("amount", f"Your bid, {span}", "Like 120k"),
            Blank(
                "maximum",
                "Secret maximum (optional)",
                "Raises for you. Seen only if it is beaten",
                None,
                False,
            ),
        ]
    custom_id = place_bid.at(at.anchor(auction_id), auction_id)
    return Form(f"Bid for {describe(view.edition, auction.lot)}", custom_id, blanks)


@routes.add("mm.bid-typed")
async def place_bid(visit: Visit, auction_id: int) -> Reply | None:
    at = await sit(visit)
    auction = at.view.position.auction(auction_id)
    return await at.play(_typed_bid(at, auction, visit.written("amount"), visit.written("maximum")))


def _typed_bid(at: Sitting, auction: Auction, amount: str, maximum: str | None) -> do.Bid:
    if auction.leader == at.seat:
        # Nobody means to bid against themselves, so a leader's amount is their new maximum.
        return do.Bid(auction.id, auction.price, read_amount(maximum or amount))
    return do.Bid(auction.id, read_amount(amount), read_amount(maximum) if maximum else None)


@routes.add("mm.lots")
async def choose_lot(visit: Visit) -> Reply:
    at = await sit(visit)
    mine = holdings.tradable(at.view.position, at.view.me.seat)
    if not mine:
        raise Refused("You have no unused card, location or company to auction.")
    menu = goods.options(at.view.edition, Goods(mine.cards, mine.companies, min(mine.locations, 1)))
    rows = [
        (Select("What to auction…", ask_reserve.at(at.anchor(), number), options),)
        for number, options in enumerate(in_selects(menu))
    ]
    return Reply(
        "Auction one of your own things, and keep what it fetches. Play goes on meanwhile.", rows
    )


@routes.add("mm.reserve-form", First.MODAL)
async def ask_reserve(visit: Visit, _select: int) -> Form:
    at = await sit(visit)
    edition, lot = at.view.edition, goods.ticked(at.view.edition, visit.numbers)
    at.check(do.PutUp(lot, lowest_reserve(at.view, lot)))
    usual = brief(_usual_reserve(at.view, lot))
    blank = Blank("reserve", "Reserve: the least that you will take", "Like 50k", usual)
    return Form(
        f"Auction {describe(edition, lot)}", put_up.at(at.once(), goods.pack(edition, lot)), [blank]
    )


@routes.add("mm.put-up")
async def put_up(visit: Visit, lot: int) -> Reply | None:
    at = await sit(visit)
    reserve = read_amount(visit.written("reserve"))
    return await at.play(do.PutUp(goods.unpack(at.view.edition, lot), reserve))


def _usual_reserve(view: View, lot: Goods) -> int:
    face, step = face_value(view.edition, lot), view.edition.prices.bid_step
    return max(face - face % step, lowest_reserve(view, lot))


def _open_to_me(at: Sitting) -> dict[str, Auction]:
    """The auctions that the visitor may bid in, by name."""
    named: dict[str, Auction] = {}
    for auction in at.view.position.auctions:
        if auction.host != at.seat:
            name = describe(at.view.edition, auction.lot)
            named[f"{name} no. {auction.id}" if name in named else name] = auction
    return named


def _which(at: Sitting, typed: str | None) -> Auction:
    named = _open_to_me(at)
    if not named:
        raise Refused("There is no auction that you can bid in just now.")
    if not typed and len(named) > 1:
        raise Refused(f"Say which with `lot`: {listed(named, 'or')}.")
    return pick(typed or next(iter(named)), named, "up for auction")


@completes
def _lots(at: Sitting, typed: str) -> Suggestions:
    return suggest(typed, {name: name for name in _open_to_me(at)})


@completes
def _amounts(at: Sitting, typed: str) -> Suggestions:
    if typed.strip():
        return suggest("", {typed: money(read_amount(typed))}) if looks_like_amount(typed) else []
    auction = _which(at, at.visit.interaction.namespace.lot)
    bids = (one for one in legality.legal(at.view, auction.id) if isinstance(one, do.Bid))
    return suggest("", {brief(one.amount): money(one.amount) for one in bids})


@completes
def _own_goods(at: Sitting, typed: str) -> Suggestions:
    mine = holdings.tradable(at.view.position, at.view.me.seat)
    return goods.suggest_bundle(at.view.edition, mine, typed, several=False)


@command("bid", "bid in an auction")
@app_commands.describe(
    amount="Like 120k. In a sealed auction, this is your secret maximum",
    maximum="Open auctions only: a secret maximum that raises for you",
    lot="Which auction, if there are several",
)
@app_commands.autocomplete(amount=_amounts, lot=_lots)
@slash
async def bid_command(
    visit: Visit, amount: Typed, maximum: Typed | None = None, lot: Typed | None = None
) -> Reply | None:
    at = await sit(visit)
    return await at.play(_typed_bid(at, _which(at, lot), amount, maximum))


@command("pass", "pass in an auction, or do not buy what you landed on")
@app_commands.describe(lot="Which auction, if there are several")
@app_commands.autocomplete(lot=_lots)
@slash
async def pass_command(visit: Visit, lot: Typed | None = None) -> Reply | None:
    at = await sit(visit)
    if not lot and isinstance(at.view.position.asked(at.view.me.seat), ToBuy):
        if _open_to_me(at):
            raise Refused("Use `lot` to pass in an auction, or `/choose` to turn down your square.")
        return await at.play(do.Decline())
    if not _open_to_me(at):
        raise Refused("There is no auction or purchase for you to pass on just now.")
    return await at.play(do.Pass(_which(at, lot).id))


@command("auction", "auction the card that you drew, or something of your own")
@app_commands.describe(
    item="A card, location or company of your own",
    reserve="The least that you will take; its face value if left out",
)
@app_commands.autocomplete(item=_own_goods)
@slash
async def auction_command(
    visit: Visit, item: Typed | None = None, reserve: Typed | None = None
) -> Reply | None:
    at = await sit(visit)
    question = at.view.position.asked(at.view.me.seat)
    drawn = question.goods if isinstance(question, ToBuy) and question.goods.cards else None
    lot = (
        drawn
        if item is None
        else goods.read_goods(at.view.edition, item, at.view.me.goods + (drawn or NOTHING))
    )
    if lot is None:
        return await choose_lot(visit)
    if lot != drawn:
        least = read_amount(reserve) if reserve else _usual_reserve(at.view, lot)
        return await at.play(do.PutUp(lot, least))
    if reserve:
        raise Refused("A drawn card is sold for the bank, with no reserve. Use `/auction` alone.")
    return await at.play(do.Decline())


commands = [bid_command, pass_command, auction_command]
