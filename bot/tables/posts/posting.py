"""Deciding what a change posts, and what it edits."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.game.pictures import is_superseded
from bot.messages.controls import MOST_PICTURES, Prompt
from bot.messages.text import LONGEST_MESSAGE, pages
from bot.store import Person, Post, Status, Table
from bot.tables import table_options
from bot.tables.change import Change
from bot.tables.posts import calls, turn_posts
from bot.tables.posts.announcements import Story
from bot.tables.prompts.notices import final_prompt
from bot.tables.prompts.table import OpenPrompt, holding_up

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
    # A lobby stays where it is, under its title. Its calls have buttons of their own.
    if (last := holding_up(prompts)) and table.status is not Status.LOBBY:
        if plan.added or calls.in_channel(change, people):
            _keep_last(change, plan, last, posted)
        _call_again_if_unsent(change, plan, posted)
    plan.added = calls.add_to(plan.added, change, people)
    return plan


def _plan_moves(
    change: Change, plan: PostChanges, prompts: Sequence[OpenPrompt], posted: Mapping[int, Post]
) -> None:
    *earlier, last = _stories(change) or [Story([])]
    to_post = _new_prompts(prompts, posted)
    # A story that brings no prompt of the game's takes along the one that play waits for.
    if last.lines and not any(prompt.id > 0 for prompt in to_post):
        to_post += filter(None, [holding_up([prompt for prompt in prompts if prompt.id > 0])])
    to_post.sort(key=lambda prompt: prompt is holding_up(prompts))
    _update_posted(change, plan, [prompt for prompt in prompts if prompt not in to_post], posted)
    for story in earlier:
        plan.added += _posts(change, story)
    if last.lines and not to_post:
        finished = change.table.status is Status.FINISHED
        plan.added += _posts(change, last, final_prompt(change.session) if finished else None)
    for prompt in to_post:
        plan.added += _posts(change, last, prompt.prompt, decision=prompt.id)
        last = Story([])


def _plan_long_turn(
    change: Change, plan: PostChanges, prompts: Sequence[OpenPrompt], posted: Mapping[int, Post]
) -> None:
    """Finished turns come first, then what they left for the others, then the turn under way."""
    turn, earlier = change.session.long_turn(), change.before.long_turn()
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

    to_post = _new_prompts(others, others_posted)
    _update_posted(change, plan, [one for one in others if one not in to_post], others_posted)
    under_way = Story([])
    if turn and stories and stories[-1].turn in (None, turn.number):
        *stories, under_way = stories
    for story in stories:
        plan.added += _posts(change, story, pictures_shown=0)
    for prompt in to_post:
        plan.added += _posts(change, Story([]), prompt.prompt, decision=prompt.id)
    if main:
        plan.added += _posts(change, under_way, main.prompt, decision=main.id, pictures_shown=0)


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


def _new_prompts(prompts: Sequence[OpenPrompt], posted: Mapping[int, Post]) -> list[OpenPrompt]:
    """A prompt is posted when it is new or has somebody new to call."""
    return [prompt for prompt in prompts if prompt.id not in posted or prompt.newly_awaited]


def _keep_last(
    change: Change, plan: PostChanges, last: OpenPrompt, posted: Mapping[int, Post]
) -> None:
    """Post the prompt again if other messages come after it."""
    if plan.added and plan.added[-1].decision == last.id:
        return
    if any(post.decision == last.id for post in plan.added):
        kept = (turn_posts.without_prompt(p) if p.decision == last.id else p for p in plan.added)
        plan.added = [post for post in kept if post.story or post.prompt or post.pictures]
    elif plan.grown and plan.grown.decision == last.id:
        plan.grown = turn_posts.without_prompt(plan.grown)
    elif (old := posted.get(last.id)) and old.id not in plan.closed:
        plan.edited.pop(old.id, None)
        plan.closed.append(old.id)
    grows = 0 if turn_posts.is_wanted(change) else None
    plan.added += _posts(change, Story([]), last.prompt, decision=last.id, pictures_shown=grows)


def _call_again_if_unsent(change: Change, plan: PostChanges, posted: Mapping[int, Post]) -> None:
    """A ping that never went out moves with its prompt."""
    for post in plan.added:
        old = None if post.decision is None else posted.get(post.decision)
        for user_id in old.ping if old and old.message_id is None else ():
            seat = change.table.seat_of(user_id)
            if post.decision and seat is not None and (post.decision, seat) in change.timers:
                change.announcements.call(calls.to_decide(change, post.decision, seat))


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


def _posts(change: Change, story: Story, prompt: Prompt | None = None, **fields: Any) -> list[Post]:
    table = change.table
    if table.live and change.session.game.pictures.stays and is_superseded(story.pictures):
        fields["pictures_shown"] = 0
    room = LONGEST_MESSAGE - (len(prompt.text) + calls.HEADLINE_ROOM if prompt else 0)
    *overflow, text = pages(story.lines, max(room, 200))
    pictures = json.dumps(story.pictures) if story.pictures else None
    last = _post(table, story=text, pictures=pictures, prompt=prompt and prompt.stored(), **fields)
    return [*(_post(table, story=page) for page in overflow), last]


def _post(table: Table, **fields: Any) -> Post:
    return Post(table_id=table.id, channel_id=table.channel_id, **fields)
