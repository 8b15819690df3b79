"""How and when each person wants to be called."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from bot.store.connection import Connection


class Person(BaseModel):
    model_config = ConfigDict(frozen=True)

    notify: Literal["channel", "dm", "none"] = "channel"
    zone: str | None = None
    quiet: tuple[int, int] | None = None  # from one local hour until another
    away: tuple[int, int] | None = None  # from one moment until another, in seconds since 1970


class People:
    def __init__(self, connection: Connection) -> None:
        self._db = connection

    async def get(self, user_id: int) -> Person:
        rows = await self._db.look_up(
            "SELECT preferences FROM people WHERE user_id = ?", (user_id,)
        )
        return next((Person.model_validate_json(stored) for (stored,) in rows), Person())

    async def save(self, user_id: int, person: Person) -> None:
        await self._db.execute(
            "INSERT OR REPLACE INTO people VALUES (?, ?)", (user_id, person.model_dump_json())
        )

    async def erase(self, user_id: int) -> None:
        await self._db.execute("DELETE FROM people WHERE user_id = ?", (user_id,))
