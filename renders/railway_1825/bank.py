"""What is left in the bank, how that has gone round by round, and how long it may last."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.words import money
from engine.railway_1825 import View, bank_outlook
from engine.railway_1825.state import Over
from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink
from renders.picture import Picture
from renders.railway_1825 import ledger
from renders.railway_1825.chart import Chart
from renders.railway_1825.ledger import MARGIN, SMALL, WIDTH

NEAR = 3  # operating rounds
_FAR = 10  # beyond this many, revenues will have changed too much for a number to mean anything


class RoundBank(NamedTuple):
    round: str
    bank: int


def is_near_breaking(view: View) -> bool:
    left = bank_outlook.rounds_left(view)
    return view.position.bank_broken or (left is not None and left <= NEAR)


def outlook(view: View) -> str:
    """How long the bank may last, in a sentence."""
    position = view.position
    if isinstance(position.turn, Over):
        return "The bank ran out." if position.bank_broken else "The bank did not run out."
    if position.bank_broken:
        last = "This" if position.operating_round else "The next"
        return f"The bank has run out. {last} operating round is the last."
    left = bank_outlook.rounds_left(view)
    if left is None or left > _FAR:
        return "The bank is far from running out."
    # Buying in a stock round refills the bank, often by as much as the last set took out.
    same_set = 0 < position.operating_round <= position.operating_rounds - left
    given = "At present earnings" if same_set else "If nobody buys"
    if left > 1:
        return f"{given}, the bank lasts about {left} more operating rounds."
    return f"{given}, the bank runs out in {'the next' if left else 'this'} operating round."


def gauge(view: View, width: int) -> Canvas:
    """A strip with a bar for what is left, and the outlook."""
    position, right = view.position, width - MARGIN
    strip = Canvas.blank(width, 78, Ink.SAND)
    strip.fill(Ink.COAL, MARGIN, 12, right, 32)
    filled = (right - MARGIN - 4) * max(position.bank, 0) // position.bank_size
    strip.fill(Ink.PAPER, MARGIN + 2 + filled, 14, right - 2, 30)
    ink = Ink.CRIMSON if is_near_breaking(view) else Ink.BLACK
    strip.text(outlook(view), MARGIN, 55, Face.PLAIN, SMALL + 2, ink, "left", right - MARGIN)
    return strip


def draw_bank(view: View, history: Sequence[RoundBank]) -> Picture:
    position = view.position
    left = f"{money(max(position.bank, 0))} of {money(position.bank_size)} left"
    notes = ["Each bar is the end of a round. Hollow: a stock round."]
    if not (position.bank_broken or isinstance(position.turn, Over)):
        notes += [
            f"If every company pays out its last run, an operating round takes "
            f"{money(bank_outlook.payout(view))}. Buying shares puts money back, and selling "
            "takes it out.",
            "The operating round in which it runs out is the last.",
        ]
    strips = [
        ledger.masthead(WIDTH, "The bank", left, ledger.round_name(view)),
        gauge(view, WIDTH),
        _bars(history, position.bank_size),
        ledger.notes(WIDTH, notes, Ink.SAND),
    ]
    told = ", ".join(f"{point.round} {_signed(point.bank)}" for point in reversed(history))
    return ledger.page("bank", strips, f"The bank has {left}. {outlook(view)} By round: {told}.")


def _bars(history: Sequence[RoundBank], size: int) -> Canvas:
    chart = Chart([point.round for point in history], [0, size], 520, right=MARGIN + 10)
    half = min(round(chart.slot * 0.38), 40)
    for number, (name, bank) in enumerate(history):
        x, top = round(chart.x(number)), round(chart.y(max(bank, 0)))
        chart.canvas.fill(Ink.NAVY, x - half, top, x + half, chart.low)
        if name.startswith("SR") and half > 3 and chart.low - top > 6:
            chart.canvas.fill(Ink.WHITE, x - half + 3, top + 3, x + half - 3, chart.low - 3)
        if bank < 0:
            chart.canvas.text("×", x, chart.low - 20, Face.PLAIN, 44, Ink.CRIMSON)
    return chart.canvas


def _signed(amount: int) -> str:
    return money(amount) if amount >= 0 else "broken"
