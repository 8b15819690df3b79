"""The cities that a company reaches or could build to, each counted by how soon."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush

from engine.railway_1825 import track
from engine.railway_1825.hexes import Layout, Map, hex_of
from engine.railway_1825.state import Board, Laid, View
from engine.railway_1825.survey import Survey

# What is left of a city's worth after each thing on the way to it.
_NEW_TILE = 0.62
_UPGRADE = 0.4
_NEXT_PHASE = 0.35
_STOP = 0.15  # for each stop of the company's longest train, up to `_STOP_AT_BEST`
_STOP_AT_BEST = 0.75
_HALVING_COST = 200  # of terrain
_NEGLIGIBLE = 0.11
_FURTHER_CITY = 0.85  # what each city counts beside the one before

_Way = tuple[int | None, str | None, int]  # the edge out, the stop passed, and a city's revenue


class Reach:
    """Measures boards for the operating company. The ways over each tile are worked out once."""

    def __init__(self, view: View, trains: Sequence[str]) -> None:
        longest = max((view.setup.trains[name].reach for name in trains), default=0)
        self._past_stop = min(_STOP * (longest + 1), _STOP_AT_BEST)
        self._view = view
        self._company = view.turn.company
        self._left = track.tiles_left(view)
        self._ways: dict[tuple[str, Laid | None, int | None], list[tuple[float, _Way]]] = {}

    def worth(self, survey: Survey) -> float:
        board, company = survey.board, self._company
        best: dict[str, float] = {}
        queue: list[tuple[float, str, int]] = []

        def leave(hex_: str, edge: int, share: float) -> None:
            if share > _NEGLIGIBLE and (entry := survey.across(hex_, edge)):
                heappush(queue, (-share, *entry))

        own = {hex_of(city): city for city in board.tokens_of(company) + board.homes_of(company)}
        for hex_, city in own.items():
            for share, (edge, stop, fare) in self._over(survey, hex_, None):
                if edge is not None and (stop == city or len(survey.layouts[hex_].cities) == 1):
                    best[hex_] = max(best.get(hex_, 0), share * fare)
                    leave(hex_, edge, share)
        seen = set()
        while queue:
            arrived, hex_, entered = heappop(queue)
            if (hex_, entered) in seen:
                continue
            seen.add((hex_, entered))
            for share, (edge, stop, fare) in self._over(survey, hex_, entered):
                share *= -arrived
                if stop:
                    if share * fare > best.get(hex_, 0):
                        best[hex_] = share * fare
                    if survey.has_stop(stop) and survey.blocks(company, stop):
                        continue
                    share *= self._past_stop
                if edge is not None:
                    leave(hex_, edge, share)
        worths = sorted(best.values(), reverse=True)
        return sum(worth * _FURTHER_CITY**rank for rank, worth in enumerate(worths))

    def _over(self, survey: Survey, hex_: str, entered: int | None) -> list[tuple[float, _Way]]:
        """The ways on from an edge, or from the hex's cities, as it is or with one more tile."""
        laid = survey.laid.get(hex_)
        if (key := (hex_, laid, entered)) not in self._ways:
            view, cost = self._view, track.cost(survey, hex_)
            shares = dict.fromkeys(_ways(survey.layouts[hex_], entered), 1.0)
            share = _NEW_TILE if track.is_new(survey, hex_) else _UPGRADE
            share /= 1 + cost / _HALVING_COST
            free = track.reserved_for(view, hex_) in (None, self._company)
            buildable = free and cost <= view.company.cash
            for tile, ways in _ways_by_tile(survey.map, *key) if buildable else ():
                if self._left[tile] > 0:
                    allowed = view.setup.edition.tiles[tile].needs in view.phase.colours
                    for way in ways:
                        shares[way] = max(
                            shares.get(way, 0), share * (1 if allowed else _NEXT_PHASE)
                        )
            self._ways[key] = [(share, way) for way, share in shares.items()]
        return self._ways[key]


@lru_cache(maxsize=4096)
def _ways_by_tile(
    map_: Map, hex_: str, laid: Laid | None, entered: int | None
) -> list[tuple[str, tuple[_Way, ...]]]:
    """The tiles that could come next on a hex, each with the ways that its rotations offer."""
    survey, found = Survey(map_, Board((laid,) if laid else ())), defaultdict[str, list[_Way]](list)
    for lay in track.fitting(survey, hex_):
        layout = map_.layout(hex_, lay.tile, lay.rotation)
        if _stays_on_map(survey, hex_, layout):
            found[lay.tile] += _ways(layout, entered)
    return [(tile, tuple(dict.fromkeys(ways))) for tile, ways in found.items()]


def _ways(layout: Layout, entered: int | None) -> Iterator[_Way]:
    for end in layout.cities if entered is None else layout.onward.get(entered, ()):
        if isinstance(end, int):
            yield end, None, 0
            continue
        stop = layout.stops[end]
        fare = stop.revenue if stop.kind == "city" else 0
        yield None, end, fare
        for edge in layout.onward.get(end, ()):
            if isinstance(edge, int) and edge != entered:
                yield edge, end, fare


def _stays_on_map(survey: Survey, hex_: str, layout: Layout) -> bool:
    neighbours, blocked = survey.map.neighbours[hex_], survey.map.hexes[hex_].blocked_edges
    return all(neighbours[edge] and edge not in blocked for edge in layout.edges)
