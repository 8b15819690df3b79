"""Deciding what a change posts, what it edits, and whom it pings."""

import json
from collections.abc import Sequence
from typing import Any

from bot.store import Post, Table, Transaction
from bot.tables.shelf import Session
from bot.ui.text import LONGEST_MESSAGE, pages
from engine.core import Decision


async def announce(
    db: Transaction,
    session: Session,
    before: Sequence[Decision],
    events: Sequence[Any],
    footer: Sequence[str] = (),
) -> None:
    """Queue a move's one message, and bring every other prompt at the table up to date."""
    table, game, stage = session.table, session.game, session.stage()
    story = [*game.narrate(stage, events), *footer]
    decisions = session.decisions()
    prompts = {decision.id: game.prompt(stage, decision) for decision in decisions}
    homes = await db.posts.prompting(table.id)
    awaited = {decision.id: decision.seats for decision in before}

    def newly_awaited(decision: Decision) -> tuple[int, ...]:
        seats = (seat for seat in decision.seats if seat not in awaited.get(decision.id, ()))
        return tuple(user_id for seat in seats if (user_id := table.members[seat].user_id))

    # A prompt is posted when it is new or has somebody new to call. A story that brings no such
    # prompt takes along the one that it changed, or else the one that holds up play.
    posted = [one for one in decisions if one.id not in homes or newly_awaited(one)]
    if story and not posted:
        posted = ([one for one in decisions if one.seats != awaited.get(one.id)] or decisions)[:1]

    for decision_id, home in homes.items():
        if decision_id not in prompts or any(one.id == decision_id for one in posted):
            await db.posts.retire(home)
        elif (prompt := prompts[decision_id].stored()) != home.prompt:
            await db.posts.reword(home, prompt)

    room = LONGEST_MESSAGE - (len(prompts[posted[0].id].text) + 2 if posted else 0)
    *earlier, last = pages(story, room)
    await tell(db, table, *earlier)
    scene = _scene(session, events) if game.illustrated(events) else None
    if story and not posted:
        await db.posts.add(
            Post(table_id=table.id, channel_id=table.channel_id, story=last, scene=scene)
        )
    for decision in posted:
        post = Post(
            table_id=table.id,
            channel_id=table.channel_id,
            story=last,
            scene=scene,
            decision=decision.id,
            prompt=prompts[decision.id].stored(),
            ping=newly_awaited(decision),
        )
        await db.posts.add(post)
        last, scene = "", None


async def tell(db: Transaction, table: Table, *messages: str) -> None:
    """Queue plain messages."""
    for story in messages:
        await db.posts.add(Post(table_id=table.id, channel_id=table.channel_id, story=story))


async def retire_prompts(db: Transaction, table: Table) -> None:
    for post in (await db.posts.prompting(table.id)).values():
        await db.posts.retire(post)


def _scene(session: Session, events: Sequence[Any]) -> str:
    """What the picture is drawn from, later: only what a spectator may see."""
    rules = session.rules
    told = rules.events.dump_python(tuple(events), mode="json")
    return json.dumps({"position": rules.publish(session.state), "events": told})
