"""The sales and purchases that a stock turn can be made of."""

from collections.abc import Iterator
from typing import TypeAlias

from engine.railway_1825 import actions as do
from engine.railway_1825 import shares, stock
from engine.railway_1825.legality import allowed
from engine.railway_1825.magnate.valuation import after
from engine.railway_1825.state import View

_MINOR_PARS = 4  # how many of the lowest are considered

Deal: TypeAlias = tuple[stock.Purchase | stock.Sale, ...]
"""Any sales, and then at most one purchase."""


def possible_purchases(view: View) -> Iterator[stock.Purchase]:
    """What the seat could buy, given the cash and the room."""
    turn = view.stock_turn
    for purchase in stock.purchases(view):
        if isinstance(purchase, do.Start):
            pars = view.setup.pars(purchase.company)[:_MINOR_PARS]
            if view.position.undealt or purchase.par not in pars:
                continue
        if (turn.seat, subject(purchase)) not in turn.sold:
            yield purchase


def possible_sales(view: View, keeping: str | None = None) -> Iterator[stock.Sale]:
    """The legal sales worth weighing: any private, and one or all of a company's certificates."""
    for sale in stock.sales(view):
        if isinstance(sale, do.Sell):
            sizes = view.setup.charters[sale.company].share, view.trader.holding(sale.company)
            if sale.percent not in sizes:
                continue
        if subject(sale) != keeping and allowed(view, sale):
            yield sale


def float_cost(view: View, purchase: stock.Purchase) -> int:
    """What it would cost, beginning with this purchase, to float a major alone."""
    name = subject(purchase)
    if name not in view.setup.charters or name in view.position.active:
        return 0
    company = view.position.companies.get(name)
    percent = shares.to_float(company) if company else shares.FLOAT_PERCENT
    return view.setup.charters[name].par * percent // 10


def in_lots(deal: Deal) -> list[stock.Purchase | stock.Sale]:
    """The same deal, with each company's sales made as one."""
    lots: dict[str, stock.Purchase | stock.Sale] = {}
    for action in deal:
        name = subject(action)
        if isinstance(action, do.Sell) and isinstance(earlier := lots.get(name), do.Sell):
            lots[name] = do.Sell(name, earlier.percent + action.percent)
        else:
            lots[name] = action
    return list(lots.values())


def frees_room(view: View, sale: stock.Sale) -> bool:
    return stock.excess(after(view, sale)) < stock.excess(view)


def buys(deal: Deal) -> bool:
    return any(isinstance(action, stock.Purchase) for action in deal)


def subject(action: stock.Purchase | stock.Sale) -> str:
    return action.private if isinstance(action, do.BuyPrivate | do.SellPrivate) else action.company
