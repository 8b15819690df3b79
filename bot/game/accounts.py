"""What a game with money supplies, for My move's digest and for what an undo would cost."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from bot.game.view import TableView
from engine.core import Seat
from engine.core.rules import EventT, ViewT


class Holding(NamedTuple):
    """A kind of thing that a player can have, in words."""

    one: str
    several: str = ""  # with {} for how many

    def counted(self, number: int) -> str:
        return self.one if number == 1 else self.several.format(number)


@dataclass(frozen=True, slots=True)
class Accounts(Generic[EventT, ViewT]):
    cash: Callable[[ViewT], Sequence[int]]  # each seat's
    # Each sum that an event brings a seat, or takes from it, under a word or two for why.
    payments: Callable[[EventT, Seat], Iterable[tuple[str, int]]]
    holdings: Callable[[ViewT, Seat], Counter[Holding]] = lambda view, seat: Counter()
    # Sentences on what else concerns the seat, oldest first.
    news: Callable[[TableView[ViewT], Seat, Sequence[EventT]], Iterable[str]] = lambda *_: ()
    # What the viewer needs for their decision, which its prompt leaves to the channel.
    reminder: Callable[[TableView[ViewT]], str] = lambda table: ""
    money: Callable[[int], str] = str
    # Sentences on what only the viewer may know, from their view before, their actions since and
    # their view now.
    private_news: Callable[[ViewT, Sequence[Any], ViewT], Iterable[str]] = lambda *_: ()
    # The money that belongs to neither a seat nor the bank, by its owner's name.
    treasuries: Callable[[ViewT], Mapping[str, int]] = lambda view: {}
    # How much of the viewer's cash is behind their secret bids.
    committed: Callable[[ViewT], int] = lambda view: 0

    def free_cash_in_words(self, view: ViewT, seat: Seat) -> str:
        """A sentence to follow a seat's cash in private. Empty if all of it is free."""
        if not (committed := self.committed(view)):
            return ""
        return f"Your bids leave {self.money(self.cash(view)[seat] - committed)} free."
