"""Tiles and tokens: what adds the most to the company's runs, now and soon, for its cost."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import NamedTuple, TypeAlias

from engine.core.automation import Advice
from engine.railway_1825 import actions as do
from engine.railway_1825 import depot, finder, tokens, track
from engine.railway_1825.legality import allowed
from engine.railway_1825.magnate import reasons as why
from engine.railway_1825.magnate import revenue
from engine.railway_1825.magnate.reach import Reach
from engine.railway_1825.magnate.valuation import Judge, after
from engine.railway_1825.state import Board, View
from engine.railway_1825.steps import waiting
from engine.railway_1825.survey import Survey, surveyed

_HOPE = 1.3  # a pound of the cities within reach, against a pound of revenue
_PLANNED = 0.6  # likewise of what the trains that it is about to buy would earn
_SEARCHES = 20  # for one tile; fewer with long trains, to keep a turn short
_SEARCHES_A_HEX = 4
_LONG_FLEET = 10  # in reach
_COST = 0.04  # revenue a round that a pound must bring, even if no train waits for it
_JITTER = 0.03  # near ties fall either way, so that games differ
_REVENUE_FOR_VALUE = 7  # revenue that adds £1 to a share, by its dividend and its price
_SECOND_TILE = 0.8  # of its own gain, since two tiles may gain the same thing

_Work: TypeAlias = do.Lay | do.PlaceToken


class _Option(NamedTuple):
    work: _Work
    board: Board  # afterwards
    reach: float


def plan(view: View, random: Random) -> list[why.Step]:
    """All of the turn's building."""
    builder = _Builder(view, random)
    steps: list[why.Step] = []
    while (wait := waiting(view)) and wait.step == "build":
        if (work := builder.best(view)) is None:
            return [
                *steps,
                Advice(do.EndBuild(), why.ByDefault() if steps else why.NothingToBuild()),
            ]
        before, view = view, after(view, work)
        steps.append(Advice(work, builder.reason(before, work, view.position.board)))
    return steps


class _Builder:
    def __init__(self, view: View, random: Random) -> None:
        self._view, self._random = view, random
        self._judge = Judge(view)
        self._rounds = self._judge.rounds
        self._planned = _planned_trains(view) if self._rounds > 1 else view.trains
        self._reach = Reach(view, self._planned)
        self._hope = _HOPE * min((self._rounds - 1) / 3, 1)
        self._values: dict[int, float] = {}

    def best(self, view: View) -> _Work | None:
        survey = surveyed(view)
        before = self._hope * self._reach.worth(survey) + self._earned(survey.board)
        gains: dict[_Work, float] = {}
        for work, board, reach in self._shortlist(view):
            gain = self._hope * reach + self._earned(board) - before - self._burden(view, work)
            if gain > 0:
                gains[work] = gain * self._random.uniform(1 - _JITTER, 1 + _JITTER)
        return max(gains, key=lambda work: gains[work] + _second(view, work, gains), default=None)

    def reason(self, view: View, work: _Work, built: Board) -> why.Builds:
        (now, soon), (was, would_be) = self._runs(built), self._runs(view.position.board)
        return why.Builds(_cost(view, work), now - was, soon - would_be)

    def _shortlist(self, view: View) -> list[_Option]:
        """What is worth a search for routes: the best by reach, and only a few on each hex."""
        options = []
        works: list[_Work] = [*_distinct_lays(view), *tokens.candidates(view)]
        for work in works:
            if _cost(view, work) <= view.company.cash and allowed(view, work):
                board = after(view, work).position.board
                options.append(
                    _Option(work, board, self._reach.worth(Survey(view.setup.map, board)))
                )
        thrift = 2 if finder.reach(view.setup.trains, self._planned) > _LONG_FLEET else 1
        tried: Counter[str | None] = Counter()
        shortlist = []
        for option in sorted(options, key=lambda option: -option.reach):
            hex_ = option.work.hex if isinstance(option.work, do.Lay) else None
            tried[hex_] += 1
            if tried[hex_] <= _SEARCHES_A_HEX // thrift:
                shortlist.append(option)
        return shortlist[: _SEARCHES // thrift]

    def _earned(self, board: Board) -> float:
        now, soon = self._runs(board)
        return now + _PLANNED * (soon - now)

    def _runs(self, board: Board) -> tuple[float, float]:
        """The best run on a board: of the company's trains, and of those that it plans to have."""
        view = self._view
        now, soon = (
            revenue.estimate(view.setup, board, view.turn.company, trains)
            for trains in (view.trains, self._planned)
        )
        return now, soon

    def _burden(self, view: View, work: _Work) -> float:
        """Spending, as revenue a round. It is heavy if a train must then wait."""
        if not (cost := _cost(view, work)):
            return 0
        cash = view.company.cash
        prices = [view.setup.trains[one.train].price for one in depot.on_sale(view)]
        if not view.trains and cash - cost < min(prices, default=0) <= cash:
            return float("inf")
        lost = max(self._value_with(cash) - self._value_with(cash - cost), 0)
        return _COST * cost * (self._rounds > 1) + _REVENUE_FOR_VALUE * lost / self._rounds

    def _value_with(self, cash: int) -> float:
        """A share's value, if the company had this treasury."""
        if cash not in self._values:
            view, name = self._view, self._view.turn.company
            companies = {**view.position.companies, name: replace(view.company, cash=cash)}
            poorer = replace(view, position=replace(view.position, companies=companies))
            self._values[cash] = self._judge.share_value(name, poorer)
        return self._values[cash]


def _planned_trains(view: View) -> tuple[str, ...]:
    """The company's trains, and the next one if it has none or can pay for it."""
    for purchase in depot.on_sale(view)[:1]:
        affordable = view.setup.trains[purchase.train].price <= view.company.cash
        if not view.trains or (affordable and depot.has_room(view)):
            return (*view.trains, purchase.train)
    return view.trains


def _cost(view: View, work: _Work) -> int:
    if isinstance(work, do.Lay):
        return track.cost(surveyed(view), work.hex)
    return tokens.next_cost(view) or 0


def _distinct_lays(view: View) -> list[do.Lay]:
    layout = view.setup.map.layout
    lays = track.candidates(view)
    return list(
        {
            (one.hex, one.tile, layout(one.hex, one.tile, one.rotation).shape): one for one in lays
        }.values()
    )


def _second(view: View, first: _Work, gains: dict[_Work, float]) -> float:
    """What a second new tile could add, which an upgrade would rule out."""
    survey = surveyed(view)
    if not isinstance(first, do.Lay) or view.turn.laid or not track.is_new(survey, first.hex):
        return 0
    taken = (first.hex, *survey.map.neighbours[first.hex])
    others = (
        gain
        for lay, gain in gains.items()
        if isinstance(lay, do.Lay) and lay.hex not in taken and track.is_new(survey, lay.hex)
    )
    return _SECOND_TILE * max(others, default=0)
