"""What people keep from one game to the next, such as actors."""

from collections.abc import Callable, Mapping

from bot.store.database import Store


class Records:
    """A copy of one person's records on one server, to read or to edit."""

    def __init__(self, stored: Mapping[str, Mapping[int, str]]) -> None:
        self._stored = stored
        self.removed: list[int] = []
        self.saved: dict[int, str] = {}
        self.added: tuple[str, str] | None = None

    def of(self, kind: str) -> Mapping[int, str]:
        """The content of each record of a kind, by id, as it was before the edit."""
        return self._stored.get(kind, {})

    def remove(self, record_id: int) -> None:
        self.removed.append(record_id)

    def save(self, record_id: int, content: str) -> None:
        self.saved[record_id] = content

    def add(self, kind: str, content: str) -> None:
        """An edit adds one record at most."""
        self.added = (kind, content)


class RecordService:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def get(self, guild_id: int, user_id: int) -> Records:
        async with self._store.transaction() as db:
            return Records(await db.player_records.of(guild_id, user_id))

    async def edit(self, guild_id: int, user_id: int, edit: Callable[[Records], None]) -> Records:
        """Make all of an edit or none, with no other in between. Returns the records after it."""
        async with self._store.transaction() as db:
            edit(records := Records(await db.player_records.of(guild_id, user_id)))
            for record_id in records.removed:
                await db.player_records.remove(record_id)
            for record_id, content in records.saved.items():
                await db.player_records.save(record_id, content)
            if records.added:
                await db.player_records.add(guild_id, user_id, *records.added)
            return Records(await db.player_records.of(guild_id, user_id))
