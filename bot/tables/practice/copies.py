"""Copies: practice tables that begin from a position of a real game.

A copy's owner moves for every seat that no computer has, but sits in only one of them at a time.
So to a game's handlers they are an ordinary player, whose turn has come.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.store import Member, Status, Table
from bot.store.tables import NOWHERE
from bot.tables import table_options
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.log.history import History
from engine.core import Refused, Seat


async def position(history: History, real: LoadedTable, number: int | None) -> Any:
    """The state after a log entry, or else now. For the game's end, that before its last move."""
    state = real.state if number is None else (await history.state_at(real, number)).state
    if real.rules.outcome(real.rules.view(state, None)):
        async for last in history.latest_moves(real.table):
            return (await history.state_at(real, last.number - 1)).state
    return state


def of(real: LoadedTable, state: Any, user_id: int, seed: str) -> Table:
    """A new copy. Of the real table it takes only the rules, the state and the number of seats."""
    table, stored = real.table, real.rules.states.dump_json(state).decode()
    # Or a copy would be a way to ask the computer about a game that is played without it.
    has_hints = table_options.has_hints(table) or not table.live
    copy = Table(
        guild_id=NOWHERE,
        channel_id=NOWHERE,
        name=real.say("Copy", context="name of a table"),
        practice="free",
        copy_of=table.id,
        first_state=stored,
        snapshot=stored,
        status=Status.PLAYING,
        game=table.game,
        rules_version=table.rules_version,
        edition=table.edition,
        options=table.options,
        table_options={
            **table_options.IN_PRACTICE,
            table_options.HINTS.key: "on" if has_hints else "off",
        },
        creator_id=user_id,
        seed=seed,
        members=tuple(Member(None, name) for name in table.names),
    )
    return with_owner_seated(replace(real, table=copy, state=state))


def with_owner_seated(loaded: LoadedTable) -> Table:
    """The copy with its owner in a seat that play awaits, if one of theirs is."""
    table = loaded.table
    awaited = [seat for decision in loaded.decisions() for seat in decision.seats]
    seats = (*awaited, *loaded.people(), *loaded.in_play())
    own = next((seat for seat in seats if not table.members[seat].computer), None)
    if own is None:
        return table
    members = (
        replace(member, user_id=table.creator_id if seat == own else None)
        for seat, member in enumerate(table.members)
    )
    return replace(table, members=tuple(members))


def computer_for(loaded: LoadedTable) -> str | None:
    """The computer that may be handed a copy's seats."""
    return loaded.game.computers.stand_in if table_options.has_hints(loaded.table) else None


def hand_to_computer(change: Change, seats: Collection[Seat]) -> None:
    """Have the computer play these seats, and the owner all the others."""
    if (computer := computer_for(change.loaded)) is None:
        raise Refused("The real game is played without hints, so its copies have no computer.")
    if {*change.loaded.in_play()} <= {*seats}:
        raise Refused("Keep at least one seat for yourself.")
    for seat, member in enumerate(change.table.members):
        change.set_member(seat, replace(member, computer=computer if seat in seats else None))
    change.table = with_owner_seated(change.loaded)
