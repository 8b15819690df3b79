"""The review's section on how much of each result was luck, and how much was choice."""

from dataclasses import astuple
from itertools import accumulate, pairwise

from bot.game.review import Section
from bot.movie_maker.context import SEAT_EMOJI
from bot.movie_maker.game_review.estimates import ReviewedGame, caveats, name, percent, points
from engine.core import Seat
from engine.movie_maker import actions as do
from engine.movie_maker.analysis import SURE
from engine.movie_maker.luck import Split, split


def section(game: ReviewedGame) -> Section:
    moves = [*zip(game.analysis.moves, game.moves, strict=True)]
    removals = {
        index
        for index, (move, logged) in enumerate(moves)
        if isinstance(move.action, do.Resign) and logged.made_by == "table"
    }
    seats = [row.seat for row in game.table.words.standings] or range(len(game.analysis.opening))
    results = {seat: _result(game, seat) for seat in seats}
    parts = {
        seat: in_points(split(game.analysis, seat, result, removals))
        for seat, result in results.items()
    }
    small_print = [
        "Luck is everyone's dice and cards. A choice is set against the computer's, on what its "
        "maker could know. Rivals' moves and secret bids are others' choices."
    ]
    members = game.table.row.members
    if any(
        logged.made_by in ("orders", "default")
        or (logged.made_by == "computer" and members[move.seat].user_id)
        for move, logged in moves
    ):
        small_print.append("Moves by orders, deadlines and stand-ins count as the seat's own.")
    if any(part.rulings for part in parts.values()):
        small_print.append("Outside play is an early end, a removal, an absence or a correction.")
    lines = [_line(game, seat, parts[seat], results[seat]) for seat in seats]
    intro = "About how many points of the chance of winning came from each:"
    return Section("Luck and choices", [intro, *lines], [*small_print, *caveats(game)])


def in_points(parts: Split) -> Split:
    """The parts in whole points, rounded so that they still add up.

    >>> in_points(Split(3333, 3334, 3333, 0, 0))
    Split(start=33, luck=34, own_choices=33, others_choices=0, rulings=0)
    """
    totals = [points(total) for total in accumulate(astuple(parts), initial=0)]
    return Split(*(after - before for before, after in pairwise(totals)))


def _result(game: ReviewedGame, seat: Seat) -> int | None:
    """A seat's share of the win, or None if the game was stopped undecided."""
    result = game.table.row.result
    if result is None or (result.stopped and not result.winners):
        return None
    return round(SURE / len(result.winners)) if result.by_seat[seat].won else 0


def _line(game: ReviewedGame, seat: Seat, parts: Split, result: int | None) -> str:
    player, start = name(game, seat), f"{parts.start}%"
    if result is None:
        went = f"{player} went from {start} to {percent(game.analysis.chances[-1][seat])}."
    elif result == SURE:
        went = f"{player} went from {start} to a win, 100%."
    elif result:
        went = f"{player} went from {start} to a shared win, {points(result)}%."
    else:
        went = f"{player} went from {start} to a loss, 0%."
    figures = [
        f"Luck {_signed(parts.luck)}",
        f"own choices {_signed(parts.own_choices)}",
        f"others' choices {_signed(parts.others_choices)}",
        *([f"outside play {_signed(parts.rulings)}"] if parts.rulings else []),
    ]
    return f"{SEAT_EMOJI[seat]} {went}\n> {' · '.join(figures)}"


def _signed(number: int) -> str:
    return f"**{number:+}**".replace("-", "−") if number else "**0**"
