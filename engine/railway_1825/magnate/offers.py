"""Answering another director's offer for a train."""

from engine.core.automation import Advice
from engine.railway_1825 import actions as do
from engine.railway_1825 import depot
from engine.railway_1825.magnate import reasons as why
from engine.railway_1825.magnate import revenue
from engine.railway_1825.magnate.valuation import Judge, after
from engine.railway_1825.play import without
from engine.railway_1825.state import View

_LEAST_GAIN = 20


def answer(view: View) -> why.Step:
    """A treasury is no part of the score, so no price is good enough by itself."""
    accept = do.Answer(accept=True)
    if not _leaves_seller_whole(view):
        return Advice(do.Answer(accept=False), why.SellerWeakened())
    judge = Judge(view)
    gains = why.TrainGains(judge.lead(after(view, accept)) - judge.lead(view))
    return Advice(do.Answer(accept=gains.lead >= _LEAST_GAIN), gains)


def _leaves_seller_whole(view: View) -> bool:
    """Whether the sale is safe whatever the forecast says, however many like it follow.

    The seller gets at least face value, keeps a train that will last as long, and earns as much
    without the one sold. It must also be able to pay for the next train on sale.
    """
    setup, offer = view.setup, view.turn.offer
    assert offer
    seller, board = view.position.companies[offer.seller], view.position.board
    kept = without(seller.trains, offer.train)
    if seller.director is None or not kept or offer.price < setup.trains[offer.train].price:
        return False
    doomed = {phase.scraps for phase in setup.phases}
    if offer.train not in doomed and doomed.issuperset(kept):
        return False
    prices = [setup.trains[one.train].price for one in depot.on_sale(view)]
    if not prices or seller.cash + offer.price < prices[0]:
        return False
    earned = revenue.estimate(setup, board, offer.seller, seller.trains)
    return earned <= revenue.estimate(setup, board, offer.seller, kept)
