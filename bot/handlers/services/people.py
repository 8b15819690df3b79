"""A person's preferences."""

from collections.abc import Callable
from functools import partial

from bot.clock import Clock, seconds
from bot.store import Person, Status
from bot.store.database import Store
from bot.tables.change import Change
from bot.tables.clocks import hours, storage
from bot.tables.service import TableService


class PeopleService:
    def __init__(self, store: Store, tables: TableService, clock: Clock) -> None:
        self._clock = clock
        self._store = store
        self._tables = tables

    async def preferences(self, user_id: int) -> Person:
        async with self._store.transaction() as db:
            return await db.people.get(user_id)

    async def save_locale(self, user_id: int, locale: str | None) -> None:
        async with self._store.transaction() as db:
            await db.people.save_locale(user_id, locale)

    async def update_preferences(self, user_id: int, edit: Callable[[Person], Person]) -> Person:
        """Edit a person's preferences, and have their games' clocks follow the change."""
        now = seconds(self._clock)
        async with self._store.transaction() as db:
            old = await db.people.get(user_id)
            if (new := edit(old)) == old:
                return old
            await db.people.save(user_id, new := await storage.with_new_hours(db, old, new, now))
            live = [table.id for table in await db.tables.live_for(user_id)]
        is_news = new.away != old.away and hours.is_away(new, now)
        await self._tables.change_each(
            live, partial(_tell_of_absence, user_id, new.away if is_news else None)
        )
        return new


def _tell_of_absence(user_id: int, away: hours.Span | None, change: Change) -> None:
    seat, playing = change.table.seat_of(user_id), change.table.status is Status.PLAYING
    if away and playing and seat is not None and seat in change.loaded.in_play():
        name = change.loaded.table_view().name(seat)
        news = change.say("{player} is away until <t:{end}:f>.", player=name, end=away[1])
        change.announcements.tell(f"🧳 {news}")
