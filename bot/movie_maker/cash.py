"""A producer's cash, told truly both to them and to a table that must not learn of their bids."""

from engine.core import Seat
from engine.core.words import brief
from engine.movie_maker import View
from engine.movie_maker.auctions import may_have_bid


def in_words(view: View, seat: Seat) -> str:
    """A sentence to the seat about its cash. Only the seat's own view says what is free."""
    cash = view.position.producers[seat].cash
    if view.seat == seat and (held := sum(bid.amount for bid in view.maximums)):
        return f"You have {brief(cash - held)} free, and {brief(held)} behind your bids."
    if view.seat != seat and may_have_bid(view, seat):
        return f"You have {brief(cash)}, less any bids."
    return f"You have {brief(cash)}."
