"""The permissions that the bot needs, and naming any that it lacks."""

import discord

from bot.ui.visit import Interaction
from engine.core.words import listed

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "attach_files": "Attach Files",
}

TO_INVITE = discord.Permissions(**dict.fromkeys(_NAMES, True))


def problem(interaction: Interaction, *, new_thread: bool = False) -> str | None:
    """What stops the bot running a game where this interaction happened, if anything does."""
    in_thread = new_thread or isinstance(interaction.channel, discord.Thread)
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]
    needed += ["attach_files", *(["create_public_threads"] if new_thread else [])]
    lacking = [
        f"**{_NAMES[one]}**" for one in needed if not getattr(interaction.app_permissions, one)
    ]
    if not lacking:
        return None
    return (
        f"I need {listed(lacking)} here. A server admin can allow that in the channel's settings."
    )
