"""Deciding what a change posts, what it edits, and whom it pings."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.messages.controls import MOST_PICTURES, Prompt
from bot.messages.text import LONGEST_MESSAGE, mentions, pages
from bot.store import Person, Post, Status, Table
from bot.tables import table_options, turn_posts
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
    grown: Post | None = None  # a long turn's message, as it should now read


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

    plan_stories = _plan_long_turn if turn_posts.is_wanted(change) else _plan_moves
    plan_stories(change, plan, prompts, posted)
    plan.added += _reminders(table, announcements.reminders, people)
    return plan


def _plan_moves(
    change: Change, plan: PostChanges, prompts: Sequence[OpenPrompt], posted: Mapping[int, Post]
) -> None:
    table, (*earlier, last) = change.table, _stories(change) or [Story([])]
    to_post = _prompts_to_post(change, prompts, posted, with_story=bool(last.lines))
    _update_posted(change, plan, [prompt for prompt in prompts if prompt not in to_post], posted)
    for story in earlier:
        plan.added += _posts(table, story)
    if last.lines and not to_post:
        finished = table.status is Status.FINISHED
        plan.added += _posts(table, last, final_prompt(change.session) if finished else None)
    for prompt in to_post:
        ping = _ping(table, prompt, posted.get(prompt.id))
        plan.added += _posts(table, last, prompt.prompt, decision=prompt.id, ping=ping)
        last = Story([])


def _plan_long_turn(
    change: Change, plan: PostChanges, prompts: Sequence[OpenPrompt], posted: Mapping[int, Post]
) -> None:
    """Finished turns come first, then what they left for the others, then the turn under way."""
    table, turn, earlier = change.table, change.session.long_turn(), change.before.long_turn()
    stories, others_posted = turn_posts.stories_by_turn(change), dict(posted)
    main = next((prompt for prompt in prompts if turn and prompt.id == turn.decision), None)
    others = [prompt for prompt in prompts if prompt is not main]

    old = others_posted.pop(earlier.decision, None) if earlier else None
    if old and (growth := turn_posts.grow(change, old, stories, main)):
        grown, stories = growth
        plan.grown = grown if grown != old or change.announcements.checks_prompts else None
        main = main if grown.decision is None else None
    elif old:
        plan.closed.append(old.id)

    to_post = _prompts_to_post(change, others, others_posted, with_story=False)
    _update_posted(change, plan, [one for one in others if one not in to_post], others_posted)
    under_way = Story([])
    if turn and stories and stories[-1].turn in (None, turn.number):
        *stories, under_way = stories
    for story in stories:
        plan.added += _posts(table, story, pictures_shown=0)
    for prompt in to_post:
        ping = _ping(table, prompt, others_posted.get(prompt.id))
        plan.added += _posts(table, Story([]), prompt.prompt, decision=prompt.id, ping=ping)
    if main:
        fields = {"decision": main.id, "ping": _ping(table, main, old), "pictures_shown": 0}
        plan.added += _posts(table, under_way, main.prompt, **fields)


def _update_posted(
    change: Change, plan: PostChanges, staying: Sequence[OpenPrompt], posted: Mapping[int, Post]
) -> None:
    """Edit the prompts that stay in their messages, and take the rest off theirs."""
    stored = {prompt.id: prompt.prompt.stored() for prompt in staying}
    for prompt_id, post in posted.items():
        if prompt_id not in stored:
            plan.closed.append(post.id)
        elif stored[prompt_id] != post.prompt or change.announcements.checks_prompts:
            plan.edited[post.id] = stored[prompt_id]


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
    if not table_options.is_gathered(change.table):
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
    told: set[tuple[int, str]] = set()
    for reminder in reminders:
        user_id = table.members[reminder.seat].person
        if user_id is None or (user_id, reminder.text) in told:
            continue
        told.add((user_id, reminder.text))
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
