"""What is done for a player who does not answer: earn what there is, and spend nothing."""

from engine.railway_1825 import actions as do
from engine.railway_1825 import earnings, legality, stock
from engine.railway_1825.state import View
from engine.railway_1825.steps import waiting


def default(view: View) -> do.Action:
    wait = waiting(view)
    assert wait
    if wait.step == "run" and legality.allowed(
        view, run := do.Run(earnings.best_routes(view).routes)
    ):
        return run
    if wait.step == "stock" and not legality.allowed(view, do.EndTurn()):
        sales = [sale for sale in stock.sales(view) if legality.allowed(view, sale)]
        return min(sales, key=lambda sale: _reluctance(view, sale))
    if wait.step == "discard":
        discards = [one for one in legality.legal(view) if isinstance(one, do.Discard)]
        return min(discards, key=lambda discard: view.setup.trains[discard.train].price)
    # Each step lists its mildest action first.
    return next(legality.legal(view))


def _reluctance(view: View, sale: do.Sell | do.SellPrivate) -> tuple[bool, bool, int]:
    """The sort key for forced sales: sell what counts, keep companies, and sell cheaply."""
    if isinstance(sale, do.SellPrivate):
        return False, False, view.setup.privates[sale.private].value
    company = view.position.companies[sale.company]
    exempt = company.price <= view.setup.edition.exempt_price
    return exempt, company.director == view.seat, company.price * sale.percent // 10
