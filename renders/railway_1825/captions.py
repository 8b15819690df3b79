"""Finding room on a hex for its values, name, label and cost, clear of the track and stops."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from PIL import Image, ImageDraw

from renders.lettering import Face, width, wrapped
from renders.railway_1825.geometry import outline, turn
from renders.railway_1825.plan import Design, TilePlan, plan_of

Kind: TypeAlias = Literal["value", "name", "terrain", "label", "note"]

LEADING = 0.92
SIGN = 0.34  # the width of a terrain's sign
TAG_AT = -0.72j
TAG_SIZE = 0.4  # of its type
TAG_BOX = 0.7 + 0.46j  # which holds the widest coordinate

_CELLS = 40  # to a hex's radius
_SIDE = 2 * _CELLS
_NAME_SIZES = (0.27, 0.23, 0.2, 0.175)
_LABEL_TYPES = ((Face.PLAIN, 0.19), (Face.BILL, 0.22), (Face.BILL, 0.17))
_PLATE_PADDING = 0.1 + 0.06j
_NUMBER_BOX = 0.44 + 0.34j
_NUMBER_CORNERS = (0.72j, 0.62 + 0.36j, -0.62 + 0.36j, 0.62 - 0.36j, -0.62 - 0.36j, -0.72j)
_VALUE_STEPS = (0.3 - 0.1j, -0.7 + 0.4j, 0.7 - 0.4j, -0.2j, 0.7j)  # from its stop, best first


class HexLabels(NamedTuple):
    """What a hex says besides its tile. Languages in which it reads alike share its sprite."""

    name: str = ""
    cost: str = ""
    terrain: tuple[str, ...] = ()
    note: str = ""
    plate: str = ""  # the colour behind the note, if it is to stand out
    tagged: bool = False  # its coordinate is drawn large, at `TAG_AT`


class Caption(NamedTuple):
    kind: Kind
    lines: tuple[str, ...]
    size: float  # of the type
    box: complex  # width and height
    face: Face = Face.BILL
    at: complex = 0


@lru_cache(maxsize=512)
def coordinate_at(design: Design) -> complex:
    """Track keeps out of the corners, so this is the top one, unless a stop is in the way."""
    stations = plan_of(design).stations.values()
    corners = [-0.765j, 0.765j, *(-0.72j * turn(edges) for edges in (-1, 1, -2, 2))]

    def is_clear(at: complex) -> bool:
        return all(abs(at - slot) > one.radius + 0.13 for one in stations for slot in one.slots)

    return next(filter(is_clear, corners), corners[0])


@lru_cache(maxsize=1024)
def number_at(design: Design, place: HexLabels) -> complex:
    """The corner in which a tile's number hides least."""
    stations = plan_of(design).stations.values()
    boxes = [(coordinate_at(design), 0.3 + 0.2j)]
    boxes += [(caption.at, caption.box) for caption in captions(design, place)]
    boxes += [(slot, 1.8 * one.radius * (1 + 1j)) for one in stations for slot in one.slots]

    def hidden(at: complex) -> float:
        overlaps = ((_NUMBER_BOX + box) / 2 - _absolute(at - other) for other, box in boxes)
        return sum(max(overlap.real, 0) * max(overlap.imag, 0) for overlap in overlaps)

    return min(_NUMBER_CORNERS, key=hidden)


def _absolute(point: complex) -> complex:
    return complex(abs(point.real), abs(point.imag))


@lru_cache(maxsize=1024)
def captions(design: Design, place: HexLabels) -> tuple[Caption, ...]:
    """A tile's captions, which never overlap.

    A crowded tile loses its label or name, but never its value.
    """
    rooms = []
    for step in _VALUE_STEPS:
        rooms.append(_arrange(design, place, step))
        if not rooms[-1].left_out:
            break
    best = min(rooms, key=lambda room: ("name" in room.left_out, len(room.left_out)))
    return tuple(best.taken)


def _arrange(design: Design, place: HexLabels, step: complex) -> "_Room":
    plan = plan_of(design)
    room = _Room(plan, coordinate_at(design))
    if place.tagged:
        room.keep_clear(TAG_AT, TAG_BOX)
    stations = list(plan.stations.values())
    # Stops that are worth the same share one value.
    for value in sorted({one.stop.revenue for one in stations} - {0}):
        near = stations[0].at if len(stations) == 1 else 0
        box = complex(0.42 if value > 99 else 0.35, 0.3 if value > 99 else 0.35)
        room.take(near + step, Caption("value", (str(value),), box.imag * 0.88, box))
    if place.cost:
        cost = _set("terrain", (place.cost,), 0.3)
        box = complex(cost.box.real + SIGN * len(place.terrain), 0.28)
        room.take(-0.45j if stations else 0, cost._replace(box=box))
    if place.name:
        room.take(0.5j, *_settings(place.name))
    if design.label:
        labels = (_set("label", (design.label,), size, face) for face, size in _LABEL_TYPES)
        room.take(-0.5 - 0.3j, *labels)
    if place.note:
        settings = product(
            (0.27, 0.21, 0.175), ((place.note,), wrapped(place.note, Face.BILL, 100, 1))
        )
        notes = (_set("note", lines, size) for size, lines in settings)
        padding = _PLATE_PADDING if place.plate else 0
        room.take(-0.4j, *(note._replace(box=note.box + padding) for note in notes))
    return room


def _settings(name: str) -> Iterator[Caption]:
    """Ways to set a name, the best first. The last resort is its first place alone."""
    first, joined, second = name.partition(" & ")
    split = (f"{first} &", second) if joined else wrapped(name, Face.BILL, 100, 1)
    for size in _NAME_SIZES[:-1]:
        for lines in dict.fromkeys([(name,), split]):
            yield _set("name", lines, size)
    for size in _NAME_SIZES[1 if joined else -1 :]:
        yield _set("name", (first.split()[0] if joined else name,), size)


def _set(kind: Kind, lines: tuple[str, ...], size: float, face: Face = Face.BILL) -> Caption:
    wide = max(width(line, face, 100) for line in lines) / 100
    box = complex(wide * size + 0.04, len(lines) * size * LEADING)
    return Caption(kind, lines, size, box, face)


class _Room:
    """The hex as a grid with one bit to a cell, so that trying a place is a shift and an `&`."""

    def __init__(self, plan: TilePlan, coordinate: complex) -> None:
        self.taken: list[Caption] = []
        self.left_out: list[Kind] = []
        track = ((curve, 0.18) for curve in plan.curves.values())
        stops = (
            ([(a + b) / 2 for a, b in product(one.slots, repeat=2)], 2 * one.radius)
            for one in plan.stations.values()
        )
        corner = (coordinate - 0.07, coordinate + 0.07), 0.19
        self._full = _cells([*track, *stops, corner]) | _beyond()

    def keep_clear(self, at: complex, box: complex) -> None:
        grid = Image.new("1", (_SIDE, _SIDE))
        ImageDraw.Draw(grid).rectangle((_cell(at - box / 2), _cell(at + box / 2)), 1)
        self._full |= _bits(grid)

    def take(self, near: complex, *settings: Caption) -> None:
        """Place the first setting that fits anywhere."""
        if not any(self._place(setting, near) for setting in settings):
            self.left_out.append(settings[0].kind)

    def _place(self, caption: Caption, near: complex) -> bool:
        wide, tall = round(caption.box.real * _CELLS), round(caption.box.imag * _CELLS)
        shape = _shape(wide, tall, rounded=caption.kind == "value")
        half = complex(wide, tall) / 2 / _CELLS
        x, y = _cell(near - half)
        for across, down in _nearest_first():
            left, top = x + across, y + down
            if 0 <= left <= _SIDE - wide and 0 <= top <= _SIDE - tall:
                cells = shape << (top * _SIDE + left)
                if not cells & self._full:
                    self._full |= cells
                    at = complex(left, top) / _CELLS + half - (1 + 1j)
                    self.taken.append(caption._replace(at=at))
                    return True
        return False


@cache
def _nearest_first() -> list[tuple[int, int]]:
    """Steps in cells. Every other one is enough, and takes half the time."""
    reach = range(-_SIDE * 3 // 4, _SIDE * 3 // 4)
    steps = ((across, down) for across, down in product(reach, reach) if (across + down) % 2 == 0)
    return sorted(steps, key=lambda step: abs(complex(*step)))


@cache
def _beyond() -> int:
    grid = Image.new("1", (_SIDE, _SIDE), 1)
    ImageDraw.Draw(grid).polygon([_cell(at) for at in outline(0.97)], 0)
    return _bits(grid)


def _cells(strokes: Iterable[tuple[Iterable[complex], float]]) -> int:
    grid = Image.new("1", (_SIDE, _SIDE))
    draw = ImageDraw.Draw(grid)
    for curve, thickness in strokes:
        for point in curve:
            draw.circle(_cell(point), thickness * _CELLS / 2, 1)
    return _bits(grid)


@lru_cache(maxsize=256)
def _shape(wide: int, tall: int, *, rounded: bool) -> int:
    grid = Image.new("1", (_SIDE, _SIDE))
    ImageDraw.Draw(grid).rounded_rectangle(
        (0, 0, wide - 1, tall - 1), tall // (2 if rounded else 4), 1
    )
    return _bits(grid)


def _cell(point: complex) -> tuple[int, int]:
    return int((point.real + 1) * _CELLS), int((point.imag + 1) * _CELLS)


def _bits(grid: Image.Image) -> int:
    return int.from_bytes(grid.tobytes("raw", "1;R"), "little")
