"""A computer player: it floats companies, builds towards revenue, buys trains and pays out."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random

from engine.railway_1825 import actions as do
from engine.railway_1825 import depot, finder, receivership, shares, stock, tokens, track
from engine.railway_1825.defaults import default
from engine.railway_1825.legality import allowed
from engine.railway_1825.state import View
from engine.railway_1825.steps import waiting
from engine.railway_1825.survey import surveyed
from engine.railway_1825.surveyor import Surveyor
from engine.railway_1825.turns import whole_turn

_MINOR_PAR = 112  # what it likes to start a minor at
_PRECARIOUS_PRICE = 24
_SAVING_TURNS = 2  # it withholds for a better train that is this near


class Financier:
    """A computer player that ranks the actions it would like, and takes the first legal one."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def choose(self, view: View, decision: int) -> do.Turn:
        return whole_turn(view, self.step)

    def step(self, view: View) -> do.Action:
        legal = (wish for wish in self.wishes(view) if allowed(view, wish))
        return next(legal, None) or default(view)

    def wishes(self, view: View) -> Iterable[do.Action]:
        """What it would like to do next, best first, whether or not that is allowed."""
        wait = waiting(view)
        assert wait
        match wait.step:
            case "stock":
                return self._ranked({one: _appeal(view, one) for one in stock.purchases(view)})
            case "build":
                return self._building(view)
            case "run":
                return _leases(view)
            case "dividend":
                return [do.Dividend(pay=not _saving(view))]
            case "trains":
                return _shopping(view)
            case "offer":
                return [do.Answer(accept=_fair(view))]
            case "home" | "discard":
                return []

    def _building(self, view: View) -> Iterator[do.Action]:
        company, survey, surveyor = view.company, surveyed(view), Surveyor(view)
        # A company with no train keeps the price of one, if it has that much.
        price = 0 if company.trains else _cheapest_train(view)
        spare = company.cash - price if price <= company.cash else company.cash
        lays = [lay for lay in track.candidates(view) if track.cost(survey, lay.hex) <= spare]
        yield from self._ranked({lay: surveyor.worth(lay) for lay in lays})
        if company.trains and (tokens.next_cost(view) or 0) <= spare:
            cities = tokens.candidates(view)
            yield from self._ranked({one: survey.stop(one.city).revenue for one in cities})

    def _ranked(self, worths: Mapping[do.Action, float]) -> list[do.Action]:
        """The actions worth anything, best first. Near ties fall either way, so games differ."""
        worthwhile = (action for action, worth in worths.items() if worth > 0)
        return sorted(worthwhile, key=lambda one: -worths[one] * self._random.uniform(0.9, 1.1))


def _appeal(view: View, purchase: do.Start | do.Buy | do.BuyPrivate) -> float:
    """Roughly, what a purchase returns in a round for each pound."""
    setup, position = view.setup, view.position
    match purchase:
        case do.BuyPrivate(name):
            return setup.privates[name].income / setup.privates[name].value
        case do.Start(name, par):
            if setup.charters[name].minor:
                return 0.1 - abs(par - _MINOR_PAR) / 2_000
            afloat = all(
                one in position.active or company.closed
                for one, company in position.companies.items()
            )
            return 0.25 if afloat and view.trader.cash >= 4 * par else 0.05
        case do.Buy(name, source):
            company = position.companies[name]
            if name not in position.active and source == "unsold":
                return 0.5 if company.director == view.seat else 0.2
            price = shares.cost(company, source, 10)
            prospects = 0.1 if company.trains or company.cash >= company.par * 3 else -0.1
            return (company.last_revenue / 10 + (company.price - price) / 3) / price + prospects


def _leases(view: View) -> list[do.Lease]:
    """A receiver leases the best train that it can, if it has track to run on."""
    leases = [do.Lease(train) for train in receivership.leasable(view)]
    if not leases or len(surveyed(view).network(view.turn.company).stops) < 2:
        return []
    return sorted(leases, key=lambda lease: -view.setup.trains[lease.train].price)


def _cheapest_train(view: View) -> int:
    return min((view.setup.trains[one.train].price for one in depot.on_sale(view)), default=0)


def _saving(view: View) -> bool:
    """Whether to withhold, so as to replace trains that are going to be scrapped."""
    company, position = view.company, view.position
    doomed = {phase.scraps for phase in view.setup.phases}
    if position.bank_broken or company.price <= _PRECARIOUS_PRICE:
        return False
    shortfall = _cheapest_train(view) - company.cash
    return doomed.issuperset(company.trains) and 0 < shortfall <= _SAVING_TURNS * view.turn.revenue


def _shopping(view: View) -> Iterator[do.Action]:
    company, types = view.company, view.setup.trains
    survey, buyer = surveyed(view), view.turn.company
    busy = len(survey.network(buyer).stops) > len(company.trains) + 1
    for purchase in sorted(depot.on_sale(view), key=lambda one: -types[one.train].price):
        trains = (*company.trains, purchase.train)
        if not company.trains or (busy and finder.can_run(survey, buyer, types, trains)):
            yield purchase
    if not company.trains:
        # Rather than stand idle, it takes a spare train from its director's other companies.
        for name, other in view.position.companies.items():
            if other.director == view.seat and len(other.trains) > 1:
                train = min(other.trains, key=lambda train: types[train].price)
                price = min(company.cash, types[train].price)
                yield do.OfferForTrain(name, train, price - price % 10)


def _fair(view: View) -> bool:
    offer = view.turn.offer
    assert offer
    spare = len(view.position.companies[offer.seller].trains) > 1
    return spare and offer.price >= view.setup.trains[offer.train].price
