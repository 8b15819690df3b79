"""Numbered sheets of the tiles or tokens that a player may choose between."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from engine.core.phrases import (
    Language,
    Phrase,
    Text,
    joined,
    phrase,
    sentences,
)
from engine.railway_1825 import View
from engine.railway_1825.actions import Lay
from engine.railway_1825.hexes import hex_of
from engine.railway_1825.state import Board, Token
from engine.railway_1825.survey import surveyed
from engine.railway_1825.track import board_after
from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink
from renders.picture import Picture
from renders.props import dot
from renders.railway_1825 import marks
from renders.railway_1825.geometry import middle
from renders.railway_1825.heading import draw_heading, heading_height
from renders.railway_1825.livery import MARK, inks
from renders.railway_1825.map_window import MapWindow
from renders.railway_1825.wording import (
    labelled,
)

_RADIUS = 110
_WIDE, _WINDOW, _TALL = 340, 330, 436  # a panel, whose window on the map is above its words
_GAP = 14


class _Panel(NamedTuple):
    window: MapWindow
    subject: Text
    caption: str
    note: str


def draw_tile_sheet(
    say: Language, view: View, choices: Sequence[tuple[Lay, str, str]], first: int = 1
) -> Picture:
    panels = []
    for lay, caption, note in choices:
        window = _around(say, view, board_after(surveyed(view), lay), lay.hex)
        window.mark(lay.hex, marks.brackets(_RADIUS, MARK))
        subject = phrase("tile {tile} at rotation {rotation}", tile=lay.tile, rotation=lay.rotation)
        panels.append(_Panel(window, subject, caption, note))
    hex_ = choices[0][0].hex
    title = f"{hex_} {view.setup.map.hexes[hex_].name}".strip()
    canvas = _sheet(panels, first)
    draw_heading(say, canvas, view, title)
    alt = sentences(phrase("Tiles for {place}.", place=title), *_alt(panels, first))
    return Picture.of("tiles", canvas.image, say(alt), inks())


def draw_token_sheet(
    say: Language, view: View, company: str, choices: Sequence[tuple[str, str, str]], first: int = 1
) -> Picture:
    board, panels = view.position.board, []
    for city, caption, note in choices:
        hex_ = hex_of(city)
        # If this is the company's home token, its slot is no longer kept for it.
        homes = (one for one in board.homes if (one.company, hex_of(one.city)) != (company, hex_))
        after = Board(board.tiles, (*board.tokens, Token(company, city)), tuple(homes))
        window = _around(say, view, after, hex_)
        window.highlight(company, city)
        panels.append(_Panel(window, city, caption, note))
    canvas = _sheet(panels, first)
    draw_heading(say, canvas, view, say("Place a token"), company)
    alt = say(
        sentences(phrase("Cities for {company}'s token.", company=company), *_alt(panels, first))
    )
    return Picture.of("tokens", canvas.image, alt, inks())


def _around(say: Language, view: View, board: Board, hex_: str) -> MapWindow:
    return MapWindow(say, view, board, middle(hex_), _RADIUS, (_WIDE, _WINDOW))


def _sheet(panels: Sequence[_Panel], first: int) -> Canvas:
    columns = 2 if len(panels) in (1, 2, 4) else 3
    width = columns * (_WIDE + _GAP) + _GAP
    top = heading_height(width) + _GAP
    canvas = Canvas.blank(width, top + math.ceil(len(panels) / columns) * (_TALL + _GAP), Ink.BLACK)
    indent = (_WIDE + _GAP) / 2 if len(panels) == 1 else 0
    for index, panel in enumerate(panels):
        row, column = divmod(index, columns)
        x = indent + _GAP + column * (_WIDE + _GAP) + _WIDE / 2
        canvas.put(
            _card(panel, first + index).cut_out(16), x, top + row * (_TALL + _GAP) + _TALL / 2
        )
    return canvas


def _card(panel: _Panel, number: int) -> Canvas:
    card, x, room = Canvas.blank(_WIDE, _TALL, Ink.PAPER), _WIDE / 2, _WIDE - 20
    card.image.paste(panel.window.canvas.image)
    card.put(dot(Ink.WHITE, 76), 42, 42)
    card.put(dot(MARK, 68), 42, 42)
    card.text(str(number), 42, 42, Face.BILL, 58, Ink.WHITE, room=52, whole=True)
    card.text(panel.caption, x, _WINDOW + 32, Face.BILL, 52, Ink.BLACK, room=room, whole=True)
    card.text(panel.note, x, _WINDOW + 80, Face.BILL, 38, Ink.SLATE, room=room, whole=True)
    return card


def _alt(panels: Sequence[_Panel], first: int) -> list[Phrase]:
    return [
        labelled(number, joined(", ", [panel.subject, panel.caption, panel.note]))
        for number, panel in enumerate(panels, first)
    ]
