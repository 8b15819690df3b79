"""What a table asks of a game: its rules, words, prompts and computer players."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from types import MappingProxyType
from typing import Any, Generic, Literal, TypeAlias

from pydantic import JsonValue, TypeAdapter

from bot.game.digest import DigestParts
from bot.game.length import Length
from bot.game.pictures import Pictures
from bot.game.view import TableView
from bot.messages.controls import Download, Prompt, Row
from engine.core import Decision, Player, Refused, Rules, Seat
from engine.core.automation import StandingOrders
from engine.core.export import AnyRules
from engine.core.rules import ActionT, EventT, ViewT
from renders.picture import Picture

AnyGame: TypeAlias = "Game[Any, Any, Any]"

Purpose: TypeAlias = Literal["board", "holdings", "orders", "move", "buy", "sell", "pass", "answer"]

_EMPTY: Mapping[str, Any] = MappingProxyType({})


class NewerRules(Refused):
    """A game began under rules that this release does not have."""


@dataclass(frozen=True, slots=True)
class Setting:
    """An option of the lobby. `values` explains each value; the first is the default."""

    key: str
    label: str
    values: Mapping[str, str]
    several: bool = False  # any number of the values, separated by commas; none by default
    # Labels, if the lobby has a button for each value and says how long a game then takes.
    buttons: Mapping[str, str] = field(default_factory=dict)
    gathers: Collection[str] = ()  # the values that turn on gathered messages
    in_seasons: str | None = None  # the default there, if it is another


@dataclass(frozen=True, slots=True)
class Preset:
    """A set of standing orders that is one tap away."""

    label: str
    meaning: str
    orders: Callable[[Any], StandingOrders[Any, Any]]  # from the rules
    gathers: bool = False  # it makes long runs of moves, so it turns on gathered messages
    earlier: Callable[[Any], StandingOrders[Any, Any]] | None = None  # as an old release stored it


@dataclass(frozen=True, slots=True)
class Manual:
    """What `/help` and `/rules` say."""

    commands: str
    credit: str
    topics: Callable[[Any], Mapping[str, str]]  # from the rules, so with an edition's numbers
    # Commands by what they are for, so that one used at the wrong table can name the right one.
    by_purpose: Mapping[Purpose, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class EditionFormat:
    """The file in which a host or a moderator can write an edition of their own."""

    example: Callable[[], str]  # the bundled edition's
    read: Callable[[str], JsonValue]  # raises `Unreadable` if it could not be played or drawn
    preview: Callable[[JsonValue], Picture] | None = None  # for whoever has just uploaded one


@dataclass(frozen=True, slots=True)
class GameMaster(Generic[ActionT, ViewT]):
    """The part of a player who runs the game, and who can hand that on."""

    seat: Callable[[ViewT], Seat]
    hand_over: Callable[[Seat], ActionT]
    # Whether play would only go round in circles if these seats took their defaults.
    is_needed: Callable[[ViewT, Collection[Seat]], bool]


@dataclass(frozen=True, slots=True)
class Turn:
    """One player's turn, as far as its time and its messages go."""

    seat: Seat
    id: str  # no other turn of the game has it
    decision: int  # the one that is open now, which may await somebody else
    offers: Sequence[int] = ()  # the decisions that its player has put to others
    shares_time: bool = True  # all its decisions have one deadline
    is_long: bool = False  # they also have one default and, if gathered, one message
    deferred: Collection[int] = ()  # others' decisions, which are announced when it ends


@dataclass(frozen=True, slots=True)
class DealReview(Generic[EventT, ViewT]):
    """How a game shows moderators who has gained far more from another than they gave."""

    # From each move's events and what a spectator saw before it: a paragraph for each such pair,
    # the worst first, whose first line can stand alone.
    lopsided: Callable[[TableView[ViewT], Iterable[tuple[ViewT, Sequence[EventT]]]], list[str]]


class Game(ABC, Generic[ActionT, EventT, ViewT]):
    """Its methods may be called in any thread, so they must not change anything."""

    rules: type[Rules[Any, ActionT, EventT, ViewT]]  # the newest, which new games get
    older_rules: Sequence[type[Rules[Any, ActionT, EventT, ViewT]]] = ()
    title: str
    blurb: str
    goal: str  # three lines, for somebody who has just joined
    manual: Manual
    pictures: Pictures[EventT, ViewT]
    digest: DigestParts[EventT, ViewT] | None = None  # for a game with money
    deal_review: DealReview[EventT, ViewT] | None = None
    settings: Sequence[Setting] = ()
    length: Length | None = None  # None if it lasts as long as its players like
    edition_format: EditionFormat | None = None
    # Computer players by name; the first is the default.
    players: Mapping[str, Callable[[AnyRules, Random], Player[ViewT, ActionT]]] = _EMPTY
    stand_in: str | None = None  # the computer player that people meet, if the game has one
    orders: TypeAdapter[Any] = TypeAdapter(dict)  # how standing orders are stored
    presets: Mapping[str, Preset] = _EMPTY
    first_seat: str | None = None  # its title, if it runs the game and so goes to the creator
    gm: GameMaster[ActionT, ViewT] | None = None
    late_joining: bool = False  # people may join after the start
    rated: bool = True
    has_drafts: bool = False  # moves are put together in private; see `finish_draft`
    narrates_from_state: bool = False  # its lines name what an undo can remove; see `recall`

    @property
    def id(self) -> str:
        return self.rules.game

    def rules_for(self, version: int) -> type[Rules[Any, ActionT, EventT, ViewT]]:
        """The rules that a game or an export pinned."""
        for rules in (self.rules, *self.older_rules):
            if rules.version == version:
                return rules
        raise NewerRules(
            f"This game began under version {version} of the rules of {self.title}, "
            "so the bot's host must upgrade Backlot before it can go on."
        )

    @abstractmethod
    def edition(self) -> JsonValue:
        """The content that a new game starts with."""

    @abstractmethod
    def narrate(self, table: TableView[ViewT], events: Sequence[EventT]) -> list[str]:
        """What happened, a line at a time. With no lines, a move only edits the prompts."""

    @abstractmethod
    def prompt(self, table: TableView[ViewT], decision: Decision) -> Prompt: ...

    @abstractmethod
    def summary(self, table: TableView[ViewT]) -> str:
        """How the game stands for the viewer, in a few lines."""

    @abstractmethod
    def describe_decision(self, table: TableView[ViewT], decision: int) -> str:
        """What the viewer is asked, in a few words that follow the table's name in a call."""

    @abstractmethod
    def describe_default(self, view: ViewT, default: ActionT) -> str:
        """What a deadline would do, to follow the words "I will"."""

    def describe_default_turn(self, view: ViewT, default: ActionT) -> str:
        """The same, where the default begins all that is left of a long turn."""
        return self.describe_default(view, default)

    @property
    def has_orders(self) -> bool:
        return self.orders is not Game.orders

    def finish_draft(self, view: ViewT, draft: str, orders: Any) -> ActionT | None:
        """The move that a deadline makes of what a player has begun, if it is still legal."""
        return None

    def first_line_is_about(self, seat: Seat, events: Sequence[EventT]) -> bool:
        """Whether the narration of a seat's move opens with what that seat did.

        Only then is an automatic move marked. The default suits a game that tells every move.
        """
        return True

    def recall(self, view: ViewT, events: Sequence[EventT]) -> ViewT:
        """The view with whatever these events brought into the game, as narration needs it.

        The log keeps moves that were undone, and the present state knows nothing of them.
        """
        return view

    def final_buttons(self, table: TableView[ViewT]) -> Row:
        """What a finished game's last message offers beside a rematch."""
        return ()

    def receipt(self, before: ViewT, action: ActionT, after: ViewT) -> str | None:
        """What only the player who made a move should be told about it."""
        return None

    def format_score(self, points: int) -> str:
        return str(points)

    def turn(self, view: ViewT) -> Turn | None:
        return None

    def starting_order(self, view: ViewT) -> Sequence[Seat]:
        """The seats in their order of play, from a game's first view. Seasons share this out."""
        return ()

    def cash(self, view: ViewT) -> Sequence[int]:
        """Each seat's, if the game has any."""
        return ()

    def treasuries(self, view: ViewT) -> Mapping[str, int]:
        """The money that belongs to neither a seat nor the bank, by its owner's name."""
        return {}

    def text_numbers(self, view: ViewT, events: Sequence[EventT]) -> Collection[int] | None:
        """The texts needed to show this view and these events, or None for all of them.

        A game in which people write without end names them, so that a move reads only a few.
        """
        return None

    def shared_texts(self, view: ViewT) -> Collection[int]:
        """The texts that belong to the whole table, and so stay when their author is erased."""
        return ()

    def script(self, table: TableView[ViewT], events: Sequence[EventT]) -> Download | None:
        """A readable account to go with the export."""
        return None

    def record_updates(self, table: TableView[ViewT]) -> Mapping[int, Callable[[str], str]]:
        """How a finished game changes players' records: a function of the content, by id."""
        return {}
