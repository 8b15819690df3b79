"""A company as a forecast has it: a few numbers, and no track."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.core import Seat
from engine.railway_1825.edition import Charter, Phase
from engine.railway_1825.magnate import revenue
from engine.railway_1825.setup import Setup
from engine.railway_1825.state import Board, Company, View
from engine.railway_1825.survey import survey

_STOP_VALUES = {"yellow": 26, "green": 35, "brown": 41, "grey": 45}
_FIRST_RUN = 1.5  # what a new company is expected to earn at the least, in full stop values
_NEW_TRAIN = 0.5  # how much of its part a new train earns before track is built for it
_MINOR_WITH_NO_ROUTE = 0.05  # how fast it grows, beside other companies
_OWN_CARE = 1.2  # it expects more of a company that it directs than of one that it must trust
_LEAST_RUN = 20  # a company that would earn less is still building its first route
_WIDEST_GAP = 120  # in revenue: a turn's tiles can add only so much, however many trains wait


class Earnings(NamedTuple):
    """What a company's track is good for."""

    revenue: float
    stops: float  # the size of the fleet that earns it; 0 if it has no train
    vigour: float = 1  # how fast it grows, beside other companies'

    @classmethod
    def of(cls, view: View, name: str) -> "Earnings":
        setup, company = view.setup, view.position.companies.get(name)
        first_run = _FIRST_RUN * _full_stop_value(view.phase)
        if own_train := setup.charters[name].train:
            # A minor has little cash to build with, so the track that it already has counts most.
            trains = company.trains if company and name in view.position.active else (own_train,)
            if not revenue.estimate(setup, _with_home_token(view, name), name, trains):
                return cls(0, revenue.paying_stops(setup, trains, True), _MINOR_WITH_NO_ROUTE)
        if company is None or not company.trains:
            return cls(first_run, 0)
        earned = revenue.estimate(setup, view.position.board, name, company.trains)
        stops = revenue.paying_stops(setup, company.trains, setup.charters[name].minor)
        turns_idle = setup.ladder.index(company.par) - setup.ladder.index(company.price)
        if not earned and turns_idle > 1:
            return cls(0, stops, 1 / turns_idle)  # it has had time to find a route, and has not
        return cls(earned if company.last_revenue else max(earned, first_run), stops)


@dataclass(slots=True)
class Outlook:
    name: str
    charter: Charter
    par: int
    rung: int  # on the ladder of prices
    cash: float
    trains: tuple[str, ...]
    director: Seat | None
    holdings: list[int]  # by seat
    unsold: int
    pool: int
    active: bool
    earnings: Earnings
    saving: bool = False  # it withholds until it has bought a train
    dividends: list[float] = field(default_factory=list)  # on 10%, in each round
    prices: list[int] = field(default_factory=list)  # after each round

    @classmethod
    def of(cls, view: View, name: str, earnings: Earnings) -> "Outlook":
        setup, position = view.setup, view.position
        if (company := position.companies.get(name)) is None:
            pars = setup.pars(name)
            par = pars[len(pars) // 4]
            company = Company(par, par, director=None)
        return cls(
            name,
            setup.charters[name],
            company.par,
            setup.ladder.index(company.price),
            company.cash,
            company.trains,
            company.director,
            [player.holding(name) for player in position.players],
            company.unsold,
            company.pool,
            name in position.active,
            earnings,
        )

    def build_and_run(self, setup: Setup, phase: Phase, growth: float, *, own: bool) -> float:
        """The revenue, once building has closed `growth` of the gap to what it could be."""
        if not self.trains:
            return 0
        earned, before, vigour = self.earnings
        stops = revenue.paying_stops(setup, self.trains, self.charter.minor)
        if before:
            earned *= 1 + (stops / before - 1) * (_NEW_TRAIN if stops > before else 1)
        care = _OWN_CARE if own else 1
        gap = care * stops * _full_stop_value(phase) - earned
        if gap > 0:
            earned += care * growth * vigour * min(gap, _WIDEST_GAP)
        self.earnings = Earnings(earned, stops, vigour)
        return earned if earned >= _LEAST_RUN else 0


def _full_stop_value(phase: Phase) -> int:
    """What a stop pays on average, once a company has built up its track."""
    return _STOP_VALUES[phase.colours[-1]]


def _with_home_token(view: View, company: str) -> Board:
    board = view.position.board
    track = survey(view.setup.map, board)
    homes = (home for home in board.homes if home.company == company and track.has_stop(home.city))
    return board._replace(tokens=(*board.tokens, *homes))
