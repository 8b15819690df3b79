"""Finding room on a hex for its values, name, label and cost, clear of the track and stops."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple, TypeAlias

from PIL import Image, ImageDraw

from renders.lettering import Face, width, wrapped
from renders.railway_1825.geometry import Curve, outline
from renders.railway_1825.plan import Design, Plan, plan_of

Kind: TypeAlias = Literal["value", "name", "terrain", "label", "note"]

COORDINATE = -0.765j  # no track comes this near a corner
LEADING = 0.92
SIGN = 0.34  # the width of a terrain's sign

_CELLS = 40  # to a hex's radius
_SIDE = 2 * _CELLS
_NAME_SIZES = (0.27, 0.23, 0.2)


class Place(NamedTuple):
    """What a hex says besides its tile."""

    name: str = ""
    cost: int = 0
    terrain: tuple[str, ...] = ()
    note: str = ""


class Caption(NamedTuple):
    kind: Kind
    lines: tuple[str, ...]
    size: float  # of the type
    box: complex  # width and height
    at: complex = 0
    over_track: bool = False


@lru_cache(maxsize=1024)
def captions(design: Design, place: Place) -> tuple[Caption, ...]:
    """Only a name on a crowded tile ever has to cross the track."""
    plan = plan_of(design)
    room = _Room(plan)
    stations = list(plan.stations.values())
    # The stops of a hex are all worth the same, so one value serves for all.
    values = {one.stop.revenue: one.at for one in reversed(stations) if one.stop.revenue}
    for value, at in values.items():
        near = at if len(stations) == 1 else 0
        box = complex(0.42 if value > 99 else 0.33, 0.33)
        room.take(near + 0.3 - 0.1j, Caption("value", (str(value),), 0.28, box))
    if place.name:
        room.take(-0.45j if place.cost else 0.5j, *_settings(place.name))
    if place.cost:
        cost = _set("terrain", (f"£{place.cost}",), 0.28)
        box = complex(cost.box.real + SIGN * len(place.terrain), 0.26)
        room.take(0.3j if stations else 0, cost._replace(box=box))
    if design.label:
        room.take(-0.5 - 0.3j, *(_set("label", (design.label,), size) for size in (0.24, 0.19)))
    if place.note:
        room.take(-0.4j, _set("note", (place.note,), 0.21))
    return tuple(room.taken)


def _settings(name: str) -> Iterator[Caption]:
    """Ways to set a name, the most legible first."""
    first, joined, second = name.partition(" & ")
    split = (f"{first} &", second) if joined else wrapped(name, Face.BILL, 100, 1)
    for size in _NAME_SIZES:
        for lines in dict.fromkeys([(name,), split]):
            yield _set("name", lines, size)


def _set(kind: Kind, lines: tuple[str, ...], size: float) -> Caption:
    wide = max(width(line, Face.BILL, 100) for line in lines) / 100
    return Caption(kind, lines, size, complex(wide * size + 0.04, len(lines) * size * LEADING))


class _Room:
    """The hex as a grid with one bit to a cell, so that trying a place is a shift and an `&`."""

    def __init__(self, plan: Plan) -> None:
        self.taken: list[Caption] = []
        self._track = _cells([(curve, 0.18) for curve in plan.curves.values()])
        stops = [((at,), 2 * one.radius) for one in plan.stations.values() for at in one.slots]
        self._solid = _cells(stops) | _reserved()

    def take(self, near: complex, *settings: Caption) -> None:
        """Place the first setting that fits, or else the one that hides least."""
        tries = []
        for setting in settings:
            tries.append(self._best(setting, near))
            if not tries[-1][0]:
                break
        _, cells, caption = min(tries, key=lambda one: one[0])
        self._solid |= cells
        self.taken.append(caption._replace(over_track=bool(cells & self._track)))

    def _best(self, caption: Caption, near: complex) -> tuple[int, int, Caption]:
        wide, tall = (min(_SIDE, round(x * _CELLS)) for x in (caption.box.real, caption.box.imag))
        shape = _shape(wide, tall, rounded=caption.kind == "value")
        half, best = complex(wide, tall) / 2, None
        for top in range(_SIDE - tall + 1):
            for left in range(_SIDE - wide + 1):
                cells = shape << top * _SIDE + left
                harm = 20 * (cells & self._solid).bit_count()
                if best and harm > best[0]:
                    continue
                harm += (cells & self._track).bit_count()
                at = (complex(left, top) + half) / _CELLS - (1 + 1j)
                if not best or (harm, abs(at - near)) < best[:2]:
                    best = harm, abs(at - near), cells, at
        assert best
        harm, _, cells, at = best
        return harm, cells, caption._replace(at=at)


@cache
def _reserved() -> int:
    """All beyond the hex, and the coordinate's place."""
    grid = Image.new("1", (_SIDE, _SIDE), 1)
    ImageDraw.Draw(grid).polygon([_cell(at) for at in outline(0.97)], 0)
    return _bits(grid) | _cells([((COORDINATE - 0.09, COORDINATE + 0.09), 0.2)])


def _cells(strokes: list[tuple[Curve, float]]) -> int:
    grid = Image.new("1", (_SIDE, _SIDE))
    draw = ImageDraw.Draw(grid)
    for curve, thickness in strokes:
        for point in curve:
            draw.circle(_cell(point), thickness * _CELLS / 2, 1)
    return _bits(grid)


@lru_cache(maxsize=256)
def _shape(wide: int, tall: int, *, rounded: bool) -> int:
    grid = Image.new("1", (_SIDE, _SIDE))
    ImageDraw.Draw(grid).rounded_rectangle((0, 0, wide - 1, tall - 1), tall // 2 * rounded, 1)
    return _bits(grid)


def _cell(point: complex) -> tuple[int, int]:
    return int((point.real + 1) * _CELLS), int((point.imag + 1) * _CELLS)


def _bits(grid: Image.Image) -> int:
    return int.from_bytes(grid.tobytes("raw", "1;R"), "little")
