"""Sending a direct message."""

import discord

from bot.delivery.errors import is_transient


async def send(
    client: discord.Client,
    user_id: int,
    text: str,
    view: discord.ui.View,
    *,
    nonce: str,
    silent: bool,
) -> bool:
    """Send a DM, and say whether the person takes them. Raises only errors worth a retry."""
    try:
        inbox = await client.create_dm(discord.Object(user_id))
        await inbox.send(text, view=view, nonce=nonce, silent=silent)
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        return False
    return True
