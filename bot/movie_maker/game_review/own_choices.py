"""The review's private section: the reader's choices that the computer most disagrees with."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from bot.game.review import Section
from bot.movie_maker.game_review.choices import choice
from bot.movie_maker.game_review.estimates import ReviewedGame, caveats, points, told
from bot.store import MadeBy
from engine.core.words import count
from engine.movie_maker import actions as do
from engine.movie_maker.analysis import Advice, JudgedMove, decision_of

MOST_CHOICES = 3

# What can choose for a person. A stand-in's moves and the table's are not theirs.
_MADE_BY: dict[MadeBy | None, str] = {
    "person": "",
    "orders": " ⚙️ Your orders did this.",
    "default": " ⏰ A deadline did this.",
}


class _Disagreement(NamedTuple):
    rolls: int  # that had been made, by anyone
    move: JudgedMove
    advice: Advice
    made_by: MadeBy | None


def section(game: ReviewedGame) -> Section:
    row, heading = game.table.row, "Your choices"
    if all(player.user_id != game.reader_id for player in (*row.members, *row.former)):
        return Section(heading, ["You did not play in this game, so it has no choices of yours."])
    # Advice that held for several turns running is given once, where it mattered most.
    worst: dict[Hashable, _Disagreement] = {}
    for found in sorted(_disagreements(game), key=lambda found: -found.advice.gain):
        is_roll = isinstance(found.move.action, do.Roll)
        worst.setdefault(found.advice.action if is_roll else id(found), found)
    lines = [_line(game, found) for found in [*worst.values()][:MOST_CHOICES]]
    if not lines:
        lines = ["The computer found no choice of yours that it would clearly have bettered."]
    small_print = "Only you see this. The computer knew only what you did, and it can be wrong."
    return Section(heading, lines, [small_print, *caveats(game)])


def _disagreements(game: ReviewedGame) -> Iterator[_Disagreement]:
    """The reader's choices that cost a point or more. Of a bid that was changed, the last counts."""
    last_answers: dict[Hashable, _Disagreement | None] = {}
    rolls = 0
    for move, logged in zip(game.analysis.moves, game.moves, strict=True):
        is_own = game.table.row.user_at(move.seat, logged.number) == game.reader_id
        if is_own and logged.made_by in _MADE_BY and not isinstance(move.action, do.Resign):
            is_bid = isinstance(move.action, do.Bid | do.Pass)
            key = is_bid, decision_of(move.position, move.seat, move.action) if is_bid else logged
            last_answers[key] = move.advice and _Disagreement(
                rolls, move, move.advice, logged.made_by
            )
        rolls += isinstance(move.action, do.Roll)
    return (found for found in last_answers.values() if found and points(found.advice.gain) > 0)


def _line(game: ReviewedGame, found: _Disagreement) -> str:
    move, advice, edition = found.move, found.advice, game.table.view.edition
    mine = told(game, choice(edition, move.position, move.seat, move.action).mine)
    instead = "The computer would not have done that then."
    if advice.action:
        instead = told(game, choice(edition, move.position, move.seat, advice.action).computers)
    when = f"After roll {found.rolls}" if found.rolls else "At the start"
    return (
        f"**{when}:** {mine}{_MADE_BY[found.made_by]}\n> {instead} "
        f"That might have added {count(points(advice.gain), 'point')} to your chance."
    )
