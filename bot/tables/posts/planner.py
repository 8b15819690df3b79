"""Deciding what a change posts, and what it edits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.messages.controls import MOST_PICTURES, Prompt
from bot.messages.text import LONGEST_MESSAGE, pages, paragraphs
from bot.store import Person, Post, Status
from bot.store.posts import UNDER_WAY, PromptId
from bot.tables import table_options
from bot.tables.change import Change
from bot.tables.posts import calls, placeholders, reminders
from bot.tables.posts.stories import Story, gather
from bot.tables.prompts.notices import final_prompt
from bot.tables.prompts.table import OpenPrompt, holding_up

_LONGEST_GATHERED = 1400  # characters, which leaves room for a prompt
_UNDER_WAY = OpenPrompt(UNDER_WAY, Prompt(""))


@dataclass(slots=True)
class PostChanges:
    added: list[Post] = field(default_factory=list)
    edited: list[Post] = field(default_factory=list)  # with new prompts and headlines
    closed: list[int] = field(default_factory=list)  # posts that lose their prompts
    still_calling: list[Post] = field(default_factory=list)  # those of them that keep a mention
    grown: Post | None = None  # a long turn's message, as it should now read


def plan_posts(
    change: Change,
    prompts: Sequence[OpenPrompt],
    posted: Mapping[PromptId, Post],
    people: Mapping[int, Person],
) -> PostChanges:
    """The change's messages, and the edits that bring the table's other prompts up to date.

    `posted` has the posts that hold a prompt now. The one that holds up play always ends up last.
    """
    table, plan, old_channel = change.table, PostChanges(), change.before.table.channel_id
    if table.channel_id != old_channel:
        pointer = change.say("This game has moved to {channel}.", channel=f"<#{table.channel_id}>")
        plan.added.append(Post(table_id=table.id, channel_id=old_channel, story=pointer))
    usable = {} if plan.added or change.announcements.reposts_prompts else posted
    staying = {
        prompt.id: usable[prompt.id]
        for prompt in prompts
        if prompt.id in usable and not prompt.newly_awaited
    }
    stories, turn = _stories(change), _turn_prompt(change, prompts)
    grown, stories = _grow(change, usable, stories)
    if turn and (grown or stories):
        staying.pop(turn.id, None)
        if grown and not (stories or turn.newly_awaited) and _has_room(grown, turn.prompt):
            staying[turn.id] = grown

    # A lobby stays where it is, under its title. Its calls have buttons of their own.
    if (last := holding_up(prompts)) and table.status is not Status.LOBBY:
        newest = max((post.id for post in usable.values()), default=None)
        more_come = stories or len(staying) < len(prompts) or calls.in_channel(change, people)
        if more_come or last.id not in staying or staying[last.id].id != newest:
            staying.pop(last.id, None)
    begun = change.before.long_turn()
    if grown and begun and not (stories or turn) and _is_under_way(change, begun.id):
        staying[UNDER_WAY] = grown
    _update_posted(change, plan, [*prompts, _UNDER_WAY], posted, staying, grown)
    new = sorted((one for one in prompts if one.id not in staying), key=lambda one: one is last)
    plan.added += _new_posts(change, stories, new, turn)
    calls.repeat_unsent(change, [posted[prompt.id] for prompt in new if prompt.id in usable])
    plan.added = calls.add_to(plan.added, change, people)
    if table.status is not Status.LOBBY:  # whose seats are not yet fixed
        plan.added = [placeholders.without_names(table, post) for post in plan.added]
        plan.grown = plan.grown and placeholders.without_names(table, plan.grown)
    return plan


def _is_by_turn(change: Change) -> bool:
    """Whether each long turn has one message."""
    in_long_turn = change.loaded.long_turn() or change.before.long_turn()
    return bool(in_long_turn and table_options.is_gathered(change.table))


def _is_under_way(change: Change, turn_id: str | None) -> bool:
    """Whether a long turn is being played on in the background, with no prompt meanwhile."""
    current = change.loaded.long_turn()
    return change.table.thinking and current is not None and current.id == turn_id


def _turn_prompt(change: Change, prompts: Sequence[OpenPrompt]) -> OpenPrompt | None:
    turn = change.loaded.long_turn() if _is_by_turn(change) else None
    return next((prompt for prompt in prompts if turn and prompt.id == turn.decision), None)


def _stories(change: Change) -> list[Story]:
    """A story for each message. A note, such as of a deadline, opens the turn that follows it."""
    stories = [story for story in change.announcements.stories if not story.is_empty]

    def is_same_turn(earlier: Story, story: Story) -> bool:
        return earlier.turn in (None, story.turn)

    def fits(earlier: Story, story: Story) -> bool:
        both = earlier + story
        return len(both.pictures) <= MOST_PICTURES and len(both.text) <= _LONGEST_GATHERED

    if not table_options.is_gathered(change.table):
        return stories
    # A game's last message needs all its room for its own pictures.
    ending = [] if change.table.live else stories[-1:]
    play = stories[: len(stories) - len(ending)]
    return [*gather(play, is_same_turn if _is_by_turn(change) else fits), *ending]


def _grow(
    change: Change, posted: Mapping[PromptId, Post], stories: list[Story]
) -> tuple[Post | None, list[Story]]:
    """The message of the turn that was under way with more of its story, and the other stories.

    There is none if it is full, or if anything comes first that is no part of that turn.
    """
    turn, opening = change.before.long_turn(), change.announcements.stories[:1]
    post = turn and _is_by_turn(change) and (posted.get(turn.decision) or posted.get(UNDER_WAY))
    only_ending = not change.table.live and len(stories) <= 1
    if not (turn and post and post.grows) or only_ending:
        return None, stories
    if any(story.turn != turn.id or story.is_alone for story in opening):
        return None, stories
    story = Story.of(post) + (stories[0] if stories else Story())
    grown = replace(post, story=story.text, pictures=story.stored_pictures)
    return (grown, stories[1:]) if len(story.text) <= LONGEST_MESSAGE else (None, stories)


def _has_room(post: Post, prompt: Prompt) -> bool:
    return len(paragraphs(post.headline, post.story, prompt.text)) <= LONGEST_MESSAGE


def _update_posted(
    change: Change,
    plan: PostChanges,
    prompts: Sequence[OpenPrompt],
    posted: Mapping[PromptId, Post],
    staying: dict[PromptId, Post],
    grown: Post | None,
) -> None:
    """Edit the prompts that stay in their messages, and take the rest off theirs."""
    held = {staying[prompt.id].id: prompt for prompt in prompts if prompt.id in staying}
    for post in posted.values():
        prompt = held.get(post.id)
        stored = prompt.prompt.stored() if prompt else None
        # The outbox keeps a turn's new picture back while automatic moves may yet change it.
        owes_picture = post.has_new_pictures and change.before.table.thinking
        is_current = stored == post.prompt and not (
            change.announcements.checks_prompts or owes_picture
        )
        headline = reminders.without_stale_times(change, post.headline)
        if grown and grown.id == post.id:
            new = replace(
                grown, prompt_id=prompt.id if prompt else None, prompt=stored, headline=headline
            )
            if new.prompt_id != post.prompt_id:  # its call was for the prompt that has gone
                new = replace(new, headline="", ping=())
            plan.grown = None if is_current and new == post else new
        elif stored is None:
            plan.closed.append(post.id)
            plan.still_calling += calls.unanswered(change, post)
        elif not is_current or headline != post.headline:
            plan.edited.append(replace(post, prompt=stored, headline=headline))


def _new_posts(
    change: Change, stories: list[Story], prompts: Sequence[OpenPrompt], turn: OpenPrompt | None
) -> list[Post]:
    """The last story shares a message with the first prompt or, if it is a turn's, with that."""
    current = change.loaded.long_turn()
    *earlier, last = stories or [Story()]
    carrier = prompts[0] if prompts and not last.is_alone else None
    if carrier and _is_by_turn(change):
        carrier = turn if current and last.turn in (None, current.id) else None
    posts = [post for story in earlier for post in _posts(change, story)]
    if not (turn or last.is_alone) and _is_under_way(change, last.turn):
        posts += _posts(change, last, _UNDER_WAY.prompt, UNDER_WAY, grows=True)
    elif not last.is_empty and carrier not in prompts:
        ending = final_prompt(change.loaded) if change.table.status is Status.FINISHED else None
        posts += _posts(change, last, ending)
    for prompt in prompts:
        story = last if prompt is carrier else Story()
        posts += _posts(change, story, prompt.prompt, prompt.id, grows=prompt is turn)
    return posts


def _posts(
    change: Change,
    story: Story,
    prompt: Prompt | None = None,
    prompt_id: PromptId | None = None,
    *,
    grows: bool = False,
) -> list[Post]:
    """A story's message, after any that take the lines that it has no room for."""
    table = change.table
    room = LONGEST_MESSAGE - (len(prompt.text) + calls.HEADLINE_ROOM if prompt else 0)
    *overflow, last = (
        Post(table_id=table.id, channel_id=table.channel_id, story=page)
        for page in pages(story.lines, max(room, 200))
    )
    last = replace(
        last,
        pictures=story.stored_pictures,
        prompt=prompt.stored() if prompt else None,
        prompt_id=prompt_id,
        grows=grows,
        quotes=story.quotes,
    )
    return [*overflow, last]
