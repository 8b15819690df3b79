"""The review's private section: the reader's choices that the computer most disagrees with."""

from collections.abc import Hashable, Iterator
from itertools import accumulate
from typing import NamedTuple

from bot.game.review import Section
from bot.movie_maker.game_review.choices import choice
from bot.movie_maker.game_review.estimates import ReviewedGame, caveats, points, told
from bot.store import MadeBy
from engine.core import Seat
from engine.core.phrases import Text, joined, phrase, plural, sentences
from engine.movie_maker import actions as do
from engine.movie_maker.analysis import Advice, JudgedMove

MOST_CHOICES = 3

# What can choose for a person. A stand-in's moves and the table's are not theirs.
_MADE_BY: dict[MadeBy | None, Text] = {
    "person": "",
    "orders": phrase("⚙️ Your orders did this."),
    "default": phrase("⏰ A deadline did this."),
}


class _Disagreement(NamedTuple):
    roll: int  # the latest, counting everybody's
    move: JudgedMove
    advice: Advice
    made_by: MadeBy | None


def section(game: ReviewedGame) -> Section:
    row, heading = game.table.row, phrase("Your choices")
    has_left = any(gone.user_id == game.reader_id for gone in row.former)
    if row.seat_of(game.reader_id) is None and not has_left:
        return Section(
            heading, [phrase("You did not play in this game, so it has no choices of yours.")]
        )
    # Advice that held for several rolls running is given once, where it mattered most.
    worst: dict[Hashable, _Disagreement] = {}
    for place, found in enumerate(sorted(_disagreements(game), key=lambda one: -one.advice.gain)):
        is_roll = isinstance(found.move.action, do.Roll)
        worst.setdefault(found.advice.action if is_roll else place, found)
    lines = [_line(game, found) for found in [*worst.values()][:MOST_CHOICES]]
    if not lines:
        lines = [
            phrase("The computer found no choice of yours that it would clearly have bettered.")
        ]
    small_print = phrase(
        "Only you see this. The computer saw only what you saw, and it can be wrong."
    )
    return Section(heading, lines, [small_print, *caveats(game)])


def _disagreements(game: ReviewedGame) -> Iterator[_Disagreement]:
    """The reader's choices that cost a point or more. In an auction, only their last counts."""
    moves = game.analysis.moves
    rolled = (int(isinstance(move.action, do.Roll)) for move in moves)
    last_bids = {_bidding(move): move for move in moves}
    for move, logged, roll in zip(moves, game.moves, accumulate(rolled), strict=True):
        is_own = game.table.row.user_at(move.seat, logged.number) == game.reader_id
        stood = _bidding(move) is None or move is last_bids[_bidding(move)]
        is_choice = logged.made_by in _MADE_BY and not isinstance(move.action, do.Resign)
        if is_own and stood and is_choice and move.advice and points(move.advice.gain) > 0:
            yield _Disagreement(roll, move, move.advice, logged.made_by)


def _bidding(move: JudgedMove) -> tuple[Seat, int] | None:
    """The bidder and the auction, for a bid or a pass."""
    return (move.seat, move.action.auction) if isinstance(move.action, do.Bid | do.Pass) else None


def _line(game: ReviewedGame, found: _Disagreement) -> Text:
    move, advice, edition = found.move, found.advice, game.table.view.edition
    mine = told(game, choice(edition, move.position, move.seat, move.action).mine)
    instead: Text = phrase("The computer would not have done that then.")
    if advice.action:
        instead = told(game, choice(edition, move.position, move.seat, advice.action).computers)
    when = (
        phrase("**Roll {number}:**", number=found.roll)
        if found.roll
        else phrase("**At the start:**")
    )
    gain = plural(
        "That might have added {count} point to your chance.",
        "That might have added {count} points to your chance.",
        points(advice.gain),
    )
    return joined(
        "\n> ", [sentences(when, mine, _MADE_BY[found.made_by]), sentences(instead, gain)]
    )
