"""Opening a thread or a forum post for a table."""

from typing import Final, TypeAlias

import discord

from bot.delivery import forum_tags
from bot.game import AnyGame
from bot.messages.text import clip, plain
from bot.store import Server, Status
from engine.core import Refused

Home: TypeAlias = discord.TextChannel | discord.ForumChannel

LONGEST_NAME = 100
_WEEK: Final = 10080  # minutes: the longest that Discord keeps a quiet thread listed


def home_of(guild: discord.Guild | None, server: Server) -> Home | None:
    """The server's home for tables, if it has named one. Refuses if that has been deleted."""
    if guild is None or server.home_id is None:
        return None
    if not isinstance(home := guild.get_channel(server.home_id), Home):
        raise Refused(
            "This server's home for tables is gone. "
            "A moderator can name another with `/setup`, or have it forgotten."
        )
    return home


def check_takes_posts(home: Home) -> None:
    """Refuse a forum that requires a tag and has none that suits a new table."""
    if isinstance(home, discord.ForumChannel) and home.flags.require_tag and not _first_tags(home):
        raise Refused(
            "Every post in {forum} needs a tag, and it has none that I can use. "
            "Add the tags `lobby`, `playing` and `finished` there, or stop requiring a tag.",
            forum=home.mention,
        )


def _first_tags(forum: discord.ForumChannel) -> list[discord.ForumTag]:
    lobby = forum_tags.state_tags(forum).get(forum_tags.TAG_NAMES[Status.LOBBY])
    return [lobby] if lobby else []


def place_name(table_name: str, game: AnyGame) -> str:
    return f"{table_name} ({game.title})"


async def open_place(home: Home, name: str) -> int:
    """Open a thread or a forum post, and return its id. Raises what Discord raises."""
    name = clip(name, LONGEST_NAME)
    if isinstance(home, discord.ForumChannel):
        thread, _ = await home.create_thread(
            name=name,
            content=plain(name),
            auto_archive_duration=_WEEK,
            applied_tags=_first_tags(home),
        )
    else:
        kinds = discord.ChannelType
        kind = kinds.news_thread if home.is_news() else kinds.public_thread
        thread = await home.create_thread(name=name, type=kind, auto_archive_duration=_WEEK)
    return thread.id


async def open_or_refuse(home: Home, name: str) -> int:
    """Open a thread or a forum post, with Discord's refusal put into words for the user."""
    try:
        return await open_place(home, name)
    except discord.HTTPException as error:
        if isinstance(home, discord.ForumChannel):
            raise Refused("Discord would not let me open a post: {why}", why=error.text) from error
        raise Refused("Discord would not let me open a thread: {why}", why=error.text) from error
