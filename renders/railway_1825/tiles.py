"""Drawing a hex: its ground, track, stops and captions."""

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image

from renders.canvas import Canvas
from renders.lettering import label
from renders.palette import Ink
from renders.pen import OVERSAMPLE
from renders.railway_1825.captions import LEADING, SIGN, Caption, HexLabels, captions
from renders.railway_1825.geometry import outline
from renders.railway_1825.hexpen import HexPen, stencil
from renders.railway_1825.livery import GRID, GROUNDS, ink_on, inks
from renders.railway_1825.plan import Design, Piece, Station, TilePlan, plan_of

RIM = 0.035  # of a city or a value
_RAIL = 0.125
_CASING = 0.035
_WAVE = (-0.022, -0.012, 0.012, 0.022, 0.012, -0.012)
_TANGLE = 8  # pieces of track, beyond which rails are drawn thin


def put_tile(canvas: Canvas, design: Design, place: HexLabels, radius: int, x: int, y: int) -> None:
    sprite = _sprite(design, place, radius)
    canvas.image.paste(sprite, (x - sprite.width // 2, y - sprite.height // 2), stencil(radius))


def _draw_sign(pen: HexPen, terrain: str, at: complex) -> None:
    if terrain == "water":
        for level in (-0.055j, 0.055j):
            wave = (complex(step * 0.02, _WAVE[step % 6]) for step in range(-6, 7))
            pen.line(Ink.BLUE, 0.04, (at + level + point for point in wave))
    else:
        peaks = (-0.16 + 0.11j, -0.04 - 0.13j, 0.03, 0.07 - 0.05j, 0.15 + 0.11j)
        pen.shape(Ink.BRASS, (at + point for point in peaks))


@lru_cache(maxsize=640)
def _sprite(design: Design, place: HexLabels, radius: int) -> Image.Image:
    """Kept in the palette, at a quarter of the memory."""
    plan, ground = plan_of(design), GROUNDS[design.colour]
    pen = HexPen(radius, ground)
    pen.line(GRID, max(0.03, 2 / radius), outline())
    _draw_track(pen, plan)
    for station in plan.stations.values():
        _draw_station(pen, station)
    written = captions(design, place)
    for caption in written:
        _draw_backing(pen, caption, place)
    canvas = Canvas(pen.done().convert("RGB"))
    for caption in written:
        _write(canvas, caption, place, radius)
    return canvas.image.quantize(palette=inks(), dither=Image.Dither.NONE)


def _draw_track(pen: HexPen, plan: TilePlan) -> None:
    rail = _RAIL if len(plan.curves) <= _TANGLE else _RAIL / 2
    for line in _lines(plan.curves):
        for ink, width in ((Ink.WHITE, rail + 2 * _CASING), (Ink.BLACK, rail)):
            for piece in line:
                pen.stroke(ink, width, plan.curves[piece])


def _lines(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """Pieces that join share one casing. One line's casing makes a bridge over another."""
    lines: list[list[Piece]] = []
    for piece in pieces:
        joined = [line for line in lines if any(piece & other for other in line)]
        lines = [line for line in lines if line not in joined]
        lines.append([*(other for line in joined for other in line), piece])
    return lines


def _draw_station(pen: HexPen, station: Station) -> None:
    at, radius = station.at, station.radius
    if station.stop.kind == "city":
        for ink, size in ((Ink.BLACK, radius), (Ink.WHITE, radius - RIM)):
            pen.line(ink, 2 * size, [*station.slots, station.slots[0]])
        for ink, size in ((Ink.BLACK, radius), (Ink.WHITE, radius - RIM)):
            for slot in station.slots:
                pen.disc(ink, slot, size)
    elif station.heading is None:
        pen.disc(Ink.WHITE, at, radius - 0.01)
        pen.disc(Ink.BLACK, at, radius - 0.01 - _CASING)
    else:
        pen.bar(Ink.WHITE, at, station.heading, 0.19, 0.4)
        pen.bar(Ink.BLACK, at, station.heading, 0.135, 0.345)
        if station.stop.kind == "halt":
            pen.bar(Ink.WHITE, at, station.heading, 0.065, 0.275)


def _draw_backing(pen: HexPen, caption: Caption, place: HexLabels) -> None:
    at, box = caption.at, caption.box
    if caption.kind == "value":
        pen.box(Ink.BLACK, at, box, box.imag / 2)
        pen.box(Ink.WHITE, at, box - (0.036 + 0.036j), box.imag / 2 - 0.018)
    elif caption.kind == "note" and place.plate:
        pen.box(Ink.BLACK, at, box, 0.06)
        pen.box(place.plate, at, box - (0.03 + 0.03j), 0.045)
    elif caption.kind == "terrain":
        for number, terrain in enumerate(place.terrain):
            _draw_sign(pen, terrain, at - box.real / 2 + SIGN * (number + 0.5))


def _write(canvas: Canvas, caption: Caption, place: HexLabels, radius: int) -> None:
    at = caption.at + (SIGN * len(place.terrain) / 2 if caption.kind == "terrain" else 0)
    note_ink = ink_on(place.plate) if place.plate else Ink.SLATE
    ink = {"label": Ink.WINE, "note": note_ink}.get(caption.kind, Ink.BLACK)
    size = round(caption.size * radius * OVERSAMPLE)
    for number, line in enumerate(caption.lines):
        down = (number - (len(caption.lines) - 1) / 2) * caption.size * LEADING
        x = canvas.image.width / 2 + at.real * radius
        y = canvas.image.height / 2 + (at.imag + down) * radius
        # Set large and reduced, because type this small is spaced unevenly on whole pixels.
        large = label(line, caption.face, size)
        corner = round(x - large.width / 2 / OVERSAMPLE), round(y - large.top / OVERSAMPLE)
        canvas.image.paste(ink, corner, large.mask.reduce(OVERSAMPLE))
