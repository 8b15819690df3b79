"""Taking away the private panels that show a draft, once it has been posted."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.clock import Clock, seconds
from bot.delivery.errors import REQUEST_ERRORS
from bot.handlers.services.open_panels import EDITABLE_FOR

_MOST_PANELS = 1000  # over all tables; the oldest are left on their screens


class _Panel(NamedTuple):
    table_id: int
    until: int
    shown_by: discord.Interaction


class DraftPanels:
    """Each typed step makes a panel. They are in memory: only a recent interaction reaches one."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._panels: dict[int, _Panel] = {}  # by `_panel_id`, the oldest first

    def remember(self, table_id: int, shown_by: discord.Interaction) -> None:
        if (panel_id := _panel_id(shown_by)) is None:
            return
        now = seconds(self._clock)
        self._panels.pop(panel_id, None)
        self._panels[panel_id] = _Panel(table_id, now + EDITABLE_FOR, shown_by)
        while self._panels[oldest := next(iter(self._panels))].until <= now or (
            len(self._panels) > _MOST_PANELS
        ):
            del self._panels[oldest]

    async def close(self, table_id: int, posted_by: discord.Interaction) -> None:
        """The panel that it was posted from is left for that interaction's own answer."""
        theirs = {
            panel_id: self._panels.pop(panel_id)
            for panel_id, panel in list(self._panels.items())
            if (panel.table_id, panel.shown_by.user.id) == (table_id, posted_by.user.id)
        }
        others = (panel for panel_id, panel in theirs.items() if panel_id != _panel_id(posted_by))
        await asyncio.gather(*map(self._delete, others))

    async def _delete(self, panel: _Panel) -> None:
        if panel.until > seconds(self._clock):
            with suppress(*REQUEST_ERRORS):  # dismissed
                await panel.shown_by.delete_original_response()


def _panel_id(interaction: discord.Interaction) -> int | None:
    """The interaction that made the message which this one's response is, if that is private."""
    message = interaction.message
    if interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
        return interaction.id
    if message is None or not message.flags.ephemeral:
        return None
    return message.interaction_metadata.id if message.interaction_metadata else message.id
