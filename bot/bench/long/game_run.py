"""Measuring one game."""

from itertools import product

from bot.bench.long.costs import Costs
from bot.bench.long.operations import Operations
from bot.bench.long.plan import LongPlan
from bot.bench.long.stored_game import LONG, UNDONE, USUAL, StoredGame
from bot.handlers.services import Services
from bot.store import Entry
from bot.tables.log import replay

_ROUNDS = (True, False)  # whether each has the ticker on; the first also warms the bot's caches


class GameRun:
    """The tables take turns, so a busy machine slows them alike."""

    def __init__(
        self,
        plan: LongPlan,
        game: StoredGame,
        services: Services,
        operations: Operations,
        costs: Costs,
    ) -> None:
        self._plan = plan
        self._game = game
        self._services = services
        self._operations = operations
        self._costs = costs
        self._figures: dict[str, float] = {}

    async def figures(self) -> dict[str, float]:
        await self._measure_reading()
        await self._measure_exports("export")
        await self._measure_moves_and_undos()
        # Only the export of a game that is over has its actions and its undos.
        for table in self._game.tables.values():
            await self._operations.end(table)
        await self._measure_exports("ended_export")
        for operation, seconds in self._costs.longest_gaps.items():
            self._figures[f"{operation}_gap_ms"] = round(1000 * seconds, 1)
        return self._figures

    async def _measure_reading(self) -> None:
        operations, sample = self._operations, self._costs.sample
        for ticker in _ROUNDS:
            for repeat, name in product(range(self._plan.repeats // 2), (USUAL, LONG)):
                table = self._game.tables[name]
                async with sample("newest_page", name, ticker=ticker):
                    page = await operations.newest_page(table)
                async with sample("earlier_page", name, ticker=ticker):
                    await operations.earlier_page(table, page)
                async with sample("status", name, ticker=ticker):
                    await operations.status(table, table.users[repeat % len(table.users)])
        self._compare("newest_page", "earlier_page", "status")

    async def _measure_moves_and_undos(self) -> None:
        """Measure rounds that each make a run of moves, and then take them back one by one."""
        tables, commands, sample = self._game.tables, self._game.commands, self._costs.sample
        turns = list(product(range(self._plan.repeats), (USUAL, LONG)))
        for ticker in _ROUNDS:
            for index, name in turns:
                async with sample("move", name, ticker=ticker):
                    await self._operations.move(tables[name], commands[name][index])
            for name in (USUAL, LONG):
                self._figures[f"{name}_moves"] = len(replay.standing(await self._log(name)))
            for index, name in reversed(turns):
                async with sample("undo", name, ticker=ticker):
                    await self._operations.undo(tables[name], commands[name][index].user)
        self._compare("move", "undo")
        undos = sum(entry.back_to is not None for entry in await self._log(UNDONE))
        self._figures["undos"] = undos

    async def _measure_exports(self, operation: str) -> None:
        for ticker in _ROUNDS:
            for _, (name, table) in product(range(self._plan.exports), self._game.tables.items()):
                async with self._costs.sample(operation, name, ticker=ticker):
                    await self._operations.export(table)
        per_entry = {}
        for name in self._game.tables:
            cost = self._costs.mean_ms(operation, name)
            self._figures[f"{operation}_{name}_ms"] = round(cost, 2)
            per_entry[name] = cost / len(await self._log(name))
        self._figures[f"{operation}_entry_ratio"] = round(per_entry[LONG] / per_entry[USUAL], 2)
        self._figures[f"{operation}_undos_ratio"] = round(per_entry[UNDONE] / per_entry[LONG], 2)

    def _compare(self, *operations: str) -> None:
        for operation in operations:
            usual, long = (self._costs.mean_ms(operation, name) for name in (USUAL, LONG))
            self._figures[f"{operation}_usual_ms"] = round(usual, 2)
            self._figures[f"{operation}_long_ms"] = round(long, 2)
            self._figures[f"{operation}_ratio"] = round(long / usual, 2)

    async def _log(self, name: str) -> list[Entry]:
        table = await self._services.lookup.get(self._game.tables[name].id)
        assert table
        return await self._services.history.entries(table)
