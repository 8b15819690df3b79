"""Finding, at any table, the producers who gained more from another than fair deals would allow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.core import Seat
from engine.movie_maker import fairness
from engine.movie_maker.events import AuctionWon, DealClosed, Event
from engine.movie_maker.fairness import Deal
from engine.movie_maker.state import View


class WeighedDeal(NamedTuple):
    deal: Deal
    gain: int
    cards_left: int
    by_auction: bool


class Lopsided(NamedTuple):
    seat: Seat
    other: Seat
    gain: int
    deals: list[WeighedDeal]  # all between the two, the seat's best first


def find(moves: Iterable[tuple[View, Sequence[Event]]]) -> list[Lopsided]:
    """The largest gain first. A deal is weighed as things stood before the move that closed it."""
    pairs: defaultdict[tuple[Seat, Seat], list[WeighedDeal]] = defaultdict(list)
    allowance = 0
    for view, events in moves:
        edition, position = view.edition, view.position
        allowance = fairness.allowance(edition, len(position.producers))
        for deal, by_auction in closed_deals(events):
            for side in (deal, deal.reversed()):
                gain = fairness.gain(edition, position, side)
                weighed = WeighedDeal(side, gain, position.cards_left, by_auction)
                pairs[side.seat, side.other].append(weighed)
    found = (
        Lopsided(*pair, sum(one.gain for one in deals), sorted(deals, key=lambda one: -one.gain))
        for pair, deals in pairs.items()
    )
    return sorted((one for one in found if one.gain > allowance), key=lambda one: -one.gain)


def closed_deals(events: Sequence[Event]) -> Iterator[tuple[Deal, bool]]:
    """The deals that producers closed in these events, each with whether it was by auction."""
    for event in events:
        match event:
            case DealClosed(offer):
                yield Deal.of_offer(offer), False
            case AuctionWon(auction, buyer, price) if not auction.for_bank:
                yield Deal.of_sale(auction, buyer, price), True
            case _:
                pass
