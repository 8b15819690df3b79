"""What a company may build, and what each choice would do to its best run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from engine.core import Refused, long_work
from engine.core.phrases import Text
from engine.railway_1825 import actions as do
from engine.railway_1825 import depot, finder, legality, moves, tokens, track
from engine.railway_1825.hexes import coordinates
from engine.railway_1825.play import Play
from engine.railway_1825.state import View
from engine.railway_1825.survey import surveyed
from engine.railway_1825.surveyor import Surveyor

WorkT = TypeVar("WorkT", do.Lay, do.PlaceToken)


@dataclass(frozen=True, slots=True)
class Prospect(Generic[WorkT]):
    action: WorkT
    cost: int
    revenue: int  # of the best run afterwards


def sites(view: View) -> list[str]:
    """The hexes that can take a tile now, from north to south."""
    found: set[str] = set()
    for lay in track.candidates(view):
        if lay.hex not in found and legality.allowed(view, lay):
            found.add(lay.hex)
    return sorted(found, key=coordinates)


def lays(view: View, hex_: str, tile: str | None = None) -> list[do.Lay]:
    """The different legal lays on a hex, or of one tile there.

    Raises `Refused` if there is none.
    """
    distinct: dict[tuple[str, frozenset[object]], do.Lay] = {}
    reasons: Counter[Text] = Counter()
    for lay in track.fitting(surveyed(view), hex_, tile) or [do.Lay(hex_, tile or "", 0)]:
        try:
            legality.check(view, lay)
        except Refused as refusal:
            reasons[refusal.text] += 1
            continue
        distinct.setdefault(
            (lay.tile, view.setup.map.layout(hex_, lay.tile, lay.rotation).shape), lay
        )
    if distinct:
        return list(distinct.values())
    # What is wrong with the most tiles is what is wrong with the hex.
    raise Refused(max(reasons, key=reasons.__getitem__))


def stations(view: View) -> list[do.PlaceToken]:
    return [token for token in tokens.candidates(view) if legality.allowed(view, token)]


def yardstick(view: View) -> tuple[str, ...]:
    """The trains that building is judged by: the company's, or else the next one on sale."""
    return view.trains or tuple(purchase.train for purchase in depot.on_sale(view)[:1])


def best_run(view: View, trains: Sequence[str]) -> int:
    return finder.best_routes(surveyed(view), view.turn.company, view.setup.trains, trains).revenue


def shortest_train(view: View) -> str | None:
    """The shortest train that could run from city to city on the company's track."""
    survey, company, types = surveyed(view), view.turn.company, view.setup.trains
    between_cities = (name for name, train in types.items() if not train.ends_at_towns)
    able = (name for name in between_cities if finder.can_run(survey, company, types, (name,)))
    return next(able, None)


def ranked(view: View, actions: Sequence[WorkT]) -> list[Prospect[WorkT]]:
    """These legal actions, by what they earn, and then by how promising a tile looks."""
    surveyor = Surveyor(view)

    def merit(prospect: Prospect[WorkT]) -> tuple[int, float]:
        action = prospect.action
        return prospect.revenue, surveyor.worth(action) if isinstance(action, do.Lay) else 0

    return sorted(long_work.for_each(partial(_prospect, view), actions), key=merit, reverse=True)


def _prospect(view: View, action: WorkT) -> Prospect[WorkT]:
    assert view.seat is not None
    play = Play(view.setup, view.position)
    moves.perform(play, view.seat, action)
    after = play.view
    cost = view.company.cash - after.company.cash + after.turn.debt - view.turn.debt
    return Prospect(action, cost, best_run(after, yardstick(view)))
