"""1825 behind the interface that all games share."""

from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import JsonValue, TypeAdapter

from engine.core import Chance, Decision, Outcome, Refused, Rules, Seat, Step
from engine.railway_1825 import actions as do
from engine.railway_1825 import defaults, legality, moves, rounds, shares
from engine.railway_1825.edition import Edition
from engine.railway_1825.events import Event
from engine.railway_1825.options import Options
from engine.railway_1825.play import Play
from engine.railway_1825.setup import RULES_VERSION, Setup
from engine.railway_1825.state import Over, Position, View
from engine.railway_1825.steps import waiting
from engine.railway_1825.turns import Sketch, whole_turn


class Railway1825(Rules[Position, do.Move, Event, View]):
    game = "1825"
    version = RULES_VERSION
    seats = range(2, 10)

    states = TypeAdapter(Position)
    actions = TypeAdapter(do.Move)
    events = TypeAdapter(tuple[Event, ...])

    def __init__(self, edition: Edition, options: Options | None = None) -> None:
        self.setup = Setup(edition, options or Options(), self.version)

    @classmethod
    def load(cls, edition: JsonValue, options: Mapping[str, str]) -> Self:
        return cls(Edition.read(edition), Options.read(options))

    def pinned(self) -> tuple[JsonValue, dict[str, str]]:
        edition = self.setup.edition.model_dump(mode="json", exclude_defaults=True)
        return edition, self.setup.options.written()

    def start(self, players: int, chance: Chance) -> Step[Position, Event]:
        terms = self.setup.terms(players)
        seating, _ = chance.shuffled("seating", range(players))
        play = rounds.deal(self.setup, terms, seating)
        moves.settle(play)
        return play.step()

    def table_sizes(self) -> list[int]:
        return list(self.setup.edition.units[self.setup.options.units].players)

    def apply(self, state: Position, seat: Seat, action: do.Move) -> Step[Position, Event]:
        before = self.view(state, seat)
        sketch = _sketched(before, action)
        play = Play(self.setup, sketch.view.position)
        moves.settle(play)
        if not _still_open(before, sketch.actions[-1], play.view):
            play.update(decision=state.decision + 1)
        return Step(play.position, sketch.events + play.step().events)

    def view(self, state: Position, seat: Seat | None) -> View:
        return View(self.setup, state, seat if seat in state.seating else None)

    def decisions(self, view: View) -> list[Decision]:
        if (wait := waiting(view)) is None:
            return []
        return [Decision(view.position.decision, wait.seats, lapses=wait.step == "offer")]

    def check(self, view: View, action: do.Move) -> None:
        if isinstance(action, do.Turn):
            _sketched(view, action)
        else:
            legality.check(view, action)

    def legal(self, view: View, decision: int | None = None) -> list[do.Action]:
        return list(legality.legal(view)) if decision in (None, view.position.decision) else []

    def default(self, view: View, decision: int) -> do.Turn:
        return whole_turn(view, defaults.default)

    def resignation(self) -> do.Action:
        return do.Resign()

    def reveals(self, events: Sequence[Event]) -> bool:
        return False

    def may_have_secrets(self, public: View, seat: Seat) -> bool:
        return False

    def rounds(self, view: View) -> float:
        """The rounds played so far. A stock round and its operating rounds count as one."""
        position = view.position
        return position.stock_round - 1 + position.operating_round / (position.operating_rounds + 1)

    def is_under_way(self, view: View) -> bool:
        """Whether a company has floated. Until then, the operating rounds are empty."""
        return bool(view.position.active)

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


class Railway1825V1(Railway1825):
    """Version 1 of the rules, without the printed rules' corrections, for games begun under it."""

    version = 1


def _sketched(view: View, move: do.Move) -> Sketch:
    actions = move.actions if isinstance(move, do.Turn) else (move,)
    if not actions:
        raise Refused("A turn needs at least one action.")
    return Sketch.of(view, actions)


def _still_open(before: View, action: do.Action, after: View) -> bool:
    """Whether a decision stays open, so that a discard or resignation does not spoil another's."""
    was, now = waiting(before), waiting(after)
    if was and now and was.step == now.step == "discard" and isinstance(action, do.Discard):
        return before.seat not in now.seats
    return isinstance(action, do.Resign) and was == now
