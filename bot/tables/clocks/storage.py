"""Loading and saving a table's clock."""

from typing import NamedTuple

from pydantic import TypeAdapter

from bot.clock import DAY
from bot.store import Person, Table
from bot.store.database import Transaction
from bot.store.timers import Timers
from bot.tables.clocks import hours
from bot.tables.clocks.table_clock import TableClock
from bot.tables.clocks.timing import RETRY

_CLOCKS = TypeAdapter(TableClock)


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
    # If the machine's clock has been put back, an absence can begin with nobody there to say so.
    absences = (person.away[0] for person in clock.people.values() if person.away)
    ahead = [began for began in absences if began > clock.at]
    due = min([*ahead, *(step.at for step in clock.schedule(table))], default=None)
    if held:
        due = clock.at + RETRY
    elif clock.stopped and not table.halt:
        due = clock.at + DAY  # in case a crash hides the end of a block
    awaited = set() if table.halt else {wait.seat for wait in clock.waits}
    await db.queries(Timers).save(table.id, _as_json(clock), awaited, due)
    return due


async def stop(db: Transaction, table_id: int) -> None:
    """Stop the clock of a table that is at fault. Its round keeps the time that it has had.

    Whom it awaits cannot be known, so allowances start afresh, and nobody's hours are kept.
    """
    try:
        last = await last_saved(db, table_id)
    except ValueError:  # the clock is what is at fault
        last = TableClock(at=0)
    clock = TableClock(last.at, last.last_gap, stopped=True, ran=last.ran)
    await db.queries(Timers).save(table_id, _as_json(clock), seats=(), due=None)


async def discard(db: Transaction, table_id: int) -> None:
    await db.queries(Timers).delete(table_id)


async def tables_due(db: Transaction, now: int) -> list[int]:
    return await db.queries(Timers).tables_due(now)


async def waiting_since(db: Transaction, table_ids: list[int]) -> dict[int, int | None]:
    return await db.queries(Timers).waiting_since(table_ids)


async def earliest(db: Transaction) -> int | None:
    """When the first table has something due."""
    return await db.queries(Timers).earliest()


async def record_uptime(db: Transaction, now: int) -> None:
    """Whatever time passes before the bot is next known to be up is a gap."""
    await db.queries(Timers).record_uptime(now)


async def last_gap(db: Transaction) -> int:
    return await db.queries(Timers).last_gap_id()


async def with_new_hours(db: Transaction, old: Person, new: Person, now: int) -> Person:
    """A person's new settings, as they are to be stored."""
    if (old.zone, old.quiet_span) == (new.zone, new.quiet_span):
        return new
    timers = db.queries(Timers)
    new = hours.changed(old, new, now, is_replaying=await timers.was_put_back(old.quiet_gap))
    return new.model_copy(update={"quiet_gap": await timers.last_gap_id()})


def _as_json(clock: TableClock) -> str:
    return _CLOCKS.dump_json(clock, exclude_defaults=True).decode()
