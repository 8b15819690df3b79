"""What each company earned in each operating round, and whether it paid it out."""

from collections.abc import Mapping, Sequence
from itertools import starmap
from typing import NamedTuple

from engine.core.money import money
from engine.core.phrases import (
    Language,
    Phrase,
    Text,
    joined,
    phrase,
    sentences,
)
from engine.railway_1825 import View, rounds
from renders.canvas import Canvas
from renders.lettering import Face, width
from renders.palette import Ink
from renders.picture import Picture
from renders.railway_1825 import ledger
from renders.railway_1825.fitting import Line, put_lines
from renders.railway_1825.ledger import MARGIN, SMALL, WIDTH
from renders.railway_1825.wording import (
    labelled,
    span,
)

COLUMNS = 6  # as many rounds as can be read on a phone

_ROW, _MIDDLE = 76, 37
_LEFT, _COLUMN = 96, 110
_TOTAL_LEFT = _LEFT + COLUMNS * _COLUMN
_NONE_YET = phrase("No company has operated yet.")


class Earned(NamedTuple):
    revenue: int
    paid: bool


class RoundRevenue(NamedTuple):
    round: str
    companies: Mapping[str, Earned]  # those that have operated in it


def draw_revenue(say: Language, view: View, history: Sequence[RoundRevenue], last: int) -> Picture:
    """The page of `history` that ends with its round number `last`, counted from 0."""
    shown = history[max(0, last + 1 - COLUMNS) : last + 1]
    operated = dict.fromkeys(name for column in shown for name in column.companies)
    order = [name for name in rounds.operating_order(view) if name in operated]
    order += [name for name in operated if name not in order]
    strips = [ledger.masthead(WIDTH, say("Revenue"), _rounds_shown(say, shown))]
    if order:
        strips.append(_captions(say, shown))
        strips += (
            _company(say, view, name, shown, _paid(name, history[: last + 1])) for name in order
        )
        strips.append(_key(say))
    else:
        strips.append(ledger.notes(WIDTH, [say(_NONE_YET)]))
    return ledger.page("revenue", strips, say(_alt(shown)))


def _rounds_shown(say: Language, shown: Sequence[RoundRevenue]) -> str:
    codes = [column.round for column in shown]
    return say(span(codes[0], codes[-1])) if codes[1:] else "".join(codes)


def _paid(name: str, history: Sequence[RoundRevenue]) -> int:
    runs = (column.companies[name] for column in history if name in column.companies)
    return sum(run.revenue for run in runs if run.paid)


def _captions(say: Language, shown: Sequence[RoundRevenue]) -> Canvas:
    strip = Canvas.blank(WIDTH, 64, Ink.COAL)
    for number, column in enumerate(shown):
        x = _LEFT + (number + 0.5) * _COLUMN
        strip.text(column.round, x, 32, Face.BILL, 42, Ink.PAPER, room=_COLUMN - 10)
    # Translators: the caption of a narrow column: all that each company has paid in dividends.
    paid, room = say("Paid so far"), WIDTH - _TOTAL_LEFT - 10
    size = 38 if width(paid, Face.BILL, 38) <= room else 29  # at which two lines fit
    strip.lines(paid, (_TOTAL_LEFT + WIDTH) / 2, 32, Face.BILL, size, Ink.GOLD, room, whole=True)
    return strip


def _company(
    say: Language, view: View, name: str, shown: Sequence[RoundRevenue], paid: int
) -> Canvas:
    strip = ledger.row(WIDTH, _ROW)
    strip.put(ledger.emblem(view, name, 68), _LEFT / 2, _MIDDLE)
    for number, column in enumerate(shown):
        left = _LEFT + number * _COLUMN
        strip.fill(Ink.SAND, left, 0, left + 2, _ROW)
        if earned := column.companies.get(name):
            _cell(say, strip, earned, left + _COLUMN // 2 + 1)
    strip.fill(Ink.SAND, _TOTAL_LEFT, 0, WIDTH, _ROW - 2)
    strip.fill(Ink.PAPER, _TOTAL_LEFT, _ROW - 2, WIDTH, _ROW)
    strip.text(say(money(paid)), WIDTH - MARGIN, _MIDDLE, Face.BILL, 46, Ink.BLACK, "right", 116)
    return strip


def _cell(say: Language, strip: Canvas, earned: Earned, x: int) -> None:
    half = _COLUMN // 2 - 6
    if not earned.revenue:
        strip.fill(Ink.SLATE, x - 14, _MIDDLE - 2, x + 14, _MIDDLE + 3)
    elif earned.paid:
        strip.text(say(money(earned.revenue)), x, _MIDDLE, Face.BILL, 48, Ink.BLACK, room=2 * half)
    else:
        strip.fill(Ink.NAVY, x - half, 7, x + half, _ROW - 9, 8)
        strip.text(
            say(money(earned.revenue)), x, _MIDDLE, Face.BILL, 48, Ink.WHITE, room=2 * half - 8
        )


def _key(say: Language) -> Canvas:
    strip, labels = Canvas.blank(WIDTH, _ROW, Ink.SAND), []
    for x, right, earned, meaning in (
        (64, 280, Earned(100, paid=True), say("paid out", context="of revenue")),
        (340, 584, Earned(100, paid=False), say("withheld", context="of revenue")),
        (610, WIDTH - MARGIN, Earned(0, paid=False), say("earned nothing")),
    ):
        _cell(say, strip, earned, x)
        left = x + (62 if earned.revenue else 28)
        labels.append(Line(meaning, left, _MIDDLE, Ink.BLACK, right - left, "left"))
    put_lines(strip, SMALL + 3, *labels)
    return strip


def _alt(shown: Sequence[RoundRevenue]) -> Text:
    """The latest round first, because Discord cuts alt text short."""
    told = [
        labelled(column.round, joined(", ", starmap(_told, column.companies.items())))
        for column in reversed(shown)
        if column.companies
    ]
    return sentences(phrase("Revenue by company."), *(told or [_NONE_YET]))


def _told(name: str, earned: Earned) -> Phrase:
    if not earned.revenue:
        return phrase("{company} earned nothing", company=name)
    if earned.paid:
        return phrase("{company} paid {revenue}", company=name, revenue=money(earned.revenue))
    return phrase("{company} withheld {revenue}", company=name, revenue=money(earned.revenue))
