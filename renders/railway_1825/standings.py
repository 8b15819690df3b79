"""The standings: each score, and the cash, shares and privates that make it up."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.phrases import ENGLISH
from engine.core.standings import Standing
from engine.core.words import money
from engine.railway_1825 import View, shares
from engine.railway_1825.state import Over
from renders.canvas import Canvas
from renders.lettering import Face, printable_names
from renders.palette import Ink
from renders.picture import Picture
from renders.railway_1825 import ledger
from renders.railway_1825.ledger import MARGIN, WIDTH
from renders.results import NO_SCORE, verdict

_LEFT = 96
_ENDINGS = {
    "bank": "The bank broke",
    "price": "A price reached the top",
    "resignation": "The others resigned",
}


class _Score(NamedTuple):
    name: str
    standing: Standing
    total: int
    cash: int
    privates: int

    @property
    def why_unscored(self) -> str | None:
        finish = self.standing.finish
        return None if finish == "finished" else ENGLISH(NO_SCORE.get(finish, "resigned"))

    @property
    def parts(self) -> dict[str, int]:
        in_shares = self.total - self.cash - self.privates
        return {"cash": self.cash, "shares": in_shares, "privates": self.privates}


def draw_standings(view: View, names: Sequence[str], standings: Sequence[Standing]) -> Picture:
    printed, turn = printable_names(ENGLISH, names), view.position.turn
    scores = [_score(view, printed[row.seat], row) for row in standings]
    best = max((score.total for score in scores if not score.why_unscored), default=0)
    when = _ENDINGS[turn.ending] if isinstance(turn, Over) else ledger.round_name(view)
    strips = [ledger.masthead(WIDTH, "Final standings", when)]
    strips += (_unscored(score) if score.why_unscored else _placed(score, best) for score in scores)
    basis = "Shares count at their market price and privates at face value."
    strips.append(ledger.notes(WIDTH, [basis], Ink.SAND))
    alt = f"Final standings. {ENGLISH(verdict(standings, printed))} {' '.join(map(_told, scores))}"
    return ledger.page("standings", strips, alt)


def _score(view: View, name: str, standing: Standing) -> _Score:
    player = view.position.players[standing.seat]
    privates = sum(view.setup.privates[private].value for private in player.privates)
    return _Score(name, standing, shares.scores(view)[standing.seat], player.cash, privates)


def _placed(score: _Score, best: int) -> Canvas:
    place, won, right = score.standing.place, score.standing.won, WIDTH - MARGIN
    strip = ledger.row(WIDTH, 148, Ink.GOLD if won else Ink.PAPER)
    strip.text(str(place), _LEFT / 2, 72, Face.SHOW, 64, Ink.NAVY)
    taken = strip.text(money(score.total), right, 36, Face.BILL, 60, Ink.BLACK, "right")
    room = right - taken - _LEFT - (140 if won else MARGIN)
    taken = strip.text(score.name, _LEFT, 38, Face.PLAIN, 40, Ink.BLACK, "left", room)
    if won:
        ledger.tag(strip, "WINNER", _LEFT + taken + 16, 38, Ink.CRIMSON, 36)
    bar, key = _LEFT, _LEFT
    inks = Ink.NAVY, Ink.GREEN, Ink.CRIMSON
    for (part, amount), ink in zip(score.parts.items(), inks, strict=True):
        length = (right - _LEFT) * amount // max(best, 1)
        if length > 3:
            strip.fill(ink, bar, 74, bar + length - 3, 96)
        strip.fill(ink, key, 111, key + 20, 131, 4)
        strip.text(f"{money(amount)} {part}", key + 28, 121, Face.PLAIN, 28, Ink.BLACK, "left")
        bar, key = bar + length, key + 268
    return strip


def _unscored(score: _Score) -> Canvas:
    ink = Ink.BLACK if score.standing.won else Ink.SLATE
    strip = ledger.row(WIDTH, 72, Ink.GOLD if score.standing.won else Ink.PAPER)
    strip.text(str(score.standing.place), _LEFT / 2, 35, Face.SHOW, 44, ink)
    strip.text(score.name, _LEFT, 35, Face.PLAIN, 34, ink, "left", 620)
    strip.text(score.why_unscored or "", WIDTH - MARGIN, 35, Face.PLAIN, 28, ink, "right")
    return strip


def _told(score: _Score) -> str:
    if score.why_unscored:
        return f"{score.name}: {score.why_unscored}."
    parts = ", ".join(f"{money(amount)} {part}" for part, amount in score.parts.items())
    return f"{score.name} {money(score.total)} ({parts})."
