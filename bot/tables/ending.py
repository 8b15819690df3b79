"""The end of a game: its last message, and what the end hooks are told."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from pydantic import ValidationError

from bot.game import PictureSpec
from bot.messages.text import bold
from bot.store import Entry, Result, Status, Table
from bot.store.database import Transaction
from bot.tables import replay
from bot.tables.announcements import Call
from bot.tables.change import Change
from bot.tables.history import History
from bot.tables.results import absent_seats, standings_of
from bot.tables.session import Session
from engine.core import Refused, Seat
from engine.core.words import listed

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Ending:
    """A table that is no longer live: finished, stopped, or closed as a lobby."""

    table: Table
    finished: Session | None = None  # if it was played to its end
    standings: Sequence[Result] = ()
    left: Collection[Seat] = ()  # the seats that were out when it was stopped

    @property
    def still_playing(self) -> list[int]:
        seated = enumerate(member.user_id for member in self.table.members)
        return [user_id for seat, user_id in seated if user_id and seat not in self.left]

    @property
    def results(self) -> list[Result]:
        """The people's: no computer's, but that of anyone who left and erased their data."""
        return [one for one in self.standings if one.user_id or one.seat is None]


EndHook: TypeAlias = Callable[[Transaction, Ending], Awaitable[None]]
"""Runs once for a table, inside the transaction that ends it."""


async def conclude(change: Change, history: History) -> Ending:
    """Show the seed and a finished game's last pictures, and place its players."""
    session, table = change.session, change.table
    change.update(former=())
    if session.state is not None:
        change.announcements.add(
            [
                f"-# The seed of {bold(table.name)} was `{table.seed}`. "
                "With `/game export`, anyone can check the game."
            ]
        )
    if table.status is not Status.FINISHED:
        _call_players(change, "the game was stopped")
        seats = set(range(len(table.members)))
        return Ending(change.table, left=seats - {*session.in_play()} if session.state else ())
    entries = await history.entries(change.before.table) + change.entries
    change.announcements.attach(await asyncio.to_thread(last_pictures, session, entries))
    standings = await asyncio.to_thread(standings_of, session, entries)
    if absent := absent_seats(session, entries) if session.ranked else []:
        change.announcements.add([_absence_line(session, absent, standings)])
    outcome, name = session.rules.outcome(session.view()), session.table_view().name
    winners = [name(seat) for seat in outcome.winners if seat not in absent] if outcome else []
    _call_players(change, f"game over, won by {listed(winners)}" if winners else "game over")
    return Ending(change.table, change.session, standings)


async def delete_working_data(db: Transaction, ending: Ending) -> None:
    await db.drafts.clear(ending.table.id)
    await db.private_notes.clear(ending.table.id)
    await db.checkpoints.delete_after(ending.table.id, 0)


async def save_results(db: Transaction, ending: Ending) -> None:
    await db.results.add(ending.table.id, ending.standings)


async def update_player_records(db: Transaction, ending: Ending) -> None:
    if session := ending.finished:
        for record_id, update in session.game.record_updates(session.table_view()).items():
            # A record may have been deleted or erased while the game went on.
            if content := await db.player_records.get(record_id):
                await db.player_records.save(record_id, update(content))


def _call_players(change: Change, words: str) -> None:
    """Those who are out may have stopped following, so they are left in peace."""
    session, table = change.session, change.table
    for seat in session.in_play() if session.state is not None else ():
        if (user_id := table.members[seat].user_id) and user_id != change.user_id:
            change.announcements.call(Call(user_id, None, words, "thanks for playing."))


def _absence_line(session: Session, absent: Sequence[Seat], results: Sequence[Result]) -> str:
    name, outcome = session.table_view().name, session.rules.outcome(session.view())
    where = "`/stats`" if session.rated else "the season's points"
    line = f"-# Absent at the end, and so last in {where}: {listed(map(name, absent))}."
    winners = [one.seat for one in results if one.won and one.user_id and one.seat is not None]
    if outcome and winners and not set(winners) <= set(outcome.winners):
        line += f" The win goes to {listed(map(name, winners))}."
    return line


def last_pictures(session: Session, entries: Sequence[Entry]) -> PictureSpec:
    """A log that will not replay must not stop the ending."""
    rules = session.rules
    try:
        states = replay.states(session, replay.standing(entries))
        scores = [rules.scores(rules.view(state, None)) for state in states]
    except (Refused, ValidationError):
        log.warning("Table %d: its log does not replay, so its chart is flat", session.table.id)
        scores = [rules.scores(session.view())] * 2
    return {"position": rules.publish(session.state), "scores": scores}
