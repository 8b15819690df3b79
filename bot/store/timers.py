"""The clocks of live tables, and when the bot was up. Only `tables.clocks` uses this module."""

import json
from collections.abc import Collection
from typing import NamedTuple

from bot.store.connection import Repository

_SHOWN_ERROR = 50  # after a gap, a deadline that is shown may be early by one part in this many


class Gap(NamedTuple):
    """A span in which no time ran, by the machine's clock. `ended` may be before `began`."""

    began: int
    ended: int


class OldTimer(NamedTuple):
    """A row of the formats before 17. Seat -1 is the table's idleness, and decision -1 a vote."""

    decision: int
    seat: int
    since: int
    step: str
    due: int | None


class Timers(Repository):
    async def clock(self, table_id: int) -> tuple[str | None, bool]:
        """A table's stored clock, and whether its channel is blocked."""
        ((clock, blocked),) = await self._db.run(
            """SELECT (SELECT clock FROM timers WHERE table_id = ?1),
            ?1 IN (SELECT table_id FROM blocked_channels)""",
            (table_id,),
        )
        return clock, bool(blocked)

    async def save(
        self, table_id: int, clock: str, seats: Collection[int], due: int | None
    ) -> None:
        values = (table_id, clock, json.dumps(sorted(seats)), due)
        self._db.queue("INSERT OR REPLACE INTO timers VALUES (?, ?, ?, ?)", values)

    async def delete(self, table_id: int) -> None:
        self._db.queue("DELETE FROM timers WHERE table_id = ?", (table_id,))

    async def tables_due(self, now: int) -> list[int]:
        return await self._db.column(
            "SELECT table_id FROM timers WHERE due <= ? ORDER BY due", (now,)
        )

    async def waiting_since(self, table_ids: Collection[int]) -> dict[int, int | None]:
        """When each table's longest wait for a player began."""
        return await self._db.mapping(
            """SELECT table_id, (
                SELECT min(json_extract(value, '$.since')) FROM json_each(clock, '$.allowances')
                WHERE json_extract(value, '$.prompt') NOTNULL
            ) FROM timers WHERE table_id IN (SELECT value FROM json_each(?)) AND clock != ''""",
            (json.dumps(list(table_ids)),),
        )

    async def earliest(self) -> int | None:
        due: int | None = await self._db.value("SELECT min(due) FROM timers WHERE due NOTNULL")
        return due

    async def last_up(self) -> int | None:
        """The last moment at which the bot is known to have been up."""
        moment: int | None = await self._db.value("SELECT at FROM uptime")
        return moment

    async def record_uptime(self, now: int) -> None:
        self._db.queue("INSERT OR REPLACE INTO uptime VALUES (1, ?)", (now,))

    async def add_gap(self, gap: Gap) -> None:
        """The tables whose prompts it has put out of date fall due, so that they are edited."""
        await self._db.run("INSERT INTO gaps VALUES (NULL, ?, ?)", gap)
        await self._db.run(
            f"""UPDATE timers SET due = iif(due <= ?1 + {_SHOWN_ERROR} * abs(?2 - ?1),
            ?2, due + min(?2 - ?1, 0)) WHERE due NOTNULL""",
            gap,
        )

    async def last_gap_id(self) -> int:
        return int(await self._db.value("SELECT coalesce(max(id), 0) FROM gaps"))

    async def gaps(self, after_id: int, last_id: int) -> list[Gap]:
        sql = "SELECT began, ended FROM gaps WHERE id > ? AND id <= ? ORDER BY id"
        return [Gap(*row) for row in await self._db.run(sql, (after_id, last_id))]

    async def was_put_back(self, after_id: int) -> bool:
        sql = "SELECT EXISTS (SELECT 1 FROM gaps WHERE id > ? AND ended < began)"
        return bool(await self._db.value(sql, (after_id,)))

    async def tables_to_upgrade(self) -> list[int]:
        return await self._db.column("SELECT table_id FROM timers WHERE clock = ''")

    async def take_old_timers(self, table_id: int) -> list[OldTimer]:
        rows = await self._db.run(
            """DELETE FROM timers_to_upgrade WHERE table_id = ?
            RETURNING decision, seat, since, step, due""",
            (table_id,),
        )
        return [OldTimer(*row) for row in rows]
