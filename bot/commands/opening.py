"""Opening a lobby: who may, where, and whether in a thread."""

from typing import Final

import discord

from bot.game import AnyGame
from bot.store import Member, Server, Table
from bot.tables import house, permissions
from bot.tables.service import check_room, seat_of
from bot.tables.sitting import find_table
from bot.ui.controls import Reply
from bot.ui.routes import Routes
from bot.ui.text import clip, link, mentions
from bot.ui.visit import First, Visit
from engine.core import Refused
from engine.core.chance import fingerprint
from engine.core.words import listed

_WEEK: Final = 10080  # minutes: the longest that Discord keeps a quiet thread listed

routes = Routes()


async def open_lobby(visit: Visit, game: AnyGame, *, thread: bool, invite_only: bool) -> Reply:
    bot, channel = visit.bot, visit.interaction.channel
    async with bot.store.transaction() as db:
        server = await db.servers.get(visit.guild_id)
        if refusal := _who_may(visit, server) or _where(visit, server):
            raise Refused(refusal)
        await check_room(db, visit.guild_id)
        edition, options = game.rules.load(game.edition(), {}).pinned()
        digest = await db.tables.keep_edition(edition)
    if thread and isinstance(channel, discord.Thread):
        channel = channel.parent or channel
    parent = (
        channel if (thread or server.threads) and isinstance(channel, discord.TextChannel) else None
    )
    if problem := permissions.problem(visit.interaction, new_thread=parent is not None):
        raise Refused(problem)
    table = Table(
        guild_id=visit.guild_id,
        channel_id=await _new_thread(parent, f"{game.title} with {visit.name}")
        if parent
        else visit.channel_id,
        game=game.id,
        rules_version=game.rules.version,
        edition=digest,
        options=options,
        house=house.DEFAULTS,
        host_id=visit.user_id,
        seed=bot.seeds(),
        invite_only=invite_only,
        members=(Member(visit.user_id, visit.name),) if game.first_seat else (),
    )
    await _post_lobby(visit, table, game.blurb)
    where = f" in {link(table.guild_id, table.channel_id)}" if parent else ""
    invite = " Invite people under **Options**." if invite_only else ""
    role = f"You are the {game.first_seat}." if game.first_seat else "Press **Join** to play too."
    return Reply(f"The lobby is open{where}. {role}{invite}")


@routes.add("game.rematch", First.PRIVATE)
async def rematch(visit: Visit) -> Reply:
    """Any player may call for one. If they may not start games, the last creator starts it."""
    old = await find_table(visit)
    async with visit.bot.store.transaction() as db:
        server = await db.servers.get(visit.guild_id)
    may_start = _who_may(visit, server) is None
    if not may_start:
        seat_of(old, visit.user_id)
    if refusal := _where(visit, server) or permissions.problem(visit.interaction):
        raise Refused(refusal)
    people = tuple(member.user_id for member in old.members if member.user_id)
    # Whoever began the last game in the first seat has it again, whoever calls for it.
    runner = old.members[0].user_id if visit.bot.shelf.games[old.game].first_seat else None
    seated = [
        Member(one.user_id, one.name)
        for one in old.members
        if one.user_id and one.user_id in (runner, visit.user_id)
    ]
    computers = [
        Member(None, one.name, computer=one.computer)
        for one in old.members
        if one.computer and not one.open and not one.user_id
    ]
    table = Table(
        guild_id=old.guild_id,
        channel_id=visit.channel_id,
        game=old.game,
        rules_version=visit.bot.shelf.games[old.game].rules.version,
        edition=old.edition,
        options=old.options,
        house=old.house,
        host_id=visit.user_id if may_start else old.host_id,
        seed=visit.bot.seeds(),
        invite_only=old.invite_only,
        invited=people,
        members=(*seated, *computers),
    )
    await _post_lobby(
        visit, table, f"A rematch for {listed(mentions(people) or ['anyone'])}!", people
    )
    return Reply("The rematch's lobby is open.")


async def _post_lobby(
    visit: Visit, table: Table, blurb: str, invited: tuple[int, ...] = ()
) -> None:
    async with visit.bot.tables.changing(table) as change:
        change.guests = [user_id for user_id in invited if user_id != visit.user_id]
        change.say(
            f"## {change.session.game.title}",
            blurb,
            "-# Every roll and shuffle comes from a seed that is shown at the end. "
            f"SHA-256 `{fingerprint(table.seed)}`",
        )


def _who_may(visit: Visit, server: Server) -> str | None:
    """Why the visitor may not start a game, if they may not."""
    user = visit.interaction.user
    if visit.is_moderator or server.starters == "everyone":
        return None
    if server.starters == "moderators":
        return "Moderators start the games here. Ask one, or ask them to open it with `/setup`."
    if isinstance(user, discord.Member) and user.get_role(server.role_id or 0):
        return None
    return f"Moderators and <@&{server.role_id}> start the games here. Ask one of them."


def _where(visit: Visit, server: Server) -> str | None:
    channel = visit.interaction.channel
    here = {visit.channel_id, channel.parent_id if isinstance(channel, discord.Thread) else None}
    if server.channel_ids and here.isdisjoint(server.channel_ids):
        channels = listed((f"<#{channel_id}>" for channel_id in server.channel_ids), "or")
        return f"Games on this server are played in {channels}."
    return None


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
