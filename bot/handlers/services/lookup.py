"""Finding tables, and what they are waiting for."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from bot.store import Block, Post, Status, Table, TableHeading
from bot.store.database import Store
from bot.store.posts import PromptId
from bot.tables.clocks import storage
from bot.tables.clocks.table_clock import Allowance, TableClock
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from engine.core import Refused, Seat, Unreadable
from engine.core.phrases import Language


@dataclass(frozen=True, slots=True)
class Waiting:
    table: Table
    waits: list[Allowance]  # of the seats that are awaited, the longest first
    prompts: dict[PromptId, Post]
    block: Block | None
    clock: TableClock

    def next_deadline(self, seat: Seat | None) -> int | None:
        """None for a seat that a computer is playing, which is never moved for."""
        if seat is None or self.table.members[seat].person is None:
            return None
        own = (self.clock.deadline(self.table, wait) for wait in self.waits if wait.seat == seat)
        return min(filter(None, own), default=None)


class TableLookup:
    def __init__(self, store: Store, loader: GameLoader) -> None:
        self._store = store
        self._loader = loader

    async def get(self, table_id: int) -> Table | None:
        async with self._store.transaction() as db:
            return await db.tables.get(table_id)

    async def latest_in(self, channel_id: int) -> Table | None:
        async with self._store.transaction() as db:
            return await db.tables.latest_in(channel_id)

    async def has_had_table(self, channel_id: int) -> bool:
        async with self._store.transaction() as db:
            return await db.tables.last_status_in(channel_id) is not None

    async def live_for(self, user_id: int) -> list[Table]:
        """The lobbies and games that a user is in, and has not left or been put out of."""
        async with self._store.transaction() as db:
            seated = await db.tables.live_for(user_id)
        return [table for table in seated if not await self._is_out(table, user_id)]

    async def lobbies_for(self, user_id: int) -> list[Table]:
        """The lobbies that a user has opened or is invited to, and has not joined."""
        async with self._store.transaction() as db:
            return await db.tables.lobbies_for(user_id)

    async def awaiting(self, user_id: int) -> list[Table]:
        async with self._store.transaction() as db:
            return await db.tables.awaiting(user_id)

    async def decision_in_words(self, say: Language, table: Table, wait: Allowance) -> str:
        if wait.prompt and (loaded := await self._load(table)):
            return loaded.read_in(say).decision_in_words(wait.prompt, wait.seat)
        return say("your move")

    async def live_headings(self, guild_id: int, limit: int = -1) -> list[TableHeading]:
        async with self._store.transaction() as db:
            return await db.tables.live_headings(guild_id, limit)

    async def player_names(self, table_ids: Collection[int]) -> dict[int, list[str]]:
        async with self._store.transaction() as db:
            return await db.tables.player_names(table_ids)

    async def longest_wait_first(self, tables: Sequence[TableHeading]) -> list[int]:
        """The ids of these tables, with those that wait for nobody last."""
        async with self._store.transaction() as db:
            since = await storage.waiting_since(db, [one.id for one in tables if not one.halt])
        return sorted((one.id for one in tables), key=lambda id_: since.get(id_) or math.inf)

    async def lobbies_in(self, guild_id: int) -> list[Table]:
        async with self._store.transaction() as db:
            return await db.tables.lobbies_in(guild_id)

    async def blocked_in(self, guild_id: int) -> set[int]:
        """The ids of the tables whose channels have refused us."""
        async with self._store.transaction() as db:
            return await db.blocked_channels.tables_in(guild_id)

    async def most_players(self, table: Table) -> int:
        """The most players that this lobby can seat, or 0 if its game cannot be loaded."""
        loaded = await self._load(table)
        return loaded.rules.table_sizes()[-1] if loaded else 0

    async def newest_started_in(self, guild_id: int, limit: int) -> list[Table]:
        async with self._store.transaction() as db:
            return await db.tables.newest_started_in(guild_id, limit)

    async def waiting(self, table: Table) -> Waiting:
        async with self._store.transaction() as db:
            clock = await storage.last_saved(db, table.id)
            prompts = await db.posts.with_prompts(table.id)
            block = await db.blocked_channels.of(table.id)
        waits = [] if table.halt else sorted(clock.waits, key=lambda wait: wait.since)
        return Waiting(table, waits, prompts, block, clock)

    async def _is_out(self, table: Table, user_id: int) -> bool:
        if table.status is Status.LOBBY:
            return False
        loaded = await self._load(table)
        return loaded is not None and table.seat_of(user_id) not in loaded.in_play()

    async def _load(self, table: Table) -> LoadedTable | None:
        try:
            return await self._loader.load(table)
        except (Refused, Unreadable, ValidationError):  # one broken game must not hide the rest
            return None
