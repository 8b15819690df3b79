"""Keeping a moderator from judging their own game.

A moderator who acts against a rival gives up their place, and the rival is not rated down for it.
Dealing with a player whom the clock has already shown to be absent costs nothing.
"""

from collections.abc import Collection
from dataclasses import replace

from bot.store import Status
from bot.tables.change import Change
from bot.tables.clocks import waits
from bot.tables.loaded_table import LoadedTable
from bot.tables.players import former_players
from bot.tables.players.seats import MISSES_BEFORE_STAND_IN
from bot.tables.results import placing
from engine.core import Seat


def has_stake(loaded: LoadedTable, user_id: int) -> bool:
    """Whether the game's result will count for this user."""
    in_contest = loaded.ranked and loaded.table.status is Status.PLAYING
    return in_contest and former_players.has_played(loaded.table, user_id)


def is_recused(loaded: LoadedTable, user_id: int) -> bool:
    return former_players.user_hash(loaded.table, user_id) in loaded.table.recusals.moderators


def rivals(change: Change, user_id: int, seats: Collection[Seat]) -> list[Seat]:
    """Those of these seats whose players are other people, still in the game and not absent."""
    members, in_play = change.table.members, change.loaded.in_play()
    people = (seat for seat in seats if members[seat].user_id not in (None, user_id))
    present = (seat for seat in people if members[seat].misses < MISSES_BEFORE_STAND_IN)
    return [seat for seat in present if seat in in_play and not waits.is_silent(change, seat)]


def recuse(change: Change, user_id: int, *, behind: int | None = None) -> None:
    """Take a moderator out of the running, as `behind` so many people or as the game stands."""
    table, own = change.table, former_players.user_hash(change.table, user_id)
    if behind is None:
        behind = placing.people_ahead(change.loaded, table.seat_of(user_id))
    moderators = {**table.recusals.moderators}
    moderators[own] = max(behind, moderators.get(own, 0))
    change.table = replace(change.table, recusals=replace(table.recusals, moderators=moderators))


def leave_unrated(change: Change, user_id: int) -> None:
    """For a moderator who takes a seat over. One who has played here before keeps their stake."""
    table = change.table
    if not former_players.seats_left(table, user_id):
        newcomers = (*table.recusals.newcomers, former_players.user_hash(table, user_id))
        change.table = replace(change.table, recusals=replace(table.recusals, newcomers=newcomers))


def spare(change: Change, seats: Collection[Seat]) -> None:
    """If these seats' players do not finish the game, it is not rated for them."""
    table = change.table
    hashes = (former_players.user_hash(table, table.members[seat].user_id) for seat in seats)
    against = tuple(dict.fromkeys([*table.recusals.against, *hashes]))
    change.table = replace(change.table, recusals=replace(table.recusals, against=against))
