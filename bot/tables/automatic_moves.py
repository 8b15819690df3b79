"""Making the moves of computer players and standing orders, a slice at a time.

A change makes those that come quickly. If more remain it leaves its table `thinking`, and
`background_moves` goes on with them.
"""

import asyncio
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from bot.store import MadeBy, Member, Status
from bot.tables import moves, pausing
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.players.orders import orders_of
from bot.tables.players.seats import TAKES_DEFAULTS
from bot.thinking.fair_queue import Requester, Urgency
from bot.thinking.move_slices import MOST_MOVES, AnyAutomation, Slice, TakesDefaults, next_slice
from bot.thinking.pool import ThinkingPool
from bot.workers import WorkerDied
from engine.core import Player
from engine.core.automation import Automation

_LONGEST_RUN = 5000  # far beyond a whole game: only a guard against a player that never ends
_NO_MOVES = Slice([], {}, is_last=True)


def automation(loaded: LoadedTable, random: Random | None = None) -> AnyAutomation:
    game, table = loaded.game, loaded.table
    return Automation(
        loaded.rules,
        computers={
            seat: _computer(loaded, member.computer, random or Random())
            for seat, member in enumerate(table.members)
            if member.computer
        },
        orders={
            seat: orders_of(game, member)
            for seat, member in enumerate(table.members)
            if member.orders
        },
        attended=table.last_active_round,
        suspended=[
            seat
            for seat, member in enumerate(table.members)
            if member.computer or member.orders_held
        ],
    )


async def run(change: Change, patience: float | None) -> None:
    """Play on until a person is needed, waiting at most so many seconds for long thinking."""
    if _is_automated(change.loaded):
        await _replace_absent_gm(change)
    if not _may_move(change.loaded):
        change.table = replace(change.table, thinking=False)
    elif not change.before.table.thinking:
        try:
            remain = await _play_on(change, patience)
        except Exception as error:
            # The moves so far stand, the person's among them.
            pausing.pause_for_fault(change, error)
        else:
            change.table = replace(change.table, thinking=remain)
    _announce_play_out(change)


async def think(pool: ThinkingPool, loaded: LoadedTable, deadline: float | None = None) -> Slice:
    """Work out a table's next automatic moves. It needs no lock, since it changes nothing."""
    if not _may_move(loaded):
        return _NO_MOVES
    requester = partial(Requester, loaded.table.guild_id, loaded.table.id)
    if not loaded.people():
        return await pool.run_job(requester(Urgency.BACKGROUND), _job(loaded, MOST_MOVES), deadline)
    if _awaits_computer(loaded):
        return await pool.run_job(requester(Urgency.AWAITED), _job(loaded, MOST_MOVES), deadline)
    return await pool.run(requester(Urgency.MOVE), partial(_one_move, loaded), deadline)


async def make(change: Change, found: Slice) -> None:
    """Make the moves that `think` found for the table as the change now has it."""
    is_unwatched = not change.loaded.people()
    for seat, action in found.moves:
        told = [*change.announcements.stories]
        await moves.play(change, seat, action, _made_by(change.table.members[seat]))
        if is_unwatched and change.table.live:  # nobody wants a hundred rolls, and the log has them
            change.announcements.stories = told
    for seat, orders in found.orders.items():
        stored = change.loaded.game.orders.stored.dump_json(orders).decode()
        change.set_member(seat, replace(change.table.members[seat], orders=stored))


def is_playing_out(loaded: LoadedTable) -> bool:
    return loaded.table.thinking and not loaded.people()


async def _play_on(change: Change, patience: float | None) -> bool:
    """Returns whether automatic moves may remain. Nobody is kept waiting for a play-out."""
    deadline = None if patience is None else asyncio.get_running_loop().time() + patience
    while _may_move(change.loaded):
        if not change.loaded.people():
            return True
        try:
            found = await think(change.thinking_pool, change.loaded, deadline)
        except (TimeoutError, WorkerDied):
            return True
        await make(change, found)
        if found.is_last:
            break
    return False


def _is_automated(loaded: LoadedTable) -> bool:
    has_any = any(member.computer or member.orders for member in loaded.table.members)
    return has_any and loaded.table.status is Status.PLAYING


def _may_move(loaded: LoadedTable) -> bool:
    table = loaded.table
    if not _is_automated(loaded) or table.halt:
        return False
    if table.moves > _LONGEST_RUN + max(member.last_move for member in table.members):
        return False
    # A game with a GM cannot be played out, and nobody wants a practice game to be.
    return not (table.held if loaded.people() else loaded.game.gm or table.practice)


def _awaits_computer(loaded: LoadedTable) -> bool:
    awaited = (loaded.table.members[seat] for one in loaded.decisions() for seat in one.seats)
    return not loaded.game.gm and any(_made_by(member) == "computer" for member in awaited)


def _job(loaded: LoadedTable, most: int) -> partial[Slice]:
    table, random = loaded.table, Random()
    players, seed = automation(loaded, random), f"{table.seed} {table.salt}"
    return partial(next_slice, players, loaded.state, random, seed, table.moves, most)


def _one_move(loaded: LoadedTable) -> Slice:
    """The next move of standing orders or defaults, which is quick unless it needs a search."""
    absent = [seat for seat, member in enumerate(loaded.table.members) if member.computer]
    if (gm := loaded.game.gm) and gm.is_needed(loaded.view(), absent):
        return _NO_MOVES
    return _job(loaded, 1)()


def _announce_play_out(change: Change) -> None:
    was, now = is_playing_out(change.before), is_playing_out(change.loaded)
    if now and not was:
        change.announcements.tell(
            change.say("Nobody is left at the table, so the computers play the game out.")
            if change.loaded.game.computers.stand_in
            else change.say("Nobody is left at the table, so defaults end it.")
        )
    elif was and change.table.live and change.loaded.people():  # the channel has missed moves
        pausing.show_picture(change)


def _computer(loaded: LoadedTable, name: str, random: Random) -> Player[Any, Any]:
    if name == TAKES_DEFAULTS:
        return TakesDefaults(loaded.rules)
    scripted = loaded.lesson.opponent if loaded.lesson else None
    return (scripted or loaded.game.computers.players[name])(loaded.rules, random)


async def _replace_absent_gm(change: Change) -> None:
    loaded = change.loaded
    if (gm := loaded.game.gm) and (people := loaded.people()):
        seat = gm.seat(loaded.view())
        if loaded.table.members[seat].computer:
            await moves.play(change, seat, gm.hand_over(people[0]), "table")


def _made_by(member: Member) -> MadeBy:
    if member.computer:
        return "default" if member.computer == TAKES_DEFAULTS else "computer"
    return "orders"
