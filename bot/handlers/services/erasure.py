"""Finding all that is stored about a person, and erasing it."""

from dataclasses import dataclass, replace
from typing import Any

from bot.store import Member, Person, Rating, Status, Table
from bot.store.database import Store
from bot.tables import lobby, seats
from bot.tables.change import Change
from bot.tables.service import TableService

ERASED = "A former player"


@dataclass(frozen=True, slots=True)
class StoredAbout:
    person: Person
    tables: list[Table]  # that hold their id
    ratings: list[Rating]
    notes: int  # lines of logs that name them
    texts: int
    records: int


class ErasureService:
    def __init__(self, store: Store, tables: TableService) -> None:
        self._store = store
        self._tables = tables

    async def stored_about(self, user_id: int) -> StoredAbout:
        async with self._store.transaction() as db:
            return StoredAbout(
                person=await db.people.get(user_id),
                tables=await db.tables.mentioning(user_id),
                ratings=await db.ratings.of(user_id),
                notes=await db.log.count_naming(user_id),
                texts=await db.texts.count_by(user_id),
                records=await db.player_records.count(user_id),
            )

    async def erase(self, user_id: int) -> None:
        async with self._store.transaction() as db:
            live = [table.id for table in await db.tables.mentioning(user_id) if table.live]
            await db.texts.erase(user_id)
        await self._tables.change_each(live, lambda change: _leave(change, user_id))
        async with self._store.transaction() as db:
            for table in await db.tables.mentioning(user_id):
                await db.tables.save(replace(table, **_without(table, user_id)))
            await db.log.anonymise(user_id, ERASED)
            await db.posts.remove_pings(user_id)
            await db.player_records.erase(user_id)
            await db.ratings.erase(user_id)
            await db.people.erase(user_id)


async def _leave(change: Change, user_id: int) -> None:
    seat = change.table.seat_of(user_id)
    if seat is not None and change.table.status is Status.LOBBY:
        lobby.remove_member(change, seat)
    elif seat is not None:
        change.update_seat(seat, name=ERASED)
        change.note("🚪 A player has left the game.")
        await seats.vacate(change, seat)
    change.update(**_without(change.table, user_id))
    # A message is stored for as long as it holds a prompt, and may name or quote them.
    change.announcements.repost_prompts()


def _without(table: Table, user_id: int) -> dict[str, Any]:
    return {
        "log_size": None,  # its lines have changed, so its pages are counted again
        "host_id": None if table.host_id == user_id else table.host_id,
        "invited": tuple(invited for invited in table.invited if invited != user_id),
        "members": tuple(
            Member(None, ERASED) if member.user_id == user_id else member
            for member in table.members
        ),
    }
