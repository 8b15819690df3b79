"""A long turn's one message, whose story grows and whose prompt changes as the turn goes on."""

import json
from dataclasses import replace

from bot.messages.text import LONGEST_MESSAGE, paragraphs
from bot.store import Post
from bot.tables import long_turns, table_options
from bot.tables.change import Change
from bot.tables.posts.announcements import Story
from bot.tables.prompts.table import OpenPrompt


def is_wanted(change: Change) -> bool:
    in_long_turn = change.session.long_turn() or change.before.long_turn()
    return bool(in_long_turn and change.table.live and table_options.is_gathered(change.table))


def stories_by_turn(change: Change) -> list[Story]:
    """One for each turn. A note, such as of a deadline or an undo, opens the story that follows."""
    stories: list[Story] = []
    for story in change.announcements.stories:
        if stories and stories[-1].turn in (None, story.turn):
            last = stories.pop()
            stories.append(
                Story(last.lines + story.lines, last.pictures + story.pictures, story.turn)
            )
        elif story.lines:
            stories.append(story)
    return stories


def without_prompt(post: Post) -> Post:
    return replace(post, decision=None, prompt=None, ping=(), headline="")


def grow(
    change: Change, post: Post, stories: list[Story], prompt: OpenPrompt | None
) -> tuple[Post, list[Story]] | None:
    """The message of the turn that was under way as it should now read, and what is left to tell.

    It keeps the turn's prompt if nothing is left. None if it is full, or a note comes first.
    """
    turn, opening = change.before.long_turn(), change.announcements.stories[:1]
    if not turn or not post.grows or any(story.turn != turn.number for story in opening):
        return None
    told, *rest = stories or [Story([])]
    pictures = [*json.loads(post.pictures or "[]"), *told.pictures]
    grown = replace(
        post,
        story="\n".join([*post.story.splitlines(), *told.lines]),
        pictures=json.dumps(pictures) if pictures else None,
    )
    if prompt and not rest and not prompt.newly_awaited and long_turns.goes_on(change, prompt.id):
        grown = replace(grown, decision=prompt.id, prompt=prompt.prompt.stored())
        if prompt.id != post.decision:
            grown = replace(grown, headline="", ping=())
        text = paragraphs(grown.headline, grown.story, prompt.prompt.text)
    else:
        grown, text = without_prompt(grown), grown.story
    return (grown, rest) if len(text) <= LONGEST_MESSAGE else None
