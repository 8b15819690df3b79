"""Making the moves of computer players and standing orders."""

import asyncio
from random import Random
from typing import Any

from bot.store import Status
from bot.tables.change import Beat, Change
from bot.tables.shelf import Session
from engine.core.automation import Automation

_LONGEST_RUN = 5000  # far beyond a whole game: only a guard against a player that never ends


def automation(session: Session) -> Automation[Any, Any, Any, Any]:
    game, seats = session.game, list(enumerate(session.table.members))
    # Like the dice, the computers' whims come from the seed, so a fault can be reproduced.
    whims = Random(f"{session.table.seed} {session.table.salt} {session.table.moves}")
    return Automation(
        session.rules,
        computers={
            seat: game.players[one.computer](session.rules, whims)
            for seat, one in seats
            if one.computer
        },
        orders={
            seat: game.orders.validate_json(one.orders)
            for seat, one in seats
            if one.orders and not one.computer
        },
        attended=session.table.attended,
    )


async def run(change: Change) -> None:
    """Play on until a person is needed, or to the end if no person is left."""
    table = change.table
    deserted = table.status is Status.PLAYING and not change.session.people()
    if table.status is not Status.PLAYING or table.halt or (table.held and not deserted):
        return
    pilot, told = automation(change.session), change.beats
    if not pilot.computers and not pilot.orders:
        return
    deserted = deserted and bool(pilot.computers)
    if deserted:
        change.beats = []
    try:
        for _ in range(_LONGEST_RUN):
            if (move := await asyncio.to_thread(pilot.next_move, change.session.state)) is None:
                break
            seat, action = move
            await change.move(seat, action, "computer" if seat in pilot.computers else "orders")
    except Exception as error:
        # The moves so far stand, the person's among them.
        await change.break_down(error)
    for seat, orders in pilot.orders.items():
        change.amend(seat, orders=change.session.game.orders.dump_json(orders).decode())
    if deserted:
        # Nobody is left to watch a hundred rolls. The log has them.
        notice = Beat(["Nobody is left at the table, so the computers play the game out."])
        change.beats = [*told, notice, *change.beats[-1:]]
