"""The simulated Discord that the bot runs in: its members, its channels and its clock."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import discord
from simcord import ChannelHandle, Env, MemberActor

from bot.app import Backlot, create_bot
from bot.clock import SystemClock
from bot.demo.locales import member_locales
from bot.tables.clocks import storage

MEMBERS = ("Ann", "Bob", "Cleo", "Dev")  # the first is a moderator
_TICK = 1  # seconds
_LONGEST_ACTION = 3600  # seconds; computers may play a whole game out on a busy machine


class _SimulatedClock(SystemClock):
    env: Env

    async def sleep(self, seconds: float) -> None:
        # SimCord would otherwise hold up a tap until any timer that is nearly due had fired.
        await self.env.external_wait(asyncio.sleep(seconds), reason="the bot's clock")


class Simulation:
    def __init__(self, env: Env, bot: Backlot) -> None:
        self.env = env
        self.bot = bot
        # SimCord does one thing at a time, and fails whatever overlaps. So everything that a member
        # does, and every move of the clock, waits for this lock.
        self.lock = asyncio.Lock()
        self._skipped = 0.0
        self.locales = member_locales(env)
        env.backend.bot_user.name = "Backlot"
        self.guild = env.create_guild("The Backlot")
        self.channel = self.guild.create_text_channel("movie-night")
        self._text_channels = [self.channel, self.guild.create_text_channel("green-room")]
        moderator = self.guild.create_role(
            "Moderator", permissions=discord.Permissions(manage_messages=True)
        )
        self.roles = {moderator.name: moderator}
        self.members = {
            name: self.guild.add_member(
                env.create_user(name), roles=[moderator] if name == MEMBERS[0] else []
            )
            for name in MEMBERS
        }

    def channels(self) -> list[ChannelHandle]:
        """The server's channels, each followed by its threads."""
        return [one for channel in self._text_channels for one in (channel, *channel.threads)]

    def channels_of(self, member: MemberActor) -> list[ChannelHandle]:
        return [*self.channels(), member.user.dm_channel]

    async def keep_time(self) -> None:
        """Move the simulated clock along with the real one, for ever."""
        while True:
            await asyncio.sleep(_TICK)
            await self.skip(0)

    async def skip(self, seconds: float) -> None:
        """Catch up with the real clock and go `seconds` further, running whatever falls due."""
        async with self.lock:
            self._skipped += seconds
            behind = time.time() + self._skipped - self.env.now().timestamp()
            await self.env.advance_time(max(0, behind))

    async def until_next_timer(self) -> float | None:
        """The seconds until the next reminder, warning or deadline, if one is set."""
        async with self.bot.store.transaction() as db:
            due = await storage.earliest(db)
        return None if due is None else max(0, due - self.env.now().timestamp())


@asynccontextmanager
async def simulate(database: Path, editions: Path | None) -> AsyncIterator[Simulation]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    clock = _SimulatedClock()
    bot = create_bot(database, clock=clock, editions=editions)
    clock.env = env = Env(bot, settle_timeout=_LONGEST_ACTION)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(bot.close)
        await env.start()
        stack.push_async_callback(env.shutdown)
        simulation = Simulation(env, bot)
        await simulation.skip(0)
        yield simulation
