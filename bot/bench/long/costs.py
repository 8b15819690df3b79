"""Collecting what each operation cost at each table."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import mean

from bot.bench.long.metered_bot import Meter


class Costs:
    """The ticker's own CPU time would hide differences, so a sample has a cost or else a gap."""

    def __init__(self, meter: Meter) -> None:
        self.longest_gaps: dict[str, float] = defaultdict(float)  # in seconds, by operation
        self._meter = meter
        self._cpu_seconds: dict[tuple[str, str], list[float]] = defaultdict(list)

    @asynccontextmanager
    async def sample(self, operation: str, table: str, *, ticker: bool) -> AsyncIterator[None]:
        await self._meter.read(ticker=ticker)
        yield
        reading = await self._meter.read()
        if ticker:
            self.longest_gaps[operation] = max(self.longest_gaps[operation], reading.longest_gap)
        else:
            self._cpu_seconds[operation, table].append(reading.cpu_seconds)

    def mean_ms(self, operation: str, table: str) -> float:
        """An operation's mean cost. A median would leave out checkpoints and collections."""
        return 1000 * mean(self._cpu_seconds[operation, table])
