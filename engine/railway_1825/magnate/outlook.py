"""A company as a forecast has it: a few numbers, and no track."""

from dataclasses import dataclass, field

from engine.railway_1825.edition import Charter, Phase
from engine.railway_1825.magnate import revenue
from engine.railway_1825.state import Company, View

_STOP_VALUES = {"yellow": 26, "green": 35, "brown": 41, "grey": 45}
_NEW_COMPANY = 0.5  # of the full stop value, which a company starts from


@dataclass(slots=True)
class Outlook:
    name: str
    charter: Charter
    par: int
    rung: int  # on the ladder of prices
    cash: float
    trains: tuple[str, ...]
    holdings: list[int]  # by seat
    unsold: int
    pool: int
    active: bool
    receiver: bool
    stop_value: float = 0  # its revenue for each paying stop of its trains
    vigour: float = 1  # how fast that grows, beside other companies'
    saving: bool = False  # it withholds until it has bought a train
    dividends: list[float] = field(default_factory=list)  # on 10%, in each round
    prices: list[int] = field(default_factory=list)  # after each round

    @classmethod
    def of(cls, view: View, name: str) -> "Outlook":
        setup, position = view.setup, view.position
        charter, company = setup.charters[name], position.companies.get(name)
        if company is None:
            par = charter.par or setup.trains[charter.train or ""].price // 6
            par = min(price for price in setup.ladder if price >= par)
            company = Company(par, par, position.priority)
        outlook = cls(
            name,
            charter,
            company.par,
            setup.ladder.index(company.price),
            company.cash,
            company.trains,
            [player.holding(name) for player in position.players],
            company.unsold,
            company.pool,
            active=name in position.active,
            receiver=company.director is None,
        )
        if company.trains:
            earned = revenue.estimate(setup, position.board, name, company.trains)
            outlook.stop_value = earned / revenue.paying_stops(setup, company.trains, charter.minor)
        turns_idle = setup.ladder.index(company.par) - outlook.rung
        if company.trains and not outlook.stop_value and turns_idle > 1:
            outlook.vigour /= turns_idle  # it has had time to find a route, and has not
        elif not company.last_revenue:
            outlook.stop_value = max(outlook.stop_value, _NEW_COMPANY * full_stop_value(view.phase))
        return outlook


def full_stop_value(phase: Phase) -> int:
    """What a stop pays on average, once a company has built up its track."""
    return _STOP_VALUES[phase.colours[-1]]
