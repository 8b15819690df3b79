"""What a change has to tell people. `posting` turns it into posts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.game import PictureSpec
from bot.messages.controls import Row


@dataclass(slots=True)
class Story:
    """What one message tells, and the pictures to draw for it."""

    lines: list[str]
    pictures: list[PictureSpec] = field(default_factory=list)
    turn: int | None = None  # the number of the long turn in which it happened


@dataclass(frozen=True, slots=True)
class Call:
    """A ping or a DM for one person."""

    user_id: int
    decision: int | None  # the prompt that it is about, if it is about one
    words: str  # what they are called for, which a phone shows first
    text: str = ""  # follows their name; a decision's first call has none
    others: int = 0  # how many more decisions await them
    buttons: Row = ()  # if not My move


class Announcements:
    def __init__(self) -> None:
        self.stories: list[Story] = []
        self.calls: list[Call] = []
        self.role_id: int | None = None  # to ping on the lobby's message
        self.reposts_prompts = False
        self.checks_prompts = False

    def call(self, call: Call | None) -> None:
        if call:
            self.calls.append(call)

    def say(self, *lines: str) -> None:
        """Add to the last message, unless it already has its pictures."""
        if self.stories and not self.stories[-1].pictures:
            self.stories[-1].lines += lines
        else:
            self.stories.append(Story(list(lines)))

    def add(
        self,
        lines: Sequence[str] = (),
        pictures: Sequence[PictureSpec] = (),
        turn: int | None = None,
    ) -> None:
        """This joins the last message, unless both have pictures or it is of another long turn."""
        last = self.stories[-1] if self.stories else None
        if last and not (pictures and last.pictures) and turn in (None, last.turn):
            last.lines += lines
            last.pictures += pictures
        elif lines:
            self.stories.append(Story(list(lines), list(pictures), turn))

    def attach(self, picture: PictureSpec) -> None:
        """Add a picture to the last message, beside any that it has."""
        self.stories[-1].pictures.append(picture)

    def lead_with(self, picture: PictureSpec) -> None:
        """Put a picture first in the last message."""
        self.stories[-1].pictures.insert(0, picture)

    @contextmanager
    def shortened(self, notice: str) -> Iterator[None]:
        """Of all that is told inside, keep only the last message, and put a notice before it."""
        told, self.stories = self.stories, []
        yield
        self.stories = [*told, Story([notice]), *self.stories[-1:]]

    def repost_prompts(self) -> None:
        """Take the prompts off their messages. Those still open are posted anew."""
        self.reposts_prompts = True

    def check_prompts(self) -> None:
        """Edit the prompts' messages even if they are up to date, to find any that are gone."""
        self.checks_prompts = True
