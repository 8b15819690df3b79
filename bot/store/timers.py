"""Timers are rows. Times are whole seconds since 1970."""

from collections.abc import Collection
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, TypeAlias

from bot.store.connection import Connection

TimerStep: TypeAlias = Literal["call", "remind", "warn", "default", "idle", "wait"]


@dataclass(frozen=True, slots=True)
class Timer:
    table_id: int
    decision: int
    seat: int
    since: int
    step: TimerStep  # what happens when it is due
    due: int | None

    @property
    def key(self) -> tuple[int, int]:
        return self.decision, self.seat


_values = attrgetter("table_id", "decision", "seat", "since", "step", "due")


class Timers:
    def __init__(self, connection: Connection) -> None:
        self._db = connection

    async def of(self, table_id: int) -> list[Timer]:
        rows = await self._db.run(
            "SELECT table_id, decision, seat, since, step, due FROM timers WHERE table_id = ?",
            (table_id,),
        )
        return [Timer(*row) for row in rows]

    async def save(self, timers: Collection[Timer]) -> None:
        self._db.queue_with_rows(
            "INSERT OR REPLACE INTO timers VALUES {rows}", [_values(timer) for timer in timers]
        )

    async def delete(self, timers: Collection[Timer]) -> None:
        self._db.queue_with_rows(
            """DELETE FROM timers WHERE (table_id, decision, seat)
            IN (SELECT * FROM (VALUES {rows}))""",
            [(timer.table_id, *timer.key) for timer in timers],
        )

    async def clear(self, table_id: int) -> None:
        await self._db.run("DELETE FROM timers WHERE table_id = ?", (table_id,))

    async def tables_due(self, now: int) -> list[int]:
        rows = await self._db.run(
            "SELECT table_id FROM timers WHERE due <= ? GROUP BY table_id ORDER BY min(due)", (now,)
        )
        return [table_id for (table_id,) in rows]

    async def earliest(self) -> int | None:
        ((due,),) = await self._db.run("SELECT min(due) FROM timers WHERE due IS NOT NULL")
        return None if due is None else int(due)

    async def record_uptime(self, now: int) -> None:
        """Note the last moment at which the bot is known to have been up."""
        self._db.queue("INSERT OR REPLACE INTO pulse VALUES (1, ?)", (now,))

    async def make_up_for_downtime(self, now: int) -> int:
        """Put every timer back by the time since the bot was last up, and say how long that was."""
        last_up = await self._db.value("SELECT at FROM pulse")
        down = 0 if last_up is None else max(0, now - int(last_up))
        if down:
            await self._db.run("UPDATE timers SET due = due + ? WHERE due IS NOT NULL", (down,))
            await self._db.run("INSERT INTO downtimes VALUES (?, ?)", (now, down))
        await self.record_uptime(now)
        return down

    async def downtime_since(self, moment: int) -> int:
        sql = "SELECT coalesce(sum(seconds), 0) FROM downtimes WHERE ended_at > ?"
        return int(await self._db.value(sql, (moment,)))

    async def tables_with_deadlines(self) -> list[int]:
        rows = await self._db.run(
            "SELECT DISTINCT table_id FROM timers WHERE decision > 0 AND due IS NOT NULL"
        )
        return [table_id for (table_id,) in rows]
