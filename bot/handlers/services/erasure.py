"""Finding all that is stored about a person, and erasing it."""

import asyncio
import logging
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from bot.clock import Clock, seconds
from bot.messages.text import bold, plain
from bot.seasons.service import SeasonService
from bot.store import Member, Person, Rating, Status, StoreError, Table, erasures
from bot.store.database import Store, Transaction
from bot.store.erasures import ErasureList
from bot.tables import lobby, seats
from bot.tables.change import Change
from bot.tables.loader import GameLoader
from bot.tables.names import name_for
from bot.tables.service import TableService

log = logging.getLogger(__name__)

ERASED = "A former player"
# How messages set somebody's words apart, so that a short text is not found inside another's.
_SET_APART = (("“", "”"), (r"\*\*", r"\*\*"), (r"\(", "[,)]"), ("[>:] ", "$"))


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
    erased_lately: bool  # so a hash of their id is on the list of erasures


class ErasureService:
    def __init__(
        self,
        store: Store,
        loader: GameLoader,
        tables: TableService,
        seasons: SeasonService,
        clock: Clock,
        backup_folder: Path | None,
    ) -> None:
        self._store = store
        self._loader = loader
        self._tables = tables
        self._seasons = seasons
        self._clock = clock
        self._list_files = erasures.list_files(store.path, backup_folder)
        self._writing_list = asyncio.Lock()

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
                erased_lately=await db.erasures.has(user_id),
            )

    async def erase(self, user_id: int, name: str) -> None:
        """`name` is the one that they go by now."""
        await self._erase(user_id, name)
        await self._write_list()

    async def erase_again(self, known: ErasureList, backed_up_at: int) -> int:
        """Give a backup the erasures that came after it, and return how many people they remove.

        One that it has had is not repeated, so whatever that person did afterwards stays.
        """
        async with self._store.transaction() as db:
            had, user_ids = await db.erasures.all(), await db.erasures.stored_user_ids()
        # One from before the backup's time may have been dropped from its list since.
        missed = {key for key, at in known.items() if at > had.get(key, 0) and at >= backed_up_at}
        people = [user_id for user_id in user_ids if erasures.digest(user_id) in missed]
        for user_id in people:
            await self._erase(user_id, ERASED)
        async with self._store.transaction() as db:
            await db.erasures.save(erasures.merged([had, known]))
        return len(people)

    async def forget_before(self, moment: int) -> None:
        """Drop the record of erasures that no backup could undo any more."""
        async with self._store.transaction() as db:
            await db.erasures.delete_older(moment)
        await self._write_list(forget_before=moment)

    async def _write_list(self, forget_before: int = 0) -> None:
        """A file that cannot be written catches up at the next erasure or daily pass."""
        async with self._writing_list:
            async with self._store.transaction() as db:
                listed = await db.erasures.all()
            for path in self._list_files:
                try:
                    await asyncio.to_thread(erasures.update_file, path, listed, forget_before)
                except OSError as error:
                    log.error("The list of erasures could not be saved as %s: %s", path, error)

    async def _erase(self, user_id: int, name: str) -> None:
        async with self._store.transaction() as db:
            await db.queue.erase(user_id)  # first, so that no new table can seat them
            tables = await db.tables.mentioning(user_id)
        kept = {table.id: await self._shared_texts(table) for table in tables if table.text_count}
        async with self._store.transaction() as db:
            for table_id, numbers in kept.items():
                await db.texts.disown(table_id, user_id, numbers)
            await _erase_texts(db, user_id, [table for table in tables if table.text_count])
        live = [table.id for table in tables if table.live]
        broken = await self._tables.change_each(live, partial(_leave, user_id))
        async with self._store.transaction() as db:
            await _remove_from_posts(db, user_id, tables, broken)
            for table in await db.tables.mentioning(user_id):
                await db.tables.save(replace(table, **_without(table, user_id)))
            await self._seasons.erase(db, user_id, ERASED, name)
            await db.log.anonymise(user_id, ERASED)
            await db.player_records.erase(user_id)
            await db.private_notes.erase(user_id)
            await db.ratings.erase(user_id)
            await db.results.erase(user_id)
            await db.people.erase(user_id)
            await db.erasures.add(user_id, seconds(self._clock))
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


async def _erase_texts(db: Transaction, user_id: int, tables: Sequence[Table]) -> None:
    """From stored messages too, which a blocked channel would be sent when it is mended."""
    before = [await db.texts.get(table.id, range(table.text_count)) for table in tables]
    await db.texts.erase(user_id)
    for table, old in zip(tables, before, strict=True):
        new = await db.texts.get(table.id, old.keys())
        others = set(new.values())
        erased = {plain(old[key]): new[key] for key in old if old[key] not in others}
        await db.erasures.reword_stories(table.id, partial(_reworded, erased))


def _reworded(erased: Mapping[str, str], story: str) -> str:
    for old, new in erased.items():
        for opening, closing in _SET_APART if old in story else ():
            quoted = f"(?<={opening}){re.escape(old)}(?={closing})"
            story = re.sub(quoted, new, story, flags=re.MULTILINE)
    return story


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
