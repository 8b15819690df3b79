"""Calling, reminding and warning the people whom a table awaits, as their timers fall due."""

import asyncio
from dataclasses import replace

from bot.store import Person, Status, Timer, TimerStep
from bot.store.database import Store
from bot.tables import deadlines, moves
from bot.tables.change import Change
from bot.tables.clocks import timing
from bot.tables.clocks.timing import HOUR, timing_of
from bot.tables.lobbies import lobby_calls
from bot.tables.players.orders import orders_of
from bot.tables.posts import calls
from bot.tables.timers import IDLE_TIMER, LOBBY_WARNING, advanced, excused
from engine.core import Seat
from engine.core.words import listed

_MOST_WARNED_OF = 10  # later deadlines, in one warning


async def run_due_timers(store: Store, change: Change) -> None:
    table = change.table
    async with store.transaction() as db:
        post = await db.posts.next_due(table.id)
        undelivered = (post and not post.message_id) or await db.blocked_channels.of(table.id)
    for timer in list(change.timers.values()):
        if not change.table.live or change.table.halt:
            return
        if timer.due is None or timer.due > change.now:
            continue
        if timer.step == "idle":
            deadlines.close_idle(change)
        elif timer.key == IDLE_TIMER:
            closes = change.now + LOBBY_WARNING
            change.timers[timer.key] = replace(timer, step="idle", due=closes)
            lobby_calls.warn_of_closing(change, closes)
        elif undelivered:
            # Nobody is reminded of a move that the channel has not been told of.
            step = "warn" if timer.step == "default" else timer.step
            _put_off(change, timer, step, change.now + HOUR)
        # An earlier default in this pass may have settled the decision.
        elif timer.decision <= 0 or change.session.awaits(timer.seat, timer.decision):
            await _take_step(store, change, timer)


async def restart_clocks(store: Store, change: Change) -> None:
    """Give everyone who has been called their full time again, without calling them anew."""
    async with store.transaction() as db:
        people = await db.people.get_many(change.table.people)
    for timer in change.timers.values():
        called = timer.decision > 0 and timer.step != "call"
        if called and (user_id := change.table.members[timer.seat].person):
            restarted = replace(timer, since=change.now, step="call")
            change.timers[timer.key] = advanced(change, restarted, people[user_id])


def follow_absence(change: Change, user_id: int, old: Person, new: Person) -> None:
    """Tell the table of an absence, and end the wait for a player who is back early."""
    seat = change.table.seat_of(user_id)
    if seat is None or new.away is None or new.away == old.away:
        return
    playing = change.table.status is Status.PLAYING and seat in change.session.in_play()
    if (until := new.away[1]) > change.now and playing:
        name = change.session.table_view().name(seat)
        change.announcements.say(f"🧳 {name} is away until <t:{until}:f>.")
    put_off_until = old.away and timing.reachable(old, old.away[1])
    for timer in change.timers.values():
        if timer.seat == seat and timer.due is not None and timer.due == put_off_until:
            change.timers[timer.key] = replace(timer, due=change.now)


async def _take_step(store: Store, change: Change, timer: Timer) -> None:
    member = change.table.members[timer.seat]
    if (user_id := member.person) is None:
        change.update(held=False)
        change.timers[timer.key] = replace(timer, step="wait", due=None)
        return
    async with store.transaction() as db:
        person = excused(change, await db.people.get(user_id), timer)
        draft = await db.drafts.get(change.table, timer.seat, timer.decision)
    step, later = timing.put_off(person, timer.step, change.now)
    if later > change.now:
        _put_off(change, timer, step, later)
        return
    change.timers[timer.key] = advanced(change, timer, person)
    game, view = change.session.game, change.session.view(timer.seat)
    drafted = None
    if timer.decision > 0 and timer.step == "default":
        drafted = await asyncio.to_thread(game.finish_draft, view, draft, orders_of(game, member))
    # One reminder and one warning serve for all the decisions that were waiting at the time.
    match timer.step:
        case "call":
            text = ""
        case "remind" if member.reminded_at <= timer.since:
            text = "a gentle reminder: the table is waiting for you."
            change.update_seat(timer.seat, reminded_at=change.now)
            change.announcements.check_prompts()
        case "warn" if member.warned_at <= timer.since:
            text = await _warning(change, timer.seat, person)
            change.update_seat(timer.seat, reminded_at=change.now, warned_at=change.now)
        case "remind" | "warn":
            return
        case _:
            await deadlines.time_out(change, timer, drafted)
            return
    # The table may read this, so it is said whether or not there is a draft.
    if game.has_drafts and timer.decision > 0 and timer.step == "remind":
        text += " A move that is begun but **not posted** has not been made."
    change.announcements.call(calls.to_decide(change, timer.decision, timer.seat, text))


def _put_off(change: Change, timer: Timer, step: TimerStep, due: int) -> None:
    change.timers[timer.key] = replace(timer, step=step, due=due)
    if step != timer.step:  # back to its warning, which must then be sent again
        change.update_seat(timer.seat, warned_at=0)


async def _warning(change: Change, seat: Seat, person: Person) -> str:
    """Says what will be done, and when. The table may read it, so it gives no draft away."""
    session, deadline_of = change.session, {}
    for decision in session.decisions():
        if seat in decision.seats and (timer := change.timers.get((decision.id, seat))):
            due = timer.due and max(timer.due, change.now)
            if deadline := timing.deadline(timing_of(change.table), person, timer.step, due):
                deadline_of[decision] = deadline
    first = min(deadline_of.values())
    defaults: dict[int, dict[str, None]] = {}
    for decision, deadline in deadline_of.items():
        action = await moves.default(session, seat, decision.id)
        words = session.game.describe_default(session.view(seat), action)
        if (turn := session.long_turn()) and turn.decision == decision.id:
            words = session.game.describe_default_turn(session.view(seat), action)
        defaults.setdefault(first if decision.lapses else deadline, {})[words] = None
    text = f"time runs out <t:{first}:R>. Then I will {listed(defaults.pop(first))} for you."
    for deadline in sorted(defaults)[:_MOST_WARNED_OF]:
        text += f" I will also {listed(defaults[deadline])} <t:{deadline}:R>."
    if session.game.has_drafts:
        text += (
            " But if a turn of yours is **not posted**, I will play the move that you have begun."
        )
    if session.ranked and session.table.members[seat].misses:
        text += " You missed your last deadline too, and whoever is absent at the end ranks last."
    return text
