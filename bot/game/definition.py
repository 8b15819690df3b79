"""What a table must have from a game, and the optional parts that it can take."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeAlias

from pydantic import JsonValue

from bot.game.accounts import Accounts
from bot.game.formats import Formats
from bot.game.parts import (
    NO_ORDERS,
    UNSCORED,
    Computers,
    EditionFormat,
    GameMaster,
    OrderFormat,
    Scoring,
    Turns,
    Wording,
    Writing,
)
from bot.game.pictures import Pictures
from bot.game.view import TableView
from bot.messages.controls import Prompt
from engine.core import Decision, Refused, Rules
from engine.core.phrases import Phrase, Text, joined, phrase, sentences
from engine.core.rules import ActionT, EventT, ViewT

AnyGame: TypeAlias = "Game[Any, Any, Any]"

Purpose: TypeAlias = Literal["board", "holdings", "orders", "move", "buy", "sell", "pass", "answer"]


class NewerRules(Refused):
    """A game began under rules that this release does not have."""


@dataclass(frozen=True, slots=True)
class Setting:
    """An option of the lobby. `values` explains each value; the first is the rules' default."""

    key: str
    label: Text
    values: Mapping[str, Text]
    several: bool = False  # any number of the values, separated by commas; none by default
    gathers: Collection[str] = ()  # the values that turn on gathered messages
    in_seasons: str | None = None  # the default there, if it is another
    # What each value is shown as. One that is not here, such as a number, is shown as it is stored.
    names: Mapping[str, Text] = field(default_factory=dict)

    def name_of(self, value: str) -> Text:
        """A value as it is shown, or several with commas between them."""
        if not value:
            return phrase("none", context="of a setting's values")
        return joined(", ", (self.names.get(one, one) for one in value.split(",")))

    def line(self, value: str) -> Text:
        """The setting with one of its values, and what that means."""
        chosen = phrase("**{setting}:** {value}.", setting=self.label, value=self.name_of(value))
        return sentences(chosen, None if self.several else self.values[value])


@dataclass(frozen=True, slots=True)
class Manual:
    """What a lobby, `/help` and `/rules` say."""

    blurb: Text
    goal: Text  # three lines, for somebody who has just joined
    commands: Text
    credit: Text
    # From the rules, so with an edition's numbers. A title is typed as shown, or in English.
    topics: Callable[[Any], Mapping[Phrase, Text]]
    # Commands by what they are for, so that one used at the wrong table can name the right one.
    by_purpose: Mapping[Purpose, Sequence[str]] = field(default_factory=dict)


class Game(ABC, Generic[ActionT, EventT, ViewT]):
    """A game's functions may be called in any thread, so they must not change anything."""

    rules: type[Rules[Any, ActionT, EventT, ViewT]]  # the newest, which new games get
    title: str
    manual: Manual
    pictures: Pictures[EventT, ViewT]

    older_rules: Sequence[type[Rules[Any, ActionT, EventT, ViewT]]] = ()
    settings: Sequence[Setting] = ()
    formats: Formats = Formats()
    edition_format: EditionFormat | None = None
    scoring: Scoring[EventT, ViewT] = UNSCORED
    accounts: Accounts[EventT, ViewT] | None = None
    computers: Computers[ActionT, ViewT] = Computers()
    orders: OrderFormat = NO_ORDERS
    turns: Turns[ActionT, EventT, ViewT] = Turns()
    gm: GameMaster[ActionT, ViewT] | None = None
    wording: Wording[ActionT, EventT, ViewT] = Wording()
    writing: Writing[EventT, ViewT] = Writing()

    @property
    def id(self) -> str:
        return self.rules.game

    @property
    def rated(self) -> bool:
        return self.scoring is not UNSCORED

    def rules_for(self, version: int) -> type[Rules[Any, ActionT, EventT, ViewT]]:
        """The rules that a game or an export pinned."""
        for rules in (self.rules, *self.older_rules):
            if rules.version == version:
                return rules
        raise NewerRules(
            "This game began under version {version} of the rules of {game}, "
            "so the bot's host must upgrade Backlot before it can go on.",
            version=version,
            game=self.title,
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
    def describe_decision(self, table: TableView[ViewT], decision: int) -> Text:
        """What the viewer is asked, in a few words that stand alone, as a notification's title."""

    @abstractmethod
    def describe_default(self, view: ViewT, default: ActionT) -> Text:
        """What a deadline would do, in sentences after its time: "Then I will pass for you."

        The table may read it.
        """
