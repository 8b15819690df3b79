"""How a round unfolds. Every action that arrives here has been checked."""

from dataclasses import replace
from typing import Any

from engine.casting import actions as do
from engine.casting import contracts, dealing
from engine.casting import events as ev
from engine.casting.edition import LETTERS, Edition
from engine.casting.state import Phase, Position, State
from engine.core import Seat, Step

FEWEST_TO_GO_ON = 3


class Play:
    """A move being played, which replaces the frozen state as it goes and collects the events."""

    def __init__(self, edition: Edition, state: State) -> None:
        self._edition = edition
        self._state = state
        self._events: list[ev.Event] = []

    def step(self) -> Step[State, ev.Event]:
        return Step(self._state, tuple(self._events))

    def perform(self, seat: Seat, action: do.Action) -> None:
        match action:
            case do.Ask(question):
                self._ask(question)
            case do.Answer(text):
                self._show(answers={**self._position.answers, seat: text})
                self._hear_from(seat, ev.Answered(seat, text))
            case do.Place(agent, face):
                self._place(agent, face)
            case do.Box():
                self._box()
            case do.Bet(correct):
                self._hide(bets={**self._state.bets, seat: correct})
                # Changing a bet is as secret as the bet.
                if seat in self._position.waiting:
                    self._hear_from(seat, ev.BetMade(seat))
            case do.Miss():
                self._miss(seat)
            case do.Resign():
                self._resign(seat)

    def line_up(self) -> None:
        """Begin the next Director's round, or end the game if everyone has had theirs."""
        position, chance = self._position, self._state.chance
        if not position.to_direct:
            self._end()
            return
        if position.round % 2 == 0:
            tiles, chance = dealing.draw_tiles(self._edition, position.used, chance)
            self._show(tiles=tiles, used=position.used + tiles)
        self._show(
            round=position.round + 1,
            director=position.to_direct[0],
            to_direct=position.to_direct[1:],
            question=None,
            answers={},
            placement={},
        )
        position = self._position
        tickets, chance = dealing.draw_tickets(position.agents, chance)
        card, chance = dealing.draw_card(self._edition, position.asked, chance)
        self._state = State(position, chance, tickets, card)
        self._events.append(
            ev.LinedUp(position.round, position.rounds, position.director, position.tiles)
        )
        self._open(Phase.QUESTION, position.director)

    def _ask(self, question: int, *, at_random: bool = False) -> None:
        position = self._position
        self._show(question=question, asked=(*position.asked, question))
        self._hide(card=())
        self._events.append(ev.Asked(position.director, question, at_random))
        self._open(Phase.ANSWERS, *position.agents)

    def _hear_from(self, agent: Seat, event: ev.Event) -> None:
        """Stop waiting for an agent, and move on if they were the last."""
        self._events.append(event)
        self._show(waiting=_without(self._position.waiting, agent))
        self._move_on()

    def _move_on(self) -> None:
        position = self._position
        if position.waiting:
            return
        if position.phase is Phase.BETS:
            reveal = contracts.settle(self._state)
            self._show(money=reveal.money, last=reveal)
            self._events.append(ev.Revealed(reveal))
            self.line_up()
        elif position.answers:
            self._open(Phase.CASTING, position.director)
        else:
            self._events.append(ev.Scrapped("no-answers"))
            self.line_up()

    def _place(self, agent: Seat, face: int) -> None:
        old = self._state.draft
        draft = {other: at for other, at in old.items() if at != face}
        if agent in old:
            draft |= {other: old[agent] for other, at in old.items() if at == face}
        self._hide(draft={**draft, agent: face})

    def _box(self, at_random: int = 0) -> None:
        position = self._position
        # In the line-up's order, so that nothing shows of how the Director went about it.
        order = sorted((face, agent) for agent, face in self._state.draft.items())
        self._show(placement={agent: face for face, agent in order})
        self._hide(draft={})
        placed = tuple((face, agent, position.answers[agent]) for face, agent in order)
        self._events.append(ev.Boxed(position.director, placed, at_random))
        self._open(Phase.BETS, *position.agents)

    def _miss(self, seat: Seat) -> None:
        state, phase = self._state, self._position.phase
        if phase is Phase.QUESTION:
            (drawn,), chance = state.chance.below("absent", [len(state.card)])
            self._hide(chance=chance)
            self._ask(state.card[drawn], at_random=True)
        elif phase is Phase.CASTING:
            unplaced = [agent for agent in state.position.answers if agent not in state.draft]
            free = [face for face in range(len(LETTERS)) if face not in state.draft.values()]
            faces, chance = state.chance.shuffled("absent", free)
            drawn_for = dict(zip(unplaced, faces, strict=False))
            self._hide(chance=chance, draft={**state.draft, **drawn_for})
            self._box(at_random=len(unplaced))
        else:
            self._hear_from(seat, ev.Missed(seat, "answer" if phase is Phase.ANSWERS else "bet"))

    def _resign(self, seat: Seat) -> None:
        position = self._position
        self._show(
            playing=_without(position.playing, seat),
            to_direct=_without(position.to_direct, seat),
            waiting=_without(position.waiting, seat),
        )
        self._events.append(ev.Left(seat))
        if len(self._position.playing) < FEWEST_TO_GO_ON:
            self._events.append(ev.Scrapped("too-few"))
            self._end()
        elif seat == position.director and position.phase is not Phase.BETS:
            self._events.append(ev.Scrapped("no-director"))
            self.line_up()
        else:
            self._move_on()

    def _end(self) -> None:
        self._state = State(self._position, self._state.chance)
        self._open(Phase.OVER)
        self._events.append(ev.Ended(self._position.leaders, self._position.money))

    def _open(self, phase: Phase, *waiting: Seat) -> None:
        self._show(phase=phase, waiting=waiting, decision=self._position.decision + 1)

    @property
    def _position(self) -> Position:
        return self._state.position

    def _show(self, **public: Any) -> None:
        self._state = replace(self._state, position=replace(self._position, **public))

    def _hide(self, **secret: Any) -> None:
        self._state = replace(self._state, **secret)


def _without(seats: tuple[Seat, ...], seat: Seat) -> tuple[Seat, ...]:
    return tuple(one for one in seats if one != seat)
