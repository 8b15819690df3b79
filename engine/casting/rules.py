"""Casting behind the interface that all games share."""

from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import JsonValue, TypeAdapter

from engine.casting import actions as do
from engine.casting import legality
from engine.casting.edition import MOST_PLAYERS, Edition
from engine.casting.events import BetMade, Event
from engine.casting.play import Play
from engine.casting.state import Options, Phase, Position, State, View
from engine.core import Chance, Decision, Outcome, Refused, Rules, Seat, Step

_POSITIONS = TypeAdapter(Position)


class Casting(Rules[State, do.Action, Event, View]):
    game = "casting"
    version = 1
    seats = range(4, MOST_PLAYERS + 1)

    states = TypeAdapter(State)
    actions = TypeAdapter(do.Action)
    events = TypeAdapter(tuple[Event, ...])

    def __init__(self, edition: Edition, options: Options | None = None) -> None:
        self.edition = edition
        self.options = options or Options()

    @classmethod
    def load(cls, edition: JsonValue, options: Mapping[str, str]) -> Self:
        return cls(Edition.read(edition), Options.read(options))

    def pinned(self) -> tuple[JsonValue, dict[str, str]]:
        return self.edition.model_dump(mode="json"), self.options.model_dump()

    def start(self, players: int, chance: Chance) -> Step[State, Event]:
        if players not in self.seats:
            raise Refused(
                "Casting is for {fewest} to {most} players.",
                fewest=self.seats[0],
                most=self.seats[-1],
            )
        if self.options.director == "random":
            (first,), chance = chance.below("director", [players])
        elif (first := int(self.options.director) - 1) >= players:
            raise Refused(
                "Player {number} is to direct first, but there are only {players} players. "
                "Change that option.",
                number=first + 1,
                players=players,
            )
        seats = tuple(range(players))
        position = Position((0,) * players, seats, first, seats[first:] + seats[:first])
        play = Play(self.edition, State(position, chance))
        play.line_up()
        return play.step()

    def apply(self, state: State, seat: Seat, action: do.Action) -> Step[State, Event]:
        legality.check(self.view(state, seat), action)
        play = Play(self.edition, state)
        play.perform(seat, action)
        return play.step()

    def view(self, state: State, seat: Seat | None) -> View:
        position = state.position
        if seat is None:
            return View(self.edition, position)
        if seat == position.director:
            return View(self.edition, position, seat, card=state.card, draft=state.draft)
        return View(self.edition, position, seat, state.tickets.get(seat), state.bets.get(seat))

    def decisions(self, view: View) -> list[Decision]:
        position = view.position
        return [Decision(position.decision, position.waiting)] if position.waiting else []

    def check(self, view: View, action: do.Action) -> None:
        legality.check(view, action)

    def legal(self, view: View, decision: int | None = None) -> list[do.Action]:
        return legality.legal(view) if decision in (None, view.position.decision) else []

    def default(self, view: View, decision: int) -> do.Action:
        return do.Miss()

    def resignation(self) -> do.Action:
        return do.Resign()

    def reveals(self, events: Sequence[Event]) -> bool:
        # An answer hints at a ticket, and a question or a placement was the Director's secret.
        return any(not isinstance(event, BetMade) for event in events)

    def may_have_secrets(self, public: View, seat: Seat) -> bool:
        # A ticket or a card that has yet to be played on belongs to whoever will play it.
        position = public.position
        if seat == position.director:
            return position.phase is Phase.CASTING
        may_have_bet = position.phase is Phase.BETS and seat not in position.waiting
        return seat in position.answers or may_have_bet

    def rounds(self, view: View) -> float:
        return view.position.round - 1

    def in_play(self, view: View) -> tuple[Seat, ...]:
        return view.position.playing

    def scores(self, view: View) -> tuple[int, ...]:
        return view.position.money

    def outcome(self, view: View) -> Outcome | None:
        position = view.position
        return Outcome(position.leaders, position.money) if position.phase is Phase.OVER else None

    def publish(self, state: State) -> JsonValue:
        published: JsonValue = _POSITIONS.dump_python(state.position, mode="json")
        return published

    def spectate(self, published: JsonValue) -> View:
        return View(self.edition, _POSITIONS.validate_python(published))
