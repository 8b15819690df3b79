"""The ways in which a request to Discord fails."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from engine.core import Refused

# Discord refused the request, or could not be reached.
REQUEST_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

# Discord's error codes.
UNKNOWN_CHANNEL, UNKNOWN_MEMBER, UNKNOWN_MESSAGE = 10003, 10007, 10008
ARCHIVED, BLOCKED_BY_AUTOMOD = 50083, 200000


def is_transient(error: Exception) -> bool:
    """Whether the same request may well succeed later."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, REQUEST_ERRORS)


@contextmanager
def asking_discord() -> Iterator[None]:
    """Refuse the user's command if Discord fails a look-up that the command depends on."""
    try:
        yield
    except discord.HTTPException:
        raise Refused("Discord did not answer. Try again in a moment.") from None
