"""What a game with money supplies, for My move's digest and for what an undo would cost."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from bot.game.view import TableView
from engine.core import Seat
from engine.core.phrases import Text, phrase
from engine.core.rules import EventT, ViewT


@dataclass(frozen=True, slots=True)
class Holding:
    """A kind of thing that a player can have."""

    key: Hashable  # tells it from the other kinds
    counted: Callable[[int], Text] = field(compare=False)  # so many of it, as an item of a list

    @classmethod
    def unique(cls, name: Text) -> "Holding":
        return cls(name, lambda number: name)


@dataclass(frozen=True, slots=True)
class Accounts(Generic[EventT, ViewT]):
    cash: Callable[[ViewT], Sequence[int]]  # each seat's
    # Each sum that an event brings a seat, or takes from it, under a label that says why.
    payments: Callable[[EventT, Seat], Iterable[tuple[Text, int]]]
    holdings: Callable[[ViewT, Seat], Counter[Holding]] = lambda view, seat: Counter()
    # Sentences on what else concerns the seat, oldest first.
    news: Callable[[TableView[ViewT], Seat, Sequence[EventT]], Iterable[Text]] = lambda *_: ()
    # What the viewer needs for their decision, which its prompt leaves to the channel.
    reminder: Callable[[TableView[ViewT]], Text] = lambda table: ""
    money: Callable[[int], Text] = str
    # Sentences on what only the viewer may know, from their view before, their actions since and
    # their view now.
    private_news: Callable[[ViewT, Sequence[Any], ViewT], Iterable[Text]] = lambda *_: ()
    # The money that belongs to neither a seat nor the bank, by its owner's name.
    treasuries: Callable[[ViewT], Mapping[str, int]] = lambda view: {}
    # How much of the viewer's cash is behind their secret bids.
    committed: Callable[[ViewT], int] = lambda view: 0

    def free_cash_in_words(self, view: ViewT, seat: Seat) -> Text:
        """A sentence to follow a seat's cash in private. Empty if all of it is free."""
        if not (committed := self.committed(view)):
            return ""
        free = self.money(self.cash(view)[seat] - committed)
        return phrase("Your bids leave {cash} free.", cash=free)
