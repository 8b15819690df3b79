"""Starting, playing and stopping games. Each change is one transaction, and then the outbox."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any

from bot.clock import Clock
from bot.store import Entry, Status, Store, Table, Transaction
from bot.tables.announce import announce, retire_prompts, tell
from bot.tables.outbox import Outbox
from bot.tables.shelf import Session, Shelf
from bot.ui.anchor import Anchor
from engine.core import Chance, Refused, Seat
from engine.core.export import Export
from engine.core.match import Move, Record

STALE = "That has been dealt with, so nothing changed. `/game status` gives you live buttons."
WATCHING = "You are not playing in this game. `/game status` shows how it stands."
OVER = "That game is over. `/game log` tells how it went."


@dataclass(frozen=True, slots=True)
class Played:
    before: Session
    after: Session


def check_anchor(session: Session, seat: Seat | None, anchor: Anchor) -> None:
    """Refuse a control that has outlived what it was made for."""
    table, decision = session.table, anchor.decision
    if (
        anchor.epoch != table.epoch
        or (decision is not None and all(one.id != decision for one in session.decisions()))
        or (
            anchor.seen is not None
            and seat is not None
            and table.members[seat].last_move > anchor.seen
        )
    ):
        raise Refused(STALE)


class TableService:
    def __init__(self, store: Store, shelf: Shelf, outbox: Outbox, clock: Clock) -> None:
        self._store = store
        self._shelf = shelf
        self._outbox = outbox
        self._clock = clock

    @asynccontextmanager
    async def changing(self, table_id: int) -> AsyncIterator[tuple[Transaction, Table]]:
        """Save, then speak: the block's posts are delivered only once it is committed."""
        async with self._store.transaction() as db:
            table = await db.tables.get(table_id)
            if table is None or not table.live:
                raise Refused(OVER)
            yield db, table
        self._outbox.wake(table_id)

    async def start(self, db: Transaction, table: Table, interaction_id: int) -> None:
        """Deal a lobby's game. Nobody could know the interaction's id when the seed was fixed."""
        rules, salt = await self._shelf.rules(db, table), str(interaction_id)
        step = rules.start(len(table.members), Chance.seeded(table.seed, salt))
        table = replace(table, status=Status.PLAYING, salt=salt)
        session = Session(table, self._shelf.games[table.game], rules, step.state)
        session = await self._save(db, session, None, None, step.events, interaction_id)
        await announce(db, session, (), step.events)

    async def play(self, anchor: Anchor, user_id: int, action: Any, interaction_id: int) -> Played:
        async with self.changing(anchor.table) as (db, table):
            seat = table.seat_of(user_id)
            if seat is None:
                raise Refused(WATCHING)
            before = await self._shelf.open(db, table)
            check_anchor(before, seat, anchor)
            if await db.log.has_applied(interaction_id):
                raise Refused(STALE)
            return Played(before, await self._move(db, before, seat, action, interaction_id))

    async def stop(self, db: Transaction, table: Table, notice: str) -> None:
        await db.tables.save(replace(table, status=Status.STOPPED))
        await retire_prompts(db, table)
        started = table.status is not Status.LOBBY
        await tell(db, table, f"{notice}\n{_seed_shown(table)}" if started else notice)

    async def export(self, session: Session) -> Export:
        table, rules = session.table, session.rules
        async with self._store.transaction() as db:
            opening, *entries = await db.log.entries(table.id)
        moves = [
            Move(
                entry.seat,
                rules.actions.validate_json(entry.action),
                rules.events.validate_json(entry.events),
            )
            for entry in entries[: table.moves]
            if entry.seat is not None and entry.action is not None
        ]
        events = rules.events.validate_json(opening.events)
        record = Record(rules, table.seed, table.salt, events, moves, session.state)
        return Export.of(record, table.names, stopped=table.status is Status.STOPPED)

    async def _move(
        self, db: Transaction, before: Session, seat: Seat, action: Any, interaction_id: int
    ) -> Session:
        rules, table = before.rules, before.table
        step = rules.apply(before.state, seat, action)
        over = rules.outcome(rules.view(step.state, None)) is not None
        members = list(table.members)
        members[seat] = replace(members[seat], last_move=table.moves + 1)
        table = replace(
            table,
            moves=table.moves + 1,
            members=tuple(members),
            status=Status.FINISHED if over else table.status,
        )
        after = replace(before, table=table, state=step.state)
        after = await self._save(db, after, seat, action, step.events, interaction_id)
        footer = [_seed_shown(table)] if over else []
        await announce(db, after, before.decisions(), step.events, footer)
        return after

    async def _save(
        self,
        db: Transaction,
        session: Session,
        seat: Seat | None,
        action: Any,
        events: Sequence[Any],
        interaction_id: int,
    ) -> Session:
        rules = session.rules
        table = replace(session.table, snapshot=rules.states.dump_json(session.state).decode())
        entry = Entry(
            table_id=table.id,
            number=table.moves,
            at=int(self._clock.now().timestamp()),
            seat=seat,
            action=None if action is None else rules.actions.dump_json(action).decode(),
            events=rules.events.dump_json(tuple(events)).decode(),
            interaction_id=interaction_id,
        )
        await db.log.append(entry)
        await db.tables.save(table)
        return replace(session, table=table)


def _seed_shown(table: Table) -> str:
    return f"-# The dice seed was `{table.seed}`. `/game export` lets anyone check every roll."
