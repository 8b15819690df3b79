"""Opening a lobby: who may, where, and whether in a thread."""

from typing import Final

import discord

from bot.commands.lobby import LOBBY, lobby_prompt
from bot.game import AnyGame
from bot.store import Post, Server, Table, Transaction
from bot.tables import permissions
from bot.ui.controls import Reply
from bot.ui.text import clip, link
from bot.ui.visit import Visit
from engine.core import Refused
from engine.core.chance import fingerprint
from engine.core.words import listed

_WEEK: Final = 10080  # minutes: the longest that Discord keeps a quiet thread listed


async def open_lobby(visit: Visit, game: AnyGame, *, thread: bool, invite_only: bool) -> Reply:
    bot, channel = visit.bot, visit.interaction.channel
    async with bot.store.transaction() as db:
        server = await db.servers.get(visit.guild_id)
    _check_allowed(visit, server)
    thread = (thread or server.threads) and isinstance(channel, discord.TextChannel)
    if problem := permissions.problem(visit.interaction, new_thread=thread):
        raise Refused(problem)
    channel_id = visit.channel_id
    if thread and isinstance(channel, discord.TextChannel):
        channel_id = await _new_thread(channel, f"{game.title} with {visit.name}")

    rules = game.rules.load(game.edition(), {})
    edition, options = rules.pinned()
    async with bot.store.transaction() as db:
        await _check_free(db, channel_id)
        table = Table(
            guild_id=visit.guild_id,
            channel_id=channel_id,
            game=game.id,
            rules_version=rules.version,
            edition=await db.tables.keep_edition(edition),
            options=options,
            host_id=visit.user_id,
            seed=bot.seeds(),
            invite_only=invite_only,
        )
        table = await db.tables.add(table)
        story = (
            f"## {game.title}\n{game.blurb}\n"
            "-# The dice are sealed, and their seed is shown at the end. "
            f"SHA-256 `{fingerprint(table.seed)}`"
        )
        prompt = lobby_prompt(game, table).stored()
        await db.posts.add(
            Post(
                table_id=table.id, channel_id=channel_id, story=story, decision=LOBBY, prompt=prompt
            )
        )
    bot.outbox.wake(table.id)
    where = f" in {link(table.guild_id, channel_id)}" if thread else ""
    invite = " Invite people under **Options**." if invite_only else ""
    return Reply(f"The lobby is open{where}. Press **Join** if you want to play too.{invite}")


def _check_allowed(visit: Visit, server: Server) -> None:
    user, channel = visit.interaction.user, visit.interaction.channel
    if not visit.is_moderator and server.starters == "moderators":
        raise Refused(
            "Moderators start the games here. Ask one, or ask them to open it with `/setup`."
        )
    has_role = isinstance(user, discord.Member) and user.get_role(server.role_id or 0)
    if not visit.is_moderator and server.starters == "role" and not has_role:
        raise Refused(f"Moderators and <@&{server.role_id}> start the games here. Ask one of them.")
    here = {visit.channel_id, channel.parent_id if isinstance(channel, discord.Thread) else None}
    if server.channel_ids and here.isdisjoint(server.channel_ids):
        channels = listed((f"<#{channel_id}>" for channel_id in server.channel_ids), "or")
        raise Refused(f"Games on this server are played in {channels}.")


async def _check_free(db: Transaction, channel_id: int) -> None:
    if (table := await db.tables.latest_in(channel_id)) and table.live:
        raise Refused(
            "There is already a game here. Open another in a different channel, "
            "or in a thread with `/game new thread:True`."
        )


async def _new_thread(channel: discord.TextChannel, name: str) -> int:
    try:
        thread = await channel.create_thread(
            name=clip(name, 100),
            type=discord.ChannelType.public_thread,
            auto_archive_duration=_WEEK,
        )
    except discord.HTTPException as error:
        raise Refused(f"Discord would not let me open a thread: {error.text}") from error
    return thread.id
