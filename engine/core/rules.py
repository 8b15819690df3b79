"""The questions that every game's rules can answer."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Generic, NamedTuple, Self, TypeAlias, TypeVar

from pydantic import JsonValue, TypeAdapter

from engine.core.chance import Chance
from engine.core.errors import Refused
from engine.core.portable import Portable

Seat: TypeAlias = int
"""A place at the table, counted from 0."""

StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
EventT = TypeVar("EventT")
ViewT = TypeVar("ViewT")


class Decision(NamedTuple):
    """Something that the game waits for. Its id is above 0 and stays while it is open."""

    id: int
    seats: tuple[Seat, ...]
    lapses: bool = False  # takes its default whenever its seat lets any deadline pass


class Step(NamedTuple, Generic[StateT, EventT]):
    """The state after an action, and what happened. Events are public: secrets go in views."""

    state: StateT
    events: tuple[EventT, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    winners: tuple[Seat, ...]
    scores: tuple[int, ...]


def passes(check: Callable[[ViewT, ActionT], None], view: ViewT, action: ActionT) -> bool:
    """Whether a game's check lets the action through."""
    try:
        check(view, action)
    except Refused:
        return False
    return True


class Rules(Portable, Generic[StateT, ActionT, EventT, ViewT]):
    """A game's rules, pinned to an edition and a set of options. Holds no state of play."""

    game: ClassVar[str]
    version: ClassVar[int]
    seats: ClassVar[range]

    # How states, actions and events are stored.
    states: TypeAdapter[StateT]
    actions: TypeAdapter[ActionT]
    events: TypeAdapter[tuple[EventT, ...]]

    @classmethod
    @abstractmethod
    def load(cls, edition: JsonValue, options: Mapping[str, str]) -> Self:
        """Build the rules from stored content, or raise `Unreadable`."""

    @abstractmethod
    def pinned(self) -> tuple[JsonValue, dict[str, str]]:
        """The edition and every option, as `load` takes them."""

    def builder(self) -> Callable[[], object]:
        return partial(type(self).load, *self.pinned())

    def table_sizes(self) -> Sequence[int]:
        """The numbers of players, out of `seats`, that these options allow."""
        return self.seats

    @abstractmethod
    def start(self, players: int, chance: Chance) -> Step[StateT, EventT]: ...

    @abstractmethod
    def apply(self, state: StateT, seat: Seat, action: ActionT) -> Step[StateT, EventT]:
        """Play an action and all that follows by itself, or raise `Refused`."""

    @abstractmethod
    def view(self, state: StateT, seat: Seat | None) -> ViewT:
        """What a seat may see; with no seat, what a spectator may."""

    @abstractmethod
    def decisions(self, view: ViewT) -> Sequence[Decision]:
        """All that is open, starting with what holds up play. Empty once the game is over."""

    @abstractmethod
    def check(self, view: ViewT, action: ActionT) -> None:
        """Raise `Refused` if `apply` would refuse this action from the view's seat."""

    def allows(self, view: ViewT, action: ActionT) -> bool:
        return passes(self.check, view, action)

    @abstractmethod
    def legal(self, view: ViewT, decision: int | None = None) -> Sequence[ActionT]:
        """What the view's seat may do now, or only what answers one decision.

        Free amounts and deals are sampled, and resigning is left out.
        """

    def candidates(self, view: ViewT, decision: int | None = None) -> Sequence[Iterable[ActionT]]:
        """What `legal` gives, in one group for each class of action. Read a group only once.

        For a caller that needs just one action, a game may save work by making each group only
        when it is read, and by leaving in actions that `check` refuses.
        """
        kinds: dict[type, list[ActionT]] = {}
        for action in self.legal(view, decision):
            kinds.setdefault(type(action), []).append(action)
        return list(kinds.values())

    @abstractmethod
    def default(self, view: ViewT, decision: int) -> ActionT:
        """The next thing done for a seat that does not answer a decision that awaits it."""

    @abstractmethod
    def resignation(self) -> ActionT: ...

    @abstractmethod
    def reveals(self, events: Sequence[EventT]) -> bool:
        """Whether a move with these events showed anything that was hidden before it."""

    def may_have_secrets(self, public: ViewT, seat: Seat) -> bool:
        """Whether a seat's view could show what its player has chosen or played on in secret.

        This is judged from a spectator's view, so that the answer gives nothing away.
        """
        return True

    def secret_follow_up(self, state: StateT) -> tuple[Seat, ActionT] | None:
        """A legal move with no events, which a table makes at once lest a secret show later.

        It is logged like any move, so a replay never asks for it.
        """
        return None

    @abstractmethod
    def rounds(self, view: ViewT) -> float:
        """How many times play has gone round the table."""

    def is_under_way(self, view: ViewT) -> bool:
        """False while rounds can go by with nothing at stake, so that they make no game count."""
        return True

    @abstractmethod
    def in_play(self, view: ViewT) -> Sequence[Seat]:
        """The seats that are not out of the game."""

    @abstractmethod
    def scores(self, view: ViewT) -> tuple[int, ...]:
        """The current scores, by seat."""

    @abstractmethod
    def outcome(self, view: ViewT) -> Outcome | None:
        """The result, once there is one."""

    @abstractmethod
    def publish(self, state: StateT) -> JsonValue:
        """A spectator's view in a form that can be stored and handed out."""

    @abstractmethod
    def spectate(self, published: JsonValue) -> ViewT:
        """Read back what `publish` gave."""
