"""A stock turn: the best purchase, with any sales that pay for it or make room for it.

Share values alone pick out the few deals worth a forecast. The forecast then counts what a deal
leaves for the rivals to buy, and what floating a company does to everybody's trains.
"""

from collections.abc import Iterator
from typing import TypeAlias

from engine.railway_1825 import actions as do
from engine.railway_1825 import shares, stock
from engine.railway_1825.legality import allowed
from engine.railway_1825.magnate.control import grip
from engine.railway_1825.magnate.forecast import Intent
from engine.railway_1825.magnate.valuation import Judge, after
from engine.railway_1825.state import View

_PURCHASES = 5  # how many of the most promising are weighed
_PURCHASES_BY_SELLING = 2
_SALES = 3  # likewise, for each of those
_FLOTATIONS = 1  # likewise, of companies that it might float by selling more
_MOST_SALES = 6  # for one purchase
_MINOR_PARS = 4  # how many of the lowest are considered
_CONTROL = 6  # what directing a sound company is worth, for each round that is left
_DOUBT = 0.2  # the part of a sold holding's expected gain by which a deal must be better
_WAITS = (1, 2)
_WAITING = 10
_PLAIN = 0.1  # the weight of a deal's plain gain, which is steadier than its forecast

Deal: TypeAlias = tuple[stock.Purchase | stock.Sale, ...]


def plan(view: View) -> list[do.Action]:
    trader = _Trader(view)
    if stock.excess(view) > 0:
        return [trader.forced_sale()]
    best = max(dict.fromkeys(trader.deals()), key=trader.merit)
    # After sales alone it thinks again, since there may be more to sell.
    return [*best] if best and not _buys(best) else [*best, do.EndTurn()]


class _Trader:
    def __init__(self, view: View) -> None:
        self._view, self._judge = view, Judge(view)
        self._gains: dict[stock.Purchase | stock.Sale, float] = {}

    def forced_sale(self) -> stock.Sale:
        """The sale that loses the least, of those that bring it nearer to the limit."""
        view = self._view
        return max(_sales(view), key=lambda sale: (_frees_room(view, sale), self._gain(sale)))

    def deals(self) -> Iterator[Deal]:
        view = self._view
        yield ()
        yield from ((sale,) for sale in _sales(view) if self._gain(sale) > 0)
        wanted = sorted(_purchases(view), key=self._gain, reverse=True)
        wanted = [purchase for purchase in wanted if self._gain(purchase) > 0]
        yield from [(one,) for one in wanted if allowed(view, one)][:_PURCHASES]
        for purchase in [one for one in wanted if not allowed(view, one)][:_PURCHASES_BY_SELLING]:
            for sale in self._sales_for(view, purchase)[:_SALES]:
                if deal := self._completed(sale, purchase):
                    yield deal
        for purchase in [one for one in wanted if _to_float(view, one)][:_FLOTATIONS]:
            yield from self._flotations(purchase)

    def _flotations(self, purchase: stock.Purchase) -> Iterator[Deal]:
        """The purchase after more and more sales, until they would float its company."""
        view, sales = self._view, []
        while view.trader.cash < _to_float(view, purchase):
            paying = [
                sale
                for sale in _sales(view)
                if _subject(sale) != _subject(purchase) and stock.price(view, sale)
            ]
            if not paying or len(sales) == _MOST_SALES:
                return
            sales.append(max(paying, key=lambda one: self._gain(one) / stock.price(view, one)))
            view = after(view, sales[-1])
            if allowed(view, purchase):
                yield (*sales, purchase)

    def merit(self, deal: Deal) -> float:
        view = after(self._view, *deal)
        # A pass may be a wait, for the turn on which the next band opens.
        passes = (0,) if _buys(deal) else (1,) if deal else _WAITS
        lead = max(self._judge.lead(view, Intent(passes=count)) for count in passes)
        lead -= _WAITING * (not deal)
        gains = [self._gain(action) for action in deal]
        doubt = _DOUBT * sum(min(gain, 0) for gain in gains)
        control = sum(
            (grip(view, name) - grip(self._view, name)) * _CONTROL * self._judge.rounds
            for name, company in view.position.companies.items()
            if name in map(_subject, deal) and self._judge.share_value(name) >= company.price
        )
        return lead + _PLAIN * sum(gains) + doubt + control

    def _completed(self, first: stock.Sale, purchase: stock.Purchase) -> Deal | None:
        """A sale and a purchase, with whatever else must be sold between them."""
        sales, view = [first], after(self._view, first)
        while not allowed(view, purchase):
            further = self._sales_for(view, purchase)
            if not further or len(sales) == _MOST_SALES:
                return None
            sales.append(further[0])
            view = after(view, further[0])
        return (*sales, purchase)

    def _sales_for(self, view: View, purchase: stock.Purchase) -> list[stock.Sale]:
        """The sales that bring a purchase nearer, from the one that loses the least."""
        sales = [sale for sale in _sales(view) if _subject(sale) != _subject(purchase)]
        if stock.excess(view) >= 0:
            return sorted((one for one in sales if _frees_room(view, one)), key=self._gain, reverse=True)
        if stock.price(view, purchase) <= view.trader.cash:
            return []
        paying = (sale for sale in sales if stock.price(view, sale))
        return sorted(paying, key=lambda sale: -self._gain(sale) / stock.price(view, sale))

    def _gain(self, action: stock.Purchase | stock.Sale) -> float:
        """What it adds to the seat's final worth, if nothing else changes."""
        if action not in self._gains:
            gain = self._value(action) - stock.price(self._view, action)
            self._gains[action] = gain if _buys((action,)) else -gain
        return self._gains[action]

    def _value(self, action: stock.Purchase | stock.Sale) -> float:
        view, judge = self._view, self._judge
        match action:
            case do.BuyPrivate(name) | do.SellPrivate(name):
                private = view.setup.privates[name]
                return private.value + private.income * judge.rounds
            case do.Start(name):
                percent = 2 * view.setup.charters[name].share
                return judge.share_value(name, after(view, action)) * percent / 10
            case do.Buy(name):
                value, company = judge.share_value(name), view.position.companies[name]
                if name not in view.position.active:
                    value = judge.share_value(name, after(view, action))
                # It can be sold again in this round, at the market price.
                resale = company.price if view.position.stock_round > 1 else 0
                return max(value, resale) * view.setup.charters[name].share / 10
            case do.Sell(name, percent):
                return judge.share_value(name) * percent / 10


def _purchases(view: View) -> Iterator[stock.Purchase]:
    """What the seat could buy, given the cash and the room."""
    turn = view.stock_turn
    for purchase in stock.purchases(view):
        if isinstance(purchase, do.Start):
            pars = view.setup.pars(purchase.company)[:_MINOR_PARS]
            if view.position.undealt or purchase.par not in pars:
                continue
        if (turn.seat, _subject(purchase)) not in turn.sold:
            yield purchase


def _sales(view: View) -> Iterator[stock.Sale]:
    """Each private, and of each company one certificate or all."""
    for sale in stock.sales(view):
        if isinstance(sale, do.Sell):
            sizes = view.setup.charters[sale.company].share, view.trader.holding(sale.company)
            if sale.percent not in sizes:
                continue
        if allowed(view, sale):
            yield sale


def _to_float(view: View, purchase: stock.Purchase) -> int:
    """What it would cost, beginning with this purchase, to float a major alone."""
    name = _subject(purchase)
    if name not in view.setup.charters or name in view.position.active:
        return 0
    company = view.position.companies.get(name)
    percent = shares.to_float(company) if company else shares.FLOAT_PERCENT
    return view.setup.charters[name].par * percent // 10


def _frees_room(view: View, sale: stock.Sale) -> bool:
    return stock.excess(after(view, sale)) < stock.excess(view)


def _buys(deal: Deal) -> bool:
    return any(isinstance(action, stock.Purchase) for action in deal)


def _subject(action: stock.Purchase | stock.Sale) -> str:
    return action.private if isinstance(action, do.BuyPrivate | do.SellPrivate) else action.company
