"""Playing a game as people do over days: each looks in twice a day, in their own time zone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeAlias

from engine.core.automation import Automation, Player, StandingOrders
from engine.core.match import Match
from engine.core.rules import ActionT, Decision, Seat, ViewT

MORNING = 8  # o'clock
EVENINGS = (19, 20, 21)  # each player keeps to one of these

_DAY = 24  # hours

PlanAhead: TypeAlias = Callable[[Any, Player[Any, Any], Any], StandingOrders[Any, Any]]
"""From a seat's view, its player and its orders: the orders with its next turns queued."""


@dataclass
class Pace:
    """How a game went on the calendar. A sitting is a look that found something to do."""

    days: float = 0
    looks: int = 0
    sittings: list[list[Any]] = field(default_factory=list)  # the actions of each


def looks_in_a_day(seats: Sequence[Seat], random: Random) -> list[tuple[int, Seat]]:
    """When each seat looks in, in hours from the start of the game, earliest first."""
    looks = []
    for seat in seats:
        zone = random.randrange(_DAY)
        looks += [((hour + zone) % _DAY, seat) for hour in (MORNING, random.choice(EVENINGS))]
    random.shuffle(looks)  # for those who look in at the same hour
    return sorted(looks, key=lambda look: look[0])


def play_over_days(
    match: Match[Any, ActionT, Any, ViewT],
    people: Mapping[Seat, Player[ViewT, ActionT]],
    random: Random,
    *,
    orders: Mapping[Seat, StandingOrders[ViewT, ActionT]] | None = None,
    computers: Mapping[Seat, Player[ViewT, ActionT]] | None = None,
    limit: int = 100_000,
    planners: Mapping[Seat, PlanAhead] | None = None,
) -> Pace:
    """At a look, a person answers all that awaits them, until nothing does.

    One who has a planner, which needs orders to add to, then queues their next turns.
    Standing orders and computers move at once. Play stops at the end, or after `limit` moves.
    """
    automation = Automation(match.rules, computers or {}, dict(orders or {}))
    pace, looks = Pace(), looks_in_a_day(list(people), random)

    def open_decisions() -> Sequence[Decision]:
        match.play_automatic(automation, limit)
        return match.decisions() if len(match.moves) < limit else ()

    decisions = open_decisions()
    while decisions:
        day, look = divmod(pace.looks, len(looks))
        (hour, seat), actions = looks[look], []
        pace.days, pace.looks = day + hour / _DAY, pace.looks + 1
        while waiting := [decision for decision in decisions if seat in decision.seats]:
            # Side decisions first, so that offers and auctions are answered before a roll.
            actions.append(match.answer(seat, people[seat], waiting[-1], automation))
            decisions = open_decisions()
        if decisions and planners and seat in planners:
            view = match.view(seat)
            automation.orders[seat] = planners[seat](view, people[seat], automation.orders[seat])
            automation.attended = match.rules.rounds(view)
        if actions:
            pace.sittings.append(actions)
    return pace
