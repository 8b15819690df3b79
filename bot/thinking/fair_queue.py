"""Whose turn it is: people's moves first, and then by server and by table."""

import asyncio
from collections import Counter
from collections.abc import Hashable
from enum import Enum, auto
from typing import NamedTuple


class Urgency(Enum):
    MOVE = auto()  # a person's move cannot be made without it
    AWAITED = auto()  # somebody waits to see it, as for a panel or a computer's reply
    BACKGROUND = auto()  # nobody does, as when computers play a game out


class Requester(NamedTuple):
    """The table that some thinking is for, and how urgent it is."""

    guild_id: int
    table_id: int
    urgency: Urgency


_USUAL_ORDER = (Urgency.MOVE, Urgency.AWAITED, Urgency.BACKGROUND)
_BACKGROUND_EARLY = (Urgency.MOVE, Urgency.BACKGROUND, Urgency.AWAITED)
_BACKGROUND_EVERY = 4  # turns, so that one member's searches cannot stop every play-out


class FairQueue:
    """A semaphore that goes to the server, and then the table, that has gone longest without."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._waiting: dict[asyncio.Future[None], Requester] = {}
        self._turns = 0
        self._last_turns: Counter[Hashable] = Counter()

    async def acquire(self, requester: Requester) -> None:
        turn = asyncio.get_running_loop().create_future()
        self._waiting[turn] = requester
        self._give_turns()
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # it came just too late
                self.release()
            raise

    def release(self) -> None:
        self._free += 1
        self._give_turns()
        if self._free:  # nobody is waiting, so nobody is owed a turn
            self._last_turns.clear()

    def _give_turns(self) -> None:
        while self._free and self._waiting:
            turn = min(self._waiting, key=self._rank)
            requester = self._waiting.pop(turn)
            if not turn.cancelled():
                self._free -= 1
                self._turns += 1
                self._last_turns[_server(requester)] = self._last_turns[requester] = self._turns
                turn.set_result(None)

    def _rank(self, turn: asyncio.Future[None]) -> tuple[int, int, int]:
        requester, last = self._waiting[turn], self._last_turns
        order = _USUAL_ORDER if self._turns % _BACKGROUND_EVERY else _BACKGROUND_EARLY
        return order.index(requester.urgency), last[_server(requester)], last[requester]


def _server(requester: Requester) -> Hashable:
    return requester.guild_id, requester.urgency
