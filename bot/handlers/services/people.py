"""A person's preferences."""

from collections.abc import Callable

from bot.store import Person
from bot.store.database import Store
from bot.tables import reminders
from bot.tables.service import TableService


class PeopleService:
    def __init__(self, store: Store, tables: TableService) -> None:
        self._store = store
        self._tables = tables
        self.zones_in_doubt: set[int] = set()  # user ids, kept here so that a click reads nothing

    async def load_zones_in_doubt(self) -> None:
        async with self._store.transaction() as db:
            self.zones_in_doubt = await db.people.with_zone_in_doubt()

    async def preferences(self, user_id: int) -> Person:
        async with self._store.transaction() as db:
            return await db.people.get(user_id)

    async def update_preferences(self, user_id: int, edit: Callable[[Person], Person]) -> Person:
        """Their games' timers follow the change."""
        async with self._store.transaction() as db:
            old = await db.people.get(user_id)
            if (new := edit(old)) == old:
                return old
            await db.people.save(user_id, new)
            live = [table.id for table in await db.tables.live_for(user_id)]
        await self._tables.change_each(
            live, lambda change: reminders.follow_absence(change, user_id, old, new)
        )
        return new
