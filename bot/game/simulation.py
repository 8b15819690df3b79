"""Playing a game by computer on the calendar, as if its players were people."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from random import Random
from statistics import median
from typing import Any

from bot.game.command_line import CommandLine
from bot.game.definition import AnyGame
from engine.core import Match
from engine.core.calendar import Pace, PlanAhead, play_over_days
from engine.core.export import AnyMatch, AnyRules

MANUAL = "manual"  # the pace of a seat with no standing orders
QUEUE = "queue"  # of one that queues its next turns at every look


def simulate(
    game: AnyGame,
    rules: AnyRules,
    kinds: Sequence[str],
    paces: Sequence[str],
    seed: str,
    plan_ahead: PlanAhead | None = None,
) -> tuple[AnyMatch, Pace]:
    """Play a game between computers. A seat's pace is a preset's name, `MANUAL` or `QUEUE`."""
    match: AnyMatch = Match(rules, len(kinds), seed)
    random = Random(seed)
    people = {seat: game.computers.players[kind](rules, random) for seat, kind in enumerate(kinds)}
    orders = {
        seat: game.orders.stored.validate_json("{}")
        if pace == QUEUE
        else game.orders.presets[pace].orders(rules)
        for seat, pace in enumerate(paces)
        if pace != MANUAL
    }
    planners = {seat: plan_ahead for seat, pace in enumerate(paces) if plan_ahead and pace == QUEUE}
    calendar = Random(f"calendar {seed}")
    return match, play_over_days(match, people, calendar, orders=orders, planners=planners)


class Totals:
    """The figures of many games."""

    def __init__(self, counting: CommandLine[Any, Any], players: int) -> None:
        self._counting = counting
        self._sums: defaultdict[str, float] = defaultdict(float)
        self._looks: Counter[str] = Counter()
        self.days: list[float] = []
        self.wins = [0] * players
        self.finished = self.actions = 0

    def add(self, match: AnyMatch, pace: Pace) -> None:
        counting, events = self._counting, [event for move in match.moves for event in move.events]
        shares = counting.shares(events, len(self.wins))
        for name, value in {**counting.tally(events), "waits": match.waits, **shares}.items():
            self._sums[name] += value
        decisions = sum(map(counting.is_decision, chain.from_iterable(pace.sittings)))
        self._looks.update(looks=pace.looks, sittings=len(pace.sittings), decisions=decisions)
        self.days.append(pace.days)
        self.actions += len(match.moves)
        if outcome := match.outcome():
            self.finished += 1
            for seat in outcome.winners:
                self.wins[seat] += 1

    def means(self) -> dict[str, float]:
        """Per game, but `days` is the median, and the last two are of all looks together."""
        looks, sittings = self._looks["looks"], self._looks["sittings"]
        return {name: total / len(self.days) for name, total in self._sums.items()} | {
            "days": median(self.days),
            "empty_looks": (looks - sittings) / max(looks, 1),
            "decisions_per_sitting": self._looks["decisions"] / max(sittings, 1),
        }
