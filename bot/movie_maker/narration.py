"""Events as text for the channel."""

from collections.abc import Sequence

from bot.movie_maker import premieres
from bot.movie_maker.context import SEAT_EMOJI, TableView
from bot.movie_maker.goods import with_card_kinds
from bot.movie_maker.short_lines import SPARED, short_lines
from bot.movie_maker.summaries import film_title
from engine.core import Seat
from engine.core.words import count, money
from engine.movie_maker import View
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.edition import SquareKind
from engine.movie_maker.holdings import describe
from engine.movie_maker.state import Debt, Goods, Offer
from engine.movie_maker.turns import missed
from engine.movie_maker.worth import film_value

_CHARGED_FOR = {
    SquareKind.COMPANY: " in rent",
    SquareKind.RETAKE: " for the retake",
    SquareKind.BAD_PUBLICITY: " to hush up the gossip about their films",
    SquareKind.BAD_WEATHER: " for stories held up by the rain",
    SquareKind.STAR_TROUBLE: " to calm things down",
}


def narrate(table: TableView, events: Sequence[ev.Event]) -> list[str]:
    short = short_lines(table, events)
    told = (short[n] if n in short else _event_text(table, event) for n, event in enumerate(events))
    return [line for line in told if line]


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


def offer_terms(table: TableView, offer: Offer) -> str:
    edition = table.view.edition
    gives, gets = (with_card_kinds(edition, goods, cash) for _, goods, cash in offer.sides())
    return f"{gives} in return for {gets}"


def _event_text(table: TableView, event: ev.Event) -> str | None:
    edition, who = table.view.edition, table.name

    def bold_goods(goods: Goods) -> str:
        return f"**{describe(edition, goods)}**"

    match event:
        case ev.RolledForStart(totals):
            rolls = ", ".join(f"{SEAT_EMOJI[seat]} {who(seat)} ({total})" for seat, total in totals)
            return f"Highest roll starts: {rolls}."
        case ev.Dealt(seat, cards):
            return f"{who(seat)} is dealt {describe(edition, Goods(cards))}."
        case ev.Rolled(seat, (first, second), _, square):
            place = edition.board[square].name
            return (
                f"{SEAT_EMOJI[seat]} {who(seat)} rolls {first} + {second} and lands on **{place}**."
            )
        case ev.Received(seat, amount, SquareKind.BOX_OFFICE):
            return f"🎟️ The Box Office pays {who(seat)} **{money(amount)}**."
        case ev.Received(seat, amount, SquareKind.PUBLICITY_BREAK):
            return f"{who(seat)} hands in a charity card for **{money(amount)}**."
        case ev.Received(seat, amount):
            return f"The bank pays {who(seat)} **{money(amount)}**."
        case ev.GivenLocation(seat):
            return f"📍 With no film yet, {who(seat)} is given a location at the Box Office."
        case ev.Paid(seat, debt):
            return f"{who(seat)} pays {_debt_text(table, debt)}."
        case ev.Owes(seat, debt):
            return f"{who(seat)} is short of cash, and owes {_debt_text(table, debt)}."
        case ev.Spared(seat, cause):
            return f"{who(seat)} has {SPARED[cause]}."
        case ev.Drew(_, card):
            return f"The card is **{edition.cards[card].name}**."
        case ev.Bought(seat, goods, price):
            return f"{who(seat)} buys {bold_goods(goods)} for {money(price)}."
        case ev.Declined(seat, goods, unaffordable):
            what = "a location" if goods.locations else bold_goods(goods)
            return f"{who(seat)} {'cannot afford' if unaffordable else 'does not buy'} {what}."
        case ev.Lost(seat, goods):
            return f"{who(seat)} loses {bold_goods(goods)}."
        case ev.WonOscar(seat, film):
            value = money(film_value(edition, film))
            return (
                f"🏆 {who(seat)} wins an Oscar for "
                f"**{film_title(table, film)}**, now worth {value}!"
            )
        case ev.Flopped(seat, film):
            return f"🍅 **{film_title(table, film)}** flops! {who(seat)} loses the film."
        case ev.TookCharityCard(seat):
            reward = money(edition.prices.publicity_break)
            return f"{who(seat)} takes a charity card, good for {reward} on Publicity Break."
        case ev.SitsOut(seat, turns, unaffordable):
            why = " cannot pay, and" if unaffordable else ""
            return f"{who(seat)}{why} will miss {count(turns, 'turn')}."
        case ev.MissedTurn(seat):
            return f"{who(seat)} misses a turn."
        case ev.AuctionOpened(auction):
            if auction.for_bank:
                return None
            return f"{who(auction.host)} puts {bold_goods(auction.lot)} up for auction."
        case ev.Answered():
            return None
        case ev.Raised(seat, lot, amount):
            return f"{who(seat)} bids {money(amount)} for {bold_goods(lot)}."
        case ev.Outbid(seat, leader, lot, amount):
            return (
                f"{who(seat)} bids for {bold_goods(lot)}, but {who(leader)} left a secret maximum "
                f"and still leads, now at {money(amount)}."
            )
        case ev.BiddingRestarted(seat, lot):
            return (
                f"The bid from {who(seat)} is cancelled, so bidding "
                f"for {bold_goods(lot)} starts again."
            )
        case ev.AuctionWon(auction, seat, price):
            seller = "" if auction.for_bank else f" from {who(auction.host)}"
            return (
                f"🔨 Sold! {who(seat)} buys {bold_goods(auction.lot)}{seller} for {money(price)}."
            )
        case ev.AuctionEnded(auction, "cancelled"):
            return f"The auction of {bold_goods(auction.lot)} is cancelled."
        case ev.AuctionEnded(auction, "unfair"):
            stays = f"{bold_goods(auction.lot)} stays with {who(auction.host)}"
            return f"⚖️ No bid is still a fair price, so {stays}."
        case ev.AuctionEnded(auction):
            fate = "goes out of play" if auction.for_bank else f"stays with {who(auction.host)}"
            return f"🔨 No bids, so {bold_goods(auction.lot)} {fate}."
        case ev.Offered(offer, counter):
            verb = "counters, offering" if counter else "offers"
            return (
                f"🤝 {who(offer.maker)} {verb} {who(offer.recipient)} {offer_terms(table, offer)}."
            )
        case ev.OfferEnded(offer, how):
            parties = f"from {who(offer.maker)} to {who(offer.recipient)}"
            if how == "unfair":
                return f"⚖️ The offer {parties} is void: it is no longer a fair deal."
            reason = ": one side can no longer keep to it" if how == "void" else ""
            return f"The offer {parties} is {how}{reason}."
        case ev.DealWaits(offer):
            return f"{who(offer.recipient)} accepts the offer from {who(offer.maker)}."
        case ev.DealClosed(offer):
            return (
                f"🤝 Deal! {who(offer.maker)} gives {who(offer.recipient)} "
                f"{offer_terms(table, offer)}."
            )
        case ev.MadeFilm() | ev.NamedFilm() | ev.NamedStory():
            return "\n".join(premieres.lines(table, event))
        case ev.Sold(seat, goods, price):
            return f"{who(seat)} sells {bold_goods(goods)} to the bank for {money(price)}."
        case ev.Borrowed(seat, film, amount):
            return f"🏦 {who(seat)} borrows {money(amount)} on **{film_title(table, film)}**."
        case ev.Repaid(seat, film, amount):
            return (
                f"🏦 {who(seat)} repays {money(amount)}, and has "
                f"**{film_title(table, film)}** back."
            )
        case ev.WentOut(seat, how, creditor, paid):
            left = "" if creditor is None else f" {who(creditor)} gets {money(paid)}."
            return f"{who(seat)} {'is bankrupt' if how == 'bankrupt' else 'resigns'}.{left}"
        case ev.Reshuffled(cards):
            return f"The deck is out. A last one is made from {count(cards, 'boxed card')}."
        case ev.Wrapped(why):
            reason = "The last card is gone" if why == "last card" else "Only one producer is left"
            return f"## That's a wrap!\n{reason}."


def _debt_text(table: TableView, debt: Debt) -> str:
    payee = "" if debt.creditor is None else f" to {table.name(debt.creditor)}"
    return f"**{money(debt.amount)}**{payee}{_CHARGED_FOR.get(debt.cause, '')}"


def default_in_words(view: View, default: do.Action) -> str:
    match default:
        case do.Roll():
            return "roll"
        case do.Pass():
            return "pass"
        case do.Reject():
            return "decline the offer"
        case do.Decline():
            return "turn the purchase down"
        case do.Retake():
            return f"choose to miss two {missed(view.options)}s"
        case do.GiveUp(card):
            return f"give up {view.edition.cards[card].name}"
        case do.PlaceOscar(story):
            return f"give the Oscar to {view.edition.cards[story].name}"
        case do.Sell(goods):
            return f"sell {describe(view.edition, goods)}"
        case do.Borrow(story):
            return f"borrow on {view.edition.cards[story].name}"
        case _:
            return "make a film, and then sell or borrow"
