"""Returning a game to an earlier move, with all that hangs on its state."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.store import Entry, NamedPerson
from bot.tables import moves, pausing
from bot.tables.access import STALE
from bot.tables.change import Change
from bot.tables.clocks.table_clock import TableClock
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from bot.tables.log.history import History
from bot.tables.log.replay import Replayed
from bot.tables.players.orders import orders_of
from bot.thinking.pool import ThinkingPool
from engine.core import Refused
from engine.core.phrases import Template


@dataclass(frozen=True, slots=True)
class TakeBack:
    """Moves that could be taken back, and how the game stood before them."""

    undone: Sequence[Entry]  # oldest first
    earlier: LoadedTable
    replayed: Replayed
    result: LoadedTable  # as it would stand, once those who have left since have left again


async def plan(
    history: History, loader: GameLoader, pool: ThinkingPool, loaded: LoadedTable, back_to: int
) -> TakeBack:
    """For the moves after a log number. Refused if there are none, or the game would end."""
    undone = [move async for move in history.latest_moves(loaded.table, back_to)][::-1]
    if not undone:
        raise Refused(STALE)
    replayed = await history.state_at(loaded, undone[0].number - 1)
    earlier = await loader.with_texts(replace(loaded, state=replayed.state))
    trial = Change(earlier, TableClock(at=0), pool)
    await _leave_again(trial, loaded, undone)
    if not trial.table.live:
        raise Refused("Somebody has left for good since then, and the game would end without them.")
    return TakeBack(undone, earlier, replayed, trial.loaded)


async def carry_out(
    change: Change, planned: TakeBack, note: Template, **arguments: int | NamedPerson
) -> None:
    """Every button is voided. Posts are erased, since their authors could no longer do that."""
    later, earlier = change.loaded, planned.earlier
    # Naming a move rather than an earlier undo lets a reader jump a run of undos at once.
    change.note(note, back_to=planned.replayed.last_move, **arguments)
    change.checkpoints.extend(planned.replayed.checkpoints)
    for move in planned.undone:
        if (words := later.post_in(move)) is not None:
            change.rewrite_text(words, None)
    change.loaded = replace(change.loaded, state=earlier.state, texts=earlier.texts)
    rounds = earlier.rules.rounds(earlier.view())
    change.table = replace(
        change.table, epoch=change.table.epoch + 1, held=True, last_active_round=rounds
    )
    time_outs = {(move.seat, move.at) for move in planned.undone if move.made_by == "default"}
    missed = Counter(seat for seat, _ in time_outs)
    for seat, member in enumerate(change.table.members):
        if member.orders:
            orders = orders_of(later.game, member).after_undo(earlier.view(seat))
            change.set_member(
                seat,
                replace(
                    change.table.members[seat],
                    orders=later.game.orders.stored.dump_json(orders).decode(),
                ),
            )
        if (seat, member.missed_at) in time_outs:
            change.set_member(
                seat,
                replace(
                    change.table.members[seat],
                    misses=max(0, member.misses - missed[seat]),
                    missed_at=0,
                ),
            )
    await _leave_again(change, later, planned.undone)
    pausing.show_picture(change)


async def repeat_secret_moves(change: Change, undone: Sequence[Entry]) -> None:
    """Make again the secret moves that an undo swept up, where they are still legal and secret."""
    for move in undone:
        loaded, seat = change.loaded, move.seat or 0
        action = loaded.action_of(move)
        with suppress(Refused):
            step = await asyncio.to_thread(loaded.rules.apply, loaded.state, seat, action)
            if not step.events and move.made_by != "table":
                await moves.play(change, seat, action, move.made_by or "person")


def is_counted(loaded: LoadedTable, move: Entry) -> bool:
    """Whether the table saw a move, and it would stay undone. A departure is only made again."""
    return move.has_events and move.made_by != "table" and not loaded.is_resignation(move)


async def _leave_again(change: Change, later: LoadedTable, undone: Sequence[Entry]) -> None:
    """Leaving is final, so whoever has left since leaves once more."""
    if later.table.practice:
        return
    resigned = {move.seat for move in undone if later.is_resignation(move)}
    heir = later.game.gm.seat(later.view()) if later.game.gm else None
    for seat, member in enumerate(change.table.members):
        if seat in resigned or not (member.user_id or member.computer):
            await moves.resign(change, seat, heir)
