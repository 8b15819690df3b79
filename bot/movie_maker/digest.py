"""What has changed for one producer: their payments, their things and their bids."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.game.accounts import Accounts, Holding
from bot.movie_maker.context import TableView
from bot.movie_maker.summaries import film_title
from engine.core import Seat
from engine.core.words import brief
from engine.movie_maker import View
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.edition import SquareKind
from engine.movie_maker.holdings import describe


def _payments(event: ev.Event, seat: Seat) -> Iterator[tuple[str, int]]:
    for party, why, amount in _every_payment(event):
        if party == seat:
            yield why, amount


def _every_payment(event: ev.Event) -> Iterator[tuple[Seat | None, str, int]]:
    match event:
        case ev.Received(seat, amount, cause):
            yield seat, "Box Office" if cause is SquareKind.BOX_OFFICE else "from the bank", amount
        case ev.Paid(seat, debt):
            yield seat, "rent paid" if debt.cause is SquareKind.COMPANY else "charges", -debt.amount
            yield debt.creditor, "rent", debt.amount
        case ev.Bought(seat, _, price):
            yield seat, "purchases", -price
        case ev.AuctionWon(auction, seat, price):
            yield seat, "purchases", -price
            yield None if auction.for_bank else auction.host, "sales", price
        case ev.Sold(seat, _, price):
            yield seat, "sales", price
        case ev.DealClosed(offer):
            yield from ((seat, "deals", -cash) for seat, _, cash in offer.sides())
        case ev.Borrowed(seat, _, amount):
            yield seat, "borrowed", amount
        case ev.Repaid(seat, _, amount):
            yield seat, "repaid", -amount
        case ev.WentOut(seat, _, creditor, paid, returned):
            yield seat, "on leaving", -paid - returned
            yield creditor, "rent", paid
        case _:
            pass


def _holdings(view: View, seat: Seat) -> Counter[Holding]:
    """A producer's holdings. What is in a film, or pledged, is still counted: it was not lost."""
    edition, producer = view.edition, view.position.producers[seat]
    films, goods = producer.films, producer.goods
    cards = (*goods.cards, *(card for film in films for card in film.cards))
    held = Counter(Holding(f"the film **{edition.cards[film.story].name}**") for film in films)
    held.update(
        Holding(name) for name in (*(edition.cards[c].name for c in cards), *goods.companies)
    )
    on_set = sum(edition.genre(film.story).locations for film in films)
    held[Holding("a location", "{} locations")] = goods.locations + on_set
    held[Holding("an Oscar", "{} Oscars")] = sum(film.oscar for film in films)
    held[Holding("a charity card", "{} charity cards")] = producer.charity_cards
    return held


def _news(table: TableView, seat: Seat, events: Sequence[ev.Event]) -> Iterator[str]:
    """How the auctions and offers that they had a part in came out. No bid but a winner's shows."""
    edition = table.view.edition
    for event in events:
        match event:
            case ev.AuctionWon(auction, winner, price) if winner != seat:  # a win is a gain
                lot, buyer = describe(edition, auction.lot), table.name(winner)
                if not auction.for_bank and auction.host == seat:
                    yield f"🔨 {buyer} bought your {lot} for {brief(price)}."
                elif auction.host != seat:
                    yield f"🔨 {lot} went to {buyer} for {brief(price)}."
            case ev.AuctionEnded(auction, "unsold") if (
                auction.host == seat and not auction.for_bank
            ):
                yield f"🔨 Nobody bid for your {describe(edition, auction.lot)}."
            case ev.Borrowed(borrower, film) if borrower == seat:
                yield f"🏦 **{film_title(table, film)}** is pledged to the bank."
            case ev.OfferEnded(offer, "declined") if offer.maker == seat:
                yield f"🤝 {table.name(offer.recipient)} declined your offer."
            case ev.OfferEnded(offer, "void") if offer.maker == seat:
                yield f"🤝 Your offer to {table.name(offer.recipient)} is void."
            case ev.DealClosed(offer) if offer.maker == seat:
                yield f"🤝 {table.name(offer.recipient)} took your offer."
            case _:
                pass


def _cut_bids(before: View, actions: Sequence[do.Action], now: View) -> Iterator[str]:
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
                f"🤫 You needed the cash behind your bid for {lot}, so it is cancelled. "
                "You may bid again."
            )
        elif left is not None and left < meant.get(auction.id, 0):
            yield (
                f"🤫 You needed some of the cash behind your secret maximum for {lot}, "
                f"so it was lowered to {brief(left)}."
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
