"""A game played in memory, by a program or by computer players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, NamedTuple, TypeVar

from engine.core.automation import Automation, Player, StandingOrders
from engine.core.chance import Chance
from engine.core.errors import Refused
from engine.core.rules import ActionT, Decision, EventT, Outcome, Rules, Seat, StateT, ViewT

T = TypeVar("T")


class RandomPlayer(Generic[ActionT, ViewT]):
    """Picks a legal answer to the decision, and now and then any legal action at all.

    It picks the kind of action first. Otherwise the many possible offers would drown the rest.
    """

    WHIM = 0.1

    def __init__(self, rules: Rules[StateT, ActionT, EventT, ViewT], random: Random) -> None:
        self._candidates = rules.candidates
        self._allows = rules.allows
        self._random = random

    def choose(self, view: ViewT, decision: int) -> ActionT:
        whim = self._random.random() < self.WHIM
        kinds = list(self._candidates(view, None if whim else decision))
        # The first legal one in a random order is a fair pick, so the rest need not be judged.
        while kinds:
            actions = list(self._draw(kinds))
            while actions:
                if self._allows(view, action := self._draw(actions)):
                    return action
        raise Refused("There is nothing that this seat may do.")

    def _draw(self, items: list[T]) -> T:
        return items.pop(int(self._random.random() * len(items)))


class Move(NamedTuple, Generic[ActionT, EventT]):
    seat: Seat
    action: ActionT
    events: tuple[EventT, ...]


@dataclass(frozen=True, slots=True)
class TakeBack:
    """An undo or a rewind, of the last so many moves that still stood."""

    moves: int


@dataclass
class Record(Generic[StateT, ActionT, EventT, ViewT]):
    """The record of a game, from its seed to where it stands now."""

    rules: Rules[StateT, ActionT, EventT, ViewT]
    seed: str
    salt: str
    opening: tuple[EventT, ...]
    moves: list[Move[ActionT, EventT]]
    state: StateT

    def view(self, seat: Seat | None = None) -> ViewT:
        return self.rules.view(self.state, seat)

    def decisions(self) -> Sequence[Decision]:
        return self.rules.decisions(self.rules.view(self.state, None))

    def outcome(self) -> Outcome | None:
        return self.rules.outcome(self.view())


class Match(Record[StateT, ActionT, EventT, ViewT]):
    """A new game to be played here and now."""

    def __init__(
        self,
        rules: Rules[StateT, ActionT, EventT, ViewT],
        players: int,
        seed: str,
        salt: str = "",
    ) -> None:
        start = rules.start(players, Chance.seeded(seed, salt))
        super().__init__(rules, seed, salt, start.events, [], start.state)
        self.waits = 0
        self._asked: set[tuple[int, Seat]] = set()
        self._last_to_act: Seat | None = None

    def play(self, seat: Seat, action: ActionT) -> tuple[EventT, ...]:
        """Make a move and return its events, or raise `Refused` and change nothing."""
        step = self.rules.apply(self.state, seat, action)
        self.state = step.state
        self.moves.append(Move(seat, action, step.events))
        return step.events

    def play_out(
        self,
        players: Sequence[Player[ViewT, ActionT]],
        limit: int = 100_000,
        orders: Mapping[Seat, StandingOrders[ViewT, ActionT]] | None = None,
    ) -> None:
        """Let computer players finish the game as if they were people, for up to `limit` moves."""
        automation = Automation(self.rules, orders=dict(orders or {}))
        self.play_automatic(automation, limit)
        while len(self.moves) < limit and (decisions := self.decisions()):
            # Side decisions first, so that an offer is answered before its maker plays on.
            for decision in reversed(decisions):
                if decision.seats:
                    break
            self.answer(decision.seats[0], players[decision.seats[0]], decision, automation)
            self.play_automatic(automation, limit)

    def answer(
        self,
        seat: Seat,
        player: Player[ViewT, ActionT],
        decision: Decision,
        automation: Automation[StateT, ActionT, EventT, ViewT],
    ) -> ActionT:
        """Have a player make one move towards a decision, as a person would.

        Counts `waits`: the times that play stood still for somebody other than the last to act.
        A decision put to several seats at once counts once. Standing orders make nobody wait.
        """
        if (decision.id, seat) in self._asked:
            self._asked.remove((decision.id, seat))
        else:
            for other in decision.seats:
                if other != seat:
                    self._asked.add((decision.id, other))
            self.waits += seat != self._last_to_act or len(decision.seats) > 1
        self._last_to_act, view = seat, self.view(seat)
        if automation.orders:
            automation.attended = self.rules.rounds(view)
        self.play(seat, action := player.choose(view, decision.id))
        return action

    def play_automatic(
        self, automation: Automation[StateT, ActionT, EventT, ViewT], limit: int
    ) -> None:
        """Make moves until a person is needed."""
        if automation.orders or automation.computers:
            while len(self.moves) < limit and (move := automation.next_move(self.state)):
                self.play(*move)


def score_history(
    rules: Rules[StateT, ActionT, EventT, ViewT],
    state: StateT,
    moves: Sequence[tuple[Seat, ActionT]],
) -> list[tuple[int, ...]]:
    """The scores in a state, and then after each of these moves."""
    scores = [rules.scores(rules.view(state, None))]
    for move in moves:
        state = rules.apply(state, *move).state
        scores.append(rules.scores(rules.view(state, None)))
    return scores
