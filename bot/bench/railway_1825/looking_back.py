"""What looking back costs at the end of a long game, from a stored log with no checkpoints."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.bench.fake_discord import FakeDiscord
from bot.bench.seeding import WHOLE_GAME, ComputerGame, seed
from bot.railway_1825.timeline import Timeline
from bot.registry import GAMES
from bot.store.database import Store
from bot.tables.loader import GameLoader
from bot.tables.log.history import History
from engine.railway_1825 import Railway1825
from engine.railway_1825.survey import survey

_OPTIONS = {"units": "1+2+3", "bank": "large"}
_SEATS = 6


def looking_back_figures() -> dict[str, float]:
    played = ComputerGame(GAMES[Railway1825.game], _SEATS, "bench", _OPTIONS, WHOLE_GAME)
    with TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder) / "bench.db", played))


async def _measure(database: Path, played: ComputerGame) -> dict[str, float]:
    figures: dict[str, float] = {"look_back_moves": len(played) - 1}

    @contextmanager
    def timed(name: str) -> Iterator[None]:
        survey.cache_clear()
        began = time.process_time()
        yield
        figures[f"look_back_{name}_ms"] = round(1000 * (time.process_time() - began), 1)

    # A seeded table must have a decision open.
    (seeded,) = await seed(database, FakeDiscord(), [(played, len(played) - 1)])
    async with Store(database) as store:
        async with store.transaction() as db:
            table = await db.tables.get(seeded.id)
        assert table
        loaded = await (loader := GameLoader(store, GAMES)).load(table)
        with timed("rounds"):
            timeline = await Timeline.read(History(store, loader), loaded)
        with timed("latest_round"):
            await timeline.view_after(timeline.rounds[-2])
        with timed("every_round"):
            list(timeline.views())
    return figures
