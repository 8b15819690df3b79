"""The permissions that the bot needs, and naming any that it lacks."""

import discord

from engine.core.words import listed

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "attach_files": "Attach Files",
}

TO_INVITE = discord.Permissions(**dict.fromkeys(_NAMES, True))


def problem(interaction: discord.Interaction, *, new_thread: bool = False) -> str | None:
    """What stops the bot running a game where this interaction happened, if anything does."""
    in_thread = new_thread or isinstance(interaction.channel, discord.Thread)
    return lacking(interaction.app_permissions, in_thread=in_thread, new_thread=new_thread)


def may_post(place: discord.TextChannel | discord.Thread) -> bool:
    granted = place.permissions_for(place.guild.me)
    if isinstance(place, discord.Thread):
        return granted.view_channel and granted.send_messages_in_threads and not place.locked
    return granted.view_channel and granted.send_messages


def lacking_in_home(home: discord.TextChannel | discord.ForumChannel) -> str | None:
    """What stops the bot opening a thread or a post there, and running a game in it."""
    # The channel's own method takes Attach Files from whoever may post only in its threads.
    granted = discord.abc.GuildChannel.permissions_for(home, home.guild.me)
    opens = "send_messages" if isinstance(home, discord.ForumChannel) else "create_public_threads"
    needed = ["view_channel", "send_messages_in_threads", "attach_files", opens]
    return _missing(granted, needed, f"in {home.mention}")


def lacking(
    granted: discord.Permissions, *, in_thread: bool, new_thread: bool = False
) -> str | None:
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]
    needed += ["attach_files", *(["create_public_threads"] if new_thread else [])]
    return _missing(granted, needed, "for that")


def _missing(granted: discord.Permissions, needed: list[str], why: str) -> str | None:
    if missing := [f"**{_NAMES[name]}**" for name in needed if not getattr(granted, name)]:
        return f"I need {listed(missing)} {why}. An admin can allow it in the channel's settings."
    return None
