"""What happens when a table's timers fall due."""

from dataclasses import replace

from bot.store import Person, Status, Timer
from bot.tables import schedule
from bot.tables.calls import IDLE, advanced, excused, summons
from bot.tables.change import Change, Nudge
from bot.tables.schedule import DAY, HOUR
from engine.core import Seat


async def chase(change: Change) -> None:
    async with change.store.transaction() as db:
        table_id = change.table.id
        unheard = await db.posts.has_unsent(table_id) or await db.stoppages.of(table_id)
    for key, timer in list(change.timers.items()):
        if (
            timer.due is None
            or timer.due > change.now
            or not change.table.live
            or change.table.halt
        ):
            continue
        if timer.step == "idle":
            await _give_up(change)
        elif unheard:
            # Nobody is chased about a move that the channel has not been told of.
            step = "warn" if timer.step == "default" else timer.step
            change.timers[key] = replace(timer, step=step, due=change.now + HOUR)
        elif timer.decision <= 0 or _awaits(change, timer):
            await _chase_one(change, timer)


async def restart_clocks(change: Change) -> None:
    """Give everyone who has been called their full time again, without calling them anew."""
    for key, timer in change.timers.items():
        if timer.decision <= 0 or timer.step == "call":
            continue
        if user_id := change.table.members[timer.seat].person:
            async with change.store.transaction() as db:
                person = await db.people.get(user_id)
            called = replace(timer, since=change.now, step="call")
            change.timers[key] = advanced(change, called, person)


async def _miss(change: Change, seat: Seat, decision: int) -> None:
    """Take a seat's default, and let lapse whatever else lapses with a missed deadline."""
    lapsing = [one.id for one in change.session.decisions() if one.lapses]
    for missed in (*lapsing, decision):
        await change.take_default(seat, missed)
    if decision not in lapsing:
        change.amend(seat, misses=change.table.members[seat].misses + 1)


async def reschedule(change: Change, user_id: int, old: Person) -> None:
    """Tell the table of an absence, and end the wait for one who is back early."""
    async with change.store.transaction() as db:
        person, seat = await db.people.get(user_id), change.table.seat_of(user_id)
    if seat is None or person.away is None or person.away == old.away:
        return
    if person.away[1] > change.now and change.table.status is Status.PLAYING:
        change.say(f"🧳 {change.session.stage().name(seat)} is away until <t:{person.away[1]}:f>.")
    put_off_until = old.away and schedule.reachable(old, old.away[1])
    for key, timer in change.timers.items():
        if timer.seat == seat and timer.due is not None and timer.due == put_off_until:
            change.timers[key] = replace(timer, due=change.now)


async def _chase_one(change: Change, timer: Timer) -> None:
    seat, session = timer.seat, change.session
    user_id = change.table.members[seat].person
    if user_id is None:
        change.update(held=False)
        change.timers[timer.decision, seat] = replace(timer, step="wait", due=None)
        return
    async with change.store.transaction() as db:
        person = excused(change, await db.people.get(user_id), timer)
        drafted = await db.drafts.get(change.table, seat, timer.decision)
    step, later = schedule.put_off(person, timer.step, change.now)
    if later > change.now:
        change.timers[timer.decision, seat] = replace(timer, step=step, due=later)
        return
    after = change.timers[timer.decision, seat] = advanced(change, timer, person)
    match timer.step:
        case "call":
            text = summons(timer.decision)
        case "remind":
            text = "a gentle reminder: the table is waiting for you."
            change.rechecking = True
        case "warn":
            action = await session.default(seat, timer.decision)
            default = session.game.describe(session.stage(seat).view, action)
            text = f"time runs out <t:{after.due}:R>. Then I will {default} for you."
        case _:
            change.update(held=False)
            await change.note("⏰ Time is up for {0}.", change.named(seat))
            await _miss(change, seat, timer.decision)
            return
    if drafted:
        text += " You have begun a move that is **not posted**, and only you can post it."
    change.nudges.append(Nudge(timer.decision, seat, text))


def _awaits(change: Change, timer: Timer) -> bool:
    """An earlier default in the same pass may have settled it."""
    return any(
        one.id == timer.decision and timer.seat in one.seats for one in change.session.decisions()
    )


async def _give_up(change: Change) -> None:
    days = IDLE[change.table.status] // DAY
    if change.table.status is Status.LOBBY:
        await change.stop(f"This lobby closed after {days} quiet days. `/game new` opens another.")
    else:
        await change.note(
            f"💤 Nobody has moved for {days} days, so the game is asleep. Nothing is lost."
        )
        change.update(halt="asleep")
