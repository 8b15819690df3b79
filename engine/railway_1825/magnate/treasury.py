"""A company's money: paying or withholding, and getting trains."""

from collections.abc import Iterator

from engine.core.automation import Advice
from engine.railway_1825 import actions as do
from engine.railway_1825 import depot, receivership
from engine.railway_1825.legality import allowed
from engine.railway_1825.magnate import reasons as why
from engine.railway_1825.magnate import revenue
from engine.railway_1825.magnate.forecast import Intent
from engine.railway_1825.magnate.valuation import Judge, after
from engine.railway_1825.state import View
from engine.railway_1825.trains import PRICE_STEP

_DOUBT = 0.6  # of its own dividend, which withholding must gain beyond the forecast's figure
_TRANSFER_GAIN = 45  # the least for which a train is moved between its companies


def dividend(view: View) -> why.Step:
    assert view.seat is not None
    pay, withhold = do.Dividend(pay=True), do.Dividend(pay=False)
    if not allowed(view, pay):
        return Advice(withhold, why.ByDefault())
    judge, kept = Judge(view), after(view, withhold)
    due = view.turn.revenue * view.position.players[view.seat].holding(view.turn.company) / 100
    withholding = max(judge.lead(kept), judge.lead(kept, Intent(saving=True)))
    paying = judge.lead(after(view, pay))
    choice = withhold if withholding - _DOUBT * due > paying else pay
    return Advice(choice, why.Payout(due, withholding - paying))


def purchase(view: View) -> list[why.Step]:
    """The best train to buy, or none if the company is better off as it is."""
    if len(view.company.trains) >= revenue.MOST_TRAINS:
        return []
    possible: list[do.Action] = [*depot.on_sale(view), *_transfers(view)]
    options = [option for option in possible if allowed(view, option)]
    if not options:
        return []
    judge = Judge(view)

    def merit(option: do.Action) -> float:
        bought = after(view, option)
        lead = max(judge.lead(bought, Intent(done=True)), judge.lead(bought))
        return lead - _TRANSFER_GAIN * isinstance(option, do.OfferForTrain)

    merits = {option: merit(option) for option in options}
    best = max(merits, key=merits.__getitem__)
    if not view.company.trains or not allowed(view, do.EndTurn()):
        return [Advice(best, why.TrainNeeded())]
    gains = why.TrainGains(merits[best] - judge.lead(view, Intent(done=True)))
    return [Advice(best if gains.lead > 0 else do.EndTurn(), gains)]


def lease(view: View) -> list[why.Step]:
    """The lease that adds most to a receiver's run, if the gain covers its price."""
    setup, board, name = view.setup, view.position.board, view.turn.company
    runs = {
        train: revenue.estimate(setup, board, name, (*view.trains, train))
        for train in receivership.leasable(view)
    }
    if not runs or len(view.trains) >= revenue.MOST_TRAINS:
        return []
    best = max(runs, key=runs.__getitem__)
    gain = runs[best] - revenue.estimate(setup, board, name, view.trains)
    return (
        [Advice(do.Lease(best), why.LeaseEarns(gain))] if gain > setup.edition.lease_price else []
    )


def _transfers(view: View) -> Iterator[do.OfferForTrain]:
    """Spare trains of its other companies, for the least, for all it has, or for what leaves
    the price of a new train. It makes no offers to other players, who would have to answer.
    """
    cash, types = view.company.cash, view.setup.trains
    prices = [PRICE_STEP, cash, *(cash - types[one.train].price for one in depot.on_sale(view))]
    for name, seller in view.position.companies.items():
        if seller.director == view.seat and len(seller.trains) > 1:
            for train in dict.fromkeys(seller.trains):
                for price in dict.fromkeys(price - price % PRICE_STEP for price in prices):
                    yield do.OfferForTrain(name, train, price)
