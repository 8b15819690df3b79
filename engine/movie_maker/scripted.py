"""A lesson's opponent, who is predictable and obliging."""

from dataclasses import dataclass

from engine.movie_maker import actions as do
from engine.movie_maker.auctions import bid_up_to
from engine.movie_maker.defaults import default
from engine.movie_maker.state import ToBuy, View


@dataclass(frozen=True, slots=True)
class Scripted:
    """Buys all that it lands on but one card, bids one sum, and accepts any offer."""

    unwanted: str
    bid: int

    def choose(self, view: View, decision: int) -> do.Action:
        position = view.position
        for auction in position.auctions:
            if auction.id == decision:
                return bid_up_to(view, auction, self.bid)
        if any(offer.id == decision for offer in position.offers):
            return do.Accept(decision)
        if isinstance(position.question, ToBuy):
            goods = position.question.goods
            return do.Decline() if self.unwanted in goods.cards else do.Buy(len(goods))
        return default(view, decision)
