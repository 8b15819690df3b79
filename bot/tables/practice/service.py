"""Opening, finding and deleting practice tables."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any
from weakref import WeakValueDictionary

from bot.clock import DAY, Clock, seconds
from bot.game import AnyGame
from bot.keyed_worker import KeyedWorker
from bot.store import Entry, Member, Status, Table
from bot.store.database import Store
from bot.store.editions import StoredEdition
from bot.store.tables import NOWHERE
from bot.tables import moves, table_options
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from bot.tables.log.log_size import EMPTY_LOG
from bot.tables.players.names import told_apart
from bot.tables.players.seats import computer_names
from bot.tables.practice import copies
from bot.tables.service import TableService
from engine.core import Refused
from engine.core.phrases import Language, phrase

KEPT_FOR = 7 * DAY  # after its last move
_DELETED_AT_ONCE = 50


class PracticeService:
    def __init__(
        self,
        store: Store,
        loader: GameLoader,
        tables: TableService,
        clock: Clock,
        seeds: Callable[[], str],
        *,
        is_on: bool,
    ) -> None:
        self.is_on = is_on
        self._store = store
        self._loader = loader
        self._tables = tables
        self._clock = clock
        self._seeds = seeds
        self._opening: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._expiry: KeyedWorker[None] = KeyedWorker(lambda _: self._delete_quiet(), clock)

    def start(self) -> None:
        """Begin to delete quiet tables, as is done even if practice has been turned off."""
        self._expiry.wake(None)

    async def close(self) -> None:
        await self._expiry.close()

    def offers(self, game: AnyGame) -> bool:
        return self.is_on and game.computers.can_be_practised

    def check_on(self) -> None:
        if not self.is_on:
            raise Refused("This bot's host has turned practice off. `/rules` tells how to play.")

    async def find(self, user_id: int, game_id: str | None = None) -> Table | None:
        """A person's practice table of a game, or with none the one that they played last."""
        async with self._store.transaction() as db:
            for heading in await db.practice.of(user_id) if self.is_on else ():
                if game_id in (None, heading.game) and not heading.copy_of:
                    table = await db.tables.get(heading.id)
                    # A crash may have come between storing it and dealing.
                    return table if table and table.status is not Status.LOBBY else None
        return None

    async def open(self, game: AnyGame, person: Member, say: Language, *, as_lesson: bool) -> Table:
        """Start a practice game, in place of any that the person has of this game."""
        self.check_on()
        computers, practice = game.computers, game.computers.practice
        if not computers.can_be_practised:
            raise Refused(
                "**{game}** is made by the people who play it, so no computer can be your "
                "partner. `/rules` tells how it goes, and `/game find` finds you company.",
                game=game.title,
            )
        lesson = practice.lesson if as_lesson or computers.stand_in is None else None
        setup, computer = lesson or practice, computers.stand_in or next(iter(computers.players))
        edition, options = await asyncio.to_thread(_pinned, game, *setup.options.items())
        lettered = computer_names(say)[: setup.players - 1]
        names = [*map(say, lesson.names)] if lesson and lesson.names else lettered
        opponents = (Member(None, name, computer=computer) for name in names)
        table = Table(
            guild_id=NOWHERE,
            channel_id=NOWHERE,
            name=say("Practice", context="name of a table"),
            practice="lesson" if lesson else "free",
            game=game.id,
            rules_version=game.rules.version,
            edition=edition.digest,
            options=options,
            table_options=table_options.IN_PRACTICE,
            creator_id=person.user_id,
            seed=lesson.seed if lesson else self._seeds(),
            members=told_apart([person, *opponents]),
            log_size=EMPTY_LOG,
        )
        assert person.user_id
        async with self._opening.setdefault(person.user_id, asyncio.Lock()):
            await self._tables.delete_practice(person.user_id, game.id)
            async with self._store.transaction() as db:
                await db.editions.add(edition, seconds(self._clock))
                table = await db.tables.add(table)
            self._expire_later()
            async with self._tables.change(table.id) as change:
                for text in lesson.texts if lesson else ():
                    change.save_text(say(text))
                await moves.deal(change, "", None)
        return change.table

    async def find_copy(self, user_id: int, real_id: int) -> Table | None:
        async with self._store.transaction() as db:
            own = (one.id for one in await db.practice.of(user_id) if one.copy_of == real_id)
            return next(iter(await db.tables.get_many(list(own))), None)

    async def draft_copy(self, real: LoadedTable, state: Any, user_id: int) -> Table:
        """A copy that is not stored yet."""
        return await asyncio.to_thread(copies.of, real, state, user_id, self._seeds())

    async def add_copy(self, copy: Table) -> Table:
        """Store a copy, in place of any that its owner has of the same table."""
        assert copy.creator_id
        assert copy.copy_of
        async with self._opening.setdefault(copy.creator_id, asyncio.Lock()):
            if old := await self.find_copy(copy.creator_id, copy.copy_of):
                await self._tables.delete(old.id)
            async with self._store.transaction() as db:
                copy = await db.tables.add(replace(copy, moves=1))
                note = phrase("🧪 The copy begins here.")
                await db.log.append([Entry(copy.id, 1, seconds(self._clock), note=note)])
        self._expire_later()
        return copy

    async def original(self, copy: Table) -> LoadedTable:
        """The real game, as it now is."""
        async with self._store.transaction() as db:
            real = await db.tables.get(copy.copy_of) if copy.copy_of else None
        if real is None:
            raise Refused("That is for a copy of a game, which **Try it out** opens.")
        return await self._loader.load(real)

    def _expire_later(self) -> None:
        if self._expiry.is_idle(None):
            self._expiry.wake_after(None, KEPT_FOR)

    async def _delete_quiet(self) -> int | None:
        """Returns the seconds until the next table may have been quiet for long enough."""
        async with self._store.transaction() as db:
            quietest = await db.practice.quietest(_DELETED_AT_ONCE)
        for heading in quietest:
            if (left := heading.played_at + KEPT_FOR - seconds(self._clock)) > 0:
                return min(left, KEPT_FOR)
            await self._tables.delete(heading.id)
        return 0 if quietest else None


@cache
def _pinned(game: AnyGame, *options: tuple[str, str]) -> tuple[StoredEdition, Mapping[str, str]]:
    """The bundled edition, for which lessons are written, and every option of the rules."""
    edition, chosen = game.rules.load(game.edition(), dict(options)).pinned()
    return StoredEdition.of(edition), chosen
