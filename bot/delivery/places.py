"""Opening a thread or a forum post for a table."""

from typing import Final, TypeAlias

import discord

from bot.messages.text import clip, plain

Home: TypeAlias = discord.TextChannel | discord.ForumChannel

LONGEST_NAME = 100
_WEEK: Final = 10080  # minutes: the longest that Discord keeps a quiet thread listed


async def open_place(home: Home, name: str) -> int:
    """Returns its id. Raises what Discord raises."""
    name = clip(name, LONGEST_NAME)
    if isinstance(home, discord.ForumChannel):
        thread, _ = await home.create_thread(
            name=name, content=plain(name), auto_archive_duration=_WEEK
        )
    else:
        thread = await home.create_thread(
            name=name, type=discord.ChannelType.public_thread, auto_archive_duration=_WEEK
        )
    return thread.id
