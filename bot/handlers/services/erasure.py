"""Finding all that is stored about a person, and erasing it."""

import logging
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.messages.text import bold
from bot.seasons.service import SeasonService
from bot.store import Member, Person, Rating, Status, StoreError, Table
from bot.store.database import Store, Transaction
from bot.tables import lobby, seats
from bot.tables.change import Change
from bot.tables.loader import GameLoader
from bot.tables.names import name_for
from bot.tables.service import TableService

log = logging.getLogger(__name__)

ERASED = "A former player"


@dataclass(frozen=True, slots=True)
class StoredAbout:
    person: Person
    tables: list[Table]  # that hold their id
    ratings: list[Rating]
    notes: int  # lines of logs that name them
    texts: int
    records: int
    seasons: int
    queues: int  # in which they wait for a game
    private_notes: int  # games in which they keep any


class ErasureService:
    def __init__(
        self, store: Store, loader: GameLoader, tables: TableService, seasons: SeasonService
    ) -> None:
        self._store = store
        self._loader = loader
        self._tables = tables
        self._seasons = seasons

    async def stored_about(self, user_id: int) -> StoredAbout:
        async with self._store.transaction() as db:
            return StoredAbout(
                person=await db.people.get(user_id),
                tables=await db.tables.mentioning(user_id),
                ratings=await db.ratings.of(user_id),
                notes=await db.log.count_naming(user_id),
                texts=await db.texts.count_by(user_id),
                records=await db.player_records.count(user_id),
                seasons=len(await db.seasons.ids_mentioning(user_id)),
                queues=await db.queue.count(user_id),
                private_notes=await db.private_notes.count_games(user_id),
            )

    async def erase(self, user_id: int, name: str) -> None:
        """`name` is the one that they go by now."""
        async with self._store.transaction() as db:
            await db.queue.erase(user_id)  # first, so that no new table can seat them
            tables = await db.tables.mentioning(user_id)
        kept = {table.id: await self._shared_texts(table) for table in tables if table.text_count}
        async with self._store.transaction() as db:
            for table_id, numbers in kept.items():
                await db.texts.disown(table_id, user_id, numbers)
            await db.texts.erase(user_id)
        live = [table.id for table in tables if table.live]
        broken = await self._tables.change_each(live, partial(_leave, user_id))
        async with self._store.transaction() as db:
            await _remove_from_posts(db, user_id, tables, broken)
            for table in await db.tables.mentioning(user_id):
                await db.tables.save(replace(table, **_without(table, user_id)))
            await self._seasons.erase(db, user_id, ERASED, [name])
            await db.log.anonymise(user_id, ERASED)
            await db.player_records.erase(user_id)
            await db.private_notes.erase(user_id)
            await db.ratings.erase(user_id)
            await db.results.erase(user_id)
            await db.people.erase(user_id)
        await self._store.empty_wal()

    async def _shared_texts(self, table: Table) -> Collection[int]:
        """A game that cannot be loaded keeps none, and must not stop the erasure."""
        try:
            session = await self._loader.load(table)
        except StoreError:
            raise
        except Exception as error:
            log.warning("Table %d: cannot be loaded (%s)", table.id, type(error).__name__)
            return ()
        return session.game.shared_texts(session.view())


async def _leave(user_id: int, change: Change) -> None:
    seat = change.table.seat_of(user_id)
    if seat is not None and change.table.status is Status.LOBBY:
        lobby.remove_member(change, seat)
    elif seat is not None:
        name, vote = name_for(change.table, seat, ERASED), change.table.vote
        old = bold(change.table.members[seat].name)
        change.update(vote=vote and replace(vote, what=vote.what.replace(old, bold(name))))
        change.update_seat(seat, name=name)
        # With no computer to take the seat, the game tells of the resignation itself.
        if change.session.game.stand_in and seat in change.session.in_play():
            change.note("🚪 A player has left the game.")
        await seats.vacate(change, seat, name)
    change.update(**_without(change.table, user_id))
    # A message is stored for as long as it holds a prompt, and may quote them.
    change.announcements.repost_prompts()


async def _remove_from_posts(
    db: Transaction, user_id: int, tables: Iterable[Table], broken: Iterable[int]
) -> None:
    """Stored messages name players, and also moderators and those who have left."""
    names = await db.log.names_of(user_id)
    for table in tables:
        if (seat := table.seat_of(user_id)) is not None:
            names.add((table.id, table.members[seat].name))
    for table_id, name in names:
        await db.posts.replace_in_stories(bold(name), bold(ERASED), table_id)
    await db.posts.replace_in_stories(f"<@{user_id}>", bold(ERASED))
    await db.posts.remove_pings(user_id)
    for table_id in broken:  # their prompts could not be made anew
        posts = await db.posts.with_prompts(table_id)
        await db.posts.remove_prompts([post.id for post in posts.values()])


def _without(table: Table, user_id: int) -> dict[str, Any]:
    members = (
        Member(None, name_for(table, seat, ERASED)) if member.user_id == user_id else member
        for seat, member in enumerate(table.members)
    )
    return {
        "log_size": None,  # its lines have changed, so its pages are counted again
        "host_id": None if table.host_id == user_id else table.host_id,
        "invited": tuple(invited for invited in table.invited if invited != user_id),
        "members": tuple(members),
        "vote": table.vote if table.seat_of(user_id) is None else None,
    }
