"""Movie Maker tables on `FakeDiscord`, with the real bot and its real network code."""

import asyncio
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import discord
import pytest
from discord.gateway import DiscordWebSocket
from yarl import URL

from bot.app import Backlot, create_bot
from bot.bench.crash.audit import audit
from bot.bench.fake_discord import FakeDiscord, User
from bot.bench.seeding import ComputerGame, SeededTable, seed
from bot.clock import SystemClock
from bot.delivery import table_queue
from bot.movie_maker.tally import tally
from bot.registry import GAMES
from bot.settings import REQUESTS_A_SECOND
from bot.thinking.fair_queue import Requester, Urgency
from tests.bot import limits, openapi

MODERATOR = User(7, "Mod", moderator=True)


class FastRetryClock(SystemClock):
    """Skips the pauses between retries, which are minutes at most. Deadlines are hours away."""

    async def sleep(self, seconds):
        await asyncio.sleep(0.01 if seconds <= table_queue.LONGEST_PAUSE else seconds)


@dataclass
class NetworkHarness:
    """A `FakeDiscord`, the tables seeded on it, their database, and the bot while it runs."""

    discord: FakeDiscord
    tables: list[SeededTable]
    database: Path
    bot: Backlot | None = None

    async def roll(self, table=0):
        seeded = self.tables[table]
        return await self.discord.press(seeded.awaited[0], seeded.prompt, seeded.prompt.controls[0])

    async def pass_(self, table):
        seeded = self.tables[table]
        (button,) = (control for control in seeded.prompt.controls if control["label"] == "Pass")
        return await self.discord.press(seeded.awaited[0], seeded.prompt, button)

    async def moderate(self, command, table=0):
        return await self.discord.command(MODERATOR, self.tables[table].channel, "mod", command)

    async def until(self, condition):
        assert await self.discord.until(condition)

    async def moves_made_after(self, condition):
        """Wait for `condition` and for the channels to match the log, then count the moves."""
        await self.until(condition)
        clicks = self.discord.rest.clicks.values()
        async with asyncio.timeout(30):
            while (found := await audit(self.database, clicks, self.tables)).channels_behind:
                await self.discord.until_quiet(0.02)
        assert found.lost == found.duplicated == found.doubled_messages == 0
        return found.moves.total()

    def pictures(self, table=0):
        return sum(message.files for message in self.tables[table].channel.messages.values())

    @asynccontextmanager
    async def running_bot(self, *, wait=True, requests_a_second=REQUESTS_A_SECOND):
        """Run a bot in this process. With `wait`, wait until it has connected."""
        address = self.discord.address
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(discord.http.Route, "BASE", f"http://{address}")
            patch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"ws://{address}/gateway"))
            async with create_bot(self.database, clock=FastRetryClock()) as self.bot:
                self.bot.rate_limits.requests_a_second = requests_a_second
                await self.bot.login("loopback")
                connection = asyncio.create_task(self.bot.connect())
                await self.until(lambda: self.discord.gateway.connected or not wait)
                yield self
            connection.cancel()
            with suppress(asyncio.CancelledError):
                await connection


@asynccontextmanager
async def pool_occupied(bot):
    """Let no thinking be done inside the block, as if other tables' were endless."""
    release, requester = Event(), Requester(0, 0, Urgency.MOVE)
    job = asyncio.create_task(bot.services.thinking_pool.run_job(requester, release.wait))
    await asyncio.sleep(0)
    try:
        yield
    finally:
        release.set()
        await job


def first_roll():
    """A game, and the number of moves to play so that it waits for its first roll."""
    return ComputerGame(GAMES["movie-maker"], 4, "wired", {}, moves=0), 0


def sealed_auction():
    """A game, and the number of moves to play so that a sealed auction is open."""
    played = ComputerGame(GAMES["movie-maker"], 4, "audit", {}, moves=200)
    moves = enumerate(played.match.moves, 1)
    return played, next(n for n, move in moves if tally(move.events)["auctions"])


@asynccontextmanager
async def seeded_harness(folder, positions, rate_limits=None):
    """A harness with a table at each position. On exit, checks Discord's limits."""
    database = folder / "backlot.db"
    violations = []
    async with FakeDiscord(rate_limits) as fake_discord:
        fake_discord.inspect = lambda *request: violations.extend(
            [*limits.request_violations(*request), *openapi.request_violations(*request)]
        )
        yield NetworkHarness(fake_discord, await seed(database, fake_discord, positions), database)
    assert violations == []
