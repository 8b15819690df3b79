"""What the `backlot` command asks of a game."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from bot.game.view import Words
from engine.core.calendar import PlanAhead
from engine.core.rules import EventT, ViewT
from renders.picture import Picture


@dataclass(frozen=True, slots=True)
class CommandLine(Generic[EventT, ViewT]):
    # What `backlot render` can draw, by name. The first is the default.
    pictures: Mapping[str, Callable[[ViewT, Words, Sequence[EventT]], Picture]]
    # The counts that `backlot simulate` averages, from one game's events.
    tally: Callable[[Iterable[EventT]], Counter[str]] = lambda events: Counter()
    # Likewise shares of a game's players, given their number.
    shares: Callable[[Sequence[EventT], int], Mapping[str, float]] = lambda events, players: {}
    # Whether an action counts as a decision. A roll does not.
    is_decision: Callable[[Any], bool] = lambda action: True
    plan_ahead: PlanAhead | None = None  # for a game whose turns can be queued
    from_whole_game: Collection[str] = ()  # the pictures that take every move's events so far
