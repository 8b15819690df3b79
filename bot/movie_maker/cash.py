"""A producer's cash, told truly both to them and to a table that must not learn of their bids."""

from engine.core import Seat
from engine.core.money import brief
from engine.core.phrases import Text, phrase
from engine.movie_maker import View
from engine.movie_maker.auctions import may_have_bid


def in_words(view: View, seat: Seat) -> Text:
    """A sentence to the seat about its cash. Only the seat's own view says what is free."""
    cash = view.position.producers[seat].cash
    if view.seat == seat and (held := sum(bid.amount for bid in view.maximums)):
        return phrase(
            "You have {free} free, and {held} behind your bids.",
            free=brief(cash - held),
            held=brief(held),
        )
    if view.seat != seat and may_have_bid(view, seat):
        return phrase("You have {cash}, less any bids.", cash=brief(cash))
    return phrase("You have {cash}.", cash=brief(cash))
