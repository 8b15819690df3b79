"""A stock turn: the best purchase, with any sales that pay for it or make room for it.

Share values alone pick out the few deals worth a forecast. The forecast then counts what a deal
leaves for the rivals to buy, and what floating a company does to everybody's trains.
"""

from collections.abc import Iterator

from engine.core.automation import Advice
from engine.railway_1825 import actions as do
from engine.railway_1825 import stock
from engine.railway_1825.legality import allowed
from engine.railway_1825.magnate import reasons as why
from engine.railway_1825.magnate.control import grip
from engine.railway_1825.magnate.deals import (
    Deal,
    buys,
    float_cost,
    frees_room,
    in_lots,
    possible_purchases,
    possible_sales,
    subject,
)
from engine.railway_1825.magnate.forecast import Intent
from engine.railway_1825.magnate.valuation import Judge, after
from engine.railway_1825.state import View

# How many of the most promising are given a forecast.
_PURCHASES = 5
_PURCHASES_BY_SELLING = 2
_SALES = 3  # for each of those

_MOST_SALES = 5  # for one purchase
_CONTROL = 6  # what directing a sound company is worth, for each round that is left
_DOUBT = 0.2  # the part of a sold holding's expected gain by which a deal must be better
_PLAIN = 0.1  # the weight of a deal's plain gain, which is steadier than its forecast
_PASS_GAIN = 10  # by which passing must be better than any deal
_WAITS = (1, 2)  # how many turns it may let go by, to be the one who starts the next company


def plan(view: View) -> list[why.Step]:
    """The rest of the turn, or else the sales that get it under the certificate limit."""
    trader = _Trader(view)
    if stock.excess(view) > 0:
        return trader.forced_sales()
    deals = list(dict.fromkeys(trader.deals()))
    # If everybody waited for somebody else to get the game going, it would never end.
    position = view.position
    if position.undealt or (position.stock_round > 1 and not position.active):
        deals = [deal for deal in deals if buys(deal)] or deals
    best = max(deals, key=trader.merit)
    is_over = buys(best) or view.stock_turn.bought
    ending = why.ByDefault() if is_over else _why_pass(deals)
    return [*trader.explained(best), Advice(do.EndTurn(), ending)]


def _why_pass(deals: list[Deal]) -> why.NoPurchase:
    if not (purchases := [deal for deal in deals if buys(deal)]):
        return why.NoPurchase(None)
    return why.NoPurchase("with cash" if min(map(len, purchases)) == 1 else "by selling")


class _Trader:
    def __init__(self, view: View) -> None:
        self._view, self._judge = view, Judge(view)
        self._gains: dict[stock.Purchase | stock.Sale, float] = {}

    def forced_sales(self) -> list[why.Step]:
        view, sales = self._view, []
        while stock.excess(view) > 0 and (useful := self._sales_for_room(view)):
            sales.append(useful[0])
            view = after(view, useful[0])
        return [self._step(sale, "limit") for sale in in_lots(tuple(sales))]

    def explained(self, deal: Deal) -> list[why.Step]:
        """A deal's steps, each with what it is for."""
        return [self._step(action, self._purpose(action, deal)) for action in in_lots(deal)]

    def _purpose(self, action: stock.Purchase | stock.Sale, deal: Deal) -> why.Purpose:
        if not buys((action,)):
            return "purchase" if buys(deal) else "profit"
        return "control" if self._control(after(self._view, *deal), (action,)) > 0 else "profit"

    def _step(self, action: stock.Purchase | stock.Sale, purpose: why.Purpose) -> why.Step:
        price, gain = stock.price(self._view, action), self._gain(action)
        value = price + gain if buys((action,)) else price - gain
        return Advice(action, why.Trade(price, value, purpose))

    def deals(self) -> Iterator[Deal]:
        view = self._view
        yield ()
        falling = {subject(sale): sale for sale in possible_sales(view) if self._gain(sale) > 0}
        yield from ((sale,) for sale in falling.values())
        yield tuple(falling.values())
        wanted = sorted(possible_purchases(view), key=self._gain, reverse=True)
        wanted = [purchase for purchase in wanted if self._gain(purchase) > 0]
        yield from [(one,) for one in wanted if allowed(view, one)][:_PURCHASES]
        for purchase in [one for one in wanted if not allowed(view, one)][:_PURCHASES_BY_SELLING]:
            for sale in self._sales_for(view, purchase)[:_SALES]:
                if deal := self._completed(sale, purchase):
                    yield deal
        if unfloated := next((one for one in wanted if float_cost(view, one)), None):
            yield from self._flotations(unfloated)

    def _flotations(self, purchase: stock.Purchase) -> Iterator[Deal]:
        """The purchase after more and more sales, until they would float its company."""
        view = self._view
        sales: list[stock.Sale] = []
        while view.trader.cash < float_cost(view, purchase) and len(sales) < _MOST_SALES:
            if not (paying := self._sales_for_cash(view, subject(purchase))):
                return
            sales.append(paying[0])
            view = after(view, sales[-1])
            if allowed(view, purchase):
                yield (*sales, purchase)

    def merit(self, deal: Deal) -> float:
        view = after(self._view, *deal)
        passes = (0,) if buys(deal) else (1,) if deal else _WAITS
        lead = max(self._judge.lead(view, Intent(passes=count)) for count in passes)
        lead -= _PASS_GAIN * (not deal)
        gains = [self._gain(action) for action in deal]
        doubt = _DOUBT * sum(min(gain, 0) for gain in gains)
        return lead + _PLAIN * sum(gains) + doubt + self._control(view, deal)

    def _control(self, view: View, deal: Deal) -> float:
        """What a deal that led to this view is worth for the directorships of sound companies."""
        return sum(
            (grip(view, name) - grip(self._view, name)) * _CONTROL * self._judge.rounds
            for name, company in view.position.companies.items()
            if name in map(subject, deal) and self._judge.share_value(name) >= company.price
        )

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
        if stock.excess(view) >= 0:
            return self._sales_for_room(view, subject(purchase))
        if stock.price(view, purchase) > view.trader.cash:
            return self._sales_for_cash(view, subject(purchase))
        return []

    def _sales_for_room(self, view: View, keeping: str | None = None) -> list[stock.Sale]:
        sales = (sale for sale in possible_sales(view, keeping) if frees_room(view, sale))
        return sorted(sales, key=self._gain, reverse=True)

    def _sales_for_cash(self, view: View, keeping: str) -> list[stock.Sale]:
        sales = (sale for sale in possible_sales(view, keeping) if stock.price(view, sale))
        return sorted(sales, key=lambda sale: -self._gain(sale) / stock.price(view, sale))

    def _gain(self, action: stock.Purchase | stock.Sale) -> float:
        """What an action adds to the seat's final worth, if nothing else changes."""
        if action not in self._gains:
            gain = self._value(action) - stock.price(self._view, action)
            self._gains[action] = gain if buys((action,)) else -gain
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
