"""Deciding all that a change leaves behind, and then writing it in one transaction."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.store import Person, Post
from bot.store.database import Transaction
from bot.store.log import AlreadyLogged
from bot.store.posts import PromptId
from bot.tables.access import STALE
from bot.tables.change import Change
from bot.tables.clocks import storage, waits
from bot.tables.lobbies import lobby_calls
from bot.tables.posts import calls, reminders
from bot.tables.posts.planner import PostChanges, plan_posts
from bot.tables.prompts.explanations import note_rules_met
from bot.tables.prompts.table import open_prompts
from engine.core import Refused

MOST_GAMES = 500  # live on one server


class Surroundings(NamedTuple):
    """What a change's clock and posts depend on, besides its table."""

    posted: Mapping[PromptId, Post]
    people: Mapping[int, Person]


async def surroundings(db: Transaction, change: Change) -> Surroundings:
    table = change.table
    called = (call.user_id for call in change.announcements.calls)
    user_ids = {table.creator_id or 0, *table.people, *called}
    posted, people = await db.posts.with_prompts(table.id), await db.people.get_many(user_ids)
    return Surroundings(posted, people)


def prepare(change: Change, around: Surroundings) -> PostChanges:
    """Work out the snapshot, the clock and the posts. It takes the rules, and so a thread."""
    lobby_calls.tell_creator_if_ready(change)
    if (state := change.loaded.state) is not None:
        snapshot = change.loaded.rules.states.dump_json(state).decode()
        change.table = replace(change.table, snapshot=snapshot)
    if change.table.practice:  # it has no clock and no channel
        note_rules_met(change, change.loaded.decisions())
        return PostChanges()
    was_held_up = waits.awaits_only_away(change)
    newly = waits.update(change, around.people, around.posted)
    if waits.awaits_only_away(change) and not was_held_up:
        calls.tell_gm_of_absence(change)
    decisions, prompts = waits.announced(change, around.posted), []
    note_rules_met(change, decisions)
    for prompt in open_prompts(change.loaded, decisions):
        shown = reminders.with_deadline(change.loaded, change.clock, prompt.id, prompt.prompt)
        seats = [wait.seat for wait in newly if wait.prompt == prompt.id]
        prompts.append(replace(prompt, prompt=shown, newly_awaited=seats))
    calls.call_newly_awaited(change, prompts)
    return plan_posts(change, prompts, around.posted, around.people)


async def write(db: Transaction, change: Change, posts: PostChanges) -> int | None:
    """Returns when the table next has something due."""
    table, before = change.table, change.before.table
    if table.channel_id != before.channel_id:
        await check_channel_free(db, table.channel_id)
        await db.posts.redirect(table.id, table.channel_id)
        if table.season_id:
            await db.seasons.follow_table(table.season_id, table.id, table.channel_id)
    for entry in change.entries:
        if entry.back_to is not None:
            await db.checkpoints.delete_after(table.id, entry.back_to)
    for seat, (was, now) in enumerate(zip(before.members, table.members, strict=False)):
        if was.user_id != now.user_id:
            await db.drafts.delete(table.id, seat)
    try:
        await db.log.append(change.entries)
    except AlreadyLogged:
        raise Refused(STALE) from None
    await db.tables.save_row(table)
    await db.tables.save_seats(table, before.members)
    await db.texts.add(table.id, change.texts)
    for number, text, story in change.rewrites:
        await db.texts.rewrite(table.id, number, text)
        await db.posts.requote(table.id, [number], story)
    await db.checkpoints.add(table.id, change.checkpoints)
    await db.posts.remove_prompts(posts.closed)
    await db.posts.keep_pings(posts.still_calling)
    await db.posts.edit_prompts(posts.edited)
    await db.posts.grow(posts.grown)
    await db.posts.add(*posts.added)
    if table.practice:
        return None
    return await storage.save(db, table, change.clock, held=change.is_step_held)


async def check_server_has_room(db: Transaction, guild_id: int) -> None:
    if len(await db.tables.live_ids_by_channel(guild_id)) >= MOST_GAMES:
        raise Refused(
            "A server can have {most} games at once. `/mod games` lists them, and "
            "`/mod end` makes room.",
            most=MOST_GAMES,
        )


async def check_channel_free(db: Transaction, channel_id: int) -> None:
    if (table := await db.tables.latest_in(channel_id)) and table.live:
        raise Refused(
            "There is already a game in {channel}. Each game needs a channel or thread of its own.",
            channel=f"<#{channel_id}>",
        )
