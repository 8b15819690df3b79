"""How and when each person wants to be notified."""

from collections.abc import Collection
from typing import Literal

from pydantic import BaseModel, ConfigDict

from bot.store.connection import Connection


class Person(BaseModel):
    model_config = ConfigDict(frozen=True)

    notify: Literal["channel", "dm", "none"] = "channel"
    zone: str | None = None
    quiet: tuple[int, int] | None = None  # from one local hour until another
    away: tuple[int, int] | None = None  # from one moment until another, in seconds since 1970


_DEFAULT = Person()


class People:
    def __init__(self, connection: Connection) -> None:
        self._db = connection

    async def get(self, user_id: int) -> Person:
        return (await self.get_many([user_id]))[user_id]

    async def get_many(self, user_ids: Collection[int]) -> dict[int, Person]:
        rows = await self._db.run_with_rows(
            "SELECT user_id, preferences FROM people WHERE user_id IN (VALUES {rows})",
            [(user_id,) for user_id in user_ids],
        )
        stored = {user_id: Person.model_validate_json(content) for user_id, content in rows}
        return dict.fromkeys(user_ids, _DEFAULT) | stored

    async def save(self, user_id: int, person: Person) -> None:
        await self._db.run(
            "INSERT OR REPLACE INTO people VALUES (?, ?)", (user_id, person.model_dump_json())
        )

    async def erase(self, user_id: int) -> None:
        await self._db.run("DELETE FROM people WHERE user_id = ?", (user_id,))
