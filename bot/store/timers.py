"""Timers are rows. Times are whole seconds since 1970."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Literal, TypeAlias

from bot.store.connection import Connection

Step: TypeAlias = Literal["call", "remind", "warn", "default", "idle", "wait"]


@dataclass(frozen=True, slots=True)
class Timer:
    table_id: int
    decision: int
    seat: int
    since: int
    step: Step  # what happens when it is due
    due: int | None


_row = attrgetter(*(column.name for column in fields(Timer)))


class Timers:
    def __init__(self, connection: Connection) -> None:
        self._db = connection

    async def of(self, table_id: int) -> list[Timer]:
        rows = await self._db.look_up("SELECT * FROM timers WHERE table_id = ?", (table_id,))
        return [Timer(*row) for row in rows]

    async def revise(self, old: Collection[Timer], new: Collection[Timer]) -> None:
        """Write only what differs, so that a timer put back for downtime meanwhile stays so."""
        if gone := [_row(one)[:3] for one in old if one not in new]:
            await self._db.write(
                "DELETE FROM timers WHERE table_id = ? AND decision = ? AND seat = ?", *gone
            )
        if fresh := [_row(one) for one in new if one not in old]:
            await self._db.write("INSERT INTO timers VALUES (?, ?, ?, ?, ?, ?)", *fresh)

    async def clear(self, table_id: int) -> None:
        await self._db.execute("DELETE FROM timers WHERE table_id = ?", (table_id,))

    async def tables_due(self, now: int) -> list[int]:
        rows = await self._db.execute_fetchall(
            "SELECT table_id FROM timers WHERE due <= ? GROUP BY table_id ORDER BY min(due)", (now,)
        )
        return [table_id for (table_id,) in rows]

    async def earliest(self) -> int | None:
        ((due,),) = await self._db.execute_fetchall(
            "SELECT min(due) FROM timers WHERE due IS NOT NULL"
        )
        return None if due is None else int(due)

    async def pulse(self, now: int) -> None:
        await self._db.write("INSERT OR REPLACE INTO pulse VALUES (1, ?)", (now,))

    async def make_up_for_downtime(self, now: int) -> int:
        """Put every timer back by the time since the last pulse, and say how long that was."""
        pulses = await self._db.execute_fetchall("SELECT at FROM pulse")
        down = next((max(0, now - int(at)) for (at,) in pulses), 0)
        if down:
            await self._db.execute("UPDATE timers SET due = due + ? WHERE due IS NOT NULL", (down,))
        await self.pulse(now)
        return down

    async def tables_with_deadlines(self) -> list[int]:
        rows = await self._db.execute_fetchall(
            "SELECT DISTINCT table_id FROM timers WHERE decision > 0 AND due IS NOT NULL"
        )
        return [table_id for (table_id,) in rows]
