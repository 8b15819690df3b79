"""The working copy of a game during one move."""

from dataclasses import replace
from typing import Any, TypeVar

from engine.core import Seat, Step
from engine.railway_1825.events import BankBroke, Event
from engine.railway_1825.setup import Setup
from engine.railway_1825.state import Position, View

T = TypeVar("T")


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """
    >>> without(("2", "2", "3"), "2")
    ('2', '3')
    """
    index = items.index(item)
    return items[:index] + items[index + 1 :]


class Play:
    """A move being played. A change makes a new position, so the first is never touched."""

    def __init__(self, setup: Setup, position: Position) -> None:
        self.setup = setup
        self.view = View(setup, position)
        self._events: list[Event] = []

    @property
    def position(self) -> Position:
        return self.view.position

    def tell(self, event: Event) -> None:
        self._events.append(event)

    def update(self, **changes: Any) -> None:
        self.view = View(self.setup, replace(self.position, **changes))

    def update_turn(self, **changes: Any) -> None:
        self.update(turn=replace(self.position.turn, **changes))

    def update_player(self, seat: Seat, **changes: Any) -> None:
        players = list(self.position.players)
        players[seat] = replace(players[seat], **changes)
        self.update(players=tuple(players))

    def update_company(self, name: str, **changes: Any) -> None:
        companies = self.position.companies
        self.update(companies={**companies, name: replace(companies[name], **changes)})

    def spend(self, cost: int) -> None:
        """Charge the operating company. What a receiver lacks is owed from its revenue."""
        turn, cash = self.view.turn, self.view.company.cash
        if cost:
            self.update_company(turn.company, cash=max(cash - cost, 0))
        if cost > cash:
            self.update_turn(debt=turn.debt + cost - cash)

    def audit_bank(self) -> None:
        """The bank can break only after a sale or a dividend step."""
        if not self.position.bank_broken and self.position.bank < 0:
            self.update(bank_broken=True)
            self.tell(BankBroke())

    def step(self) -> Step[Position, Event]:
        return Step(self.position, tuple(self._events))
