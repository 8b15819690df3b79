"""What a change has to tell people. `planner` turns it into posts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from bot.game import PictureSpec
from bot.game.pictures import combined
from bot.messages.controls import Row
from bot.store.posts import PromptId
from bot.tables.posts.stories import Story, gather
from engine.core.phrases import Language, Text

Worded: TypeAlias = Text | Callable[[Language], str]
"""Words, or a function that writes them once the language is known."""


@dataclass(frozen=True, slots=True)
class Call:
    """A ping or a DM for one person. `calls` chooses its language."""

    user_id: int
    prompt_id: PromptId | None  # the prompt that it is about, if it is about one
    words: Worded  # what they are called for, which a phone shows first
    text: Text = ""  # follows their name; a decision's first call has none
    others: int = 0  # how many more decisions await them
    buttons: Callable[[Language], Row] = lambda say: ()  # if not My move
    is_news: bool = False  # the channel tells of it too, so any other ping there will do
    is_reminder: bool = False  # of a decision that the table has been told of already
    # Only for a call that has a prompt to itself: what a DM, which is never edited, says instead.
    details: Worded = ""


@dataclass(frozen=True, slots=True)
class RolePing:
    """A ping of the server's role for a new lobby."""

    role_id: int
    channel_id: int  # the lobby's own, unless that is a thread


class Announcements:
    def __init__(self) -> None:
        self.stories: list[Story] = []
        self.calls: list[Call] = []
        self.role_ping: RolePing | None = None
        self.reposts_prompts = False
        self.checks_prompts = False

    def call(self, call: Call | None) -> None:
        if call:
            self.calls.append(call)

    def tell(self, *lines: str) -> None:
        """Add to the last message, unless it already has its pictures."""
        self.stories[-1:] = gather(
            [*self.stories[-1:], Story(lines)], lambda last, _: not last.has_pictures
        )

    def add(
        self,
        lines: Sequence[str],
        pictures: Sequence[PictureSpec] = (),
        turn: str | None = None,
        quotes: int | None = None,
    ) -> None:
        """Join the last message, unless both have pictures or are of different long turns."""

        def belongs(last: Story, story: Story) -> bool:
            both_have_pictures = last.has_pictures and story.has_pictures
            return not both_have_pictures and story.turn in (None, last.turn)

        gathered = gather([*self.stories[-1:], Story(lines, pictures, turn, quotes)], belongs)
        self.stories[-1:] = (story for story in gathered if not story.is_empty)

    def attach(self, picture: PictureSpec, *, first: bool = False) -> None:
        """Add a picture to the last message, beside any that it has."""
        last = self.stories.pop()
        pictures = [picture, *last.pictures] if first else combined(last.pictures, [picture])
        self.stories.append(replace(last, pictures=pictures))

    def repost_prompts(self) -> None:
        """Take the prompts off their messages. Those still open are posted anew."""
        self.reposts_prompts = True

    def check_prompts(self) -> None:
        """Edit the prompts' messages even if they are up to date, to find any that are gone."""
        self.checks_prompts = True
