"""What a player can expect before the next stock round. It is a guess, and no rule rests on it."""

from collections.abc import Sequence

from engine.core import Seat
from engine.railway_1825 import finder
from engine.railway_1825.state import View
from engine.railway_1825.survey import surveyed


def expected(view: View, seat: Seat, withheld: Sequence[str] = ()) -> int:
    """From privates and dividends in the rest of these operating rounds.

    Every run pays out, but for one of each company in `withheld`.
    """
    position, turn, player = view.position, view.turn, view.position.players[seat]
    later_rounds = max(position.operating_rounds - position.operating_round, 0)
    to_run = turn.waiting if turn.step == "trains" else (turn.company, *turn.waiting)
    total = later_rounds * sum(view.setup.privates[name].income for name in player.privates)
    for name in position.active:
        runs, held = later_rounds + (name in to_run) - withheld.count(name), player.holding(name)
        if runs > 0 and held:
            total += runs * (_revenue(view, name) * held // 100)
    return total


def _revenue(view: View, name: str) -> int:
    """Its last run stands for its next, as searching every company's routes would be slow."""
    company = view.position.companies[name]
    if company.director is None or not company.trains:
        return 0
    if company.last_revenue:
        return company.last_revenue
    return finder.best_routes(surveyed(view), name, view.setup.trains, company.trains).revenue
