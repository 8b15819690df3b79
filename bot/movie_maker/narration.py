"""Events as text for the channel."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import cast

from bot.movie_maker import offer_notes, premieres
from bot.movie_maker.context import SEAT_EMOJI, TableView
from bot.movie_maker.summaries import film_title
from bot.movie_maker.trade_paper import OfARoll, roll_line, turn_lines
from engine.core import Seat
from engine.core.phrases import Text, phrase
from engine.core.words import brief, count, listed
from engine.movie_maker import View
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.auctions import is_limited
from engine.movie_maker.holdings import describe
from engine.movie_maker.state import Goods

_OFFER_ENDED = {
    "declined": "{recipient} turns {maker} down.",
    "withdrawn": "{maker} withdraws the offer to {recipient}.",
    "void": "The offer from {maker} to {recipient} lapses.",
    "unfair": "⚖️ The offer from {maker} to {recipient} is void: it is no longer a fair deal.",
    "cancelled": "The offer from {maker} to {recipient} is cancelled.",
}


def narrate(table: TableView, events: Sequence[ev.Event]) -> list[str]:
    """A move's lines. They rest on its events alone, so the log reads as the channel did."""
    lines: list[str | None] = []
    for is_roll, group in groupby(events, lambda event: isinstance(event, OfARoll)):
        if is_roll:
            lines.append(roll_line(table, cast(list[OfARoll], list(group))))
        else:
            lines += (_event_text(table, event) for event in group)
    return [line for text in lines if text for line in text.splitlines()]


def first_line_is_about(seat: Seat, events: Sequence[ev.Event]) -> bool:
    """A sealed bid or a pass has no line, so what it sets off may be about anybody."""
    answered = None
    for event in events:
        match event:
            case ev.Answered(auction=auction_id):
                answered = auction_id
            case ev.AuctionOpened(auction) if auction.for_bank:
                pass
            case ev.AuctionWon(auction, winner):
                return winner == seat and auction.id == answered
            case ev.AuctionEnded():
                return False
            case ev.DealClosed(offer):
                return offer.maker == seat
            case _:
                return answered is None
    return False


def _event_text(table: TableView, event: ev.Event) -> str | None:
    edition, who = table.view.edition, table.name

    def bold_goods(goods: Goods) -> str:
        return f"**{describe(edition, goods)}**"

    match event:
        case ev.RolledForStart(totals):
            best = max(total for _, total in totals)
            first, *tied = (seat for seat, total in totals if total == best)
            return None if tied else f"{SEAT_EMOJI[first]} {who(first)} rolls highest, and starts."
        case ev.Dealt(seat, cards):
            return f"{who(seat)} is dealt {describe(edition, Goods(cards))}."
        case ev.MissedTurn(seat) if table.view.options.turns != "long":
            return f"{who(seat)} misses a turn."
        case ev.TurnEnded():
            return "\n".join(turn_lines(table, event))
        case ev.AuctionOpened(auction):
            if auction.for_bank:
                return None
            return f"{who(auction.host)} puts {bold_goods(auction.lot)} up for auction."
        case ev.Raised(seat, lot, amount):
            return f"{who(seat)} bids {brief(amount)} for {bold_goods(lot)}."
        case ev.Outbid(seat, leader, lot, amount):
            return (
                f"{who(seat)} bids for {bold_goods(lot)}, but {who(leader)} left a secret maximum "
                f"and still leads, now at {brief(amount)}."
            )
        case ev.BiddingRestarted(seat, lot):
            return (
                f"The bid from {who(seat)} is cancelled, so bidding "
                f"for {bold_goods(lot)} starts again."
            )
        case ev.AuctionWon():
            return f"🔨 {' '.join(_sale(table, event))}"
        case ev.AuctionEnded(auction, "cancelled"):
            return f"The auction of {bold_goods(auction.lot)} is cancelled."
        case ev.AuctionEnded(auction, "unfair"):
            stays = f"{bold_goods(auction.lot)} stays with {who(auction.host)}"
            return f"⚖️ No bid is still a fair price, so {stays}."
        case ev.AuctionEnded(auction):
            fate = "goes out of play" if auction.for_bank else f"stays with {who(auction.host)}"
            return f"🔨 No bids, so {bold_goods(auction.lot)} {fate}."
        case ev.Offered(offer, counter):
            maker, recipient = who(offer.maker), who(offer.recipient)
            gives, gets = (describe(edition, goods, cash) for _, goods, cash in offer.sides())
            line = f"🤝 {maker} offers {recipient} {gives} for {gets}."
            if counter:
                line = f"🤝 {maker} counters, offering {recipient} {gives} for {gets}."
            return "\n".join([line, *offer_notes.lines(table, offer)])
        case ev.OfferEnded(offer, how):
            return _OFFER_ENDED[how].format(maker=who(offer.maker), recipient=who(offer.recipient))
        case ev.DealWaits(offer):
            return f"{who(offer.recipient)} accepts the offer from {who(offer.maker)}."
        case ev.DealClosed(offer):
            maker, recipient = who(offer.maker), who(offer.recipient)
            gives, gets = (describe(edition, goods, cash) for _, goods, cash in offer.sides())
            return f"🤝 Deal! {maker} gets {gets} from {recipient} for {gives}."
        case ev.MadeFilm() | ev.NamedFilm() | ev.NamedStory():
            return "\n".join(premieres.lines(table, event))
        case ev.Sold(seat, goods, price):
            return f"{who(seat)} sells {bold_goods(goods)} to the bank for {brief(price)}."
        case ev.Borrowed(seat, film, amount):
            title = film_title(table, film)
            return f"🏦 {who(seat)} pawns **{title}** to the bank for {brief(amount)}."
        case ev.Repaid(seat, film, amount):
            title = film_title(table, film)
            return f"🏦 {who(seat)} buys **{title}** back for {brief(amount)}, the fee included."
        case ev.WentOut(seat, how, creditor, paid):
            left = "" if creditor is None else f" {who(creditor)} gets {brief(paid)}."
            return f"{who(seat)} {'is bankrupt' if how == 'bankrupt' else 'resigns'}.{left}"
        case ev.Reshuffled(cards):
            return f"The deck is out. A last one is made from {count(cards, 'boxed card')}."
        case ev.Wrapped(why):
            reason = "The last card is gone" if why == "last card" else "Only one producer is left"
            return f"## That's a wrap!\n{reason}, so any film that is ready opens now."
        case _:
            return None


def _sale(table: TableView, won: ev.AuctionWon) -> Iterator[str]:
    """Who won an auction and, from version 2 of the rulings, against whom."""
    view, auction, contest = table.view, won.auction, won.contest
    who, lot, price = table.name(won.seat), describe(view.edition, auction.lot), brief(won.price)
    if auction.for_bank:
        yield f"{who} wins **{lot}** for {price}."
    else:
        yield f"{who} wins **{lot}** from {table.name(auction.host)} for {price}."
    if contest is None:
        if view.options.auction == "sealed" and table.row.rules_version >= 2:
            yield "Nobody else bid."
        return
    runner_up = table.name(contest.runner_up)
    if contest.tie:
        yield f"{runner_up} tied, and turn order decided."
    elif is_limited(view, auction):  # so the price may be the winner's least fair bid
        yield f"{runner_up} came second."
    else:
        yield f"{runner_up} stopped at {brief(won.price - view.edition.prices.bid_step)}."
    if contest.others:
        yield f"{listed(map(table.name, contest.others))} bid too."


def default_in_words(view: View, default: do.Action) -> Text:
    match default:
        case do.Roll():
            return phrase("Then I will roll for you.")
        case do.Pass():
            return phrase("Then I will pass for you.")
        case do.Reject():
            return phrase("Then I will decline the offer for you.")
        case do.Decline():
            return phrase("Then I will turn the purchase down for you.")
        case do.Retake() if view.options.turns == "long":
            return phrase("Then you will miss two rolls.")
        case do.Retake():
            return phrase("Then you will miss two turns.")
        case do.GiveUp(card):
            return phrase("Then I will give up {card} for you.", card=view.edition.cards[card].name)
        case do.PlaceOscar(story):
            return phrase(
                "Then I will give the Oscar to {film} for you.", film=view.edition.cards[story].name
            )
        case do.Sell(goods):
            return phrase("Then I will sell {goods} for you.", goods=describe(view.edition, goods))
        case do.Borrow(story):
            return phrase(
                "Then I will borrow on {film} for you.", film=view.edition.cards[story].name
            )
        case _:
            return phrase("Then I will make a film, and then sell or borrow for you.")
