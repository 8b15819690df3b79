"""Doing what a table's clock has due: calls, reminders, warnings, defaults and endings."""

from dataclasses import replace
from functools import partial

from bot.clock import DAY, HOUR
from bot.store import NamedPerson, Status
from bot.store.database import Store
from bot.store.posts import PromptId
from bot.tables import moves, pausing, table_options
from bot.tables.change import Change
from bot.tables.clocks import waits
from bot.tables.clocks.table_clock import Allowance, Due, Step
from bot.tables.clocks.timing import idle_limit
from bot.tables.lobbies import lobby_calls
from bot.tables.players.orders import orders_of
from bot.tables.posts import calls, reminders
from bot.tables.posts.announcements import Call
from engine.core import Refused
from engine.core.phrases import Template, Text, phrase


async def run_due(store: Store, change: Change) -> None:
    clock, table = change.clock, change.table
    async with store.transaction() as db:
        unsent = await db.posts.unsent(table.id)
    for due in clock.schedule(table):
        is_stopped = change.table.halt or change.is_blocked
        if due.at > change.now or not change.table.live or is_stopped:
            return
        wait = due.allowance
        if due not in clock.schedule(table) or (wait and not _is_open(change, wait)):
            continue  # an earlier step has dealt with it
        user_id = table.members[wait.seat].person if wait else None
        if wait and any(post.prompt_id == wait.prompt or user_id in post.ping for post in unsent):
            # Nobody is reminded of a move, or loses it, before the channel has been told of it.
            clock.withhold(table, wait)
            change.is_step_held = True
            continue
        is_new_miss = wait is not None and not (wait.missed or wait.lapses)
        clock.take(table, due)
        if wait is None:
            _take_table_step(change, due.step)
        elif user_id is None:  # a computer is awaited only while an undo holds it
            change.table = replace(change.table, held=change.table.held and due.step is Step.CALL)
        elif due.step is Step.DEFAULT:
            await _time_out(store, change, wait, user_id, is_new_miss=is_new_miss)
        else:
            await _remind(change, due)


def change_timing(change: Change, timing: str, moderator: NamedPerson) -> None:
    """Everyone who is awaited is called again, with the new timing's whole allowance."""
    table, setting = change.table, table_options.TIMING
    if table.table_options[setting.key] == timing:
        raise Refused("That game's timing is already {timing}.", timing=setting.name_of(timing))
    own = table.seat_of(moderator.user_id or 0)
    if any(own in decision.seats for decision in waits.announced(change)):
        raise Refused("That would renew your own clock. Make your move first.")
    change.table = replace(
        change.table, table_options=table_options.with_choice(table, setting.key, timing)
    )
    if table.status is Status.PLAYING:
        # Translators: the meaning is a sentence that explains the new timing.
        change.note(
            "⏱️ {moderator} set the timing to **{timing}**. {meaning}",
            moderator=moderator,
            timing=setting.name_of(timing),
            meaning=table_options.timing_in_words(change.table),
        )
        pausing.show_again(change)


def _is_open(change: Change, wait: Allowance) -> bool:
    if isinstance(wait.prompt, int):
        return change.loaded.awaits(wait.seat, wait.prompt)
    return change.table.undo_vote is not None


async def _remind(change: Change, due: Due) -> None:
    assert due.allowance
    seat = due.allowance.seat
    text: Text = ""
    if due.step is Step.REMIND:
        text = reminders.reminder(change.loaded)
        change.announcements.check_prompts()
    elif due.step is Step.WARN:
        text = await reminders.warning(change, seat)
    change.announcements.call(calls.to_decide(change, _prompt(due.allowance), seat, text))


async def _time_out(
    store: Store, change: Change, wait: Allowance, user_id: int, *, is_new_miss: bool
) -> None:
    """Play a seat's draft or take its default, and let lapse whatever lapses with a miss."""
    loaded, seat, decision = change.loaded, wait.seat, _prompt(wait)
    assert isinstance(decision, int)
    member = change.table.members[seat]
    drafted = None
    if finish := loaded.game.turns.finish_draft:
        async with store.transaction() as db:
            draft = await db.drafts.get(change.table, seat, decision)
        orders = orders_of(loaded.game, member)
        drafted = await change.think(partial(finish, loaded.view(seat), draft, orders))
    change.table = replace(change.table, held=False)
    if not any(entry.seat == seat and entry.made_by == "default" for entry in change.entries):
        change.note("⏰ Time is up for {player}.", player=change.table.person_in(seat))
    others = (other for other in waits.announced(change) if other.id != decision)
    lapsing = [other.id for other in others if other.lapses or wait.ends_others]
    if drafted is not None:
        await moves.play(change, seat, drafted, "default")
    for missed in (*lapsing, decision):
        await moves.take_default(change, seat, missed)
    if is_new_miss:
        member = change.table.members[seat]
        change.set_member(seat, replace(member, misses=member.misses + 1, missed_at=change.now))
        words, text = phrase("your time ran out"), reminders.missed(change.loaded, seat)
        change.announcements.call(Call(user_id, None, words, text, is_news=True))


def _take_table_step(change: Change, step: Step) -> None:
    table, days = change.table, idle_limit(change.table) // DAY
    if step is Step.IDLE_WARNING:
        lobby_calls.warn_of_closing(change)
    elif step is Step.ROUND_WARNING:
        words = phrase("the round is about to end")
        # Translators: this follows the player's name and a comma. The time reads as "in a day".
        text = phrase(
            "this game's time can run out <t:{time}:R>, and the scores then will decide it.",
            time=change.clock.round_ends(table) or change.now,
        )
        for user_id in table.people:
            change.announcements.call(Call(user_id, None, words, text))
    elif step is Step.ROUND_OVER:
        change.scores_stand = True
        pausing.stop(change, Template("⌛ The round is over, so the scores stand."))
    elif table.status is Status.LOBBY:
        note = Template("This lobby closed after {days} quiet days. `/game new` opens another.")
        pausing.stop(change, note, days=days)
    else:
        in_days = Template(
            "💤 Nobody has moved for {days} days, so the game is asleep. Nothing is lost."
        )
        in_hours = Template(
            "💤 Nobody has moved for {hours} hours, so the game is asleep. Nothing is lost."
        )
        change.note(in_days if days else in_hours, days=days, hours=idle_limit(table) // HOUR)
        change.table = replace(change.table, halt="asleep")


def _prompt(wait: Allowance) -> PromptId:
    assert wait.prompt is not None
    return wait.prompt
