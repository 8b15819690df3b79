"""Keeping a private panel true when its table is changed from somewhere else."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiohttp
import discord

from bot.clock import Clock, seconds

_EDITABLE_FOR = 14 * 60  # seconds; Discord allows fifteen minutes


class OpenPanels:
    """Only in memory, since a panel can be edited only through a recent interaction."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._open: dict[tuple[int, int], tuple[int, Callable[[], Awaitable[None]]]] = {}

    def remember(self, table_id: int, user_id: int, redraw: Callable[[], Awaitable[None]]) -> None:
        now = seconds(self._clock)
        self._open = {key: panel for key, panel in self._open.items() if panel[0] > now}
        self._open[table_id, user_id] = now + _EDITABLE_FOR, redraw

    def forget(self, table_id: int, user_id: int) -> None:
        self._open.pop((table_id, user_id), None)

    async def redraw(self, table_id: int) -> None:
        for (panel_table, _), (until, redraw) in list(self._open.items()):
            if panel_table == table_id and until > seconds(self._clock):
                with suppress(discord.HTTPException, aiohttp.ClientError, OSError):  # dismissed
                    await redraw()
