"""What each company earned in each operating round, and whether it paid it out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.core.words import money
from engine.railway_1825 import View, rounds
from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink
from renders.picture import Picture
from renders.railway_1825 import ledger
from renders.railway_1825.ledger import MARGIN, SMALL, WIDTH

COLUMNS = 6  # as many rounds as can be read on a phone

_ROW, _MIDDLE = 76, 37
_LEFT, _COLUMN = 96, 110
_TOTAL_LEFT = _LEFT + COLUMNS * _COLUMN


class Earned(NamedTuple):
    revenue: int
    paid: bool


class RoundRevenue(NamedTuple):
    round: str
    companies: Mapping[str, Earned]  # those that have operated in it


def draw_revenue(view: View, history: Sequence[RoundRevenue], last: int) -> Picture:
    """The page of `history` that ends with its round number `last`, counted from 0."""
    shown = history[max(0, last + 1 - COLUMNS) : last + 1]
    operated = dict.fromkeys(name for column in shown for name in column.companies)
    order = [name for name in rounds.operating_order(view) if name in operated]
    order += [name for name in operated if name not in order]
    span = " to ".join(dict.fromkeys(column.round for column in (*shown[:1], *shown[-1:])))
    strips = [ledger.masthead(WIDTH, "Revenue", span)]
    if order:
        strips.append(_captions(shown))
        strips += [_company(view, name, shown, _paid(name, history[: last + 1])) for name in order]
        strips.append(_key())
    else:
        strips.append(ledger.notes(WIDTH, ["No company has operated yet."]))
    return ledger.page("revenue", strips, _alt(order, shown))


def _paid(name: str, history: Sequence[RoundRevenue]) -> int:
    runs = (column.companies[name] for column in history if name in column.companies)
    return sum(run.revenue for run in runs if run.paid)


def _captions(shown: Sequence[RoundRevenue]) -> Canvas:
    strip = Canvas.blank(WIDTH, 64, Ink.COAL)
    for number, column in enumerate(shown):
        x = _LEFT + (number + 0.5) * _COLUMN
        strip.text(column.round, x, 32, Face.BILL, 42, Ink.PAPER, room=_COLUMN - 10)
    strip.text("Paid so far", WIDTH - MARGIN, 32, Face.BILL, 38, Ink.GOLD, "right")
    return strip


def _company(view: View, name: str, shown: Sequence[RoundRevenue], paid: int) -> Canvas:
    strip = ledger.row(WIDTH, _ROW)
    strip.put(ledger.emblem(view, name, 68), _LEFT / 2, _MIDDLE)
    for number, column in enumerate(shown):
        left = _LEFT + number * _COLUMN
        strip.fill(Ink.SAND, left, 0, left + 2, _ROW)
        if earned := column.companies.get(name):
            _cell(strip, earned, left + _COLUMN // 2 + 1)
    strip.fill(Ink.SAND, _TOTAL_LEFT, 0, WIDTH, _ROW - 2)
    strip.fill(Ink.PAPER, _TOTAL_LEFT, _ROW - 2, WIDTH, _ROW)
    strip.text(money(paid), WIDTH - MARGIN, _MIDDLE, Face.BILL, 46, Ink.BLACK, "right", 116)
    return strip


def _cell(strip: Canvas, earned: Earned, x: int) -> None:
    half = _COLUMN // 2 - 6
    if not earned.revenue:
        strip.fill(Ink.SLATE, x - 14, _MIDDLE - 2, x + 14, _MIDDLE + 3)
    elif earned.paid:
        strip.text(money(earned.revenue), x, _MIDDLE, Face.BILL, 48, Ink.BLACK, room=2 * half)
    else:
        strip.fill(Ink.NAVY, x - half, 7, x + half, _ROW - 9, 8)
        strip.text(money(earned.revenue), x, _MIDDLE, Face.BILL, 48, Ink.WHITE, room=2 * half - 8)


def _key() -> Canvas:
    strip = Canvas.blank(WIDTH, _ROW, Ink.SAND)
    for x, earned, meaning in (
        (64, Earned(100, paid=True), "paid out"),
        (340, Earned(100, paid=False), "withheld"),
        (610, Earned(0, paid=False), "earned nothing"),
    ):
        _cell(strip, earned, x)
        left = x + (62 if earned.revenue else 28)
        strip.text(meaning, left, _MIDDLE, Face.PLAIN, SMALL + 3, Ink.BLACK, "left")
    return strip


def _alt(order: Sequence[str], shown: Sequence[RoundRevenue]) -> str:
    """The latest round first, because Discord cuts alt text short."""
    told = [
        f"{column.round}: "
        + ", ".join(_told(name, earned) for name, earned in column.companies.items())
        for column in reversed(shown)
        if column.companies
    ]
    return ". ".join(["Revenue by company", *(told if order else ["None has operated yet"])]) + "."


def _told(name: str, earned: Earned) -> str:
    if not earned.revenue:
        return f"{name} nothing"
    return f"{name} {'paid' if earned.paid else 'withheld'} {money(earned.revenue)}"
