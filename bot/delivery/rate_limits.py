"""Working round two flaws in how discord.py keeps to rate limits."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

_SWEEP = 60  # seconds


def sweep_seldom(client: discord.Client) -> None:
    """discord.py looks through all its buckets for idle ones whenever it makes one.

    Each channel has its own for five minutes, so on a busy host that is most of a move's cost.
    """
    sweep, swept_at = client.http._try_clear_expired_ratelimits, -math.inf

    def sweep_if_due() -> None:
        nonlocal swept_at
        if time.monotonic() - swept_at >= _SWEEP:
            swept_at = time.monotonic()
            sweep()

    client.http._try_clear_expired_ratelimits = sweep_if_due  # type: ignore[method-assign]


@asynccontextmanager
async def timeout(client: discord.Client, seconds: float) -> AsyncIterator[None]:
    """Like `asyncio.timeout`, but it waits out a global rate limit.

    discord.py holds every request back until the one that met the limit has slept it off. If that
    one is cancelled, they are held for ever.
    """
    loop = asyncio.get_running_loop()
    alarm: asyncio.TimerHandle

    def expire() -> None:
        nonlocal alarm
        if client.http._global_over.is_set():
            limit.reschedule(loop.time())
        else:
            alarm = loop.call_later(seconds, expire)

    async with asyncio.timeout(None) as limit:
        alarm = loop.call_later(seconds, expire)
        try:
            yield
        finally:
            alarm.cancel()
