"""Movie Maker tables on the stand-in for Discord, with the real bot and its real network code."""

import asyncio
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import discord
import pytest
from discord.gateway import DiscordWebSocket
from yarl import URL

from bot.app import Backlot, create_bot
from bot.bench.audit import audit
from bot.bench.loopback import Loopback, User
from bot.bench.seeding import Script, Seeded, seed
from bot.clock import SystemClock
from bot.registry import GAMES
from bot.tables import outbox
from tests.bot import limits

MODERATOR = User(7, "Mod", moderator=True)


class Impatient(SystemClock):
    """Skips the pauses between tries, which are minutes at most. Deadlines are hours away."""

    async def sleep(self, seconds):
        await asyncio.sleep(0.01 if seconds <= outbox.LONGEST_PAUSE else seconds)


@dataclass
class Scene:
    discord: Loopback
    tables: list[Seeded]
    database: Path
    bot: Backlot | None = None

    async def roll(self, table=0):
        at = self.tables[table]
        return await self.discord.press(at.awaited[0], at.prompt, at.prompt.controls[0])

    async def pass_(self, table):
        at = self.tables[table]
        (button,) = (one for one in at.prompt.controls if one["label"] == "Pass")
        return await self.discord.press(at.awaited[0], at.prompt, button)

    async def moderate(self, command, table=0):
        return await self.discord.command(MODERATOR, self.tables[table].channel, "mod", command)

    async def until(self, condition):
        assert await self.discord.until(condition)

    async def moves_made_after(self, condition):
        """Once the channels have caught up, and tell just what the log holds."""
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
    async def served(self, *, wait=True):
        """By a bot in this process."""
        address = self.discord.address
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(discord.http.Route, "BASE", f"http://{address}")
            patch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"ws://{address}/gateway"))
            async with create_bot(self.database, clock=Impatient()) as self.bot:
                await self.bot.login("loopback")
                connection = asyncio.create_task(self.bot.connect())
                await self.until(lambda: self.discord.gateway.connected or not wait)
                yield self
            connection.cancel()
            with suppress(asyncio.CancelledError):
                await connection


def first_roll():
    return Script(GAMES["movie-maker"], 4, "wired", {}, moves=0), 0


def sealed_auction():
    script = Script(GAMES["movie-maker"], 4, "audit", {}, moves=200)
    moves = enumerate(script.match.moves, 1)
    return script, next(n for n, move in moves if script.game.tally(move.events)["auctions"])


@asynccontextmanager
async def staged(folder, stops):
    database = folder / "backlot.db"
    breaches = []
    async with Loopback() as loopback:
        loopback.inspect = lambda *request: breaches.extend(limits.of_request(*request))
        yield Scene(loopback, await seed(database, loopback, stops), database)
    assert breaches == []
