"""What a message tells, and the one way that two such stories are joined."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.game import PictureSpec
from bot.game.pictures import combined, drawn
from bot.store import Post

ASIDE = "aside"  # in place of a turn's id, for what happens during long turns but is part of none


@dataclass(frozen=True, slots=True)
class Story:
    lines: Sequence[str] = ()
    pictures: Sequence[PictureSpec] = ()
    turn: str | None = None  # the id of the long turn in which it happened
    quotes: int | None = None  # the number of a text, whose message must follow any change to it

    @classmethod
    def of(cls, post: Post) -> "Story":
        return cls(post.story.splitlines(), json.loads(post.pictures or "[]"))

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def has_pictures(self) -> bool:
        return bool(drawn(self.pictures))

    @property
    def is_empty(self) -> bool:
        return not (self.lines or self.has_pictures)

    @property
    def is_alone(self) -> bool:
        """Whether the story needs a message to itself."""
        return self.quotes is not None or any(picture.get("alone") for picture in self.pictures)

    @property
    def stored_pictures(self) -> str | None:
        return json.dumps(drawn(self.pictures)) if self.has_pictures else None

    def __add__(self, later: "Story") -> "Story":
        pictures = combined(self.pictures, later.pictures)
        return Story([*self.lines, *later.lines], pictures, later.turn or self.turn)


def gather(stories: Iterable[Story], belongs: Callable[[Story, Story], bool]) -> list[Story]:
    """Join each story to the one before it, if it belongs with that and neither must be alone."""
    gathered: list[Story] = []
    for story in stories:
        is_free = gathered and not (gathered[-1].is_alone or story.is_alone)
        joins = is_free and belongs(gathered[-1], story)
        gathered.append(gathered.pop() + story if joins else story)
    return gathered
