"""Moves that nobody has to be asked for: standing orders and computer players."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from engine.core.rules import ActionT, EventT, Rules, Seat, StateT, ViewT

SeenT = TypeVar("SeenT", contravariant=True)
ChosenT = TypeVar("ChosenT", covariant=True)
ReasonT = TypeVar("ReasonT", covariant=True)

UNATTENDED_ROUNDS = 3  # after this many with no move by a person, standing orders wait


class Player(Protocol[SeenT, ChosenT]):
    """A computer player. It is asked again for as long as the decision awaits its seat."""

    def choose(self, view: SeenT, decision: int) -> ChosenT: ...


class Advice(NamedTuple, Generic[ChosenT, ReasonT]):
    """What a computer player would do, and why."""

    action: ChosenT
    reason: ReasonT


class StandingOrders(Protocol[SeenT, ChosenT]):
    """What a person has asked to have done for them."""

    def follow(self, view: SeenT, decision: int | None) -> tuple[ChosenT | None, Self]:
        """The action that the orders call for, if any, and the orders as they stand afterwards.

        With no decision, the action is one that may be taken unasked.
        """

    def after_undo(self, view: SeenT) -> Self:
        """The orders once the game has gone back to this view."""

    def is_choice(self, action: Any) -> bool:
        """Whether a move that orders made was the player's own choice, rather than routine."""


@dataclass
class Automation(Generic[StateT, ActionT, EventT, ViewT]):
    rules: Rules[StateT, ActionT, EventT, ViewT]
    computers: Mapping[Seat, Player[ViewT, ActionT]] = field(default_factory=dict)
    orders: dict[Seat, StandingOrders[ViewT, ActionT]] = field(default_factory=dict)
    attended: float = 0  # the round in which a person last acted
    suspended: Collection[Seat] = ()  # seats whose orders must make no move for now

    def unattended(self, state: StateT) -> bool:
        rounds = self.rules.rounds(self.rules.view(state, None))
        return round(rounds - self.attended, 6) > UNATTENDED_ROUNDS

    def next_move(self, state: StateT) -> tuple[Seat, ActionT] | None:
        """The next move that needs no person. None if the game must wait, or is over."""
        rules = self.rules
        decisions = rules.decisions(rules.view(state, None))
        if not decisions:
            return None
        suspended = self.orders if self.unattended(state) else self.suspended
        ordering = [seat for seat in self.orders if seat not in suspended]
        # Orders that wait still see every position, so that they lapse and stop when they should.
        for seat in self.orders.keys() - ordering:
            _, self.orders[seat] = self.orders[seat].follow(rules.view(state, seat), None)
        # Side decisions first, so that an offer is answered before its maker plays on.
        asked = [(seat, one.id) for one in reversed(decisions) for seat in one.seats]
        for seat, decision in [*((seat, None) for seat in ordering), *asked]:
            if seat in self.computers and decision is not None:
                view = rules.view(state, seat)
                action = self.computers[seat].choose(view, decision)
                return seat, action if rules.allows(view, action) else rules.default(view, decision)
            if seat in ordering:
                view = rules.view(state, seat)
                ordered, self.orders[seat] = self.orders[seat].follow(view, decision)
                if ordered is not None and rules.allows(view, ordered):
                    return seat, ordered
        return None
