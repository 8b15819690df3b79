"""A table with its rules and state loaded."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bot.game import AnyGame, TableView
from bot.game.parts import Turn
from bot.game.practice import Lesson
from bot.messages.custom_ids import ControlRef
from bot.store import Entry, Status, Table, Vote
from bot.store.posts import PromptId
from bot.tables import table_options
from engine.core import Decision, Seat
from engine.core.export import AnyRules
from engine.core.phrases import Language


@dataclass(frozen=True, slots=True)
class LoadedTable:
    """A stored `Table` with its game, rules and state, for one request. A lobby has no state."""

    table: Table
    game: AnyGame
    rules: AnyRules
    state: Any = None
    texts: Mapping[int, str] = field(default_factory=dict)  # at least those that the state shows
    offers_practice: bool = False  # the host allows it, and the game has it
    reader: Language | None = None  # if it was loaded for one person's eyes

    @property
    def say(self) -> Language:
        return self.reader or table_options.language_of(self.table)

    def read_in(self, say: Language) -> "LoadedTable":
        return replace(self, reader=say)

    @property
    def ref(self) -> ControlRef:
        return ControlRef(self.table.id, self.table.epoch)

    @property
    def rated(self) -> bool:
        return table_options.is_rated(self.game, self.table)

    @property
    def ranked(self) -> bool:
        """Whether places count for anything: in ratings, or in a season even if it is unrated."""
        return self.rated or self.table.season_id is not None

    @property
    def lesson(self) -> Lesson[Any, Any, Any] | None:
        """The lesson that is being taken. One begun under other rules or steps has lapsed."""
        table, lesson = self.table, self.game.computers.practice.lesson
        if lesson is None or table.practice != "lesson":
            return None
        is_current = (table.seed, table.rules_version) == (lesson.seed, self.game.rules.version)
        return lesson if is_current else None

    @property
    def can_be_copied(self) -> bool:
        is_offered = self.offers_practice and self.game.computers.practice.copying is not None
        return is_offered and not self.table.practice

    def view(self, seat: Seat | None = None) -> Any:
        return self.rules.view(self.state, seat)

    def table_view(self, seat: Seat | None = None) -> TableView[Any]:
        return TableView(self.table, self.view(seat), self.texts, self.say)

    def decisions(self) -> list[Decision]:
        if self.table.status is not Status.PLAYING:
            return []
        return list(self.rules.decisions(self.view()))

    def turn(self) -> Turn | None:
        return self.game.turns.current(self.view()) if self.table.status is Status.PLAYING else None

    def long_turn(self) -> Turn | None:
        return turn if (turn := self.turn()) and turn.is_long else None

    def voters(self, vote: Vote) -> list[Seat]:
        """Those who have yet to agree. A player with a stand-in keeps their say."""
        owned = (seat for seat in self.in_play() if self.table.members[seat].user_id)
        return [seat for seat in owned if seat not in vote.in_favour]

    def awaits(self, seat: Seat, decision_id: int) -> bool:
        return any(
            decision.id == decision_id and seat in decision.seats for decision in self.decisions()
        )

    def decision_in_words(self, prompt_id: PromptId, seat: Seat) -> str:
        """What the seat is asked, for the start of a call."""
        if not isinstance(prompt_id, int):
            return self.say("allow or refuse an undo")
        return self.say(self.game.describe_decision(self.table_view(seat), prompt_id))

    def in_play(self) -> list[Seat]:
        seats = self.rules.in_play(self.view())
        return [seat for seat in seats if seat < len(self.table.members)]

    def people(self) -> list[Seat]:
        """The seats that are still in play and that people play."""
        return [seat for seat in self.in_play() if self.table.members[seat].person]

    def events_of(self, entry: Entry) -> tuple[Any, ...]:
        return self.rules.events.validate_json(entry.events or "[]")

    def post_in(self, entry: Entry) -> int | None:
        """The number of the text that a move posts, in a game that is told in posts."""
        story = self.game.writing.storytelling
        return story.post_in(self.events_of(entry)) if story else None

    def action_of(self, entry: Entry) -> Any:
        return self.rules.actions.validate_json(entry.action or "")

    def is_resignation(self, entry: Entry) -> bool:
        return entry.action == self.rules.actions.dump_json(self.rules.resignation()).decode()


def events_of(loaded: LoadedTable, entries: Iterable[Entry]) -> list[Any]:
    return [event for entry in entries for event in loaded.events_of(entry)]
