"""The trains and tiles that are left."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.core.money import money
from engine.core.phrases import (
    Language,
    Phrase,
    Template,
    Text,
    listed,
    phrase,
    sentences,
)
from engine.railway_1825 import View
from engine.railway_1825.depot import on_sale
from engine.railway_1825.track import tiles_left
from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink
from renders.picture import Picture
from renders.railway_1825.captions import HexLabels
from renders.railway_1825.heading import draw_heading, heading_height
from renders.railway_1825.livery import GROUNDS, inks
from renders.railway_1825.plan import Design
from renders.railway_1825.tiles import put_tile

_WIDTH, _MARGIN = 1200, 24
_LINE = 68
_COLUMNS, _RADIUS, _ROW = 9, 66, 192
_TRAIN_EDGES = (48, 190, 330, 440, 640, _WIDTH - _MARGIN)  # of the columns
_TILES = {
    "yellow": phrase("Yellow tiles"),
    "green": phrase("Green tiles"),
    "brown": phrase("Brown tiles"),
    "grey": phrase("Grey tiles"),
}


class _Stock(NamedTuple):
    """The trains of one type in the bank, or in the pool."""

    train: str
    price: int
    left: int
    on_sale: bool
    remark: Text


def draw_supply(say: Language, view: View) -> Picture:
    trains, tiles = _trains(view), _tiles(view)
    top = heading_height(_WIDTH) + _MARGIN // 2
    heights = [_LINE + _ROW * math.ceil(len(left) / _COLUMNS) + _MARGIN for left in tiles.values()]
    table = _LINE * (len(trains) + 1) + _MARGIN
    canvas = Canvas.blank(_WIDTH, top + table + sum(heights), Ink.BLACK)
    draw_heading(say, canvas, view, say("Trains and tiles left"))
    _draw_trains(say, canvas, trains, top)
    top += table
    for (colour, left), height in zip(tiles.items(), heights, strict=True):
        _draw_tiles(say, canvas, view, colour, left, top, top + height - _MARGIN // 2)
        top += height
    return Picture.of("supply", canvas.image, say(_alt(view, trains, tiles)), inks())


def _trains(view: View) -> list[_Stock]:
    position, types = view.position, view.setup.trains
    selling = {offer.train for offer in on_sale(view) if offer.source == "bank"}
    bank = [
        _Stock(name, train.price, left, name in selling, _effect(view, name, name in selling))
        for name, train in types.items()
        if (left := position.bank_trains.get(name))
    ]
    pool = [
        _Stock(name, train.price, left, True, phrase("In the pool"))
        for name, train in types.items()
        if (left := position.pool_trains.count(name))
    ]
    return pool + bank


def _effect(view: View, train: str, selling: bool) -> Text:
    """What buying the first of these does, or else when it may be bought."""
    phases = view.setup.phases
    for phase in phases[view.position.phase + 1 :]:
        if phase.train == train and (old := phase.scraps):
            return phrase(
                "Starts phase {phase}, scraps {train}-trains", phase=phase.name, train=old
            )
        if phase.train == train:
            return phrase("Starts phase {phase}", phase=phase.name)
    start = view.setup.trains[train].on_sale_from
    if start and not selling and start in [phase.name for phase in phases]:
        return phrase("From phase {phase}", phase=start)
    return ""


def _tiles(view: View) -> dict[str, dict[str, int]]:
    """How many of each tile are left, by the colour that the phase must allow."""
    left, tiles = +tiles_left(view), view.setup.edition.tiles
    groups = {
        colour: {name: left[name] for name in tiles if name in left and tiles[name].needs == colour}
        for colour in GROUNDS
    }
    return {colour: group for colour, group in groups.items() if group}


def _when(view: View, colour: str) -> Phrase:
    if colour in view.phase.colours:
        # Translators: this follows "Green tiles:" or the like.
        return phrase("may be laid now")
    if phase := next((phase for phase in view.setup.phases if colour in phase.colours), None):
        # Translators: this follows "Green tiles:" or the like.
        return phrase("not until phase {phase}", phase=phase.name)
    # Translators: this follows "Green tiles:" or the like.
    return phrase("not laid in this game")


def _draw_trains(say: Language, canvas: Canvas, trains: list[_Stock], top: int) -> None:
    def put_cells(cells: Sequence[str], y: float, size: int, ink: str) -> None:
        for cell, (left, right) in zip(cells, pairwise(_TRAIN_EDGES), strict=False):
            canvas.text(cell, left, y, Face.BILL, size, ink, "left", right - left - 14, whole=True)

    head = top + _LINE * 0.55
    if not trains:
        canvas.text(say("NO TRAINS ARE LEFT"), 2 * _MARGIN, head, Face.BILL, 38, Ink.SAND, "left")
        return
    titles = say("TRAIN"), say("PRICE"), say("LEFT", context="still for sale"), say("ON SALE")
    put_cells(titles, head, 38, Ink.SAND)
    for row, stock in enumerate(trains, 1):
        y = top + row * _LINE
        ground, ink = (Ink.PAPER, Ink.BLACK) if stock.on_sale else (Ink.COAL, Ink.SILVER)
        canvas.fill(ground, _MARGIN, y, _WIDTH - _MARGIN, y + _LINE - 6, 12)
        when = say("Now", context="on sale") if stock.on_sale else say("Later", context="on sale")
        cells = stock.train, say(money(stock.price)), str(stock.left), when, say(stock.remark)
        put_cells(cells, y + _LINE / 2 - 3, 46, ink)


def _draw_tiles(
    say: Language,
    canvas: Canvas,
    view: View,
    colour: str,
    left: Mapping[str, int],
    top: int,
    low: int,
) -> None:
    allowed = colour in view.phase.colours
    ground, ink = (Ink.PAPER, Ink.BLACK) if allowed else (Ink.COAL, Ink.SILVER)
    canvas.fill(ground, _MARGIN, top, _WIDTH - _MARGIN, low, 12)
    title = say("{tiles}: {when}", tiles=_TILES[colour], when=_when(view, colour))
    canvas.text(title, 2 * _MARGIN, top + _LINE * 0.55, Face.BILL, 46, ink, "left")
    step = (_WIDTH - 3 * _MARGIN) // _COLUMNS
    for index, (name, number) in enumerate(left.items()):
        row, column = divmod(index, _COLUMNS)
        x = _WIDTH // 2 + (column - _COLUMNS // 2) * step
        y = top + _LINE + row * _ROW + _RADIUS + 6
        put_tile(canvas, Design.of(say, view.setup.edition.tiles[name]), HexLabels(), _RADIUS, x, y)
        canvas.text(f"#{name} ×{number}", x, y + _RADIUS + 26, Face.BILL, 38, ink, room=step - 8)


def _alt(view: View, trains: list[_Stock], tiles: Mapping[str, Mapping[str, int]]) -> Text:
    groups = (
        phrase(
            "{tiles}, {when}: {counts}.",
            tiles=_TILES[colour],
            when=_when(view, colour),
            counts=", ".join(f"{name}×{number}" for name, number in left.items()),
        )
        for colour, left in tiles.items()
    )
    return sentences(phrase("Trains left: {trains}.", trains=listed(map(_told, trains))), *groups)


def _told(stock: _Stock) -> Phrase:
    if stock.on_sale:
        wording = Template("{left} × {train} at {price} (on sale)")
    else:
        wording = Template("{left} × {train} at {price}")
    return wording(left=stock.left, train=stock.train, price=money(stock.price))
