"""What a game supplies to be played at a table: its words, buttons, pictures and players."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from types import MappingProxyType
from typing import Any, Generic, TypeAlias

from discord import app_commands
from pydantic import JsonValue, TypeAdapter

from bot.store import Table, Transaction
from bot.ui.anchor import Anchor
from bot.ui.controls import Download, Prompt
from bot.ui.routes import Route
from bot.ui.text import plain
from engine.core import Decision, Player, Rules, Seat, Unreadable
from engine.core.automation import StandingOrders
from engine.core.export import AnyRules
from engine.core.rules import ActionT, EventT, ViewT
from engine.core.words import listed
from renders.picture import Picture

AnyCommand: TypeAlias = app_commands.Command[Any, ..., Any] | app_commands.Group
AnyGame: TypeAlias = "Game[Any, Any, Any]"

_NONE: Mapping[str, Any] = MappingProxyType({})


@dataclass(frozen=True, slots=True)
class Setting:
    """An option of the lobby. `values` explains each value; the first is the default."""

    key: str
    label: str
    values: Mapping[str, str]
    several: bool = False  # any number of the values, separated by commas; none by default


@dataclass(frozen=True, slots=True)
class Words:
    """What people wrote. The rules hold only seats and texts' numbers, so it can be erased."""

    names: Sequence[str]
    texts: Sequence[str] = ()

    def text(self, number: int) -> str:
        # Computer players write nothing.
        return self.texts[number] if 0 <= number < len(self.texts) else "…"


@dataclass(frozen=True, slots=True)
class Stage(Generic[ViewT]):
    """A view of a table, and how to name its players and anchor its controls."""

    table: Table
    view: ViewT

    def name(self, seat: Seat) -> str:
        return f"**{plain(self.table.members[seat].name)}**"

    def text(self, number: int) -> str:
        return plain(self.words.text(number))

    @property
    def words(self) -> Words:
        return Words(self.table.names, self.table.texts)

    def call(self, *seats: Seat) -> str:
        """These seats as mentions. Whether a mention pings is settled when it is posted."""
        user_ids = ((seat, self.table.members[seat].person) for seat in seats)
        return listed(f"<@{user_id}>" if user_id else self.name(seat) for seat, user_id in user_ids)

    def anchor(self, decision: int | None = None) -> Anchor:
        return Anchor(self.table.id, self.table.epoch, decision)

    def once(self, decision: int | None = None) -> Anchor:
        """For a move that would still be legal if a doubled click made it twice."""
        return replace(self.anchor(decision), seen=self.table.moves)


@dataclass(frozen=True, slots=True)
class Preset:
    """A set of standing orders that is one tap away."""

    label: str
    meaning: str
    orders: Callable[[Any], StandingOrders[Any, Any]]  # from the rules
    share_of_waits: float  # that are left when everyone uses it


class Game(ABC, Generic[ActionT, EventT, ViewT]):
    """A game as the tables and the command line see it."""

    rules: type[Rules[Any, ActionT, EventT, ViewT]]
    title: str
    settings: Sequence[Setting] = ()
    # Computer players by name; the first is the default.
    players: Mapping[str, Callable[[AnyRules, Random], Player[ViewT, ActionT]]] = _NONE
    presets: Mapping[str, Preset] = _NONE
    benchmarks: Mapping[str, Callable[[], dict[str, float]]] = _NONE
    # What `backlot render` can draw; the first is the default.
    pictures: Mapping[str, Callable[[ViewT, Words, Sequence[EventT]], Picture]] = _NONE
    blurb: str
    goal: str  # three lines, for somebody who has just joined
    credit: str
    help: str
    commands: Sequence[AnyCommand]
    routes: Sequence[Route[Any, Any]]
    stand_in: str | None = None  # the computer player that people meet, if the game has one
    orders: TypeAdapter[Any] = TypeAdapter(dict)  # how standing orders are stored
    first_seat: str | None = None  # its title, if it runs the game and so goes to the creator
    open_door: bool = False  # people may join after the start
    rated: bool = True

    @property
    def id(self) -> str:
        return self.rules.game

    @abstractmethod
    def edition(self) -> JsonValue:
        """The content that a new game starts with."""

    def tally(self, events: Iterable[EventT]) -> Counter[str]:
        """The counts that `backlot simulate` averages."""
        return Counter()

    def edition_text(self) -> str:
        """The default edition's file, for a host to start from."""
        raise Unreadable(f"{self.title} has no editions")

    def read_edition(self, text: str) -> JsonValue:
        """A host's edition, or `Unreadable` if it could not be played or drawn."""
        raise Unreadable(f"{self.title} has no editions")

    def usual_waits(self, rules: AnyRules, players: int) -> int:
        """About how many times a game is handed from one person to the next; 0 if unknown."""
        return 0

    async def conclude(self, db: Transaction, stage: Stage[ViewT]) -> None:
        """Update the records that outlive a game. Runs once, with the move that ends it."""

    def script(self, stage: Stage[ViewT], events: Sequence[EventT]) -> Download | None:
        """A readable account to go with the export."""
        return None

    @abstractmethod
    def describe(self, view: ViewT, default: ActionT) -> str:
        """A default action, to follow the words "I will"."""

    def score(self, points: int) -> str:
        return str(points)

    @abstractmethod
    def topics(self, rules: AnyRules) -> Mapping[str, str]:
        """The rules in short, by topic, with this edition's numbers."""

    @abstractmethod
    def narrate(self, stage: Stage[ViewT], events: Sequence[EventT]) -> list[str]:
        """What happened, a line at a time. With no lines, a move only edits the prompts."""

    @abstractmethod
    def prompt(self, stage: Stage[ViewT], decision: Decision) -> Prompt: ...

    @abstractmethod
    def summary(self, stage: Stage[ViewT]) -> str:
        """How the game stands for the stage's viewer, in a few lines."""

    @abstractmethod
    def aside(self, before: ViewT, action: ActionT, after: ViewT) -> str | None:
        """What only the player who made a move should be told about it."""

    @abstractmethod
    def illustrated(self, events: Sequence[EventT]) -> bool: ...

    def fleeting(self, events: Sequence[EventT]) -> bool:
        """Whether the move's pictures are left out when a later move's share their message."""
        return False

    @abstractmethod
    def illustrate(self, view: ViewT, words: Words, events: Sequence[EventT]) -> list[Picture]:
        """The pictures for a move's message. With no events, the game as it stands."""

    def rehearse(self) -> None:
        """Draw the slow parts that most pictures share, before anybody is waiting for them."""

    def finale(self, view: ViewT, words: Words, scores: Sequence[Sequence[int]]) -> list[Picture]:
        """The last message's pictures, given every seat's score after each move."""
        return []
