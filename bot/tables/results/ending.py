"""The end of a game: its result, its last message, and what is saved with it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from pydantic import ValidationError

from bot.game import PictureSpec
from bot.messages.text import bold
from bot.store import Entry, Status, Table
from bot.store.database import Transaction
from bot.store.tables import Recusals
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.log import replay
from bot.tables.log.history import History
from bot.tables.players import former_players
from bot.tables.posts import placeholders
from bot.tables.posts.announcements import Call
from bot.tables.results import placing, posts, ratings, wording
from engine.core import Refused, long_work
from engine.core.match import score_history
from engine.core.phrases import listed, phrase

log = logging.getLogger(__name__)

EndHook: TypeAlias = Callable[[Transaction, Table], Awaitable[None]]
"""Runs once for a table, inside the transaction that ends it. The table has its result."""


async def conclude(change: Change, history: History) -> None:
    """Place the players, and announce that with the last pictures and the seed."""
    loaded, table = change.loaded, change.table
    if loaded.state is None:
        return
    finished = table.status is Status.FINISHED
    by_scores = finished or change.scores_stand
    if by_scores or table.season_id or table.recusals.moderators:
        entries = await history.entries(change.before.table) + change.entries
        result = await asyncio.to_thread(placing.result_of, loaded, entries, by_scores=by_scores)
        change.table = replace(change.table, result=result)
        if result:
            change.table = replace(change.table, log_size=None)  # the log ends with the result
            change.announcements.add(wording.announcement(change.say, loaded.game, result))
        if result and by_scores:
            change.announcements.add(await asyncio.to_thread(award_lines, change.loaded, entries))
            if picture := await asyncio.to_thread(posts.result_picture, loaded, entries):
                change.announcements.attach(picture, first=True)
        if finished and not loaded.game.pictures.awards:
            change.announcements.attach(await change.think(partial(last_pictures, loaded, entries)))
    change.table = replace(
        change.table, former=former_players.without_hashes(table), recusals=Recusals()
    )
    seed = change.say(
        "-# The seed of {table} was `{seed}`. With `/game export`, anyone can check the game.",
        table=bold(table.name),
        seed=table.seed,
    )
    change.announcements.add([seed])
    _call_players(change)


async def save(db: Transaction, table: Table, loaded: LoadedTable | None) -> None:
    """Store what a table leaves behind. One whose rules cannot be loaded has no loaded."""
    await db.drafts.clear(table.id)
    await db.private_notes.clear(table.id)
    await db.checkpoints.delete_after(table.id, 0)
    if table.result:
        await ratings.record(db, table, table.result)
    if loaded and (table.status is Status.FINISHED or (table.result and table.result.winners)):
        await _update_player_records(db, loaded)
        await posts.queue_result(db, loaded)


def last_pictures(loaded: LoadedTable, entries: Sequence[Entry]) -> PictureSpec:
    """A log that will not replay must not stop the ending."""
    rules = loaded.rules
    try:
        start = next(replay.states(loaded, ()))
        moves = [(move.seat or 0, loaded.action_of(move)) for move in replay.standing(entries)]
        scores = long_work.result_of("scores", partial(score_history, rules, start, moves))
    except (Refused, ValidationError):
        log.warning("Table %d: its log does not replay, so its chart is flat", loaded.table.id)
        scores = [rules.scores(loaded.view())] * 2
    return {"position": rules.publish(loaded.state), "scores": scores}


def award_lines(loaded: LoadedTable, entries: Sequence[Entry]) -> list[str]:
    if (awards := loaded.game.wording.awards) is None:
        return []
    events = [event for move in replay.standing(entries) for event in loaded.events_of(move)]
    return awards(placeholders.for_texts(loaded).table_view(), events)


async def _update_player_records(db: Transaction, loaded: LoadedTable) -> None:
    for record_id, update in loaded.game.writing.record_updates(loaded.table_view()).items():
        # A record may have been deleted or erased while the game went on.
        if content := await db.player_records.get(record_id):
            await db.player_records.save(record_id, update(content))


def _call_players(change: Change) -> None:
    """Those who are out may have stopped following, so they are left in peace."""
    table = change.table
    words = (
        phrase("the game was stopped") if table.status is Status.STOPPED else phrase("game over")
    )
    if table.result and (winners := table.result.winners):
        words = phrase(
            "game over, won by {winners}", winners=listed(bold(row.name) for row in winners)
        )
    # Translators: this follows the players' names and a comma.
    text = phrase("thanks for playing.")
    for seat in change.loaded.in_play():
        if (user_id := table.members[seat].user_id) and user_id != change.user_id:
            change.announcements.call(Call(user_id, None, words, text))
