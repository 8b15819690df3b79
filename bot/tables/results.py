"""Placing the people of a finished game. Whoever left, or is absent at the end, is last."""

from collections.abc import Sequence

from bot.store import Entry, Member, Result
from bot.tables import seats
from bot.tables.replay import standing
from bot.tables.session import Session
from engine.core import Seat

_NOT_THE_PLAYER = ("computer", "default")


def absent_seats(session: Session, entries: Sequence[Entry]) -> list[Seat]:
    """Those whose players have missed enough deadlines, or have a stand-in that has had to move."""
    moves = standing(entries)
    moved_for = {move.seat: move.number for move in moves if move.made_by in _NOT_THE_PLAYER}

    def is_absent(seat: Seat, member: Member) -> bool:
        replaced = member.computer and moved_for.get(seat, 0) > member.stood_in_at
        return bool(member.user_id and (replaced or member.misses >= seats.MISSES_BEFORE_STAND_IN))

    return [seat for seat in session.in_play() if is_absent(seat, session.table.members[seat])]


def standings_of(session: Session, entries: Sequence[Entry]) -> list[Result]:
    """One for each seat and each person who lost theirs. Empty if the game keeps no score."""
    table, outcome = session.table, session.rules.outcome(session.view())
    if outcome is None or not outcome.scores:
        return []
    in_play = session.in_play()
    resigned = {entry.seat for entry in entries if session.is_resignation(entry)} - {*in_play}
    last = resigned | {*absent_seats(session, entries)}
    # A seat that is out, such as a bankrupt's, comes after those that finished.
    merit = {
        seat: (seat in outcome.winners, seat in in_play, outcome.scores[seat])
        for seat in range(len(table.members))
        if seat not in last
    }
    results = []
    for seat, member in enumerate(table.members):
        if seat in merit:
            place = 1 + sum(other > merit[seat] for other in merit.values())
            won = place == 1 and seat in in_play
            results.append(Result(member.user_id, place, outcome.scores[seat], won, seat))
        else:
            results.append(Result(member.user_id, len(merit) + 1, None, seat=seat))
    named = {person.user_id for entry in entries for person in entry.named if person.user_id}
    leavers = seats.former_players(table, named)
    return results + [Result(user_id, len(merit) + 1, None) for user_id in leavers]
