"""Keeping to Discord's rate limits, where discord.py does not."""

import asyncio
import math
import re
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Literal, NamedTuple

import aiohttp
import discord

from bot.settings import REQUESTS_A_SECOND

TOO_MANY_EDITS = 30046

_SECOND = 1.05  # with a margin, since requests do not all take equally long to arrive
_SWEEP = 60  # seconds
_MOST_BUCKETS = 2000  # each matters for a few seconds
_EXEMPT = re.compile("/(interactions|webhooks)/")
_MESSAGES = re.compile(r"/channels/(\d+)/messages")


class _Bucket(NamedTuple):
    limit: int
    remaining: int
    resets_at: float


class RateLimits:
    """Watches every request of a client that is given `trace` as its `http_trace`."""

    def __init__(self) -> None:
        self.requests_a_second = REQUESTS_A_SECOND
        self._starts: deque[float] = deque()  # of the latest counted requests, some yet to come
        self._buckets: dict[tuple[str, int], _Bucket] = {}  # oldest first
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._pace)
        self.trace.on_request_end.append(self._read_response)

    def room(self, method: Literal["POST", "PATCH"], channel_id: int) -> float:
        """How many messages a channel would take, or let be edited, now: as Discord last said."""
        if (bucket := self._buckets.get((method, channel_id))) is None:
            return math.inf
        return bucket.remaining if time.monotonic() < bucket.resets_at else bucket.limit

    async def _pace(self, _: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
        """discord.py finds the global limit only by breaking it, which can get a host banned."""
        if _EXEMPT.search(request.url.path):
            return
        start = now = time.monotonic()
        if len(self._starts) >= self.requests_a_second:
            start = max(now, self._starts.popleft() + _SECOND)
        self._starts.append(start)
        if start > now:
            await asyncio.sleep(start - now)

    async def _read_response(
        self, _: object, __: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        if end.response.status == 429:
            await _raise_if_too_many_edits(end.response)
        elif found := _MESSAGES.search(end.url.path):
            with suppress(KeyError):
                self._note((end.method, int(found[1])), end.response)

    def _note(self, key: tuple[str, int], response: aiohttp.ClientResponse) -> None:
        self._buckets.pop(key, None)
        self._buckets[key] = _Bucket(
            int(response.headers["X-RateLimit-Limit"]),
            int(response.headers["X-RateLimit-Remaining"]),
            time.monotonic() + float(response.headers["X-RateLimit-Reset-After"]),
        )
        if len(self._buckets) > _MOST_BUCKETS:
            del self._buckets[next(iter(self._buckets))]


async def _raise_if_too_many_edits(response: aiohttp.ClientResponse) -> None:
    """Raise the 429 for too many edits, which discord.py would sleep through as a table waits."""
    if response.content_type == "application/json":
        body = await response.json()
        if body.get("code") == TOO_MANY_EDITS:
            raise discord.HTTPException(response, body)


def sweep_seldom(client: discord.Client) -> None:
    """discord.py looks through all its buckets for idle ones whenever it makes one.

    Each channel has its own for five minutes, so on a busy bot that is most of a move's cost.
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
