"""What has changed for one producer: their payments, their things and their bids."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.game.accounts import Accounts, Holding
from bot.movie_maker.context import TableView
from bot.movie_maker.summaries import film_title
from engine.core import Seat
from engine.core.money import brief
from engine.core.phrases import Text, phrase, plural
from engine.movie_maker import View
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.edition import SquareKind
from engine.movie_maker.names import card_name, describe

_BOX_OFFICE = phrase("Box Office", context="why cash changed")
_BANK = phrase("bank payouts", context="why cash changed")
_RENT = phrase("rent", context="why cash changed")
_RENT_PAID = phrase("rent paid", context="why cash changed")
_CHARGES = phrase("charges", context="why cash changed")
_PURCHASES = phrase("purchases", context="why cash changed")
_SALES = phrase("sales", context="why cash changed")
_DEALS = phrase("deals", context="why cash changed")
_LOANS = phrase("loans", context="why cash changed")
_REPAYMENTS = phrase("repayments", context="why cash changed")
_SETTLEMENT = phrase("final settlement", context="why cash changed")

# Translators: an item in a list of what a player has gained or lost.
_LOCATIONS = Holding("locations", lambda number: plural("a location", "{count} locations", number))
_OSCARS = Holding("Oscars", lambda number: plural("an Oscar", "{count} Oscars", number))
_CHARITY_CARDS = Holding(
    "charity cards",
    lambda number: plural("a charity card", "{count} charity cards", number),
)


def _payments(event: ev.Event, seat: Seat) -> Iterator[tuple[Text, int]]:
    for party, why, amount in _every_payment(event):
        if party == seat:
            yield why, amount


def _every_payment(event: ev.Event) -> Iterator[tuple[Seat | None, Text, int]]:
    match event:
        case ev.Received(seat, amount, cause):
            yield seat, _BOX_OFFICE if cause is SquareKind.BOX_OFFICE else _BANK, amount
        case ev.Paid(seat, debt):
            yield seat, _RENT_PAID if debt.cause is SquareKind.COMPANY else _CHARGES, -debt.amount
            yield debt.creditor, _RENT, debt.amount
        case ev.Bought(seat, _, price):
            yield seat, _PURCHASES, -price
        case ev.AuctionWon(auction, seat, price):
            yield seat, _PURCHASES, -price
            yield None if auction.for_bank else auction.host, _SALES, price
        case ev.Sold(seat, _, price):
            yield seat, _SALES, price
        case ev.DealClosed(offer):
            yield from ((seat, _DEALS, -cash) for seat, _, cash in offer.sides())
        case ev.Borrowed(seat, _, amount):
            yield seat, _LOANS, amount
        case ev.Repaid(seat, _, amount):
            yield seat, _REPAYMENTS, -amount
        case ev.WentOut(seat, _, creditor, paid, returned):
            yield seat, _SETTLEMENT, -paid - returned
            yield creditor, _RENT, paid
        case _:
            pass


def _holdings(view: View, seat: Seat) -> Counter[Holding]:
    """A producer's holdings. What is in a film, or pledged, is still counted: it was not lost."""
    edition, producer = view.edition, view.position.producers[seat]
    films, goods = producer.films, producer.goods
    cards = (*goods.cards, *(card for film in films for card in film.cards))
    titles = (card_name(edition.cards[film.story]) for film in films)
    # Translators: an item in a list of what a player has gained or lost.
    held = Counter(Holding.unique(phrase("the film **{title}**", title=title)) for title in titles)
    held.update(
        Holding.unique(name)
        for name in (*(card_name(edition.cards[c]) for c in cards), *goods.companies)
    )
    on_set = sum(edition.genre(film.story).locations for film in films)
    held[_LOCATIONS] = goods.locations + on_set
    held[_OSCARS] = sum(film.oscar for film in films)
    held[_CHARITY_CARDS] = producer.charity_cards
    return held


def _news(table: TableView, seat: Seat, events: Sequence[ev.Event]) -> Iterator[Text]:
    """How the auctions and offers that they had a part in came out. No bid but a winner's shows."""
    edition = table.view.edition
    for event in events:
        match event:
            case ev.AuctionWon(auction, winner, price) if winner != seat:  # a win is a gain
                lot, buyer = describe(edition, auction.lot), table.name(winner)
                if not auction.for_bank and auction.host == seat:
                    # Translators: leave "your" out if it would have to agree with the lot.
                    yield phrase(
                        "🔨 {buyer} bought your {lot} for {price}.",
                        buyer=buyer,
                        lot=lot,
                        price=brief(price),
                    )
                elif auction.host != seat:
                    yield phrase(
                        "🔨 {lot} went to {buyer} for {price}.",
                        lot=lot,
                        buyer=buyer,
                        price=brief(price),
                    )
            case ev.AuctionEnded(auction, "unsold") if (
                auction.host == seat and not auction.for_bank
            ):
                yield phrase(
                    "🔨 Nobody bid for your {goods}.", goods=describe(edition, auction.lot)
                )
            case ev.Borrowed(borrower, film) if borrower == seat:
                yield phrase("🏦 **{film}** is pledged to the bank.", film=film_title(table, film))
            case ev.OfferEnded(offer, "declined") if offer.maker == seat:
                yield phrase(
                    "🤝 {recipient} declined your offer.", recipient=table.name(offer.recipient)
                )
            case ev.OfferEnded(offer, "void") if offer.maker == seat:
                yield phrase(
                    "🤝 Your offer to {recipient} is void.", recipient=table.name(offer.recipient)
                )
            case ev.DealClosed(offer) if offer.maker == seat:
                yield phrase(
                    "🤝 {recipient} took your offer.", recipient=table.name(offer.recipient)
                )
            case _:
                pass


def _cut_bids(before: View, actions: Sequence[do.Action], now: View) -> Iterator[Text]:
    """A move that the bidder did not make in person has no reply in which to say this."""
    meant = {bid.auction: bid.amount for bid in before.maximums}
    for action in actions:
        if isinstance(action, do.Bid):
            meant[action.auction] = action.maximum or action.amount
        elif isinstance(action, do.Pass):
            meant.pop(action.auction, None)
    for auction in now.position.auctions:
        lot, left = describe(now.edition, auction.lot), now.maximum(auction.id)
        if left is None and auction.id in meant and now.options.auction == "sealed":
            yield (
                phrase(
                    "🤫 You needed the cash behind your bid for {lot}, so it is cancelled. You may "
                    "bid again.",
                    lot=lot,
                )
            )
        elif left is not None and left < meant.get(auction.id, 0):
            yield (
                phrase(
                    "🤫 You needed some of the cash behind your secret maximum for {lot}, so it "
                    "was lowered to {left}.",
                    lot=lot,
                    left=brief(left),
                )
            )


ACCOUNTS: Accounts[ev.Event, View] = Accounts(
    lambda view: [producer.cash for producer in view.position.producers],
    _payments,
    _holdings,
    _news,
    money=brief,
    private_news=_cut_bids,
    committed=lambda view: sum(bid.amount for bid in view.maximums),
)
