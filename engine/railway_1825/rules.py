"""1825 behind the interface that all games share."""

from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import JsonValue, TypeAdapter, ValidationError

from engine.core import Chance, Decision, Outcome, Rules, Seat, Step, Unreadable
from engine.railway_1825 import actions as do
from engine.railway_1825 import defaults, legality, moves, rounds, shares
from engine.railway_1825.edition import Edition
from engine.railway_1825.events import Event
from engine.railway_1825.options import Options
from engine.railway_1825.play import Play
from engine.railway_1825.setup import Setup
from engine.railway_1825.state import Over, Position, View
from engine.railway_1825.steps import waiting


class Railway1825(Rules[Position, do.Action, Event, View]):
    game = "1825"
    version = 1
    seats = range(2, 10)

    states = TypeAdapter(Position)
    actions = TypeAdapter(do.Action)
    events = TypeAdapter(tuple[Event, ...])

    def __init__(self, edition: Edition, options: Options | None = None) -> None:
        self.setup = Setup(edition, options or Options())

    @classmethod
    def load(cls, edition: JsonValue, options: Mapping[str, str]) -> Self:
        try:
            return cls(Edition.model_validate(edition), Options.read(options))
        except ValidationError as error:
            raise Unreadable.because("edition", error) from None

    def pinned(self) -> tuple[JsonValue, dict[str, str]]:
        edition = self.setup.edition.model_dump(mode="json", exclude_defaults=True)
        return edition, self.setup.options.written()

    def start(self, players: int, chance: Chance) -> Step[Position, Event]:
        terms = self.setup.terms(players)
        seating, _ = chance.shuffled("seating", range(players))
        play = rounds.deal(self.setup, terms, seating)
        moves.settle(play)
        return play.step()

    def apply(self, state: Position, seat: Seat, action: do.Action) -> Step[Position, Event]:
        before = self.view(state, seat)
        legality.check(before, action)
        play = Play(self.setup, state)
        moves.perform(play, seat, action)
        moves.settle(play)
        if not _still_open(before, action, play.view):
            play.update(decision=state.decision + 1)
        return play.step()

    def view(self, state: Position, seat: Seat | None) -> View:
        return View(self.setup, state, seat if seat in state.seating else None)

    def decisions(self, view: View) -> list[Decision]:
        if (wait := waiting(view)) is None:
            return []
        return [Decision(view.position.decision, wait.seats, lapses=wait.step == "offer")]

    def check(self, view: View, action: do.Action) -> None:
        legality.check(view, action)

    def legal(self, view: View, decision: int | None = None) -> list[do.Action]:
        return list(legality.legal(view)) if decision in (None, view.position.decision) else []

    def default(self, view: View, decision: int) -> do.Action:
        return defaults.default(view)

    def resignation(self) -> do.Action:
        return do.Resign()

    def reveals(self, events: Sequence[Event]) -> bool:
        return False

    def rounds(self, view: View) -> float:
        """Each stock round, with the operating rounds that follow it, counts as one."""
        position = view.position
        return position.stock_round - 1 + position.operating_round / (position.operating_rounds + 1)

    def in_play(self, view: View) -> list[Seat]:
        return [seat for seat, player in enumerate(view.position.players) if not player.resigned]

    def scores(self, view: View) -> tuple[int, ...]:
        return shares.scores(view)

    def outcome(self, view: View) -> Outcome | None:
        if not isinstance(view.position.turn, Over):
            return None
        scores = self.scores(view)
        winners = (seat for seat in self.in_play(view) if scores[seat] == max(scores))
        return Outcome(tuple(winners), scores)

    def publish(self, state: Position) -> JsonValue:
        published: JsonValue = self.states.dump_python(state, mode="json")
        return published

    def spectate(self, published: JsonValue) -> View:
        return View(self.setup, self.states.validate_python(published))


def _still_open(before: View, action: do.Action, after: View) -> bool:
    """One player's discard or resignation must not spoil the decision that awaits another."""
    was, now = waiting(before), waiting(after)
    if isinstance(action, do.Discard):
        return now is not None and now.step == "discard" and before.seat not in now.seats
    return isinstance(action, do.Resign) and was == now
