"""Pausing, waking and stopping a table."""

from dataclasses import replace

from bot import faults
from bot.clock import DAY
from bot.store import NamedPerson, Status
from bot.tables import moves
from bot.tables.change import Change
from engine.core import Refused
from engine.core.phrases import Template, Text

_LONGEST_OWN_PAUSE = 7 * DAY  # in all, over a game

PAUSED_BY_FAULT = Template(
    "🛠️ I hit a fault, so the game is paused. Nothing is lost. A moderator can try `/mod resume`, "
    "or `/mod rewind` and then that. The bot's host can find it in the log as `{reference}`."
)


def mark_active(change: Change, user_id: int) -> None:
    """A person has acted, so the table wakes and automatic moves may run again."""
    loaded, table = change.loaded, change.table
    change.made_by(user_id)
    playing = table.status is Status.PLAYING
    rounds = loaded.rules.rounds(loaded.view()) if playing else table.last_active_round
    halt = None if table.halt == "asleep" else table.halt
    change.table = replace(table, held=False, halt=halt, last_active_round=rounds)
    if (seat := table.seat_of(user_id)) is not None:
        change.set_member(seat, replace(change.table.members[seat], misses=0, missed_at=0))


def stay_idle_if_secret(change: Change) -> None:
    """Take back the waking after a secret move, since the table would see that it was made."""
    if all(entry.is_secret for entry in change.entries):
        idle = change.before.table
        change.table = replace(
            change.table, held=idle.held, halt=idle.halt, last_active_round=idle.last_active_round
        )


def show_again(change: Change) -> None:
    """Post the game's picture, and call everyone who is awaited again."""
    change.calls_again = True
    show_picture(change)


def show_picture(change: Change) -> None:
    if change.table.status is Status.PLAYING:
        change.announcements.tell()
        change.announcements.attach(moves.picture_spec(change.loaded))


def pause(change: Change, moderator: NamedPerson, *, has_stake: bool = False) -> None:
    if change.table.halt == "paused":
        raise Refused("That game is already paused.")
    if has_stake and change.table.recusals.paused_for >= _LONGEST_OWN_PAUSE:
        raise Refused(
            "Moderators who are playing have paused this game for a week in all. "
            "One who is not playing can pause it again."
        )
    change.note(
        "⏸️ {moderator} paused the game, until a moderator uses `/mod resume`.", moderator=moderator
    )
    change.table = replace(change.table, halt="paused")
    if has_stake:
        recusals = replace(change.table.recusals, paused_at=change.now)
        change.table = replace(change.table, recusals=recusals)
        change.announcements.tell(
            change.say(
                "-# They are playing, so from <t:{time}:f> anyone can use `/game wake`.",
                time=_lifts_at(change),
            )
        )


def resume(change: Change, by: NamedPerson) -> None:
    change.note("▶️ {player} resumed the game.", player=by)
    recusals = change.table.recusals
    paused_for = recusals.paused_for + max(0, change.now - (recusals.paused_at or change.now))
    recusals = replace(recusals, paused_at=None, paused_for=paused_for)
    change.table = replace(change.table, halt=None, recusals=recusals)
    mark_active(change, by.user_id or 0)
    show_again(change)


def check_players_may_resume(change: Change) -> None:
    """A moderator who is losing must not be able to put the result off for ever."""
    # A pause that seems not to have begun was made while the date was wrong.
    if (change.table.recusals.paused_at or 0) <= change.now < _lifts_at(change):
        raise Refused(
            "A moderator who is playing has paused this game. They can do that for a week in all, "
            "so `/game wake` works from <t:{time}:f>.",
            time=_lifts_at(change),
        )


def _lifts_at(change: Change) -> int:
    recusals = change.table.recusals
    return (recusals.paused_at or 0) + max(0, _LONGEST_OWN_PAUSE - recusals.paused_for)


def pause_for_fault(change: Change, error: Exception) -> None:
    change.note(PAUSED_BY_FAULT, reference=faults.report(error, change.table.id))
    change.table = replace(change.table, halt="paused")


def stop(change: Change, note: Template, **arguments: Text | NamedPerson) -> None:
    """End a game or a lobby for good, with no result."""
    change.note(note, back_to=None, **arguments)
    change.table = replace(change.table, status=Status.STOPPED)
