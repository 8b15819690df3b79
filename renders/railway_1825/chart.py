"""The frame of a chart of money by round."""

from collections.abc import Sequence
from itertools import count, pairwise

from engine.core.money import money
from engine.core.phrases import (
    Language,
)
from renders.canvas import Canvas
from renders.lettering import Face, width
from renders.palette import Ink
from renders.railway_1825.ledger import WIDTH
from renders.railway_1825.wording import (
    round_label,
)

_LEFT, _TOP, _FOOT = 118, 36, 64
_MOST_RULES = 6
_TYPE = 36


class Chart:
    """Axes that hold these amounts, with a slot for each round. `right` is kept free for labels."""

    def __init__(
        self, say: Language, rounds: Sequence[str], amounts: Sequence[int], height: int, right: int
    ) -> None:
        least, most = min(amounts), max(amounts)
        steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
        step: int = next(step for step in steps if most - least <= _MOST_RULES * step)
        self._floor = least // step * step
        self._ceiling = max(-(-most // step) * step, self._floor + step)
        self.top, self.low, self.right = _TOP, height - _FOOT, WIDTH - right
        self.slot = (self.right - _LEFT) / len(rounds)
        self.canvas = Canvas.blank(WIDTH, height, Ink.PAPER)
        for amount in range(self._floor, self._ceiling + 1, step):
            y, label = round(self.y(amount)), "−" * (amount < 0) + say(money(abs(amount)))
            self.canvas.fill(Ink.SAND if amount else Ink.SLATE, _LEFT, y - 1, self.right, y + 1)
            self.canvas.text(
                label, _LEFT - 10, y, Face.BILL, _TYPE, Ink.COAL, "right", _LEFT - 14, whole=True
            )
        self._label_rounds(say, rounds)

    def x(self, number: int) -> float:
        return _LEFT + (number + 0.5) * self.slot

    def y(self, amount: int) -> float:
        share = (amount - self._floor) / (self._ceiling - self._floor)
        return self.low - (self.low - self.top) * share

    def _label_rounds(self, say: Language, rounds: Sequence[str]) -> None:
        """Label every round if there is room, or else stock rounds at even steps."""
        shown = [(number, round_label(say, code)) for number, code in enumerate(rounds)]
        room = max(width(name, Face.BILL, _TYPE) for _, name in shown) + 12
        if room > self.slot:
            stock = [(number, name) for number, name in shown if rounds[number].startswith("SR")]
            room = max(width(name, Face.BILL, _TYPE) for _, name in stock) + 12
            thinned = (stock[::every] for every in count(1))
            shown = next(chosen for chosen in thinned if self._are_apart(chosen, room))
        for number, name in shown:
            x = round(self.x(number))
            self.canvas.fill(Ink.SAND, x - 1, self.top, x + 1, self.low + 12)
            self.canvas.text(name, x, self.low + 36, Face.BILL, _TYPE, Ink.COAL)

    def _are_apart(self, labels: Sequence[tuple[int, str]], room: int) -> bool:
        return all((right - left) * self.slot >= room for (left, _), (right, _) in pairwise(labels))
