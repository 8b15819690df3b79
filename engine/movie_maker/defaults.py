"""What is done for a producer who does not answer."""

from engine.movie_maker import actions as do
from engine.movie_maker import auctions, debts, holdings, questions
from engine.movie_maker.casts import best_cast
from engine.movie_maker.state import Debt, ToBuy, ToGiveUp, ToPlaceOscar, ToRetake, View
from engine.movie_maker.worth import bank_price, loan


def default(view: View, decision: int) -> do.Action:
    position, decision = view.position, auctions.first_to_answer(view, decision)
    if any(auction.id == decision for auction in position.auctions):
        return do.Pass(decision)
    if any(offer.id == decision for offer in position.offers):
        return do.Reject(decision)
    match position.question:
        case ToBuy():
            return do.Decline()
        case ToRetake():
            return do.Retake(pay=False)
        case ToGiveUp(cards):
            return do.GiveUp(min(cards, key=lambda card: view.edition.cards[card].face))
        case ToPlaceOscar():
            return do.PlaceOscar(questions.oscar_nominees(view.me)[0].story)
        case Debt():
            return raise_money(view)
        case _:
            return do.Roll()


def raise_money(view: View) -> do.MakeFilm | do.Sell | do.Borrow:
    """The next step towards paying a debt."""
    edition, me = view.edition, view.me
    if film := best_cast(edition, holdings.usable(view.position, me.seat)):
        return do.MakeFilm(*film.cards)
    short = debts.shortfall(view.position, me.seat)
    sale = debts.cheapest_sale(edition, me.goods, short)
    if bank_price(edition, sale) >= short or not me.showing:
        return do.Sell(sale)
    by_size = sorted(me.showing, key=lambda film: loan(edition, film))
    # If no one film is enough, the largest gets nearest.
    return do.Borrow(next((f for f in by_size if loan(edition, f) >= short), by_size[-1]).story)
