"""Writing a change: its log, snapshot, timers and posts, in few trips to the database."""

from collections.abc import Sequence

from bot.store.database import Transaction
from bot.store.log import AlreadyLogged
from bot.tables import long_turns, reopened_decisions, saved_clocks
from bot.tables.access import STALE
from bot.tables.change import Change
from bot.tables.lobbies import lobby_calls
from bot.tables.posts.posting import plan_posts
from bot.tables.prompts.table import OpenPrompt, open_prompts
from bot.tables.timers import set_timers
from engine.core import Refused

MOST_GAMES = 500  # live on one server


def prepare(change: Change) -> list[OpenPrompt]:
    """Do the part that needs the rules: the snapshot, saved clocks and the prompts."""
    saved_clocks.carry_over(change)
    lobby_calls.tell_host_if_ready(change)
    if (state := change.session.state) is not None:
        change.update(snapshot=change.session.rules.states.dump_json(state).decode())
    return open_prompts(change.session)


async def write(db: Transaction, change: Change, prompts: Sequence[OpenPrompt]) -> list[OpenPrompt]:
    """Returns the prompts as they are posted, with their deadlines."""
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

    user_ids = {*table.people, *(call.user_id for call in change.announcements.calls)}
    posted, people = await db.posts.with_prompts(table.id), await db.people.get_many(user_ids)
    await reopened_decisions.restore_clocks(db, change, people)
    deferred = long_turns.not_yet_announced(change, posted)
    prompts = set_timers(change, [one for one in prompts if one.id not in deferred], people)
    posts = plan_posts(change, prompts, posted, people)
    old, new = change.old_timers, change.timers
    try:
        await db.log.append(change.entries)
    except AlreadyLogged:
        raise Refused(STALE) from None
    await db.tables.save_row(table)
    await db.tables.save_seats(table, before.members)
    await db.texts.add(table.id, change.texts)
    await db.checkpoints.add(table.id, change.checkpoints)
    await db.timers.delete([timer for key, timer in old.items() if key not in new])
    await db.timers.save([timer for key, timer in new.items() if timer != old.get(key)])
    await db.posts.remove_prompts(posts.closed)
    await db.posts.edit_prompts(posts.edited)
    await db.posts.grow(posts.grown)
    await db.posts.add(*posts.added)
    return prompts


async def check_server_has_room(db: Transaction, guild_id: int) -> None:
    if len(await db.tables.live_ids_by_channel(guild_id)) >= MOST_GAMES:
        raise Refused(
            f"A server can have {MOST_GAMES} games at once. `/mod games` lists them, and "
            "`/mod end` makes room."
        )


async def check_channel_free(db: Transaction, channel_id: int) -> None:
    if (table := await db.tables.latest_in(channel_id)) and table.live:
        raise Refused(
            f"There is already a game in <#{channel_id}>. "
            "Each game needs a channel or thread of its own."
        )
