"""Numbered sheets of what a company could build, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from bot.railway_1825.words import fleet, place
from engine.core import Refused
from engine.core.words import money
from engine.railway_1825 import View, prospects
from engine.railway_1825 import actions as do
from engine.railway_1825.prospects import Prospect, WorkT
from renders.picture import Picture
from renders.railway_1825.sheets import draw_tile_sheet, draw_token_sheet

A_SHEET = 12


@dataclass(frozen=True, slots=True)
class Sheet(Generic[WorkT]):
    choices: dict[int, WorkT]  # by the number that each is drawn with
    picture: Picture
    key: str  # explains the captions
    page: int
    pages: int


def tile_sheet(view: View, hex_: str, page: int = 0) -> Sheet[do.Lay]:
    leaf = _Leaf(view, prospects.lays(view, hex_), page)
    cells = [(one.action, leaf.caption(one), _note(one)) for one in leaf.shown]
    return leaf.sheet(draw_tile_sheet(view, cells, leaf.first))


def token_sheet(view: View, page: int = 0) -> Sheet[do.PlaceToken]:
    if not (stations := prospects.stations(view)):
        raise Refused(f"{view.turn.company} cannot place a token now.")
    leaf = _Leaf(view, stations, page)
    cells = [
        (one.action.city, leaf.caption(one), place(view, one.action.city)) for one in leaf.shown
    ]
    return leaf.sheet(draw_token_sheet(view, view.turn.company, cells, leaf.first))


class _Leaf(Generic[WorkT]):
    def __init__(self, view: View, actions: Sequence[WorkT], page: int) -> None:
        self._view = view
        self._pages = -(-len(actions) // A_SHEET)
        self._page = page % self._pages
        self._now = prospects.best_run(view, prospects.yardstick(view))
        self.first = self._page * A_SHEET + 1
        self.shown: list[Prospect[WorkT]] = prospects.ranked(view, actions)[self.first - 1 :][
            :A_SHEET
        ]

    def caption(self, prospect: Prospect[WorkT]) -> str:
        gain = prospect.revenue - self._now
        change = f" ({'+' if gain > 0 else '−'}{money(abs(gain))})" if gain else ""
        return f"Run {money(prospect.revenue)}{change}"

    def sheet(self, picture: Picture) -> Sheet[WorkT]:
        view = self._view
        trains = "" if view.trains else f", given {fleet(prospects.yardstick(view))}"
        now = money(self._now)
        key = f"-# Each shows what the best run would then earn{trains}. It is {now} now."
        choices = {number: one.action for number, one in enumerate(self.shown, self.first)}
        return Sheet(choices, picture, key, self._page, self._pages)


def _note(prospect: Prospect[do.Lay]) -> str:
    lay, cost = prospect.action, money(prospect.cost) if prospect.cost else "free"
    return f"tile {lay.tile} ↻{lay.rotation} · {cost}"
