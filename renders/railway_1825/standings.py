"""The standings: each score, and the cash, shares and privates that make it up."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.words import listed, money
from engine.railway_1825 import View, shares
from engine.railway_1825.state import Over
from renders.canvas import Canvas
from renders.lettering import Face, printable_names
from renders.palette import Ink
from renders.picture import Picture
from renders.railway_1825 import ledger
from renders.railway_1825.ledger import MARGIN, WIDTH

_LEFT = 96
_ENDINGS = {
    "bank": "The bank broke",
    "price": "A price reached the top",
    "resignation": "The others resigned",
}


class _Score(NamedTuple):
    name: str
    resigned: bool
    total: int
    cash: int
    privates: int

    @property
    def parts(self) -> dict[str, int]:
        in_shares = self.total - self.cash - self.privates
        return {"cash": self.cash, "shares": in_shares, "privates": self.privates}


def draw_standings(view: View, names: Sequence[str]) -> Picture:
    scores, turn = _scores(view, printable_names(names)), view.position.turn
    over, best = isinstance(turn, Over), scores[0].total
    title = "Final standings" if over else "Standings"
    when = _ENDINGS[turn.ending] if isinstance(turn, Over) else ledger.round_name(view)
    leaders = [score.name for score in scores if score.total == best and not score.resigned]
    verdict = f"{listed(leaders)} {'win' if over else 'lead'}{'s' * (len(leaders) == 1)}"
    strips = [ledger.masthead(WIDTH, title, when)]
    for score in scores:
        place = 1 + sum(other.total > score.total for other in scores)
        strips.append(_resigned(score) if score.resigned else _placed(score, place, best, over))
    basis = "Shares count at their market price and privates at face value."
    strips.append(ledger.notes(WIDTH, [basis], Ink.SAND))
    return ledger.page("standings", strips, f"{title}: {verdict}. {' '.join(map(_told, scores))}")


def _scores(view: View, names: Sequence[str]) -> list[_Score]:
    """The best first."""
    scores = (
        _Score(
            name,
            player.resigned,
            total,
            player.cash,
            sum(view.setup.privates[private].value for private in player.privates),
        )
        for name, player, total in zip(
            names, view.position.players, shares.scores(view), strict=True
        )
    )
    return sorted(scores, key=lambda score: (score.resigned, -score.total))


def _placed(score: _Score, place: int, best: int, over: bool) -> Canvas:
    won, right = over and place == 1, WIDTH - MARGIN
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


def _resigned(score: _Score) -> Canvas:
    strip = ledger.row(WIDTH, 72)
    strip.text(score.name, _LEFT, 35, Face.PLAIN, 34, Ink.SLATE, "left", 620)
    strip.text("resigned", WIDTH - MARGIN, 35, Face.PLAIN, 28, Ink.SLATE, "right")
    return strip


def _told(score: _Score) -> str:
    if score.resigned:
        return f"{score.name} resigned."
    parts = ", ".join(f"{money(amount)} {part}" for part, amount in score.parts.items())
    return f"{score.name} {money(score.total)} ({parts})."
