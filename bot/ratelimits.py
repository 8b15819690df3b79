"""A correction to discord.py's bookkeeping of rate limits."""

import math
import time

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
