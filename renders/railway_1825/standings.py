"""The standings: each score, and the cash, shares and privates that make it up."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.money import money
from engine.core.phrases import (
    Language,
    Phrase,
    joined,
    phrase,
    sentences,
)
from engine.core.standings import Standing
from engine.railway_1825 import View, shares
from engine.railway_1825.state import Over
from renders.canvas import Canvas
from renders.lettering import Face, printable_names
from renders.palette import Ink
from renders.picture import Picture
from renders.railway_1825 import ledger
from renders.railway_1825.fitting import Line, put_lines
from renders.railway_1825.ledger import MARGIN, WIDTH
from renders.railway_1825.wording import (
    labelled,
    present_round,
)
from renders.results import NO_SCORE, verdict

_LEFT = 96
_KEY = 268  # the width of each part's label
_ENDINGS = {
    "bank": phrase("The bank broke"),
    "price": phrase("A price reached the top"),
    "resignation": phrase("The others resigned"),
}
_RESIGNED = phrase("resigned", context="in place of a player's score")


class _Score(NamedTuple):
    name: str
    standing: Standing
    total: int
    cash: int
    privates: int

    @property
    def why_unscored(self) -> Phrase | None:
        finish = self.standing.finish
        return None if finish == "finished" else NO_SCORE.get(finish, _RESIGNED)

    @property
    def parts(self) -> list[tuple[int, Phrase]]:
        """What the total is made of: each amount, and its label."""
        in_shares = self.total - self.cash - self.privates
        return [
            (self.cash, phrase("{amount} cash", amount=money(self.cash))),
            (in_shares, phrase("{amount} shares", amount=money(in_shares))),
            (self.privates, phrase("{amount} privates", amount=money(self.privates))),
        ]


def draw_standings(
    say: Language, view: View, names: Sequence[str], standings: Sequence[Standing]
) -> Picture:
    printed, turn = printable_names(say, names), view.position.turn
    scores = [_score(view, printed[row.seat], row) for row in standings]
    best = max((score.total for score in scores if not score.why_unscored), default=0)
    when = _ENDINGS[turn.ending] if isinstance(turn, Over) else present_round(view)
    strips = [ledger.masthead(WIDTH, say("Final standings"), say(when))]
    for score in scores:
        why = score.why_unscored
        strips.append(_unscored(score, say(why)) if why else _placed(say, score, best))
    basis = say("Shares count at their market price and privates at face value.")
    strips.append(ledger.notes(WIDTH, [basis], Ink.SAND))
    alt = sentences(phrase("Final standings."), verdict(standings, printed), *map(_told, scores))
    return ledger.page("standings", strips, say(alt))


def _score(view: View, name: str, standing: Standing) -> _Score:
    player = view.position.players[standing.seat]
    privates = sum(view.setup.privates[private].value for private in player.privates)
    return _Score(name, standing, shares.scores(view)[standing.seat], player.cash, privates)


def _placed(say: Language, score: _Score, best: int) -> Canvas:
    place, won, right = score.standing.place, score.standing.won, WIDTH - MARGIN
    strip = ledger.row(WIDTH, 148, Ink.GOLD if won else Ink.PAPER)
    strip.text(str(place), _LEFT / 2, 72, Face.SHOW, 64, Ink.NAVY)
    taken = strip.text(say(money(score.total)), right, 36, Face.BILL, 60, Ink.BLACK, "right")
    winner = say("WINNER")
    room = right - taken - _LEFT - MARGIN - (ledger.tag_width(winner, 36) + 16 if won else 0)
    taken = strip.text(score.name, _LEFT, 38, Face.PLAIN, 40, Ink.BLACK, "left", room)
    if won:
        ledger.tag(strip, winner, _LEFT + taken + 16, 38, Ink.CRIMSON, 36)
    bar, key, labels = _LEFT, _LEFT, []
    inks = Ink.NAVY, Ink.GREEN, Ink.CRIMSON
    for (amount, label), ink in zip(score.parts, inks, strict=True):
        length = (right - _LEFT) * amount // max(best, 1)
        if length > 3:
            strip.fill(ink, bar, 74, bar + length - 3, 96)
        strip.fill(ink, key, 111, key + 20, 131, 4)
        labels.append(Line(say(label), key + 28, 121, Ink.BLACK, _KEY - 40, "left"))
        bar, key = bar + length, key + _KEY
    put_lines(strip, 28, *labels)
    return strip


def _unscored(score: _Score, why: str) -> Canvas:
    ink = Ink.BLACK if score.standing.won else Ink.SLATE
    strip = ledger.row(WIDTH, 72, Ink.GOLD if score.standing.won else Ink.PAPER)
    strip.text(str(score.standing.place), _LEFT / 2, 35, Face.SHOW, 44, ink)
    taken = strip.text(why, WIDTH - MARGIN, 35, Face.PLAIN, 28, ink, "right")
    strip.text(
        score.name, _LEFT, 35, Face.PLAIN, 34, ink, "left", WIDTH - 2 * MARGIN - _LEFT - taken
    )
    return strip


def _told(score: _Score) -> Phrase:
    if score.why_unscored:
        return labelled(score.name, score.why_unscored)
    parts = joined(", ", (label for _, label in score.parts))
    return phrase(
        "{player} {total} ({parts}).", player=score.name, total=money(score.total), parts=parts
    )
