"""What the `backlot` command asks of a game."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from bot.game.view import Words
from engine.core.rules import EventT, ViewT
from renders.picture import Picture


@dataclass(frozen=True, slots=True)
class CommandLine(Generic[EventT, ViewT]):
    # What `backlot render` can draw, by name. The first is the default.
    pictures: Mapping[str, Callable[[ViewT, Words, Sequence[EventT]], Picture]]
    # The counts that `backlot simulate` averages, from one game's events.
    tally: Callable[[Iterable[EventT]], Counter[str]] = lambda events: Counter()
