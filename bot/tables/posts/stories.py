"""What a message tells, and the one way that two such stories are joined."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.game import PictureSpec
from bot.store import Post


@dataclass(frozen=True, slots=True)
class Story:
    lines: Sequence[str] = ()
    pictures: Sequence[PictureSpec] = ()
    turn: str | None = None  # the id of the long turn in which it happened

    @classmethod
    def of(cls, post: Post) -> "Story":
        return cls(post.story.splitlines(), json.loads(post.pictures or "[]"))

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def stored_pictures(self) -> str | None:
        return json.dumps(self.pictures) if self.pictures else None

    def __add__(self, later: "Story") -> "Story":
        """A fleeting picture makes way for any later one."""
        kept = (one for one in self.pictures if not (later.pictures and one.get("fleeting")))
        return Story([*self.lines, *later.lines], [*kept, *later.pictures], later.turn or self.turn)


def gather(stories: Iterable[Story], belongs: Callable[[Story, Story], bool]) -> list[Story]:
    """Join each story to the one before it, if it belongs with that."""
    gathered: list[Story] = []
    for story in stories:
        joins = gathered and belongs(gathered[-1], story)
        gathered.append(gathered.pop() + story if joins else story)
    return gathered
