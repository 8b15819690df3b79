"""Building a server of some size, and running every script on it."""

import copy
import shutil
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

from bot.bench.casting import commands as casting
from bot.bench.commands import any_game, whole_server
from bot.bench.commands.history import add_history
from bot.bench.commands.meter import Reading
from bot.bench.commands.script import Place, Script, Server
from bot.bench.commands.session import Case, session
from bot.bench.fake_discord import FakeDiscord
from bot.bench.lca import commands as lca
from bot.bench.movie_maker import commands as movie_maker
from bot.bench.railway_1825 import commands as railway
from bot.bench.seeding import SeededTable, opened, seed

SCRIPTS = [
    *whole_server.scripts,
    *any_game.scripts,
    *movie_maker.scripts,
    *casting.scripts,
    *lca.scripts,
    *railway.scripts,
]

_GUILD = 1 << 22

Run: TypeAlias = list[tuple[Case, Reading]]


class Size(NamedTuple):
    live: int  # games, once the season has begun. There is never less than one for each script
    finished: int
    entrants: int


USUAL = Size(live=50, finished=2_000, entrants=50)
LARGE = Size(live=495, finished=20_000, entrants=500)  # with room for the lobbies that scripts open


async def measure(
    size: Size,
    folder: Path,
    *,
    runs: int = 1,
    count_calls: bool = False,
    scripts: Sequence[Script] = SCRIPTS,
) -> list[Run]:
    """Each run's readings. A run has a new bot, and its own copy of the server."""
    seeded, original = FakeDiscord(), folder / f"{size.finished}.db"
    server, tables = await _build_server(seeded, original, size, scripts)
    readings = []
    for run in range(runs):
        shutil.copy(original, database := folder / f"{size.finished}-{run}.db")
        async with FakeDiscord() as discord:
            discord.rest.channels.update(copy.deepcopy(seeded.rest.channels))
            discord.lookups.members.update(seeded.lookups.members)
            channels = [
                discord.rest.channels[table.channel.id]
                if table
                else discord.rest.add_channel(_GUILD)
                for table in tables
            ]
            async with session(discord, database, count_calls=count_calls) as bot:
                for script, table, channel in zip(scripts, tables, channels, strict=True):
                    place = Place(bot, server, script.steps.__name__, channel)
                    if table and script.start:
                        place.seat(table, script.start())
                    await script.steps(place)
                readings.append(bot.readings)
    return readings


async def _build_server(
    discord: FakeDiscord, database: Path, size: Size, scripts: Sequence[Script]
) -> tuple[Server, list[SeededTable | None]]:
    """The server, and each script's table."""
    starts = [script.start() for script in scripts if script.start]
    live = max(len(starts), size.live - size.entrants // 4)
    seeded = await seed(database, discord, list(islice(cycle(starts), live)), _GUILD)
    home, tables = discord.rest.add_channel(_GUILD), iter(seeded)
    for table in seeded:  # a server cannot have so many channels
        table.channel.parent_id = home.id
    async with opened(database) as db:
        server = await add_history(
            db, discord, _GUILD, movie_maker.usual_game(), games=size.finished, people=size.entrants
        )
    return server, [next(tables) if script.start else None for script in scripts]
