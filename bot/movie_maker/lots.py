"""All the auctions that await a player, on one private screen that is also a part of My move."""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.messages.controls import (
    MOST_COMPONENTS,
    MOST_OPTIONS,
    Button,
    Form,
    Option,
    Panel,
    Part,
    Reply,
    Row,
    Select,
)
from bot.movie_maker import auctions, estimates, goods, orders
from bot.movie_maker.context import TableView, as_player
from bot.movie_maker.summaries import LAST_CARDS
from bot.tables.access import STALE, Outdated
from engine.core.money import brief
from engine.core.phrases import Text, listed, phrase, sentences
from engine.movie_maker import View, holdings, next_films
from engine.movie_maker import actions as do
from engine.movie_maker.auctions import awaiting, before_rolling, open_bids
from engine.movie_maker.casts import best_cast
from engine.movie_maker.edition import STARS
from engine.movie_maker.edition import Part as CardKind
from engine.movie_maker.last_turn import is_deck_out
from engine.movie_maker.names import PARTS, describe, genre_name, locations
from engine.movie_maker.promised_cash import free_to_bid
from engine.movie_maker.race import next_film
from engine.movie_maker.state import NOTHING, Auction
from engine.movie_maker.worth import face_value

routes = Routes()

_NUMBERS = "①②③④⑤⑥"  # no panel has room for more rows of buttons


@routes.add(auctions.AuctionButton.ALL_LOTS, FirstResponse.PRIVATE)
async def all_lots(ctx: Context) -> Panel:
    table = await as_player(ctx)
    if not awaiting(table.view):
        return Panel([Part(table.say("No auction awaits you."), other_lots_rows(table))])
    return Panel(await table.think(lambda: lot_parts(table, MOST_COMPONENTS)))


def lot_parts(table: TableView, room: int) -> list[Part]:
    """The lots that await the viewer, the useful ones first, in `room` components.

    As many as fit get buttons of their own. The rest are named, and share a select.
    """
    view = table.view
    lots = _shown(view)
    numbers = _NUMBERS if lots[1:] else [""]
    own = [_lot_part(table, *numbered) for numbered in zip(lots, numbers, strict=False)]
    while True:
        first, *rest = *own, _last_part(table, lots, lots[len(own) :])
        parts = [replace(first, text=f"{table.say(_heading(view))}\n{first.text}"), *rest]
        if not own or sum(part.components for part in parts) <= room:
            return parts
        own.pop()


def other_lots_rows(table: TableView, unanswered: Sequence[Auction] = ()) -> list[Row]:
    """A select that opens the bid form: for lots that have no buttons, and for bids made."""
    view = table.view
    options = [
        Option(
            table.say(describe(view.edition, auction.lot)),
            str(auction.id),
            table.say(_in_brief(view, auction)),
        )
        for auction in unanswered
    ]
    for bid in view.maximums:
        name = describe(view.edition, view.position.auction(bid.auction).lot)
        options.append(
            Option(
                table.say(name),
                str(bid.auction),
                table.say("Your maximum is {amount}.", amount=brief(bid.amount)),
            )
        )
    placeholder = table.say("Bid for another lot…") if unanswered else table.say("Change a bid…")
    custom_id = choose_lot.custom_id(table.ref())
    return [(Select(placeholder, custom_id, tuple(options[:MOST_OPTIONS])),)] if options else []


@routes.add("mm.other-lot", FirstResponse.MODAL)
async def choose_lot(ctx: Context) -> Form:
    return await auctions.ask_bid(ctx, sum(ctx.selected_numbers))


@routes.add("mm.pass-rest")
async def pass_the_rest(ctx: Context, checksum: int) -> Reply | None:
    """Pass on the lots that the screen showed, and never on one that its reader has not seen."""
    table = await as_player(ctx)
    lots = await table.think(lambda: _shown(table.view))
    if not lots or _checksum(lots) != checksum:
        raise Outdated(STALE)
    shown = {auction.id for auction in lots}

    def next_pass(view: View) -> do.Pass | None:
        return next((do.Pass(lot.id) for lot in awaiting(view) if lot.id in shown), None)

    return await table.play(do.Pass(min(shown)), then=next_pass)


def _shown(view: View) -> list[Auction]:
    """The lots that await the viewer, up to the most that a select holds."""
    return sorted(awaiting(view), key=lambda auction: not _helps(view, auction))[:MOST_OPTIONS]


def _checksum(lots: Sequence[Auction]) -> int:
    return crc32(repr(sorted(auction.id for auction in lots)).encode())


def _heading(view: View) -> Text:
    free = brief(free_to_bid(view))
    if _is_secret_contest(view):
        heading = phrase("🔨 You have **{free}** free for secret bids.", free=free)
    else:
        heading = phrase("🔨 You have **{free}** free to bid.", free=free)
    return sentences(heading, phrase("Then you roll.")) if before_rolling(view) else heading


def _is_secret_contest(view: View) -> bool:
    return view.options.auction == "sealed" and not auctions.has_one_bidder(view)


def _lot_part(table: TableView, auction: Auction, number: str) -> Part:
    view, name = table.view, describe(table.view.edition, auction.lot)
    title = table.say("**{lot}**: {detail}.", lot=name, detail=_detail(view, auction))
    notes = [table.say(_in_brief(view, auction))]
    if _is_secret_contest(view) and _finishes_a_film(view, auction):
        notes.append(_tie(table, auction))
    if not auction.for_bank:
        notes.append(table.say("{player} is selling.", player=table.name(auction.host)))
    if auction.leader is not None:
        notes.append(
            table.say(
                "{leader} leads at {price}.",
                leader=table.name(auction.leader),
                price=brief(auction.price),
            )
        )
    bids = open_bids(view, auction)
    can_bid = bool(bids) and bids.start <= free_to_bid(view, auction.id)
    if can_bid:
        notes += estimates.of_lot(table, auction.lot)
    elif bids:
        notes.append(
            table.say("You cannot afford the least bid, {least}.", least=brief(bids.start))
        )
    else:
        notes.append(table.say("No bid of yours would be a fair deal."))
    amounts = auctions.affordable_bids(view, auction, free_to_bid(view, auction.id))
    if not _helps(view, auction):
        amounts = amounts[:1]
    buttons = auctions.answer_buttons(table, auction, amounts, with_form=can_bid)
    numbered = tuple(replace(one, label=f"{one.label} {number}".rstrip()) for one in buttons)
    return Part(f"{number} {title}\n-# {' '.join(notes)}".lstrip(), [numbered])


def _tie(table: TableView, auction: Auction) -> str:
    bidders = [one.seat for one in table.view.position.after(auction.host) if not one.out]
    ahead = bidders[: bidders.index(table.view.me.seat)]
    if not ahead:
        return table.say("You win ties.")
    if len(ahead) == len(bidders) - 1:
        return table.say("You lose ties.")
    return table.say("You lose ties to {players}.", players=listed(map(table.name, ahead)))


def _last_part(table: TableView, lots: Sequence[Auction], unanswered: Sequence[Auction]) -> Part:
    names = listed(goods.with_card_kinds(table.view.edition, auction.lot) for auction in unanswered)
    buttons = []
    if lots[1:] or unanswered:
        custom_id = pass_the_rest.custom_id(table.ref(), _checksum(lots))
        buttons.append(Button(table.say("Pass the rest"), custom_id, "danger"))
    buttons += orders.auto_pass_buttons(table)
    rows = [*other_lots_rows(table, unanswered), tuple(buttons)]
    return Part(table.say("Also up for auction: {lots}.", lots=names) if unanswered else "", rows)


def _detail(view: View, auction: Auction) -> Text:
    """What a lot is. A star is valued for the viewer's own story, if they have just one genre."""
    edition = view.edition
    stories = holdings.by_part(edition, view.me.goods)[CardKind.STORY]
    genres = {edition.genre(story).id for story in stories}
    for card in (edition.cards[card] for card in auction.lot.cards):
        if card.part in STARS and len(genres) == 1:
            genre = edition.genre(stories[0])
            # Translators: "to your film ({genre})" would do, if a word must agree with the genre.
            return phrase(
                "{kind}, adds {sum} to your {genre}",
                kind=PARTS[card.part],
                sum=brief(card.worth[genre.id]),
                genre=genre_name(genre),
            )
    return goods.detail(edition, auction.lot)


def _in_brief(view: View, auction: Auction) -> Text:
    """A lot's face value, and what it would do for the viewer."""
    face = phrase("Face value {face}.", face=brief(face_value(view.edition, auction.lot)))
    return face if auction.lot.companies else sentences(face, _effect(view, auction))


def _effect(view: View, auction: Auction) -> Text:
    edition, held, lot = view.edition, holdings.usable(view.position, view.me.seat), auction.lot
    was, then = next_film(edition, held), next_film(edition, held + lot)
    if was.lacking and not then.lacking:
        finishes = phrase("🎬 It finishes a {worth} film.", worth=brief(then.least_worth))
        is_late = view.position.cards_left <= LAST_CARDS
        return (
            sentences(finishes, phrase("That counts even if the game ends first."))
            if is_late
            else finishes
        )
    if not was.lacking and then.least_worth > was.least_worth:
        return phrase(
            "It makes {worth} instead of {before}.",
            worth=brief(then.least_worth),
            before=brief(was.least_worth),
        )
    if is_deck_out(view) and view.position.drawn_lots == [auction]:
        return phrase("The game ends with this lot, which finishes no film of yours.")
    on_sale = sum((one.lot for one in view.position.auctions if one.host != view.seat), NOTHING)
    if is_deck_out(view) and not best_cast(edition, held + on_sale):
        return phrase("No cards are left to finish a film of yours.")
    genre = next((edition.cards[card].genre for card in lot.cards), None)
    short = genre.locations - held.locations if genre else 0
    if short > view.position.locations_left:
        return phrase("Too few locations are left.")
    if len(then.parts_lacking) < len(was.parts_lacking) or (
        lot.locations and was.locations_lacking
    ):
        return phrase("Your next film needs one.")
    if then.lacking < was.lacking:
        return phrase("It needs fewer locations.")
    if then.least_worth > was.least_worth:
        return phrase("Your next film gains {sum}.", sum=brief(then.least_worth - was.least_worth))
    if short > 0 and _helps(view, auction):
        return phrase("You are {locations} short.", locations=locations(short))
    return phrase("Your next film does not need it.")


def _finishes_a_film(view: View, auction: Auction) -> bool:
    held = holdings.usable(view.position, view.me.seat)
    return not best_cast(view.edition, held) and bool(best_cast(view.edition, held + auction.lot))


def _helps(view: View, auction: Auction) -> bool:
    held = holdings.usable(view.position, view.me.seat)
    return next_films.helps(view.edition, held, auction.lot)
