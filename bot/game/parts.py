"""The optional parts of a game. Each part's defaults suit a game that does without it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, NamedTuple, TypeAlias

from pydantic import JsonValue, TypeAdapter

from bot.game.practice import Practice
from bot.game.review import Review
from bot.game.view import TableView
from bot.messages.controls import Part, Reply, Row
from engine.core import Decision, Player, Seat
from engine.core.automation import StandingOrders
from engine.core.export import AnyRules
from engine.core.phrases import Language, Text, phrase
from engine.core.rules import ActionT, EventT, ViewT
from renders.picture import Picture

# Each move's events, with what a spectator saw before it.
SeenMoves: TypeAlias = Iterable[tuple[ViewT, Sequence[EventT]]]

_ONLY_THE_RESULT = phrase("I will DM you the result.")


@dataclass(frozen=True, slots=True)
class Scoring(Generic[EventT, ViewT]):
    """A game that has this part has ratings and seasons."""

    format: Callable[[int], Text] = str
    # The seats in their order of play, from a game's first view. Seasons share this out.
    starting_order: Callable[[ViewT], Sequence[Seat]] = lambda view: ()
    # For moderators: a paragraph for each player who has gained far more from another than they
    # gave, the worst first, whose first line can stand alone.
    lopsided_deals: Callable[[TableView[ViewT], SeenMoves[ViewT, EventT]], list[str]] | None = None
    review: Review[ViewT, Any] | None = None


UNSCORED: Scoring[Any, Any] = Scoring()


@dataclass(frozen=True, slots=True)
class Hint(Generic[ActionT]):
    """A move that the computer would make. `text` states it in full, and says why."""

    decision: int  # that it answers, which may have to come before the one that was asked about
    action: ActionT
    text: Text


@dataclass(frozen=True, slots=True)
class Computers(Generic[ActionT, ViewT]):
    # By name. The first is the default of `backlot simulate`.
    players: Mapping[str, Callable[[AnyRules, Random], Player[ViewT, ActionT]]] = field(
        default_factory=dict
    )
    stand_in: str | None = None  # the one that people meet
    # From a player's view, a decision that awaits them and their stored draft of it, if any. The
    # same three must give the same move. The computer's thinking is marked as `long_work`.
    hint: Callable[[TableView[ViewT], int, str], Hint[ActionT]] | None = None
    practice: Practice[ActionT, Any, ViewT] = field(default_factory=Practice)

    @property
    def can_be_practised(self) -> bool:
        return bool(self.stand_in or self.practice.lesson)


@dataclass(frozen=True, slots=True)
class Preset:
    """A set of standing orders that is one tap away."""

    label: Text
    meaning: Text  # whole sentences
    orders: Callable[[Any], StandingOrders[Any, Any]]  # from the rules
    gathers: bool = False  # it makes long runs of moves, so it turns on gathered messages


@dataclass(frozen=True, slots=True)
class OrderFormat:
    """How standing orders are stored, and the sets of them that are one tap away."""

    stored: TypeAdapter[Any]
    presets: Mapping[str, Preset] = field(default_factory=dict)


NO_ORDERS = OrderFormat(TypeAdapter(dict))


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
class Turns(Generic[ActionT, EventT, ViewT]):
    current: Callable[[ViewT], Turn | None] = lambda view: None
    # As `Game.describe_default`, where the default begins all that is left of a long turn.
    describe_default: Callable[[ViewT, ActionT], Text] | None = None
    # For a game whose moves are put together in private: the move that a deadline makes of a
    # player's draft and orders, if it is still legal.
    finish_draft: Callable[[ViewT, str, Any], ActionT | None] | None = None
    # Whether a seat's move, from the view before it, is no part of the long turn under way.
    is_aside: Callable[[ViewT, Seat, Sequence[EventT]], bool] = lambda view, seat, events: False


@dataclass(frozen=True, slots=True)
class GameMaster(Generic[ActionT, ViewT]):
    """A player who runs the game. It is at first the lobby's creator, and others may join late."""

    title: Text
    seat: Callable[[ViewT], Seat]
    hand_over: Callable[[Seat], ActionT]
    # Whether play would only go round in circles if these seats took their defaults.
    is_needed: Callable[[ViewT, Collection[Seat]], bool]


@dataclass(frozen=True, slots=True)
class Highlights(Generic[EventT]):
    """The few events that a table's followers are told of, in the words of `Game.narrate`."""

    is_one: Callable[[EventT], bool] = lambda event: False
    promise: Text = _ONLY_THE_RESULT


class News(NamedTuple):
    """A call to a player whom a move concerns, though it asks nothing of them."""

    seat: Seat
    words: Text  # a few, as from `Game.describe_decision`
    text: Text  # follows their name


@dataclass(frozen=True, slots=True)
class Wording(Generic[ActionT, EventT, ViewT]):
    """What a game's messages need besides `Game.narrate` and `Game.prompt`."""

    # Whether a move's lines open with what its seat did. Only then is an automatic move marked.
    first_line_is_about: Callable[[Seat, Sequence[EventT]], bool] = lambda seat, events: True
    # What only its player should be told of a move, from their views before and after it.
    receipt: Callable[[ViewT, ActionT, ViewT], Text | None] = lambda before, action, after: None
    # What follows the standings in a game's last message, given all its events.
    awards: Callable[[TableView[ViewT], Sequence[EventT]], list[str]] | None = None
    # The name of a rule that a decision's prompt explains, while `TableView.explains` says to.
    rule_of: Callable[[ViewT, int], str | None] = lambda view, decision: None
    # What a finished game's last message offers beside a rematch.
    final_buttons: Callable[[TableView[ViewT]], Row] = lambda table: ()
    # For lines that name what an undo can remove: the view with whatever some events brought in.
    recall: Callable[[ViewT, Sequence[EventT]], ViewT] | None = None
    highlights: Highlights[EventT] = field(default_factory=Highlights)
    news: Callable[[Sequence[EventT]], Iterable[News]] = lambda events: ()
    # For My move, in place of the public prompts and of their buttons for one seat: what a player
    # can do, from their own view, the decisions that await them and the components left to fill.
    private_prompts: Callable[[TableView[ViewT], Sequence[Decision], int], list[Part]] | None = None


@dataclass(frozen=True, slots=True)
class Storytelling(Generic[EventT]):
    """Players write posts, each of which has a message to itself."""

    post_in: Callable[[Sequence[EventT]], int | None]  # the number of the text that a move posts
    recap_heading: Text  # on My move, over what has happened from the reader's last post on


@dataclass(frozen=True, slots=True)
class Writing(Generic[EventT, ViewT]):
    """For a game in which people write."""

    # The texts needed to show a view and some events, or None for all of them.
    text_numbers: Callable[[ViewT, Sequence[EventT]], Collection[int] | None] = lambda *_: None
    # Those that belong to the whole table, and so stay when their author is erased.
    shared_texts: Callable[[ViewT], Collection[int]] = lambda view: ()
    # A readable account to go with the export: its files, and what to say of them.
    script: Callable[[TableView[ViewT], Sequence[EventT]], Reply | None] = lambda *_: None
    # How a finished game changes players' records: a function of the content, by id.
    record_updates: Callable[[TableView[ViewT]], Mapping[int, Callable[[str], str]]] = lambda _: {}
    can_be_reset: bool = False  # by a moderator, since the texts have no bearing on play
    storytelling: Storytelling[EventT] | None = None


@dataclass(frozen=True, slots=True)
class EditionFormat:
    """The file in which a host or a moderator can write an edition of their own."""

    example: Callable[[], str]  # the bundled edition's
    read: Callable[[str], JsonValue]  # raises `Unreadable` if it could not be played or drawn
    preview: Callable[[JsonValue, Language], Picture] | None = None  # for whoever uploads one
