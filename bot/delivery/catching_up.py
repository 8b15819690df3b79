"""Telling the same moves in fewer requests, when a channel's rate limit would hold them up."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from bot.game import PictureSpec
from bot.game.pictures import showing
from bot.messages.controls import MOST_PICTURES
from bot.store import Post

_LONGEST_JOINED = 1800  # characters, which leaves room for a note about its pictures


def is_only_story(post: Post) -> bool:
    """Whether it is a message for the table that calls nobody and has no buttons."""
    return not (post.prompt or post.ping or post.ping_role or post.dm or post.is_result)


def joined(unsent: Sequence[Post]) -> tuple[Post, Sequence[Post]]:
    """The first post with as many of the next stories as fit, and the posts that those were.

    It keeps the latest picture, and those that stay.
    """
    first, taken = unsent[0], 0
    channel_id = first.channel_id
    for post in takewhile(lambda p: is_only_story(p) and p.channel_id == channel_id, unsent[1:]):
        story = "\n".join(filter(None, [first.story, post.story]))
        specs = showing([*(one for one in _specs(first) if not one.get("fleeting")), *_specs(post)])
        if len(story) > _LONGEST_JOINED or len(specs) > MOST_PICTURES:
            break
        pictures = json.dumps(specs) if specs else None
        first, taken = (
            replace(first, story=story, pictures=pictures, pictures_shown=None),
            taken + 1,
        )
    return first, unsent[1 : 1 + taken]


def at_last_picture(post: Post) -> Post:
    """A long turn's message, without the pictures that lead up to its last."""
    return replace(post, pictures_shown=len(_specs(post)) - 1)


def _specs(post: Post) -> list[PictureSpec]:
    specs: list[PictureSpec] = json.loads(post.pictures or "[]")
    return specs
