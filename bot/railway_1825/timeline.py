"""A game's rounds, from the moves that stand in its log. Nothing is kept between requests."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self

from bot.store import Entry
from bot.tables.loaded_table import LoadedTable
from bot.tables.log import replay
from bot.tables.log.history import History
from engine.railway_1825 import View
from engine.railway_1825 import events as ev
from engine.railway_1825.round_ends import round_ends
from engine.railway_1825.state import Position
from renders.railway_1825.revenue import Earned, RoundRevenue
from renders.railway_1825.wording import START


@dataclass(slots=True)
class Round:
    name: str  # such as SR3 or OR3.2
    events: list[ev.Event] = field(default_factory=list)
    ended_by: Entry | None = None  # None for the last

    @property
    def revenue(self) -> RoundRevenue:
        earned = {
            event.company: Earned(event.revenue, paid=isinstance(event, ev.Paid))
            for event in self.events
            if isinstance(event, ev.Paid | ev.Withheld)
        }
        return RoundRevenue(self.name, earned)


@dataclass(frozen=True, slots=True)
class Timeline:
    history: History
    loaded: LoadedTable
    moves: Sequence[Entry]
    rounds: Sequence[Round]

    @classmethod
    async def read(cls, history: History, loaded: LoadedTable) -> Self:
        moves = [move async for move in history.latest_moves(loaded.table)][::-1]
        return cls(history, loaded, moves, await asyncio.to_thread(_rounds, loaded, moves))

    @property
    def names(self) -> list[str]:
        return [round_.name for round_ in self.rounds]

    async def view_after(self, round_: Round) -> View:
        """The game as a round ended, replayed from the checkpoint before it, or else as it is."""
        position = self.loaded.state
        if move := round_.ended_by:
            before = await self.history.state_at(self.loaded, move.number - 1)
            ends = await asyncio.to_thread(self._ends, before.state, move)
            position = ends[[one for one in self.rounds if one.ended_by is move].index(round_)]
        view: View = self.loaded.rules.view(position, None)
        return view

    def views(self) -> Iterator[tuple[str, View]]:
        """The game at its start, as each round ended, and now. This replays all of it."""
        rules, states = self.loaded.rules, replay.states(self.loaded, self.moves)
        ending = {round_.ended_by.number for round_ in self.rounds if round_.ended_by}
        yield START, rules.view(before := next(states), None)
        for move, after in zip(self.moves, states, strict=True):
            if move.number in ending:
                yield from ((end.round, rules.view(end, None)) for end in self._ends(before, move))
            before = after
        yield self.rounds[-1].name, self.loaded.view()

    def _ends(self, before: Position, move: Entry) -> list[Position]:
        return round_ends(self.loaded.rules.view(before, move.seat), self.loaded.action_of(move))


def _rounds(loaded: LoadedTable, moves: Sequence[Entry]) -> list[Round]:
    rounds = [Round(next(replay.states(loaded, ())).round)]
    for move in moves:
        for event in loaded.events_of(move):
            if isinstance(event, ev.RoundBegan):
                rounds[-1].ended_by = move
                rounds.append(Round(event.round))
            else:
                rounds[-1].events.append(event)
    return rounds
