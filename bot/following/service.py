"""Following a table, stopping, and finding which followers have news."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

from bot.clock import MINUTE, Clock, seconds
from bot.following import news
from bot.store import Entry, Person, Table
from bot.store.database import Store
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from bot.tables.log.history import History
from engine.core import Refused

MOST_FOLLOWED = 20  # tables, by one person
DELAY = 2 * MINUTE  # before a highlight is told, so that most undos come first


class Bulletin(NamedTuple):
    """A message for some followers, which brings them up to the table as it is here."""

    table: Table
    texts: Mapping[str, str]  # by the code of each reader's language
    readers: Mapping[int, Person]  # by id
    playing: frozenset[int]  # the ids of those who are in the game, and so are told by it


class FollowService:
    def __init__(self, store: Store, loader: GameLoader, history: History, clock: Clock) -> None:
        self._store = store
        self._loader = loader
        self._history = history
        self._clock = clock
        self.followed: set[int] = set()  # so that a move at any other table costs no query

    async def load(self) -> None:
        async with self._store.transaction() as db:
            self.followed.update(await db.followers.table_ids())

    async def tables_of(self, user_id: int) -> list[int]:
        async with self._store.transaction() as db:
            return await db.followers.tables_of(user_id)

    async def follow(self, table_id: int, user_id: int) -> bool:
        """Returns whether they have only now begun to follow the table."""
        async with self._store.transaction() as db:
            others = set(await db.followers.tables_of(user_id)) - {table_id}
            if len(others) >= MOST_FOLLOWED:
                raise Refused(
                    "You follow {most} games already. Each has **Stop following** in your DMs.",
                    most=MOST_FOLLOWED,
                )
            added = await db.followers.add(table_id, user_id)
        self.followed.add(table_id)
        return added

    async def stop(self, table_id: int, user_id: int) -> None:
        async with self._store.transaction() as db:
            await db.followers.remove(table_id, user_id)

    async def mark_told(self, table: Table, user_id: int) -> None:
        """Record that a follower has had a bulletin. After a game's last, they are forgotten."""
        if not table.live:
            await self.stop(table.id, user_id)
            return
        async with self._store.transaction() as db:
            await db.followers.mark_told(table.id, user_id, table.moves)

    async def next_bulletin(self, table_id: int, most_readers: int) -> Bulletin | int | None:
        """A bulletin that is due, or the seconds until one is, or None if there is no news."""
        async with self._store.transaction() as db:
            places, table = await db.followers.places(table_id), await db.tables.get(table_id)
            if not (places and table):
                self.followed.discard(table_id)
                return None
        # With no state, which is slow to load and is not needed until there is something to tell.
        bare = LoadedTable(table, self._loader.games[table.game], await self._loader.rules(table))
        pauses = []
        for told in (told for told in places if told < table.moves or not table.live):
            found = await asyncio.to_thread(
                news.highlights, bare, await self._entries(table, told), told
            )
            age = seconds(self._clock) - found[0].entry.at if found else 0
            if table.live and not found:
                async with self._store.transaction() as db:
                    await db.followers.skip(table_id, told, table.moves)
            elif table.live and 0 <= age < DELAY:  # below 0, the machine's clock was put back
                pauses.append(DELAY - age)
            else:
                return await self._bulletin(table, found, told, most_readers)
        return min(pauses, default=None)

    async def _entries(self, table: Table, told: int) -> list[Entry]:
        """The log after `told`, or after the earliest entry that an undo since has gone back to."""
        async with self._store.transaction() as db:
            fork = await db.log.undone_back_to(table.id, told, told)
        return await self._history.entries(table, first=(told if fork is None else fork) + 1)

    async def _bulletin(
        self, table: Table, found: list[news.Highlight], told: int, most_readers: int
    ) -> Bulletin:
        events = [event for highlight in found for event in highlight.events]
        loaded = await self._loader.with_texts(await self._loader.load(table), events)
        async with self._store.transaction() as db:
            readers = await db.people.get_many(await db.followers.at(table.id, told, most_readers))
        texts = {
            say.code: await asyncio.to_thread(news.message, loaded.read_in(say), found)
            for say in {person.say for person in readers.values()}
        }
        playing = frozenset(table.members[seat].user_id or 0 for seat in loaded.in_play())
        return Bulletin(table, texts, readers, playing)
