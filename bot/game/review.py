"""What a game supplies so that it can be reviewed once it is over."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from pydantic import JsonValue

from bot.game.view import TableView
from bot.store import MadeBy
from engine.core.export import AnyRecord, AnyRules
from engine.core.phrases import Text
from engine.core.rules import ViewT

AnalysisT = TypeVar("AnalysisT")


class LoggedMove(NamedTuple):
    number: int  # in the log
    made_by: MadeBy | None


@dataclass(frozen=True, slots=True)
class ReviewedGame(Generic[ViewT, AnalysisT]):
    """A game that is over, as one user reads its review."""

    table: TableView[ViewT]
    rules: AnyRules
    analysis: AnalysisT
    moves: Sequence[LoggedMove]  # those that stand, as in the record that was analysed
    reader_id: int


class Section(NamedTuple):
    heading: Text
    lines: Sequence[Text]  # which take as many pages as they need
    small_print: Sequence[Text] = ()  # on every page
    picture: JsonValue = None  # a request for `Pictures.on_request`, which has all that it shows


@dataclass(frozen=True, slots=True)
class Review(Generic[ViewT, AnalysisT]):
    # Its long parts are `long_work`. The result is kept for all readers, so it holds no names.
    analyse: Callable[[AnyRecord], AnalysisT]
    # By their buttons' labels, five at most. Posted buttons know a section by its place here.
    sections: Mapping[Text, Callable[[ReviewedGame[ViewT, AnalysisT]], Section]]
