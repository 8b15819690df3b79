"""Pictures of the tiles or tokens that a company could place, numbered and paged."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from bot.railway_1825.formatting import place_name, train_list
from engine.core import Refused
from engine.core.words import money
from engine.railway_1825 import View, prospects
from engine.railway_1825 import actions as do
from engine.railway_1825.prospects import Prospect, WorkT
from renders.picture import Picture
from renders.railway_1825.sheets import draw_tile_sheet, draw_token_sheet

OPTIONS_PER_SHEET = 12


@dataclass(frozen=True, slots=True)
class OptionSheet(Generic[WorkT]):
    choices: dict[int, WorkT]  # by the number that each is drawn with
    picture: Picture
    key: str  # explains the captions
    page: int
    pages: int


def tile_sheet(view: View, hex_: str, page: int = 0) -> OptionSheet[do.Lay]:
    ranked = _RankedPage(view, prospects.lays(view, hex_), page)
    cells = [
        (prospect.action, ranked.caption(prospect), _note(prospect)) for prospect in ranked.shown
    ]
    return ranked.sheet(draw_tile_sheet(view, cells, ranked.first))


def token_sheet(view: View, page: int = 0) -> OptionSheet[do.PlaceToken]:
    if not (stations := prospects.stations(view)):
        raise Refused(f"{view.turn.company} cannot place a token now.")
    ranked = _RankedPage(view, stations, page)
    cells = [
        (prospect.action.city, ranked.caption(prospect), place_name(view, prospect.action.city))
        for prospect in ranked.shown
    ]
    return ranked.sheet(draw_token_sheet(view, view.turn.company, cells, ranked.first))


class _RankedPage(Generic[WorkT]):
    def __init__(self, view: View, actions: Sequence[WorkT], page: int) -> None:
        self._view = view
        self._pages = -(-len(actions) // OPTIONS_PER_SHEET)
        self._page = page % self._pages
        self._now = prospects.best_run(view, prospects.yardstick(view))
        self.first = self._page * OPTIONS_PER_SHEET + 1
        self.shown: list[Prospect[WorkT]] = prospects.ranked(view, actions)[self.first - 1 :][
            :OPTIONS_PER_SHEET
        ]

    def caption(self, prospect: Prospect[WorkT]) -> str:
        gain = prospect.revenue - self._now
        change = f" ({'+' if gain > 0 else '−'}{money(abs(gain))})" if gain else ""
        return f"Run {money(prospect.revenue)}{change}"

    def sheet(self, picture: Picture) -> OptionSheet[WorkT]:
        view = self._view
        trains = "" if view.trains else f", given {train_list(prospects.yardstick(view))}"
        now = money(self._now)
        key = f"-# Each shows what the best run would then earn{trains}. It is {now} now."
        choices = {
            number: prospect.action for number, prospect in enumerate(self.shown, self.first)
        }
        return OptionSheet(choices, picture, key, self._page, self._pages)


def _note(prospect: Prospect[do.Lay]) -> str:
    lay, cost = prospect.action, money(prospect.cost) if prospect.cost else "free"
    return f"tile {lay.tile} ↻{lay.rotation} · {cost}"
