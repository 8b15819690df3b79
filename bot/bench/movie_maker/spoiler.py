"""A friend who helps another player without a single deal, and so is beyond any limit on deals."""

from dataclasses import dataclass

from engine.core import Seat
from engine.movie_maker import Goods, Greedy, View
from engine.movie_maker import actions as do
from engine.movie_maker.auctions import bid_up_to
from engine.movie_maker.casts import missing
from engine.movie_maker.legality import allowed
from engine.movie_maker.state import ToBuy
from engine.movie_maker.worth import face_value


@dataclass(frozen=True, slots=True)
class Spoiler:
    """Leaves the favourite the cards that they lack, and keeps all others from their rivals."""

    favourite: Seat

    def choose(self, view: View, decision: int) -> do.Action:
        usual = Greedy().choose(view, decision)
        instead = self._instead(view, usual)
        return instead if instead and allowed(view, instead) else usual

    def _instead(self, view: View, usual: do.Action) -> do.Action | None:
        match usual, view.position.question:
            case do.Propose(), _:
                return do.Roll()
            case do.Accept(offer), _:
                return do.Reject(offer)
            case do.Buy() | do.Decline(), ToBuy(goods) if goods.cards:
                return do.Decline() if self._is_wanted(view, goods) else do.Buy()
            case do.Bid(number) | do.Pass(number), _:
                auction = view.position.auction(number)
                if self._is_wanted(view, auction.lot):
                    return do.Pass(number)
                most_from_rivals = 2 * face_value(view.edition, auction.lot)
                return bid_up_to(view, auction, most_from_rivals + view.edition.prices.bid_step)
            case _:
                return None

    def _is_wanted(self, view: View, goods: Goods) -> bool:
        lacking, _ = missing(view.edition, view.position.producers[self.favourite].goods)
        return any(view.edition.cards[card].part in lacking for card in goods.cards)
