"""What a game's messages are written from: a view of the game, and its people's names and texts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic

from bot.messages.custom_ids import ControlRef
from bot.messages.text import bold, plain
from bot.store import Table
from bot.store.texts import ERASED
from engine.core import Seat
from engine.core.phrases import ENGLISH, Language, listed
from engine.core.rules import ViewT
from engine.core.standings import Standing


@dataclass(frozen=True, slots=True)
class Words:
    """What a picture shows that the rules do not hold: names, texts and the table's result.

    The rules hold only seats and texts' numbers, so that what people wrote can be erased.
    """

    names: Sequence[str]
    texts: Mapping[int, str] = field(default_factory=dict)
    standings: Sequence[Standing] = ()  # once the game is over
    # Then also whoever else played each seat, besides the player whose place it is.
    seat_sharers: Mapping[Seat, Sequence[str]] = field(default_factory=dict)
    say: Language = ENGLISH

    @classmethod
    def of(cls, table: Table, texts: Mapping[int, str], say: Language) -> "Words":
        if table.result is None:
            return cls(table.names, texts, say=say)
        names = [placing.name for _, placing in sorted(table.result.by_seat.items())]
        sharers = {}
        for seat, name in enumerate(names):
            played = [*(gone.name for gone in table.former if gone.seat == seat), table.names[seat]]
            sharers[seat] = [other for other in dict.fromkeys(played) if other != name]
        return cls(names, texts, table.result.standings, sharers, say)

    def text(self, number: int) -> str:
        if self._is_erased(number):
            # Translators: in place of a name, a title or a post whose author had it erased.
            return self.say("Erased {number}", number=number)
        # Computer players write nothing.
        return self.texts.get(number, "…")

    def written(self, number: int | None) -> str | None:
        """A text that a game can do without: None if there is none, or it has been erased."""
        return None if number is None or self._is_erased(number) else self.texts.get(number)

    def _is_erased(self, number: int) -> bool:
        return self.texts.get(number) == f"{ERASED}{number}"


@dataclass(frozen=True, slots=True)
class TableView(Generic[ViewT]):
    """The part of a `LoadedTable` that one seat or a spectator may see: all that a game gets."""

    row: Table
    view: ViewT
    texts: Mapping[int, str]
    say: Language  # of whoever will read what is written from this

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def words(self) -> Words:
        return Words.of(self.row, self.texts, self.say)

    def name(self, seat: Seat) -> str:
        return bold(self.row.members[seat].name)

    def text(self, number: int) -> str:
        return plain(self.words.text(number))

    def explains(self, decision: int, seat: Seat | None = None) -> bool:
        """Whether a decision's rule is still new to a seat that it has awaited, or to any."""
        members = self.row.members if seat is None else [self.row.members[seat]]
        return any(f":{decision} " in f"{member.explained} " for member in members)

    def mention(self, *seats: Seat) -> str:
        """Whether a mention pings is settled when it is posted. A copy has only names."""
        if self.row.copy_of:
            return self.say(listed(map(self.name, seats)))
        user_ids = ((seat, self.row.members[seat].person) for seat in seats)
        named = (f"<@{user_id}>" if user_id else self.name(seat) for seat, user_id in user_ids)
        return self.say(listed(named))

    def ref(self, decision: int | None = None) -> ControlRef:
        return ControlRef(self.row.id, self.row.epoch, decision)

    def single_use_ref(self, decision: int | None = None) -> ControlRef:
        """For a move that would still be legal if a doubled click made it twice."""
        return replace(self.ref(decision), seen=self.row.moves)
