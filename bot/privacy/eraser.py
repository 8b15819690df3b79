"""Taking a person out of everything that is stored."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from bot.messages.text import bold
from bot.privacy.texts import erase_texts
from bot.seasons.service import SeasonService
from bot.store import Status, StoreError, Table
from bot.store.database import Store, Transaction
from bot.store.erasures import ErasureRequest
from bot.tables.change import Change
from bot.tables.clocks import storage
from bot.tables.loader import GameLoader
from bot.tables.lobbies import lobby
from bot.tables.players import former_players, seats
from bot.tables.players.names import name_for
from bot.tables.service import TableService
from bot.tables.table_options import language_of
from data.languages import languages
from engine.core.phrases import ENGLISH, phrase

log = logging.getLogger(__name__)

# Translators: the name that takes the place of somebody who has erased their data.
_FORMER_PLAYER = phrase("A former player")
ERASED = ENGLISH(_FORMER_PLAYER)
_TABLES_AT_ONCE = 25


class Eraser:
    def __init__(
        self, store: Store, loader: GameLoader, tables: TableService, seasons: SeasonService
    ) -> None:
        self._store = store
        self._loader = loader
        self._tables = tables
        self._seasons = seasons

    async def carry_out(self, request: ErasureRequest) -> None:
        """Erase a person. If this is cut short at any point, it can be called again.

        Past games are taken a few at a time, so that other tables can use the database between.
        Each live game is left in a transaction of its own. Only the last deletes the request.
        """
        user_id = request.user_id
        await self._tables.delete_practice(user_id)
        async with self._store.transaction() as db:
            await db.queue.erase(user_id)  # first, so that no new table can seat them
            table_ids = await db.tables.ids_mentioning(user_id)
        for first in range(0, len(table_ids), _TABLES_AT_ONCE):
            request = await self._erase_at(table_ids[first : first + _TABLES_AT_ONCE], request)
        async with self._store.transaction() as db:
            await _remove_from_posts(db, request)  # a change sends whatever its table has waiting
        broken = await self._tables.change_each(request.tables, partial(_leave, user_id))
        async with self._store.transaction() as db:
            await _remove_from_posts(db, request)
            for table_id in broken:  # their prompts could not be made anew
                posts = await db.posts.with_prompts(table_id)
                await db.posts.remove_prompts([post.id for post in posts.values()])
                await storage.stop(db, table_id)  # its clock holds its players' hours
            for begun_meanwhile in await db.practice.of(user_id):
                await db.tables.delete(begun_meanwhile.id)
            for table in await db.tables.get_many(await db.tables.ids_mentioning(user_id)):
                await _erase_texts(db, user_id, table)  # any that they have written meanwhile
                await db.tables.save(_without(table, user_id))
            await self._seasons.erase(db, user_id, _FORMER_PLAYER, request.known_as)
            await db.log.anonymise(user_id, _former_names())
            await db.player_records.erase(user_id)
            await db.private_notes.erase(user_id)
            await db.followers.erase(user_id)
            await db.ratings.erase(user_id)
            await db.results.erase(user_id, _former_names())
            await db.people.erase(user_id)
            await db.erasures.delete_request(user_id)
        await self._store.empty_wal()
        for table_id in table_ids:  # even a game that is over may have messages to delete
            self._tables.deliver(table_id, asked=False)

    async def _erase_at(self, table_ids: Sequence[int], request: ErasureRequest) -> ErasureRequest:
        """Erase a person's texts at some tables, and the rest of them at those that are over.

        Returns the request with the live ones added, which are still to be left.
        """
        user_id = request.user_id
        async with self._store.transaction() as db:
            tables = await db.tables.get_many(table_ids)
        kept = {table.id: await self._shared_texts(table) for table in tables if table.text_count}
        async with self._store.transaction() as db:
            tables = await db.tables.get_many(table_ids)  # as they now are, since some are saved
            request = _with_tables(
                request, [table for table in tables if table.live and not table.practice]
            )
            await db.erasures.save_request(request)
            for table in tables:
                if table.text_count:
                    await db.texts.disown(table.id, user_id, kept.get(table.id, ()))
                    await _erase_texts(db, user_id, table)
                if not table.live:
                    if name := _name_at(table, user_id):
                        former = bold(_former_name(table))
                        await db.posts.replace_in_stories(bold(name), former, table.id)
                    await db.tables.save(_without(table, user_id))
        return request

    async def _shared_texts(self, table: Table) -> Collection[int]:
        """A game that cannot be loaded keeps none, and must not stop the erasure."""
        try:
            loaded = await self._loader.load(table)
        except StoreError:
            raise
        except Exception as error:
            log.warning("Table %d: cannot be loaded (%s)", table.id, type(error).__name__)
            return ()
        return loaded.game.writing.shared_texts(loaded.view())


def _former_name(table: Table) -> str:
    return language_of(table)(_FORMER_PLAYER)


def _former_names() -> dict[str, str]:
    """By the code of each language."""
    return {code: say(_FORMER_PLAYER) for code, say in languages().items()}


def _with_tables(request: ErasureRequest, tables: Sequence[Table]) -> ErasureRequest:
    """The request with these tables added to those that an earlier attempt found."""
    names = {table.id: _name_at(table, request.user_id) for table in tables}
    return replace(request, tables={**names, **request.tables})


def _name_at(table: Table, user_id: int) -> str | None:
    return None if (seat := table.seat_of(user_id)) is None else table.members[seat].name


async def _leave(user_id: int, change: Change) -> None:
    seat = change.table.seat_of(user_id)
    if seat is not None and change.table.status is Status.LOBBY:
        lobby.remove_member(change, seat)
    elif seat is not None:
        name = name_for(change.table, seat, _former_name(change.table))
        change.set_member(seat, replace(change.table.members[seat], name=name))
        # With no computer to take the seat, the game tells of the resignation itself.
        if change.loaded.game.computers.stand_in and seat in change.loaded.in_play():
            change.note("🚪 A player has left the game.")
        await seats.vacate(change, seat)
    change.table = _without(change.table, user_id)
    # A message is stored for as long as it holds a prompt, and may quote them.
    change.announcements.repost_prompts()


async def _erase_texts(db: Transaction, user_id: int, table: Table) -> None:
    await erase_texts(db, [table], partial(db.texts.erase, table.id, user_id))


async def _remove_from_posts(db: Transaction, request: ErasureRequest) -> None:
    """Moderators and a lobby's players have no placeholders, nor had anyone in release 0.2.0."""
    names = await db.log.names_of(request.user_id)
    names |= {(table_id, name) for table_id, name in request.tables.items() if name}
    former = {code: bold(name) for code, name in _former_names().items()}
    for table_id, name in names:
        await db.posts.anonymise(bold(name), former, table_id)
    await db.posts.anonymise(f"<@{request.user_id}>", former)
    await db.posts.remove_pings(request.user_id)


def _without(table: Table, user_id: int) -> Table:
    return replace(
        former_players.anonymised(table, user_id, _former_name(table)),
        log_size=None,  # its lines have changed, so its pages are counted again
        creator_id=None if table.creator_id == user_id else table.creator_id,
        invited=tuple(invited for invited in table.invited if invited != user_id),
        # A vote's prompt may quote their moves, even those from before they lost their seat.
        vote=None if former_players.has_played(table, user_id) else table.vote,
    )
