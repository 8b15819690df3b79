"""What a game's messages are written from: a view of the game, and its people's names and texts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic

from bot.messages.custom_ids import ControlRef
from bot.messages.text import bold, plain
from bot.store import Table
from engine.core import Seat
from engine.core.rules import ViewT
from engine.core.words import listed


@dataclass(frozen=True, slots=True)
class Words:
    """What people wrote. The rules hold only seats and texts' numbers, so it can be erased."""

    names: Sequence[str]
    texts: Mapping[int, str] = field(default_factory=dict)

    def text(self, number: int) -> str:
        # Computer players write nothing.
        return self.texts.get(number, "…")


@dataclass(frozen=True, slots=True)
class TableView(Generic[ViewT]):
    """A table as one seat, or a spectator, sees it."""

    row: Table
    view: ViewT
    texts: Mapping[int, str]

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def words(self) -> Words:
        return Words(self.row.names, self.texts)

    def name(self, seat: Seat) -> str:
        return bold(self.row.members[seat].name)

    def text(self, number: int) -> str:
        return plain(self.words.text(number))

    def mention(self, *seats: Seat) -> str:
        """Whether a mention pings is settled when it is posted."""
        user_ids = ((seat, self.row.members[seat].person) for seat in seats)
        return listed(f"<@{user_id}>" if user_id else self.name(seat) for seat, user_id in user_ids)

    def ref(self, decision: int | None = None) -> ControlRef:
        return ControlRef(self.row.id, self.row.epoch, decision)

    def single_use_ref(self, decision: int | None = None) -> ControlRef:
        """For a move that would still be legal if a doubled click made it twice."""
        return replace(self.ref(decision), seen=self.row.moves)
