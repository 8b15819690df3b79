"""Making clocks, with the same deadlines, from the timers of releases up to 0.2.0."""

from pydantic import ValidationError

from bot.clock import Clock, seconds
from bot.store import Person, Table
from bot.store.database import Store, Transaction
from bot.store.posts import VOTE
from bot.store.timers import OldTimer, Timers
from bot.tables.clocks import hours, storage
from bot.tables.clocks.table_clock import Allowance, TableClock, Told
from bot.tables.clocks.timing import IDLE_LIMITS, NOTICE, TIMINGS, Timing, timing_of
from bot.tables.clocks.waits import Wait, waits_at
from bot.tables.loader import GameLoader
from engine.core import Refused, Unreadable

_TOLD = {"warn": Told.REMINDED, "wait": Told.REMINDED, "default": Told.WARNED}


async def upgrade(store: Store, loader: GameLoader, clock: Clock) -> None:
    async with store.transaction() as db:
        at = await db.queries(Timers).last_up() or seconds(clock)
        table_ids = await db.queries(Timers).tables_to_upgrade()
    for table_id in table_ids:
        async with store.transaction() as db:
            table = await db.tables.get(table_id)
        assert table
        try:
            loaded = await loader.load(table)
            waits = list(waits_at(loaded, loaded.decisions()))
        except (Refused, Unreadable, ValidationError):  # its time starts afresh once it is mended
            waits = []
        async with store.transaction() as db:
            old = await db.queries(Timers).take_old_timers(table_id)
            await storage.save(db, table, await _clock(db, table, waits, old, at))


async def _clock(
    db: Transaction, table: Table, waits: list[Wait], old: list[OldTimer], at: int
) -> TableClock:
    clock = TableClock(at, stopped=bool(table.halt or await db.blocked_channels.of(table.id)))
    season = await db.seasons.get(table.season_id or 0)
    if season and season.deadline and table.time_limit:
        clock.ran = table.time_limit - (season.deadline - at)
    by_timer = {(-1 if wait.prompt == VOTE else wait.prompt, wait.seat): wait for wait in waits}
    for timer in old:
        if wait := by_timer.get((timer.decision, timer.seat)):
            person = await db.people.get(table.members[timer.seat].person or 0)
            clock.people[timer.seat] = person
            clock.allowances.append(_allowance(table, wait, timer, person, at))
        # A game that the bot started had kept its lobby's timer, which is dropped.
        elif timer.seat < 0 and timer.due and not table.time_limit:
            left = timer.due - at + (NOTICE if timer.step == "warn" else 0)
            clock.idle, clock.idle_warned = IDLE_LIMITS[table.status] - left, timer.step == "idle"
    return clock


def _allowance(table: Table, wait: Wait, timer: OldTimer, person: Person, at: int) -> Allowance:
    timing = timing_of(table)
    allowance = Allowance(wait.key, wait.seat, 0, timer.since, wait.prompt, lapses=wait.lapses)
    allowance.called = timer.step != "call"
    allowance.missed = timer.since < table.members[wait.seat].missed_at
    if timer.step == "default" and not hours.may_be_disturbed(person, timer.due or at):
        timer = timer._replace(step="warn")  # as it would have been when it fell due
    # A season's relaxed table had no deadline, and starts on a whole allowance.
    if wait.prompt != VOTE and timing in TIMINGS.values():
        allowance.told, used = _TOLD.get(timer.step, Told.NOTHING), timing.remind
        if timer.due is not None:
            moment, used = _last_step(timing, timer.step, timer.due, person)
            used -= hours.seconds_in(hours.unexcused(person, at), at, moment)
        allowance.used = used
    return allowance


def _last_step(timing: Timing, step: str, due: int, person: Person) -> tuple[int, int]:
    """When the last reminder or warning was to come, and how much time is used by then.

    Time ran through quiet hours up to the warning, and each step waited for their end.
    """
    if step == "default":
        return due, timing.default or 0
    marks = {"call": 0, "remind": timing.remind, "warn": timing.warn}
    used = marks[step] or 0
    for mark in marks.values():
        if mark is not None and mark >= used:
            (due, _), used = next(hours.unexcused(person, due + mark - used)), mark
    return due, used
