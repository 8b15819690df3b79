"""Deciding what a change posts, what it edits, and whom it pings."""

import json
from typing import Any

from bot.store import Post, Transaction
from bot.tables import house
from bot.tables.change import Beat, Change
from bot.ui.controls import MOST_PICTURES, Prompt
from bot.ui.text import LONGEST_MESSAGE, mentions, pages
from engine.core.words import listed

_GATHERED = 1400  # characters, which leaves room for a prompt


async def announce(db: Transaction, change: Change, parting: Prompt | None = None) -> None:
    """Queue the change's messages, and bring every other prompt at the table up to date.

    A `parting` prompt goes under the last message and stays there.
    """
    posts, table, calls = db.posts, change.table, change.calls
    *earlier, last = _beats(change) or [Beat([])]
    homes = await _homes(db, change)
    awaited = {decision.id: decision.seats for decision in change.before.decisions()}

    # A prompt is posted when it is new or has somebody new to call. A story that brings no such
    # prompt takes along the one that it changed, or else the one that holds up play.
    posted = [call for call in calls if call.id not in homes or call.fresh]
    games = [call for call in calls if call.id > 0]
    if last.lines and not any(call.id > 0 for call in posted):
        posted[:0] = ([call for call in games if call.seats != awaited.get(call.id)] or games)[:1]

    standing = {call.id: call.prompt.stored() for call in calls if call not in posted}
    for call_id, home in homes.items():
        if call_id not in standing:
            await posts.retire(home)
        elif standing[call_id] != home.prompt or change.rechecking:
            await posts.reword(home, standing[call_id])

    for beat in earlier:
        await _post(db, change, beat)
    if last.lines and not posted:
        await _post(db, change, last, parting)
    for call in posted:
        # A ping that never went out moves with its prompt.
        old, users = homes.get(call.id), [table.members[seat].person for seat in call.seats]
        owed = old.ping if old and old.message_id is None else ()
        ping = {*call.ping, *(user_id for user_id in owed if user_id in users)}
        await _post(db, change, last, call.prompt, decision=call.id, ping=tuple(ping))
        last = Beat([])
    await _nudge(db, change)


async def _homes(db: Transaction, change: Change) -> dict[int, Post]:
    """The messages whose prompts may stay. A game that moves takes what is unsent with it."""
    table, old_channel = change.table, change.before.table.channel_id
    homes = await db.posts.prompting(table.id)
    if table.channel_id == old_channel and not change.reposting:
        return homes
    for home in homes.values():
        await db.posts.retire(home)
    if table.channel_id != old_channel:
        await db.posts.readdress(table.id, table.channel_id)
        pointer = f"This game has moved to <#{table.channel_id}>."
        await db.posts.add(Post(table_id=table.id, channel_id=old_channel, story=pointer))
    return {}


def _beats(change: Change) -> list[Beat]:
    beats = [beat for beat in change.beats if beat.lines]
    if change.table.house[house.AUTOMATIC.key] == "separate":
        return beats
    gathered = beats[:1]
    for beat in beats[1:]:
        kept = [one for one in gathered[-1].scenes if not (beat.scenes and one.get("fleeting"))]
        both = Beat(gathered[-1].lines + beat.lines, kept + beat.scenes)
        # A game's last message needs all its room for its own pictures.
        last = beat is beats[-1] and not change.table.live
        if last or len(both.scenes) > MOST_PICTURES or len("\n".join(both.lines)) > _GATHERED:
            gathered.append(beat)
        else:
            gathered[-1] = both
    return gathered


async def _post(
    db: Transaction, change: Change, beat: Beat, prompt: Prompt | None = None, **fields: Any
) -> None:
    room = LONGEST_MESSAGE - (len(prompt.text) + 2 if prompt else 0)
    *overflow, story = pages(beat.lines, max(room, 200))
    for page in overflow:
        await _add(db, change, story=page)
    scene = json.dumps(beat.scenes) if beat.scenes else None
    await _add(db, change, story=story, scene=scene, prompt=prompt and prompt.stored(), **fields)


async def _nudge(db: Transaction, change: Change) -> None:
    """Reminders: a DM each for those who want one, and one message for the rest."""
    in_channel: dict[tuple[int, str], list[int]] = {}
    for nudge in change.nudges:
        user_id = change.table.members[nudge.seat].person
        if user_id is None:
            continue
        notify = (await db.people.get(user_id)).notify
        if notify == "dm":
            story = f"<@{user_id}>, {nudge.text}"
            await _add(db, change, story=story, about=nudge.decision, dm=user_id, ping=(user_id,))
        elif notify == "channel":
            in_channel.setdefault((nudge.decision, nudge.text), []).append(user_id)
    for (decision, text), user_ids in in_channel.items():
        story = f"{listed(mentions(user_ids))}, {text}"
        await _add(db, change, story=story, about=decision, ping=tuple(user_ids))


async def _add(db: Transaction, change: Change, **fields: Any) -> None:
    table = change.table
    await db.posts.add(Post(table_id=table.id, channel_id=table.channel_id, **fields))
