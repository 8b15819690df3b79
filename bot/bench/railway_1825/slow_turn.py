"""A real bot playing a turn that is hard for the finder, while its event loop is watched."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.bench import seeding
from bot.bench.fake_discord import FakeDiscord
from bot.bench.long.long_game import Command
from bot.bench.long.metered_bot import Meter, Reading, metered_bot
from bot.bench.long.operations import Operations
from bot.bench.long.stored_tables import StoredTable
from bot.bench.railway_1825.late_maps import Case
from bot.registry import GAMES
from bot.store.checkpoints import Checkpoint
from bot.store.database import Store
from engine.railway_1825 import Railway1825, prospects
from engine.railway_1825.state import CompanyTurn, Position


class _Step(NamedTuple):
    name: str
    command: Command
    expected: str | None  # in the reply; with none, the command makes a move


async def slow_turn_figures(case: Case) -> dict[str, float]:
    """The longest that the loop was held, and each command's processor time, in a new bot."""
    with TemporaryDirectory(prefix="backlot-bench-") as folder:
        database = Path(folder) / "turn.db"
        async with FakeDiscord() as discord:
            table = await _store(database, discord, case)
            async with Store(database) as store, metered_bot(discord, database) as meter:
                operations = Operations(discord, store)
                readings = {
                    step.name: await _take(step, table, operations, meter)
                    for step in _steps(case, table)
                }
    gap = max(reading.longest_gap for reading in readings.values())
    costs = {f"{name}_ms": round(1000 * reading.cpu_seconds) for name, reading in readings.items()}
    return {"gap_ms": round(1000 * gap, 1)} | costs


def _turn_before(case: Case) -> tuple[Position, int]:
    """The end of another company's turn, and the seat that is to end it."""
    position, company = case.position, case.view.turn.company
    other = next(
        name
        for name in position.active
        if name != company and position.companies[name].director is not None
    )
    turn = CompanyTurn(other, (company,), step="trains")
    return replace(position, turn=turn), position.operator(other)


async def _store(database: Path, discord: FakeDiscord, case: Case) -> StoredTable:
    position, _ = _turn_before(case)
    game, options = GAMES[Railway1825.game], case.rules.pinned()[1]
    played = seeding.ComputerGame(game, len(position.players), "bench", options, moves=0)
    played.states = [position]
    (table,) = await seeding.seed(database, discord, [(played, 0)])
    # No moves lead to this position, so a replay must begin at it.
    checkpoint = Checkpoint.of(table.entries, case.rules.states.dump_json(position))
    async with seeding.opened(database) as db:
        await db.checkpoints.add(table.id, [checkpoint])
    return StoredTable(table.id, table.channel, table.users)


def _steps(case: Case, table: StoredTable) -> list[_Step]:
    view = case.view
    assert view.seat is not None
    earlier, user = table.users[_turn_before(case)[1]], table.users[view.seat]
    hex_ = max(prospects.sites(view), key=lambda site: len(prospects.lays(view, site)))
    steps = [
        _Step("arrive", Command(earlier, "1825 done", {}), None),
        _Step("open", Command(user, "1825 turn", {}), "**Build.**"),
        _Step("reopen", Command(user, "1825 turn", {}), "**Build.**"),
        _Step("hex", Command(user, "1825 lay", {"hex": hex_}), "Pick a number"),
    ]
    if view.company.director is None:
        steps.append(_Step("lease", Command(user, "1825 lease", {"train": "7"}), "Not posted"))
    else:
        steps.append(_Step("pay", Command(user, "1825 pay", {}), "Not posted"))
    return [*steps, _Step("post", Command(user, "1825 done", {}), None)]


async def _take(step: _Step, table: StoredTable, operations: Operations, meter: Meter) -> Reading:
    await meter.read(ticker=True)
    if step.expected is None:
        await operations.move(table, step.command)
    else:
        await operations.ask(table, step.command, step.expected)
    return await meter.read()
