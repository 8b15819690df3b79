"""Editing a message through a recent click on it, which Discord's global limit does not count."""

from typing import Any

import discord
from discord.http import handle_message_parameters
from discord.webhook.async_ import async_context

from bot.clock import Clock, seconds

_LIFETIME = 14 * 60  # seconds; Discord honours an interaction's token for 15 minutes
_MOST_CLICKS = 20_000


class ClickedMessage:
    """Edits a clicked message as its `Interaction` would, without keeping all that one holds."""

    __slots__ = ("_address", "_session", "at")

    def __init__(self, interaction: discord.Interaction, at: int) -> None:
        self._address = interaction.application_id, interaction.token
        self._session = interaction._session
        self.at = at

    async def edit(self, **fields: Any) -> None:
        with handle_message_parameters(**fields) as request:
            await async_context.get().edit_original_interaction_response(
                *self._address,
                session=self._session,
                payload=request.payload,
                multipart=request.multipart,
                files=request.files,
            )

    async def delete(self) -> None:
        await async_context.get().delete_original_interaction_response(
            *self._address, session=self._session
        )


class Clicks:
    """Recent clicks, as a way to edit their messages. What those say is stored as ever."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_message: dict[int, ClickedMessage] = {}  # oldest first

    def remember(self, message_id: int, interaction: discord.Interaction) -> None:
        """Keep an interaction that was acknowledged as an update of this message."""
        self.forget(message_id)
        self._by_message[message_id] = ClickedMessage(interaction, seconds(self._clock))
        while len(self._by_message) > _MOST_CLICKS or not self.on(next(iter(self._by_message))):
            self.forget(next(iter(self._by_message)))

    def on(self, message_id: int) -> ClickedMessage | None:
        click = self._by_message.get(message_id)
        return click if click and seconds(self._clock) < click.at + _LIFETIME else None

    def forget(self, message_id: int) -> None:
        self._by_message.pop(message_id, None)
