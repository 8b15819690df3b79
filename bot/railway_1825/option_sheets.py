"""Pictures of the tiles or tokens that a company could place, numbered and paged."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from bot.railway_1825.formatting import place_name, with_note
from engine.core import Refused
from engine.core.money import money
from engine.core.phrases import Language, Text, joined, phrase, sentences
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
    key: Text  # explains the captions
    page: int
    pages: int


def tile_sheet(say: Language, view: View, hex_: str, page: int = 0) -> OptionSheet[do.Lay]:
    ranked = _RankedPage(view, prospects.lays(view, hex_), page)
    cells = [
        (prospect.action, say(ranked.caption(prospect)), say(_note(prospect)))
        for prospect in ranked.shown
    ]
    return ranked.sheet(draw_tile_sheet(say, view, cells, ranked.first))


def token_sheet(say: Language, view: View, page: int = 0) -> OptionSheet[do.PlaceToken]:
    if not (stations := prospects.stations(view)):
        raise Refused("{company} cannot place a token now.", company=view.turn.company)
    ranked = _RankedPage(view, stations, page)
    cells = [
        (
            prospect.action.city,
            say(ranked.caption(prospect)),
            say(place_name(view, prospect.action.city)),
        )
        for prospect in ranked.shown
    ]
    return ranked.sheet(draw_token_sheet(say, view, view.turn.company, cells, ranked.first))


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

    def caption(self, prospect: Prospect[WorkT]) -> Text:
        # Translators: what the best run would earn, in a narrow caption under a tile.
        run = phrase("Run {revenue}", revenue=money(prospect.revenue))
        if gain := prospect.revenue - self._now:
            return with_note(run, joined("", ["+" if gain > 0 else "−", money(abs(gain))]))
        return run

    def sheet(self, picture: Picture) -> OptionSheet[WorkT]:
        choices = {
            number: prospect.action for number, prospect in enumerate(self.shown, self.first)
        }
        return OptionSheet(choices, picture, self._key(), self._page, self._pages)

    def _key(self) -> Text:
        shows = phrase("-# Each shows what the best run would then earn.")
        if not self._view.trains and (trains := prospects.yardstick(self._view)):
            shows = phrase(
                "-# Each shows what the best run would then earn, given a {train}-train.",
                train=trains[0],
            )
        return sentences(shows, phrase("It is {revenue} now.", revenue=money(self._now)))


def _note(prospect: Prospect[do.Lay]) -> Text:
    lay = prospect.action
    cost = money(prospect.cost) if prospect.cost else phrase("free", context="of cost")
    # Translators: a narrow caption under a tile.
    return phrase(
        "tile {tile} ↻{rotation} · {cost}", tile=lay.tile, rotation=lay.rotation, cost=cost
    )
