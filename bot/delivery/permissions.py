"""The permissions that the bot needs, and naming any that it lacks."""

import discord

from engine.core.phrases import ENGLISH, Phrase, Text, joined, listed, phrase

_NAMES = {
    "view_channel": phrase("View Channel", context="Discord's permission"),
    "send_messages": phrase("Send Messages", context="Discord's permission"),
    "send_messages_in_threads": phrase("Send Messages in Threads", context="Discord's permission"),
    "create_public_threads": phrase("Create Public Threads", context="Discord's permission"),
    "attach_files": phrase("Attach Files", context="Discord's permission"),
}

TO_INVITE = discord.Permissions(**dict.fromkeys(_NAMES, True))


def bot_missing(interaction: discord.Interaction) -> Phrase | None:
    """What to say if the server has our commands but not the bot, as Add App can leave it."""
    guild_id = interaction.guild_id
    if guild_id is None or interaction.client.get_guild(guild_id):
        return None
    invite = discord.utils.oauth_url(
        interaction.application_id, permissions=TO_INVITE, guild=discord.Object(guild_id)
    )
    return phrase(
        "This server has my commands, but I am not a member of it, so I cannot post a game here. "
        "Anyone with Manage Server can [add me](<{invite}>).",
        invite=invite,
    )


async def outside_thread(channel: object) -> Phrase | None:
    """How to let the bot in, if this is a private thread that it is not in.

    Its permissions there do not show that, and the cache keeps a thread that it was put out of.
    """
    if not isinstance(channel, discord.Thread) or not channel.is_private():
        return None
    me = channel.guild.me
    if channel.parent and channel.permissions_for(me).manage_threads:
        return None
    try:
        await channel.fetch_member(me.id)
    except (discord.Forbidden, discord.NotFound):
        return how_to_let_in(channel)
    except discord.HTTPException:
        pass  # if we are outside, the first post finds that
    return None


def how_to_let_in(thread: discord.Thread) -> Phrase:
    return phrase(
        "I am not in the private thread {thread}. "
        "To let me in, send a message there that mentions {bot}.",
        thread=thread.mention,
        bot=thread.guild.me.mention,
    )


def problem(interaction: discord.Interaction, *, new_thread: bool = False) -> Phrase | None:
    """What stops the bot running a game where this interaction happened, if anything does."""
    in_thread = new_thread or isinstance(interaction.channel, discord.Thread)
    granted = interaction.app_permissions
    return bot_missing(interaction) or lacking(granted, in_thread=in_thread, new_thread=new_thread)


def may_post(place: discord.TextChannel | discord.Thread) -> bool:
    granted = place.permissions_for(place.guild.me)
    if isinstance(place, discord.Thread):
        return granted.view_channel and granted.send_messages_in_threads and not place.locked
    return granted.view_channel and granted.send_messages


def lacking_in_home(home: discord.TextChannel | discord.ForumChannel) -> Phrase | None:
    """What stops the bot opening a thread or a post there, and running a game in it."""
    # The channel's own method takes Attach Files from whoever may post only in its threads.
    granted = discord.abc.GuildChannel.permissions_for(home, home.guild.me)
    opens = "send_messages" if isinstance(home, discord.ForumChannel) else "create_public_threads"
    needed = ["view_channel", "send_messages_in_threads", "attach_files", opens]
    if not (missing := _missing(granted, needed)):
        return None
    return phrase(
        "I need {permissions} in {channel}. An admin can allow it in the channel's settings.",
        permissions=listed(missing),
        channel=home.mention,
    )


def lacking(
    granted: discord.Permissions, *, in_thread: bool, new_thread: bool = False
) -> Phrase | None:
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]
    needed += ["attach_files", *(["create_public_threads"] if new_thread else [])]
    if not (missing := _missing(granted, needed)):
        return None
    return phrase(
        "I need {permissions} for that. An admin can allow it in the channel's settings.",
        permissions=listed(missing),
    )


def not_granted(granted: discord.Permissions) -> list[str]:
    """For the host: the permissions that the invite link asks for and `granted` lacks."""
    return [ENGLISH(name) for flag, name in _NAMES.items() if not getattr(granted, flag)]


def _missing(granted: discord.Permissions, needed: list[str]) -> list[Text]:
    return [joined("", ["**", _NAMES[flag], "**"]) for flag in needed if not getattr(granted, flag)]
