"""The demo, put together."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.demo.client import Client
from bot.demo.lobby import open_lobby
from bot.demo.simulation import Simulation, simulate
from bot.demo.web import serve
from bot.game import AnyGame


@dataclass(frozen=True, slots=True)
class Demo:
    simulation: Simulation
    clients: dict[str, Client]  # by the member's name
    address: str  # the page's, with its key


@asynccontextmanager
async def running(
    game: AnyGame, editions: Path | None = None, scratch: str | None = None
) -> AsyncIterator[Demo]:
    """A demo with a lobby of `game` open. Its temporary files go in the folder `scratch`."""
    # SimCord repeats its ids at each launch, so an old database would clash with it.
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        async with simulate(Path(folder) / "demo.db", editions) as simulation:
            clients = {name: Client(simulation, one) for name, one in simulation.members.items()}
            await open_lobby(simulation, next(iter(clients.values())), game)
            async with serve(simulation, clients) as address, asyncio.TaskGroup() as tasks:
                clock = tasks.create_task(simulation.keep_time())
                yield Demo(simulation, clients, address)
                clock.cancel()
