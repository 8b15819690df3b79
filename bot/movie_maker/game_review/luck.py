"""The review's section on how much of each result was luck, and how much was choice."""

from dataclasses import astuple
from itertools import accumulate, pairwise

from bot.game.review import Section
from bot.movie_maker.context import SEAT_EMOJI
from bot.movie_maker.game_review.estimates import (
    ReviewedGame,
    caveats,
    name,
    percent,
    points,
)
from engine.core import Seat
from engine.core.phrases import Text, joined, percentage, phrase, sentences
from engine.movie_maker.analysis import SURE
from engine.movie_maker.luck import Split, split


def section(game: ReviewedGame) -> Section:
    seats = [row.seat for row in game.table.words.standings] or range(len(game.analysis.opening))
    results = {seat: _result(game, seat) for seat in seats}
    parts = {seat: in_points(split(game.analysis, seat, results[seat])) for seat in seats}
    small_print = [
        phrase(
            "Luck is everyone's dice and cards. A choice is set against the computer's, "
            "on what its maker could know. Rivals' moves and secret bids are others' "
            "choices."
        )
    ]
    if _had_help(game):
        small_print.append(
            phrase("A seat's own choices include those of orders, deadlines and stand-ins.")
        )
    if any(part.rulings for part in parts.values()):
        small_print.append(
            phrase("Outside play is an early end, an absence or a moderator's ruling.")
        )
    lines = [_line(game, seat, parts[seat], results[seat]) for seat in seats]
    intro = phrase("Where each chance of winning went, in points:")
    return Section(phrase("Luck and choices"), [intro, *lines], [*small_print, *caveats(game)])


def _had_help(game: ReviewedGame) -> bool:
    """Whether any move was made for a person."""
    row = game.table.row
    people = {gone.seat for gone in row.former}
    people |= {seat for seat, member in enumerate(row.members) if member.user_id}
    return any(
        move.seat in people and logged.made_by in ("orders", "default", "computer")
        for move, logged in zip(game.analysis.moves, game.moves, strict=True)
    )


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


def _line(game: ReviewedGame, seat: Seat, parts: Split, result: int | None) -> Text:
    player, start = name(game, seat), percentage(parts.start)
    if result is None:
        went = phrase(
            "{player} went from {before} to {chance}.",
            player=player,
            before=start,
            chance=percent(game.analysis.chances[-1][seat]),
        )
    elif result == SURE:
        went = phrase("{player} went from {before} to a win, 100%.", player=player, before=start)
    elif result:
        went = phrase(
            "{player} went from {before} to a shared win, {share}.",
            player=player,
            before=start,
            share=percentage(points(result)),
        )
    else:
        went = phrase("{player} went from {before} to a loss, 0%.", player=player, before=start)
    figures = [
        phrase("Luck {points}", points=_signed(parts.luck)),
        phrase("own choices {points}", points=_signed(parts.own_choices)),
        phrase("others' choices {points}", points=_signed(parts.others_choices)),
        *(
            [phrase("outside play {points}", points=_signed(parts.rulings))]
            if parts.rulings
            else []
        ),
    ]
    return joined("\n> ", [sentences(SEAT_EMOJI[seat], went), joined(" · ", figures)])


def _signed(number: int) -> str:
    return f"**{number:+}**".replace("-", "−") if number else "**0**"
