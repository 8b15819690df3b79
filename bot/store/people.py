"""How and when each person wants to be notified."""

from collections.abc import Collection
from datetime import datetime, tzinfo
from functools import lru_cache
from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict

from bot.store.connection import Repository
from data.languages import language
from engine.core.phrases import Language

# Whether the user `{0}` has a part in anything, and so may be written to.
_TAKES_PART = " OR ".join(
    f"EXISTS (SELECT 1 FROM {table} WHERE {table}.{column} = {{0}})"
    for table, column in (
        *((table, "user_id") for table in ("seats", "queue", "entrants", "followers")),
        ("tables", "creator_id"),
    )
)


@lru_cache(maxsize=1024)  # ZoneInfo by itself keeps only eight, and reads the others from disk
def load_zone(zone: str) -> tzinfo:
    """A zone as it is stored: an IANA name, or a fixed offset such as `UTC-03:30`."""
    if zone.startswith(("UTC+", "UTC-")):
        return datetime.strptime(zone, "UTC%z").tzinfo or ZoneInfo("UTC")
    return ZoneInfo(zone)


class Person(BaseModel):
    model_config = ConfigDict(frozen=True)

    notify: Literal["channel", "dm", "none"] = "channel"
    pictures: Literal["shown", "described"] = "shown"  # in private answers
    language: str | None = None  # the code of one that they have chosen over their Discord's
    locale: str | None = None  # their Discord's when they were last seen, unless it was English
    zone: str | None = None  # see `load_zone`
    quiet: tuple[int, int] | None = None  # from one local hour until another
    quiet_minutes: tuple[int, int] = (0, 0)  # past each of those hours
    quiet_set: int = 0  # when they or the zone last changed
    quiet_from: int = 0  # from then until this they stop no clock: see `clocks.hours.changed`
    quiet_gap: int = 0  # the id of the last gap in uptime before then
    quiet_before: tuple[tuple[int, int], ...] = ()  # the spans that did in the day before
    away: tuple[int, int] | None = None  # from one moment until another, in seconds since 1970

    @property
    def say(self) -> Language:
        """The language of a message that answers no interaction of theirs, such as a DM."""
        return language(self.language or self.locale)

    @property
    def has_preferences(self) -> bool:
        return self != Person(locale=self.locale)

    @property
    def quiet_span(self) -> tuple[int, int] | None:
        """When quiet hours start and end, in minutes after local midnight."""
        if self.quiet is None:
            return None
        start, end = self.quiet
        return start * 60 + self.quiet_minutes[0], end * 60 + self.quiet_minutes[1]


_DEFAULT = Person()


class People(Repository):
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

    async def save_locale(self, user_id: int, locale: str | None) -> None:
        """A locale is never the only thing that is stored about somebody."""
        person = await self.get(user_id)
        if person.locale != locale and (
            person != _DEFAULT
            or await self._db.value(f"SELECT {_TAKES_PART.format('?1')}", (user_id,))
        ):
            await self.save(user_id, person.model_copy(update={"locale": locale}))

    async def forget_lone_locales(self) -> None:
        """Forget those who have set nothing, and no longer have a part in anything."""
        rows = await self._db.run(
            f"""SELECT user_id, preferences FROM people
            WHERE NOT ({_TAKES_PART.format("people.user_id")})"""
        )
        await self._db.run_with_rows(
            "DELETE FROM people WHERE user_id IN (VALUES {rows})",
            [(key,) for key, kept in rows if not Person.model_validate_json(kept).has_preferences],
        )

    async def erase(self, user_id: int) -> None:
        await self._db.run("DELETE FROM people WHERE user_id = ?", (user_id,))
