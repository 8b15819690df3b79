"""A chart of each player's worth, round by round."""

import math
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from statistics import fmean
from typing import NamedTuple, TypeAlias

from engine.core import Seat
from engine.core.money import money
from engine.core.phrases import (
    Language,
    Phrase,
    phrase,
    sentences,
)
from engine.railway_1825 import View
from renders.canvas import Canvas
from renders.lettering import Face, printable_names
from renders.palette import Ink
from renders.pen import Pen
from renders.picture import Picture
from renders.props import dot
from renders.railway_1825 import ledger
from renders.railway_1825.chart import Chart
from renders.railway_1825.ledger import MARGIN, WIDTH
from renders.railway_1825.livery import MARK, ink_on
from renders.railway_1825.wording import (
    present_round,
)

_INKS = (
    *(Ink.BLUE, Ink.RED, Ink.GREEN, Ink.BLACK, Ink.GOLD),
    *(Ink.PLUM, Ink.ORANGE, Ink.TEAL, MARK),
)
_HEIGHT = 520
_BADGE, _SMALL_BADGE = 44, 34
_ROW = 64

_Lines: TypeAlias = Mapping[Seat, Sequence[int]]  # amounts by round, the richest player's first
_Point: TypeAlias = tuple[float, float]


class RoundWorth(NamedTuple):
    round: str
    worth: Sequence[int | None]  # by seat; None once a player has resigned


def draw_worth(
    say: Language, view: View, names: Sequence[str], history: Sequence[RoundWorth]
) -> Picture:
    """Draw the chart of worth. A line carries its player's place in the order of play."""
    lines = {
        seat: [worth for point in history if (worth := point.worth[seat]) is not None]
        for seat in view.position.seating
    }
    players, printed = view.position.players, printable_names(say, names)
    ranked = sorted(lines, key=lambda seat: (players[seat].resigned, -lines[seat][-1]))
    lines, rounds = {seat: lines[seat] for seat in ranked}, [point.round for point in history]
    # Translators: the caption of a column of gains. {round} is a code, such as SR3 or OR3.2.
    since = say("Since {round}", round=rounds[-2]) if rounds[2:] else ""
    title = say("Worth", context="of players")
    strips = [
        ledger.masthead(WIDTH, title, say(present_round(view))),
        _plot(say, view, rounds, lines),
    ]
    if any(map(any, (leads := _against_average(lines)).values())):
        strips.append(ledger.heading(WIDTH, say("Above or below the table’s average")))
        strips.append(_plot(say, view, rounds, leads))
    columns = (since, 720), (title, WIDTH - MARGIN)
    strips += [
        ledger.heading(WIDTH, say("Cash, shares and privates"), *columns),
        *(_row(say, view, seat, printed[seat], lines[seat]) for seat in ranked),
    ]
    alt = sentences(
        phrase(
            "A chart of each player's worth by round, up to {round}.", round=view.position.round
        ),
        *(_told(view, seat, printed[seat], lines[seat]) for seat in ranked),
    )
    return ledger.page("worth", strips, say(alt))


def _told(view: View, seat: Seat, name: str, line: Sequence[int]) -> Phrase:
    if view.position.players[seat].resigned:
        return phrase("{player} resigned.", player=name)
    now, first = money(line[-1]), money(line[0])
    return phrase("{player} has {worth}, from {first}.", player=name, worth=now, first=first)


def _against_average(lines: _Lines) -> _Lines:
    """Everybody's worth grows together, so this is where a change of lead can be seen."""
    columns = zip_longest(*lines.values())
    means = [round(fmean(worth for worth in column if worth is not None)) for column in columns]
    return {
        seat: [worth - mean for worth, mean in zip(line, means, strict=False)]
        for seat, line in lines.items()
    }


def _plot(say: Language, view: View, rounds: Sequence[str], lines: _Lines) -> Canvas:
    amounts = [amount for line in lines.values() for amount in line]
    chart = Chart(say, rounds, [*amounts, 0], _HEIGHT, right=84)
    points = {
        seat: [(chart.x(number), chart.y(amount)) for number, amount in enumerate(line)]
        for seat, line in lines.items()
    }
    playing = [seat for seat in lines if not view.position.players[seat].resigned]
    heights = _spread([points[seat][-1][1] for seat in playing], chart.low)
    ends = {seat: (WIDTH - 36.0, y) for seat, y in zip(playing, heights, strict=True)}
    pen = Pen(WIDTH, _HEIGHT, units=WIDTH)
    for seat, end in ends.items():
        pen.line(Ink.SILVER, 2, *points[seat][-1], *end)
    for seat in reversed(points):
        pen.line(_ink(view, seat), 5, *(axis for point in points[seat] for axis in point))
        pen.disc(_ink(view, seat), *points[seat][-1], 7)
    chart.canvas.put(pen.done(), WIDTH / 2, _HEIGHT / 2)
    for seat, (x, y) in _waymarks(points):
        _badge(chart.canvas, view, seat, x, y, _SMALL_BADGE)
    for seat in lines:
        _badge(chart.canvas, view, seat, *ends.get(seat, points[seat][-1]), _BADGE)
    return chart.canvas


def _waymarks(points: Mapping[Seat, Sequence[_Point]]) -> list[tuple[Seat, _Point]]:
    """Where to number each line on its way: twice, where it is clearest of the others."""
    marks: list[tuple[Seat, _Point]] = []
    for seat, line in points.items():
        others = [other for rival, other in points.items() if rival != seat]
        half = len(line) // 2
        for stretch in (range(half), range(half, len(line) - 1)):
            room = {
                line[at]: min(
                    (abs(other[at][1] - line[at][1]) for other in others if other[at:]), default=0
                )
                for at in stretch
                if all(math.dist(line[at], taken) > _SMALL_BADGE for _, taken in marks)
            }
            if room and room[best := max(room, key=room.__getitem__)] > _SMALL_BADGE / 3:
                marks.append((seat, best))
    return marks


def _spread(wanted: Sequence[float], low: int) -> list[float]:
    """Heights from the top down, moved apart until no badges overlap."""
    gap, placed = _BADGE + 2, list[float]()
    for y in wanted:
        placed.append(max(y, placed[-1] + gap) if placed else y)
    return [min(y, low - gap * (len(placed) - 1 - at)) for at, y in enumerate(placed)]


def _row(say: Language, view: View, seat: Seat, name: str, line: Sequence[int]) -> Canvas:
    strip, y, right = ledger.row(WIDTH, _ROW), _ROW // 2 - 1, WIDTH - MARGIN
    _badge(strip, view, seat, MARGIN + 22, y, _BADGE)
    strip.text(name, MARGIN + 58, y, Face.PLAIN, 32, Ink.BLACK, "left", 500)
    if view.position.players[seat].resigned:
        resigned = say("resigned", context="in place of a player's score")
        strip.text(resigned, right, y, Face.PLAIN, 28, Ink.SLATE, "right")
        return strip
    strip.text(say(money(line[-1])), right, y, Face.BILL, 50, Ink.BLACK, "right")
    if line[1:] and (gain := line[-1] - line[-2]):
        change = f"{'+' if gain > 0 else '−'}{say(money(abs(gain)))}"
        strip.text(change, 720, y, Face.BILL, 42, Ink.SLATE, "right")
    return strip


def _badge(canvas: Canvas, view: View, seat: Seat, x: float, y: float, size: int) -> None:
    ink, place = _ink(view, seat), view.position.seating.index(seat) + 1
    canvas.put(dot(ink, size), x, y)
    canvas.text(str(place), x, y, Face.PLAIN, size * 3 // 4, ink_on(ink))


def _ink(view: View, seat: Seat) -> str:
    return _INKS[view.position.seating.index(seat)]
