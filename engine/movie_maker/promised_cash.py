"""Keeping secret bids off the cash that a producer has promised in deals.

A deal is void if its cash is behind a bid as it closes, which would tell the table of the bid. So
the bid is lowered beforehand, by a move that its bidder could have made and that nobody else sees.
"""

from engine.core import Seat
from engine.movie_maker import holdings
from engine.movie_maker.actions import Bid, Pass
from engine.movie_maker.auctions import bid_up_to
from engine.movie_maker.legality import allowed
from engine.movie_maker.state import Position, View


def promised(position: Position, seat: Seat) -> int:
    """What the seat's agreed deals will cost it, and the dearest of its unanswered offers.

    One offer is enough, since bids are lowered again as soon as any is accepted.
    """
    agreed = sum(
        max(0, cash)
        for offer in position.offers
        for party, _, cash in offer.sides()
        if offer.accepted and party == seat
    )
    offered = (one.cash for one in position.offers if one.maker == seat and not one.accepted)
    return agreed + max([0, *offered])


def free_to_bid(view: View, auction_id: int | None = None) -> int:
    """The viewer's cash that is not owed, promised in a deal or behind a bid for another lot."""
    return max(0, holdings.spendable(view, auction_id) - promised(view.position, view.me.seat))


def lowered_bid(view: View) -> Bid | Pass | None:
    """The move that takes the viewer's newest bid off promised cash, if any bid is on it."""
    kept = promised(view.position, view.me.seat)
    if kept <= holdings.spendable(view):
        return None
    for maximum in reversed(view.maximums):
        auction = view.position.auction(maximum.auction)
        lower = bid_up_to(view, auction, holdings.spendable(view, auction.id) - kept)
        if isinstance(lower, Pass) and auction.leader == view.seat:
            # The public price stands, and gives nothing away.
            lower = Bid(auction.id, auction.price, auction.price)
        if allowed(view, lower):
            return lower
    return None
