"""How the computer player values a tile: by what it adds now, and where it points."""

from engine.railway_1825 import track
from engine.railway_1825.actions import Lay
from engine.railway_1825.hexes import End, coordinates, hex_of
from engine.railway_1825.state import View
from engine.railway_1825.survey import surveyed

_UNBUILT_CITY = 20  # what a city with no tile will pay
_HORIZON = 5  # cities more hexes away than this are not worth heading for
_PAYBACK_TURNS = 8


class Surveyor:
    def __init__(self, view: View) -> None:
        self._company = view.turn.company
        self._survey = survey = surveyed(view)
        self._network = survey.network(self._company)
        self._own = set(map(hex_of, survey.board.tokens_of(self._company)))
        self._homes = set(map(hex_of, survey.board.homes_of(self._company)))
        reached = set(map(hex_of, self._network.stops))
        self._targets = [
            (coordinates(hex_), max(layout.stops[cities[0]].revenue, _UNBUILT_CITY))
            for hex_, layout in survey.layouts.items()
            if hex_ not in reached and (cities := layout.cities)
        ]
        self._prospects: dict[tuple[str, int], float] = {}

    def worth(self, lay: Lay) -> float:
        survey, network, hex_ = self._survey, self._network, lay.hex
        old, new = survey.layouts[hex_], survey.map.layout(hex_, lay.tile, lay.rotation)
        entries = {e: network.entries[hex_, e] for e in new.edges if (hex_, e) in network.entries}
        ends: list[End] = [end for edge in entries for end in new.onward[edge]]
        distance = min(entries.values(), default=1)
        if hex_ in self._own or hex_ in self._homes:
            ends, distance = [*ends, *new.cities[:1]], 0
        stops = [end for end in ends if isinstance(end, str)]
        ends += [edge for stop in stops for edge in new.onward[stop]]

        gain = max((new.stops[stop].revenue for stop in stops), default=0)
        gain -= max(
            (one.revenue for name, one in old.stops.items() if name in network.stops), default=0
        )
        opened = {
            edge
            for edge in ends
            if isinstance(edge, int) and not network.borders & survey.map.borders[hex_][edge]
        }
        prospects = sorted((self._prospect(hex_, edge) for edge in opened), reverse=True)
        hope = sum(prospect / rank for rank, prospect in enumerate(prospects, 1))
        return (gain + hope) / (1 + distance / 3) - track.cost(survey, hex_) / _PAYBACK_TURNS

    def _prospect(self, hex_: str, edge: int) -> float:
        """What track that leaves over an edge leads to, or could be built on to."""
        if (hex_, edge) not in self._prospects:
            self._prospects[hex_, edge] = 0  # so that a loop of track leads nowhere
            if entry := self._survey.across(hex_, edge):
                self._prospects[hex_, edge] = self._entering(*entry)
        return self._prospects[hex_, edge]

    def _entering(self, hex_: str, edge: int) -> float:
        survey = self._survey
        layout = survey.layouts[hex_]
        if ends := layout.onward.get(edge):
            return max(
                self._prospect(hex_, end)
                if isinstance(end, int)
                else layout.stops[end].revenue / (3 if end in self._network.stops else 1)
                for end in ends
            )
        if not layout.tile.upgrades:
            return 0
        row, column = coordinates(hex_)
        best = 0.0
        for (there_row, there_column), revenue in self._targets:
            down, across = abs(there_row - row), abs(there_column - column)
            if (hexes := down + max(across - down, 0) // 2) <= _HORIZON:
                best = max(best, revenue / (1.5 + hexes))
        hindrance = 1 if track.is_new(survey, hex_) else 3
        return best / hindrance / (1 + track.cost(survey, hex_) / 100)
