"""Events as text for the channel."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import cast

from bot.movie_maker import offer_notes, premieres
from bot.movie_maker.context import SEAT_EMOJI, TableView
from bot.movie_maker.summaries import film_title
from bot.movie_maker.trade_paper import OfARoll, roll_line, turn_lines
from engine.core import Seat
from engine.core.money import brief
from engine.core.phrases import Template, Text, listed, phrase, plural, sentences
from engine.movie_maker import View
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.auctions import is_limited
from engine.movie_maker.names import card_name, describe
from engine.movie_maker.state import Goods

_OFFER_ENDED = {
    "declined": Template("{recipient} turns {maker} down."),
    "withdrawn": Template("{maker} withdraws the offer to {recipient}."),
    "void": Template("The offer from {maker} to {recipient} lapses."),
    "unfair": Template(
        "⚖️ The offer from {maker} to {recipient} is void: it is no longer a fair deal."
    ),
    "cancelled": Template("The offer from {maker} to {recipient} is cancelled."),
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
        return f"**{table.say(describe(edition, goods))}**"

    match event:
        case ev.RolledForStart(totals):
            best = max(total for _, total in totals)
            first, *tied = (seat for seat, total in totals if total == best)
            starts = table.say("{player} rolls highest, and starts.", player=who(first))
            return None if tied else f"{SEAT_EMOJI[first]} {starts}"
        case ev.Dealt(seat, cards):
            return table.say(
                "{player} is dealt {goods}.",
                player=who(seat),
                goods=describe(edition, Goods(cards)),
            )
        case ev.MissedTurn(seat) if table.view.options.turns != "long":
            return table.say("{player} misses a turn.", player=who(seat))
        case ev.TurnEnded():
            return "\n".join(turn_lines(table, event))
        case ev.AuctionOpened(auction):
            if auction.for_bank:
                return None
            return table.say(
                "{player} puts {goods} up for auction.",
                player=who(auction.host),
                goods=bold_goods(auction.lot),
            )
        case ev.Raised(seat, lot, amount):
            return table.say(
                "{player} bids {amount} for {goods}.",
                player=who(seat),
                amount=brief(amount),
                goods=bold_goods(lot),
            )
        case ev.Outbid(seat, leader, lot, amount):
            return table.say(
                "{player} bids for {goods}, but {leader} left a secret maximum and still "
                "leads, now at {amount}.",
                player=who(seat),
                goods=bold_goods(lot),
                leader=who(leader),
                amount=brief(amount),
            )
        case ev.BiddingRestarted(seat, lot):
            return table.say(
                "The bid from {player} is cancelled, so bidding for {goods} starts again.",
                player=who(seat),
                goods=bold_goods(lot),
            )
        case ev.AuctionWon():
            return f"🔨 {' '.join(_sale(table, event))}"
        case ev.AuctionEnded(auction, "cancelled"):
            return table.say("The auction of {goods} is cancelled.", goods=bold_goods(auction.lot))
        case ev.AuctionEnded(auction, "unfair"):
            return table.say(
                "⚖️ No bid is still a fair price, so {goods} stays with {player}.",
                goods=bold_goods(auction.lot),
                player=who(auction.host),
            )
        case ev.AuctionEnded(auction) if auction.for_bank:
            return table.say(
                "🔨 No bids, so {goods} goes out of play.", goods=bold_goods(auction.lot)
            )
        case ev.AuctionEnded(auction):
            return table.say(
                "🔨 No bids, so {goods} stays with {player}.",
                goods=bold_goods(auction.lot),
                player=who(auction.host),
            )
        case ev.Offered(offer, counter):
            maker, recipient = who(offer.maker), who(offer.recipient)
            gives, gets = (describe(edition, goods, cash) for _, goods, cash in offer.sides())
            line = table.say(
                "🤝 {maker} offers {recipient} {gives} for {gets}.",
                maker=maker,
                recipient=recipient,
                gives=gives,
                gets=gets,
            )
            if counter:
                line = table.say(
                    "🤝 {maker} counters, offering {recipient} {gives} for {gets}.",
                    maker=maker,
                    recipient=recipient,
                    gives=gives,
                    gets=gets,
                )
            return "\n".join([line, *offer_notes.lines(table, offer)])
        case ev.OfferEnded(offer, how):
            return table.say(
                _OFFER_ENDED[how](maker=who(offer.maker), recipient=who(offer.recipient))
            )
        case ev.DealWaits(offer):
            return table.say(
                "{recipient} accepts the offer from {maker}.",
                recipient=who(offer.recipient),
                maker=who(offer.maker),
            )
        case ev.DealClosed(offer):
            maker, recipient = who(offer.maker), who(offer.recipient)
            gives, gets = (describe(edition, goods, cash) for _, goods, cash in offer.sides())
            return table.say(
                "🤝 Deal! {maker} gets {gets} from {recipient} for {gives}.",
                maker=maker,
                gets=gets,
                recipient=recipient,
                gives=gives,
            )
        case ev.MadeFilm() | ev.NamedFilm() | ev.NamedStory():
            return "\n".join(premieres.lines(table, event))
        case ev.Sold(seat, goods, price):
            return table.say(
                "{player} sells {goods} to the bank for {price}.",
                player=who(seat),
                goods=bold_goods(goods),
                price=brief(price),
            )
        case ev.Borrowed(seat, film, amount):
            title = film_title(table, film)
            return table.say(
                "🏦 {player} pawns **{film}** to the bank for {amount}.",
                player=who(seat),
                film=title,
                amount=brief(amount),
            )
        case ev.Repaid(seat, film, amount):
            title = film_title(table, film)
            return table.say(
                "🏦 {player} buys **{film}** back for {amount}, the fee included.",
                player=who(seat),
                film=title,
                amount=brief(amount),
            )
        case ev.WentOut(seat, how, creditor, paid):
            out = (
                table.say("{player} is bankrupt.", player=who(seat))
                if how == "bankrupt"
                else table.say("{player} resigns.", player=who(seat))
            )
            if creditor is None:
                return out
            return table.say(
                sentences(
                    out, phrase("{player} gets {sum}.", player=who(creditor), sum=brief(paid))
                )
            )
        case ev.Reshuffled(cards):
            return table.say(
                plural(
                    "The deck is out. A last one is made from {count} boxed card.",
                    "The deck is out. A last one is made from {count} boxed cards.",
                    cards,
                )
            )
        case ev.Wrapped("last card"):
            return table.say(
                "## That's a wrap!\nThe last card is gone, so any film that is ready opens now."
            )
        case ev.Wrapped():
            return table.say(
                "## That's a wrap!\nOnly one producer is left, so any film that is ready opens now."
            )
        case _:
            return None


def _sale(table: TableView, won: ev.AuctionWon) -> Iterator[str]:
    """Who won an auction and, from version 2 of the rulings, against whom."""
    view, auction, contest = table.view, won.auction, won.contest
    who, lot, price = table.name(won.seat), describe(view.edition, auction.lot), brief(won.price)
    if auction.for_bank:
        yield table.say("{player} wins **{lot}** for {price}.", player=who, lot=lot, price=price)
    else:
        yield table.say(
            "{player} wins **{lot}** from {seller} for {price}.",
            player=who,
            lot=lot,
            seller=table.name(auction.host),
            price=price,
        )
    if contest is None:
        if view.options.auction == "sealed" and table.row.rules_version >= 2:
            yield table.say("Nobody else bid.")
        return
    runner_up = table.name(contest.runner_up)
    if contest.tie:
        yield table.say("{runner_up} tied, and turn order decided.", runner_up=runner_up)
    elif is_limited(view, auction):  # so the price may be the winner's least fair bid
        yield table.say("{runner_up} came second.", runner_up=runner_up)
    else:
        yield table.say(
            "{runner_up} stopped at {sum}.",
            runner_up=runner_up,
            sum=brief(won.price - view.edition.prices.bid_step),
        )
    if contest.others:
        others = listed(map(table.name, contest.others))
        yield table.say(
            plural("{players} bid too.", "{players} bid too.", len(contest.others), players=others)
        )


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
            return phrase(
                "Then I will give up {card} for you.", card=card_name(view.edition.cards[card])
            )
        case do.PlaceOscar(story):
            return phrase(
                "Then I will give the Oscar to {film} for you.",
                film=card_name(view.edition.cards[story]),
            )
        case do.Sell(goods):
            return phrase("Then I will sell {goods} for you.", goods=describe(view.edition, goods))
        case do.Borrow(story):
            return phrase(
                "Then I will borrow on {film} for you.", film=card_name(view.edition.cards[story])
            )
        case _:
            return phrase("Then I will make a film, and then sell or borrow for you.")
