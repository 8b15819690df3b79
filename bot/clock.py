"""The one source of time."""

import asyncio
from datetime import datetime
from typing import Protocol

import discord

MINUTE, HOUR, DAY = 60, 3600, 86400


class Clock(Protocol):
    def now(self) -> datetime: ...

    async def sleep(self, seconds: float) -> None: ...


class SystemClock:
    def now(self) -> datetime:
        # Looked up on discord.utils at each call, which is where a simulated Discord moves time.
        return discord.utils.utcnow()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


def seconds(clock: Clock) -> int:
    """The time as it is stored: whole seconds since 1970."""
    return int(clock.now().timestamp())
