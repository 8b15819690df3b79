"""Which moves are no part of the long turn in which they happen, and so not of its message."""

from collections.abc import Sequence

from engine.core import Seat
from engine.movie_maker import View
from engine.movie_maker import events as ev
from engine.movie_maker.state import UnderAuction


def is_aside(view: View, seat: Seat, events: Sequence[ev.Event]) -> bool:
    """A turn holds its player's moves, lots and deals, but not the close of anybody else's lot."""
    position = view.position
    if view.options.turns != "long" or any(isinstance(event, ev.Rolled) for event in events):
        return False
    if isinstance(position.question, UnderAuction):  # the last turn is over
        return True
    for event in events:
        match event:
            case ev.AuctionWon(auction) | ev.AuctionEnded(auction):
                return auction.host != position.turn
            case ev.Raised(lot=lot) | ev.Outbid(lot=lot) if seat != position.turn:
                return not any(
                    (auction.host, auction.lot) == (position.turn, lot)
                    for auction in position.auctions
                )
            case ev.Offered(offer) | ev.OfferEnded(offer) | ev.DealClosed(offer):
                return position.turn not in (seat, offer.maker, offer.recipient)
            case _:
                pass
    return seat != position.turn
