"""The baseline computer player: the model by which the board's numbers were chosen."""

from engine.movie_maker import actions as do
from engine.movie_maker import holdings
from engine.movie_maker.auctions import bid_up_to, first_to_answer
from engine.movie_maker.casts import best_cast
from engine.movie_maker.defaults import default
from engine.movie_maker.legality import allowed
from engine.movie_maker.state import Auction, Goods, Offer, ToBuy, ToRetake, ToRoll, View
from engine.movie_maker.worth import face_value

CARDS_OF_A_KIND = 2
LOCATIONS = 4
CASH_FOR_A_COMPANY = 800_000
TIMES_FACE_FOR_A_SPARE = 3


class Greedy:
    """Follows a few fixed thresholds, and takes the default wherever they say nothing."""

    def choose(self, view: View, decision: int) -> do.Action:
        for wish in (self.film_to_make(view), _answer(view, first_to_answer(view, decision))):
            if wish and allowed(view, wish):
                return wish
        return default(view, decision)

    def film_to_make(self, view: View) -> do.Action | None:
        film = best_cast(view.edition, holdings.usable(view.position, view.me.seat))
        return do.MakeFilm(*film.cards) if film else None


def _answer(view: View, decision: int) -> do.Action | None:
    position = view.position
    for auction in position.auctions:
        if auction.id == decision:
            return _bid(view, auction)
    for offer in position.offers:
        if offer.id == decision:
            return do.Accept(offer.id) if _pays_for_a_spare(view, offer) else None
    match position.question:
        case ToRoll() if view.me.last_offered_on != position.turn_number:
            return _offer_for_a_spare(view)
        case ToBuy() as question:
            return _buy(view, question)
        case ToRetake():
            return do.Retake(pay=True)
        case _:
            return None


def _like(view: View, goods: Goods, card: str) -> int:
    """How many of these goods are of the same kind as the card."""
    return len(holdings.by_part(view.edition, goods)[view.edition.cards[card].part])


def _buy(view: View, question: ToBuy) -> do.Action | None:
    me, goods = view.me, question.goods
    if goods.cards:
        return do.Buy() if _like(view, me.goods, goods.cards[0]) < CARDS_OF_A_KIND else None
    if goods.companies:
        return do.Buy() if me.showing or me.cash >= CASH_FOR_A_COMPANY else None
    affordable = holdings.spendable(view) // question.price
    return do.Buy(min(goods.locations, LOCATIONS - me.goods.locations, affordable))


def _bid(view: View, auction: Auction) -> do.Action:
    face = face_value(view.edition, auction.lot)
    lacks = any(not _like(view, view.me.goods, card) for card in auction.lot.cards)
    return bid_up_to(view, auction, face * 2 if lacks else face // 2)


def _offer_for_a_spare(view: View) -> do.Action | None:
    parts = holdings.by_part(view.edition, view.me.goods)
    lacking = [part for part, cards in parts.items() if not cards]
    if len(lacking) != 1:
        return None
    for other in view.position.after(view.me.seat):
        cards = holdings.by_part(view.edition, other.goods)[lacking[0]]
        if len(cards) > 1:
            spare = min((view.edition.cards[card] for card in cards), key=lambda card: card.face)
            price = spare.face * TIMES_FACE_FOR_A_SPARE
            return do.Propose(other.seat, get=Goods(cards=(spare.id,)), cash=price)
    return None


def _pays_for_a_spare(view: View, offer: Offer) -> bool:
    return (
        len(offer.get) == len(offer.get.cards) == 1
        and _like(view, view.me.goods, offer.get.cards[0]) > 1
        and offer.cash >= face_value(view.edition, offer.get) * TIMES_FACE_FOR_A_SPARE
    )
