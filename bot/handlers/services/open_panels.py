"""Keeping a private panel true when its table is changed from somewhere else."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.clock import Clock, seconds
from bot.delivery.errors import REQUEST_ERRORS

EDITABLE_FOR = 14 * 60  # seconds; Discord allows fifteen minutes


class _OpenPanel(NamedTuple):
    until: int
    message_id: int | None  # if it took the place of a page that was already there
    redraw: Callable[[], Awaitable[None]]


class OpenPanels:
    """The open Options panels, in memory: only a recent interaction can edit one."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._open: dict[tuple[int, int], _OpenPanel] = {}  # by table and user

    def remember(
        self, table_id: int, shown_by: discord.Interaction, redraw: Callable[[], Awaitable[None]]
    ) -> None:
        now, message_id = seconds(self._clock), shown_by.message.id if shown_by.message else None
        self._open = {key: panel for key, panel in self._open.items() if panel.until > now}
        self._open[table_id, shown_by.user.id] = _OpenPanel(now + EDITABLE_FOR, message_id, redraw)

    def forget(self, table_id: int, user_id: int) -> None:
        self._open.pop((table_id, user_id), None)

    def forget_message(self, message_id: int) -> None:
        """Stop redrawing a message that is about to show something else."""
        self._open = {key: one for key, one in self._open.items() if one.message_id != message_id}

    async def redraw(self, table_id: int) -> None:
        for (panel_table, _), panel in list(self._open.items()):
            if panel_table == table_id and panel.until > seconds(self._clock):
                with suppress(*REQUEST_ERRORS):  # dismissed
                    await panel.redraw()
