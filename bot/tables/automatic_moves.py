"""Making the moves of computer players and standing orders."""

import asyncio
from contextlib import nullcontext
from dataclasses import dataclass, replace
from random import Random
from typing import Any, TypeAlias

from bot.store import MadeBy, Member, Status
from bot.tables import moves, pausing
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.players.orders import orders_of
from bot.tables.players.seats import TAKES_DEFAULTS
from engine.core import Player
from engine.core.automation import Automation
from engine.core.export import AnyRules

_LONGEST_RUN = 5000  # far beyond a whole game: only a guard against a player that never ends

AnyAutomation: TypeAlias = Automation[Any, Any, Any, Any]


@dataclass(frozen=True, slots=True)
class _TakesDefaults:
    rules: AnyRules

    def choose(self, view: Any, decision: int) -> Any:
        return self.rules.default(view, decision)


def automation(loaded: LoadedTable) -> AnyAutomation:
    game, table = loaded.game, loaded.table
    # Like the dice, the computers' choices come from the seed, so a fault can be reproduced.
    random = Random(f"{table.seed} {table.salt} {table.moves}")
    return Automation(
        loaded.rules,
        computers={
            seat: _computer(loaded, member.computer, random)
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


async def run(change: Change) -> None:
    """Play on until a person is needed, or to the end if no person is left."""
    table = change.table
    automated = any(member.computer or member.orders for member in table.members)
    if not automated or table.status is not Status.PLAYING:
        return
    await _replace_absent_gm(change)
    deserted = not change.loaded.people()
    # A game with a GM cannot be played out, so it waits for somebody to come back.
    if table.halt or (change.loaded.game.gm if deserted else table.held):
        return
    players = automation(change.loaded)
    # Nobody is left to watch a hundred rolls. The log has them.
    unwatched = deserted and players.computers
    ending = (
        "the computers play the game out"
        if change.loaded.game.computers.stand_in
        else "defaults end it"
    )
    notice = f"Nobody is left at the table, so {ending}."
    with change.announcements.shortened(notice) if unwatched else nullcontext():
        try:
            for _ in range(_LONGEST_RUN):
                if not await asyncio.to_thread(_play_next, change, players):
                    break
        except Exception as error:
            # The moves so far stand, the person's among them.
            pausing.pause_for_fault(change, error)
    for seat, orders in players.orders.items():
        stored = change.loaded.game.orders.stored.dump_json(orders).decode()
        change.set_member(seat, replace(change.table.members[seat], orders=stored))


def _computer(loaded: LoadedTable, name: str, random: Random) -> Player[Any, Any]:
    if name == TAKES_DEFAULTS:
        return _TakesDefaults(loaded.rules)
    return loaded.game.computers.players[name](loaded.rules, random)


async def _replace_absent_gm(change: Change) -> None:
    loaded = change.loaded
    if (gm := loaded.game.gm) and (people := loaded.people()):
        seat = gm.seat(loaded.view())
        if loaded.table.members[seat].computer:
            await moves.play(change, seat, gm.hand_over(people[0]), "table")


def _play_next(change: Change, players: AnyAutomation) -> bool:
    """False if the game must wait, or is over."""
    gm = change.loaded.game.gm
    if gm and gm.is_needed(change.loaded.view(), players.computers.keys()):
        return False
    if (move := players.next_move(change.loaded.state)) is None:
        return False
    seat, action = move
    moves.apply(change, seat, action, _made_by(change.table.members[seat]))
    return True


def _made_by(member: Member) -> MadeBy:
    if member.computer:
        return "default" if member.computer == TAKES_DEFAULTS else "computer"
    return "orders"
