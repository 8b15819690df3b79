"""What is left in the bank, how that has gone round by round, and how long it may last."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.money import money
from engine.core.phrases import (
    Language,
    Phrase,
    joined,
    phrase,
    plural,
    sentences,
)
from engine.railway_1825 import View, bank_outlook
from engine.railway_1825.state import Over
from renders.canvas import Canvas
from renders.lettering import Face, wrapped
from renders.palette import Ink
from renders.picture import Picture
from renders.railway_1825 import ledger
from renders.railway_1825.chart import Chart
from renders.railway_1825.ledger import MARGIN, SMALL, WIDTH
from renders.railway_1825.wording import (
    present_round,
    round_label,
)

NEAR = 3  # operating rounds
_FAR = 10  # beyond this many, revenues will have changed too much for a number to mean anything
_LEADING = 34


class RoundBank(NamedTuple):
    round: str
    bank: int


def is_near_breaking(view: View) -> bool:
    left = bank_outlook.rounds_left(view)
    return view.position.bank_broken or (left is not None and left <= NEAR)


def outlook(view: View) -> Phrase:
    """How long the bank may last."""
    position = view.position
    if isinstance(position.turn, Over):
        if position.bank_broken:
            return phrase("The bank ran out.")
        return phrase("The bank did not run out.")
    if position.bank_broken and position.operating_round:
        return phrase("The bank has run out. This operating round is the last.")
    if position.bank_broken:
        return phrase("The bank has run out. The next operating round is the last.")
    left = bank_outlook.rounds_left(view)
    if left is None or left > _FAR:
        return phrase("The bank is far from running out.")
    # Buying in a stock round refills the bank, often by as much as the last set took out.
    same_set = 0 < position.operating_round <= position.operating_rounds - left
    return _in_this_set(left) if same_set else _in_a_later_set(left)


def _in_this_set(left: int) -> Phrase:
    if left == 0:
        return phrase("At present earnings, the bank runs out in this operating round.")
    return plural(
        "At present earnings, the bank runs out in the next operating round.",
        "At present earnings, the bank lasts about {count} more operating rounds.",
        left,
    )


def _in_a_later_set(left: int) -> Phrase:
    return plural(
        "If nobody buys, the bank runs out in the next operating round.",
        "If nobody buys, the bank lasts about {count} more operating rounds.",
        left,
    )


def gauge(say: Language, view: View, width: int) -> Canvas:
    """A strip with a bar for what is left, and the outlook."""
    position, right = view.position, width - MARGIN
    room = right - MARGIN
    lines = wrapped(say(outlook(view)), Face.PLAIN, SMALL, room)
    strip = Canvas.blank(width, 44 + _LEADING * len(lines), Ink.SAND)
    strip.fill(Ink.COAL, MARGIN, 12, right, 32)
    filled = (room - 4) * max(position.bank, 0) // position.bank_size
    strip.fill(Ink.PAPER, MARGIN + 2 + filled, 14, right - 2, 30)
    ink = Ink.CRIMSON if is_near_breaking(view) else Ink.BLACK
    for number, line in enumerate(lines):
        y = 55 + number * _LEADING
        strip.text(line, MARGIN, y, Face.PLAIN, SMALL + 2, ink, "left", room, whole=True)
    return strip


def draw_bank(say: Language, view: View, history: Sequence[RoundBank]) -> Picture:
    position = view.position
    cash, size = money(max(position.bank, 0)), money(position.bank_size)
    notes = [say("Each bar is the end of a round. Hollow: a stock round.")]
    if not (position.bank_broken or isinstance(position.turn, Over)):
        notes += [
            say(
                "If every company pays out its last run, an operating round takes {payout}. "
                "Buying shares puts money back, and selling takes it out.",
                payout=money(bank_outlook.payout(view)),
            ),
            say("The operating round in which it runs out is the last."),
        ]
    left = say("{cash} of {total} left", cash=cash, total=size)
    strips = [
        ledger.masthead(WIDTH, say("The bank"), left, say(present_round(view))),
        gauge(say, view, WIDTH),
        _bars(say, history, position.bank_size),
        ledger.notes(WIDTH, notes, Ink.SAND),
    ]
    told = (joined(" ", [round_label(say, code), _left(bank)]) for code, bank in reversed(history))
    alt = sentences(
        phrase("The bank has {cash} of {total} left.", cash=cash, total=size),
        outlook(view),
        phrase("By round: {amounts}.", amounts=joined(", ", told)),
    )
    return ledger.page("bank", strips, say(alt))


def _bars(say: Language, history: Sequence[RoundBank], size: int) -> Canvas:
    chart = Chart(say, [point.round for point in history], [0, size], 520, right=MARGIN + 10)
    half = min(round(chart.slot * 0.38), 40)
    for number, (name, bank) in enumerate(history):
        x, top = round(chart.x(number)), round(chart.y(max(bank, 0)))
        chart.canvas.fill(Ink.NAVY, x - half, top, x + half, chart.low)
        if name.startswith("SR") and half > 3 and chart.low - top > 6:
            chart.canvas.fill(Ink.WHITE, x - half + 3, top + 3, x + half - 3, chart.low - 3)
        if bank < 0:
            chart.canvas.text("×", x, chart.low - 20, Face.PLAIN, 44, Ink.CRIMSON)
    return chart.canvas


def _left(amount: int) -> Phrase:
    return money(amount) if amount >= 0 else phrase("broken", context="of the bank")
