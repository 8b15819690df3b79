"""Telling the same moves in fewer requests, when a channel's rate limit would hold them up."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from bot.game import PictureSpec
from bot.messages.controls import MOST_PICTURES
from bot.store import Post
from bot.tables.posts.stories import Story

_LONGEST_JOINED = 1800  # characters, which leaves room for a note about its pictures


def is_only_story(post: Post) -> bool:
    """Whether a post is a message for the table that calls nobody, and that others may share."""
    is_special = post.prompt or post.ping or post.ping_role or post.dm or post.is_result
    return not is_special and post.quotes is None


def joined(unsent: Sequence[Post]) -> tuple[Post, Sequence[Post]]:
    """The first post with as many of the next stories as fit, and the posts that those were.

    It keeps the latest picture, the running one, and those that would have been alone.
    """
    first, story, taken = unsent[0], Story.of(unsent[0]), 0
    for post in takewhile(
        lambda p: is_only_story(p) and p.channel_id == first.channel_id, unsent[1:]
    ):
        both = story + Story.of(post)
        both = replace(both, pictures=_fewest(both.pictures))
        if len(both.text) > _LONGEST_JOINED or len(both.pictures) > MOST_PICTURES:
            break
        story, taken = both, taken + 1
    longer = replace(first, story=story.text, pictures=story.stored_pictures)
    return longer if taken else first, unsent[1 : 1 + taken]


def _fewest(specs: Sequence[PictureSpec]) -> list[PictureSpec]:
    kept = [spec for spec in specs if spec.get("running") or spec.get("alone")]
    return kept if not specs or specs[-1] in kept else [*kept, specs[-1]]
