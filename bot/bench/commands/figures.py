"""Both servers' costs side by side, and the targets that they are held to."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from bot.bench.commands.benchmark import LARGE, USUAL, Run, measure
from bot.bench.commands.handlers import HANDLERS
from bot.bench.commands.session import Case

LONGEST_HOLD = 100  # milliseconds, of the event loop or of the database
MOST_GROWTH = 2  # of a case's cost, from the usual server to the large one

# These work on every entrant, table or past game. All others show one page or use one table.
GROW_WITH_THE_SERVER = frozenset(
    [
        *("/season start", "/season extend", "season.cancel", "/season correct"),
        *("/season export", "season.export", "privacy.erase"),
        # Each of these redraws the standings, and brings the round's tables into line.
        *("/season remove", "/season substitute", "/season move", "season.withdraw"),
    ]
)


class Cost(NamedTuple):
    """A case's figures on one server, in milliseconds."""

    cpu: float
    hold: float
    transaction: float


class Comparison(NamedTuple):
    usual: Cost
    large: Cost

    @property
    def growth(self) -> float:
        return self.large.cpu / self.usual.cpu


async def compare(folder: Path, runs: int = 2) -> dict[Case, Comparison]:
    """Measure both servers at once, so that whatever else the machine does falls on both."""
    both = await asyncio.gather(*(measure(size, folder, runs=runs) for size in (USUAL, LARGE)))
    usual, large = map(costs, both)
    return {case: Comparison(usual[case], large[case]) for case in usual if case in large}


def costs(runs: list[Run]) -> dict[Case, Cost]:
    """Each case's dearest use in a run, in the run where that was least: noise only ever adds."""
    by_run: defaultdict[Case, list[Cost]] = defaultdict(list)
    for run in runs:
        uses: defaultdict[Case, list[tuple[float, ...]]] = defaultdict(list)
        for case, reading in run:
            uses[case].append((reading.cpu, reading.hold, reading.transaction))
        for case, seconds in uses.items():
            by_run[case].append(Cost(*(1000 * max(each) for each in zip(*seconds, strict=True))))
    return {case: Cost(*map(min, zip(*found, strict=True))) for case, found in by_run.items()}


def as_figures(compared: Mapping[Case, Comparison]) -> dict[str, float]:
    """The worst of each measure, and then every case's."""
    every = [cost for pair in compared.values() for cost in pair]
    pages = (pair for case, pair in compared.items() if case.handler not in GROW_WITH_THE_SERVER)
    figures = {
        "handlers": len({case.handler for case in compared}),
        "longest_hold_ms": max(cost.hold for cost in every),
        "longest_transaction_ms": max(cost.transaction for cost in every),
        "worst_page_ratio": max(pair.growth for pair in pages),
    }
    for case, pair in compared.items():
        for server, cost in pair._asdict().items():
            figures |= {f"{case} {server}_{name}_ms": ms for name, ms in cost._asdict().items()}
    return {name: round(value, 2) for name, value in figures.items()}


def as_table(compared: Mapping[Case, Comparison]) -> Iterator[str]:
    """A line for each case, the dearest last."""
    yield "   usual    large  ratio   hold  database  (milliseconds of processor time)"
    for case, pair in sorted(compared.items(), key=lambda item: item[1].large.cpu):
        (usual, large), growth = pair, pair.growth
        hold, transaction = max(usual.hold, large.hold), max(usual.transaction, large.transaction)
        cpu = f"{usual.cpu:8.1f} {large.cpu:8.1f} {growth:6.1f}"
        yield f"{cpu} {hold:6.1f} {transaction:9.1f}  {case}"


def shortfalls(compared: Mapping[Case, Comparison]) -> Iterator[str]:
    for handler in sorted(HANDLERS - {case.handler for case in compared}):
        yield f"no script uses {handler}"
    for case, pair in compared.items():
        if (hold := max(cost.hold for cost in pair)) >= LONGEST_HOLD:
            yield f"{case} holds the event loop for {hold:.0f} ms"
        if (transaction := max(cost.transaction for cost in pair)) >= LONGEST_HOLD:
            yield f"{case} holds the database for {transaction:.0f} ms"
        if pair.growth > MOST_GROWTH and case.handler not in GROW_WITH_THE_SERVER:
            yield f"{case} costs {pair.growth:.1f} times as much on the large server"
