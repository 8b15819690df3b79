"""Who may act at a table, and whether their control is still good."""

from bot.messages.custom_ids import ControlRef
from bot.store import Table
from bot.store.tables import Motion
from bot.tables.loaded_table import LoadedTable
from engine.core import Refused, Seat
from engine.core.phrases import phrase, sentences

_LIVE_BUTTONS = phrase("`/game status` gives you live buttons.")
STALE = sentences(
    phrase("That has been dealt with or overtaken by play, so nothing changed."), _LIVE_BUTTONS
)
TAKEN_BACK = sentences(
    phrase("That dates from before an undo, a rewind or a restore, so nothing changed."),
    _LIVE_BUTTONS,
)
MOVED_SINCE = sentences(
    phrase(
        "You have made a move since that was shown, so I did nothing, in case this was a second "
        "tap. If you do want it, open it again."
    ),
    _LIVE_BUTTONS,
)
WATCHING = phrase("You are not playing in this game. `/game status` shows how it stands.")
OUT = phrase("You are out of this game. `/game status` shows how it stands.")
OVER = phrase("That game is over. `/game log` tells how it went.")
PAUSED = phrase("A moderator has paused this game. It goes on when one of them uses `/mod resume`.")


class Outdated(Refused):
    """A control has outlived what it was made for."""


def seat_of(table: Table, user_id: int) -> Seat:
    if (seat := table.seat_of(user_id)) is None:
        raise Refused(WATCHING)
    return seat


def playing_seat(loaded: LoadedTable, user_id: int) -> Seat:
    """The seat of a user who has not left or been put out."""
    seat = seat_of(loaded.table, user_id)
    if loaded.state is not None and seat not in loaded.in_play():
        raise Refused(OUT)
    return seat


def check_not_paused(table: Table) -> None:
    if table.halt == "paused":
        raise Refused(PAUSED)


def check_open_vote(table: Table, motion: Motion, asked_at: int) -> None:
    if table.vote is None or (table.vote.motion, table.vote.asked_at) != (motion, asked_at):
        raise Refused(STALE)


def is_invited(table: Table, user_id: int) -> bool:
    """Everyone is, unless the table is invite-only."""
    return not table.invite_only or user_id in (table.creator_id, *table.invited)


def check_not_in_season(table: Table) -> None:
    """A season gives the result to its entrant, so a seat must change hands there."""
    if table.season_id is not None:
        raise Refused("This is a season's table. A moderator can use `/season substitute`.")


def check_invited(table: Table, user_id: int) -> None:
    if not is_invited(table, user_id):
        raise Refused("This game is by invitation. Ask whoever opened it, or a moderator.")


def check_ref(loaded: LoadedTable, seat: Seat, ref: ControlRef) -> None:
    """Refuse a control that has outlived what it was made for, and say in which way."""
    table = loaded.table
    if ref.epoch != table.epoch:
        raise Outdated(TAKEN_BACK)
    if ref.decision is not None and all(
        decision.id != ref.decision for decision in loaded.decisions()
    ):
        raise Outdated(STALE)
    if ref.seen is not None and table.members[seat].last_move > ref.seen:
        raise Outdated(MOVED_SINCE)
