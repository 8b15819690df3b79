"""The trains and tiles that are left."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from engine.core.words import listed, money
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


class _Stock(NamedTuple):
    """The trains of one type in the bank, or in the pool."""

    train: str
    price: int
    left: int
    on_sale: bool
    remark: str


def draw_supply(view: View) -> Picture:
    trains, tiles = _trains(view), _tiles(view)
    top = heading_height(_WIDTH) + _MARGIN // 2
    heights = [_LINE + _ROW * math.ceil(len(left) / _COLUMNS) + _MARGIN for left in tiles.values()]
    table = _LINE * (len(trains) + 1) + _MARGIN
    canvas = Canvas.blank(_WIDTH, top + table + sum(heights), Ink.BLACK)
    draw_heading(canvas, view, "Trains and tiles left")
    _draw_trains(canvas, trains, top)
    top += table
    for (colour, left), height in zip(tiles.items(), heights, strict=True):
        _draw_tiles(canvas, view, colour, left, top, top + height - _MARGIN // 2)
        top += height
    return Picture.of("supply", canvas.image, _alt(view, trains, tiles), inks())


def _trains(view: View) -> list[_Stock]:
    position, types = view.position, view.setup.trains
    selling = {offer.train for offer in on_sale(view) if offer.source == "bank"}
    bank = [
        _Stock(name, train.price, left, name in selling, _effect(view, name, name in selling))
        for name, train in types.items()
        if (left := position.bank_trains.get(name))
    ]
    pool = [
        _Stock(name, train.price, left, True, "In the pool")
        for name, train in types.items()
        if (left := position.pool_trains.count(name))
    ]
    return pool + bank


def _effect(view: View, train: str, selling: bool) -> str:
    """What buying the first of these does, or else when it may be bought."""
    phases = view.setup.phases
    for phase in phases[view.position.phase + 1 :]:
        if phase.train == train:
            scraps = f", scraps {phase.scraps}-trains" if phase.scraps else ""
            return f"Starts phase {phase.name}{scraps}"
    start = view.setup.trains[train].on_sale_from
    return f"From phase {start}" if not selling and start in [one.name for one in phases] else ""


def _tiles(view: View) -> dict[str, dict[str, int]]:
    """How many of each tile are left, by the colour that the phase must allow."""
    left, tiles = +tiles_left(view), view.setup.edition.tiles
    groups = {
        colour: {name: left[name] for name in tiles if name in left and tiles[name].needs == colour}
        for colour in GROUNDS
    }
    return {colour: group for colour, group in groups.items() if group}


def _when(view: View, colour: str) -> str:
    if colour in view.phase.colours:
        return "may be laid now"
    phase = next((phase for phase in view.setup.phases if colour in phase.colours), None)
    return f"not until phase {phase.name}" if phase else "not laid in this game"


def _draw_trains(canvas: Canvas, trains: list[_Stock], top: int) -> None:
    columns = (48, 190, 330, 430, 640)
    titles = ("TRAIN", "PRICE", "LEFT", "ON SALE") if trains else ("NO TRAINS ARE LEFT",)
    for x, title in zip(columns, titles, strict=False):
        canvas.text(title, x, top + _LINE * 0.55, Face.BILL, 38, Ink.SAND, "left")
    for row, stock in enumerate(trains, 1):
        y = top + row * _LINE
        ground, ink = (Ink.PAPER, Ink.BLACK) if stock.on_sale else (Ink.COAL, Ink.SILVER)
        canvas.fill(ground, _MARGIN, y, _WIDTH - _MARGIN, y + _LINE - 6, 12)
        when = "Now" if stock.on_sale else "Later"
        cells = stock.train, money(stock.price), str(stock.left), when, stock.remark
        for x, cell in zip(columns, cells, strict=True):
            canvas.text(cell, x, y + _LINE / 2 - 3, Face.BILL, 46, ink, "left")


def _draw_tiles(
    canvas: Canvas, view: View, colour: str, left: Mapping[str, int], top: int, low: int
) -> None:
    allowed = colour in view.phase.colours
    ground, ink = (Ink.PAPER, Ink.BLACK) if allowed else (Ink.COAL, Ink.SILVER)
    canvas.fill(ground, _MARGIN, top, _WIDTH - _MARGIN, low, 12)
    title = f"{colour.capitalize()} tiles: {_when(view, colour)}"
    canvas.text(title, 2 * _MARGIN, top + _LINE * 0.55, Face.BILL, 46, ink, "left")
    step = (_WIDTH - 3 * _MARGIN) // _COLUMNS
    for index, (name, number) in enumerate(left.items()):
        row, column = divmod(index, _COLUMNS)
        x = _WIDTH // 2 + (column - _COLUMNS // 2) * step
        y = top + _LINE + row * _ROW + _RADIUS + 6
        put_tile(canvas, Design.of(view.setup.edition.tiles[name]), HexLabels(), _RADIUS, x, y)
        canvas.text(f"#{name} ×{number}", x, y + _RADIUS + 26, Face.BILL, 38, ink, room=step - 8)


def _alt(view: View, trains: list[_Stock], tiles: Mapping[str, Mapping[str, int]]) -> str:
    stocks = (
        f"{one.left} × {one.train} at {money(one.price)}{' (on sale)' if one.on_sale else ''}"
        for one in trains
    )
    groups = (
        f"{colour.capitalize()} tiles, {_when(view, colour)}: "
        f"{', '.join(f'{name}×{number}' for name, number in left.items())}."
        for colour, left in tiles.items()
    )
    return " ".join((f"Trains left: {listed(stocks)}.", *groups))
