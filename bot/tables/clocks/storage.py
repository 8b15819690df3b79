"""Loading and saving a table's clock."""

from typing import NamedTuple

from pydantic import TypeAdapter

from bot.clock import DAY, MINUTE
from bot.store import Table
from bot.store.database import Transaction
from bot.store.timers import Timers
from bot.tables.clocks.table_clock import TableClock

_CLOCKS = TypeAdapter(TableClock)
_RETRY = 5 * MINUTE  # for a step that is due, and could not be taken


class Moment(NamedTuple):
    """A reading of the machine's clock, and the id of the last gap before it."""

    now: int
    last_gap: int


async def load(db: Transaction, table: Table, moment: Moment) -> tuple[TableClock, bool]:
    """A table's clock at a moment, and whether its channel is blocked."""
    timers = db.queries(Timers)
    stored, blocked = await timers.clock(table.id)
    clock = _CLOCKS.validate_json(stored) if stored else TableClock(*moment)
    if clock.last_gap < moment.last_gap:
        for gap in await timers.gaps(clock.last_gap, moment.last_gap):
            clock.run_to(table, gap.began)
            clock.leap_to(gap.ended)
    clock.last_gap = moment.last_gap
    clock.run_to(table, moment.now)
    return clock, blocked


async def last_saved(db: Transaction, table_id: int) -> TableClock:
    stored, _ = await db.queries(Timers).clock(table_id)
    return _CLOCKS.validate_json(stored) if stored else TableClock(at=0)


async def save(
    db: Transaction, table: Table, clock: TableClock, *, held: bool = False
) -> int | None:
    """Returns when the table next has something due. A step that is `held` is tried again soon."""
    if not table.live:
        await discard(db, table.id)
        return None
    due = next((due.at for due in clock.schedule(table)), None)
    if held:
        due = clock.at + _RETRY
    elif clock.stopped and not table.halt:
        due = clock.at + DAY  # in case a crash hides the end of a block
    awaited = set() if table.halt else {wait.seat for wait in clock.waits}
    stored = _CLOCKS.dump_json(clock, exclude_defaults=True).decode()
    await db.queries(Timers).save(table.id, stored, awaited, due)
    return due


async def discard(db: Transaction, table_id: int) -> None:
    """If the table is changed again, its time starts afresh."""
    await db.queries(Timers).delete(table_id)


async def tables_due(db: Transaction, now: int) -> list[int]:
    return await db.queries(Timers).tables_due(now)


async def earliest(db: Transaction) -> int | None:
    """When the first table has something due."""
    return await db.queries(Timers).earliest()


async def record_uptime(db: Transaction, now: int) -> None:
    """Whatever time passes before the bot is next known to be up is a gap."""
    await db.queries(Timers).record_uptime(now)


async def last_gap(db: Transaction) -> int:
    return await db.queries(Timers).last_gap_id()
