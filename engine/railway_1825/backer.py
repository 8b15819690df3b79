"""The opponents of a lesson, who help to float the learner's company and do nothing else."""

from engine.railway_1825 import actions as do
from engine.railway_1825.defaults import default
from engine.railway_1825.legality import allowed
from engine.railway_1825.state import View
from engine.railway_1825.turns import whole_turn

_STAKE = 20  # percent, which is too little to take a company from its founder


class Backer:
    """Buys a small stake in one company, and otherwise takes the default."""

    def __init__(self, company: str) -> None:
        self._purchase = do.Buy(company)

    def choose(self, view: View, decision: int) -> do.Turn:
        return whole_turn(view, self._step)

    def _step(self, view: View) -> do.Action:
        purchase = self._purchase
        wanted = allowed(view, purchase) and view.trader.holding(purchase.company) < _STAKE
        return purchase if wanted else default(view)
