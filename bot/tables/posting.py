"""Deciding what a change posts, what it edits, and whom it pings."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.messages.controls import MOST_PICTURES, Prompt
from bot.messages.text import LONGEST_MESSAGE, mentions, pages
from bot.store import Person, Post, Status, Table
from bot.tables import table_options
from bot.tables.announcements import Reminder, Story
from bot.tables.change import Change
from bot.tables.prompts.notices import final_prompt
from bot.tables.prompts.table import OpenPrompt
from engine.core.words import listed

_LONGEST_GATHERED = 1400  # characters, which leaves room for a prompt


@dataclass(slots=True)
class PostChanges:
    added: list[Post] = field(default_factory=list)
    edited: dict[int, str] = field(default_factory=dict)  # new prompts, by post
    closed: list[int] = field(default_factory=list)  # posts that lose their prompts


def plan_posts(
    change: Change,
    prompts: Sequence[OpenPrompt],
    posted: Mapping[int, Post],
    people: Mapping[int, Person],
) -> PostChanges:
    """The change's messages, and the edits that bring the table's other prompts up to date.

    `posted` has the posts that hold a prompt now, by the prompt's id.
    """
    table, announcements, plan = change.table, change.announcements, PostChanges()
    old_channel = change.before.table.channel_id
    if table.channel_id != old_channel:
        pointer = f"This game has moved to <#{table.channel_id}>."
        plan.added.append(Post(table_id=table.id, channel_id=old_channel, story=pointer))
    if table.channel_id != old_channel or announcements.reposts_prompts:
        plan.closed, posted = [post.id for post in posted.values()], {}

    *earlier, last = _stories(change) or [Story([])]
    to_post = _prompts_to_post(change, prompts, posted, with_story=bool(last.lines))
    staying = {prompt.id: prompt.prompt.stored() for prompt in prompts if prompt not in to_post}
    for prompt_id, post in posted.items():
        if prompt_id not in staying:
            plan.closed.append(post.id)
        elif staying[prompt_id] != post.prompt or announcements.checks_prompts:
            plan.edited[post.id] = staying[prompt_id]

    for story in earlier:
        plan.added += _posts(table, story)
    if last.lines and not to_post:
        finished = table.status is Status.FINISHED
        plan.added += _posts(table, last, final_prompt(change.session) if finished else None)
    for prompt in to_post:
        ping = _ping(table, prompt, posted.get(prompt.id))
        plan.added += _posts(table, last, prompt.prompt, decision=prompt.id, ping=ping)
        last = Story([])
    plan.added += _reminders(table, announcements.reminders, people)
    return plan


def _prompts_to_post(
    change: Change, prompts: Sequence[OpenPrompt], posted: Mapping[int, Post], *, with_story: bool
) -> list[OpenPrompt]:
    """A prompt is posted when it is new or has somebody new to call.

    A story that brings no such prompt takes along the one that it changed, or else the one that
    holds up play.
    """
    new = [prompt for prompt in prompts if prompt.id not in posted or prompt.newly_awaited]
    if not with_story or any(prompt.id > 0 for prompt in new):
        return new
    awaited = {decision.id: decision.seats for decision in change.before.decisions()}
    of_game = [prompt for prompt in prompts if prompt.id > 0]
    changed = [prompt for prompt in of_game if prompt.seats != awaited.get(prompt.id)]
    return [*(changed or of_game)[:1], *new]


def _ping(table: Table, prompt: OpenPrompt, old: Post | None) -> tuple[int, ...]:
    """A ping that never went out moves with its prompt."""
    unsent = old.ping if old and old.message_id is None else ()
    awaited = [table.members[seat].person for seat in prompt.seats]
    return tuple({*prompt.ping, *(user_id for user_id in unsent if user_id in awaited)})


def _stories(change: Change) -> list[Story]:
    stories = [story for story in change.announcements.stories if story.lines]
    if change.table.table_options[table_options.AUTOMATIC.key] == "separate":
        return stories
    gathered = stories[:1]
    for story in stories[1:]:
        kept = gathered[-1].pictures
        if story.pictures:
            kept = [picture for picture in kept if not picture.get("fleeting")]
        both = Story(gathered[-1].lines + story.lines, kept + story.pictures)
        fits = len(both.pictures) <= MOST_PICTURES
        fits = fits and len("\n".join(both.lines)) <= _LONGEST_GATHERED
        # A game's last message needs all its room for its own pictures.
        if fits and (change.table.live or story is not stories[-1]):
            gathered[-1] = both
        else:
            gathered.append(story)
    return gathered


def _posts(table: Table, story: Story, prompt: Prompt | None = None, **fields: Any) -> list[Post]:
    room = LONGEST_MESSAGE - (len(prompt.text) + 2 if prompt else 0)
    *overflow, text = pages(story.lines, max(room, 200))
    pictures = json.dumps(story.pictures) if story.pictures else None
    last = _post(table, story=text, pictures=pictures, prompt=prompt and prompt.stored(), **fields)
    return [*(_post(table, story=page) for page in overflow), last]


def _reminders(
    table: Table, reminders: Sequence[Reminder], people: Mapping[int, Person]
) -> Iterator[Post]:
    """A DM each for those who want one, and one message for the rest."""
    in_channel: dict[tuple[int, str], list[int]] = {}
    for reminder in reminders:
        if (user_id := table.members[reminder.seat].person) is None:
            continue
        if people[user_id].notify == "dm":
            text = f"<@{user_id}>, {reminder.text}"
            yield _post(
                table, story=text, reminds_of=reminder.decision, dm=user_id, ping=(user_id,)
            )
        elif people[user_id].notify == "channel":
            in_channel.setdefault((reminder.decision, reminder.text), []).append(user_id)
    for (decision, text), user_ids in in_channel.items():
        story = f"{listed(mentions(user_ids))}, {text}"
        yield _post(table, story=story, reminds_of=decision, ping=tuple(user_ids))


def _post(table: Table, **fields: Any) -> Post:
    return Post(table_id=table.id, channel_id=table.channel_id, **fields)
