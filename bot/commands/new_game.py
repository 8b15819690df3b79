"""`/game new` and Rematch: who may open a lobby, where, and whether in a thread."""

import discord

from bot.commands import game_numbers
from bot.delivery import permissions, places, role_pings, starting_rights
from bot.game import AnyGame
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.table_context import find_table
from bot.messages.controls import Reply
from bot.messages.custom_ids import NO_TABLE
from bot.messages.text import bold, link, paragraphs
from bot.store import Member, Server
from bot.tables.access import seat_of
from bot.tables.buttons import TableButton, learn_button
from bot.tables.lobbies import formats
from engine.core import Refused
from engine.core.phrases import Phrase, Text, either, phrase, sentences

routes = Routes()


async def open_lobby(
    ctx: Context, game: AnyGame, *, name: str | None, thread: bool, invite_only: bool
) -> Reply:
    server = await ctx.services.servers.get(ctx.guild_id)
    if (refusal := may_not_start(ctx, server)) and ctx.services.practice.offers(game):
        offer = ctx.say("Meanwhile you can learn it in private, against computers.")
        return Reply(
            paragraphs(ctx.say(refusal), offer),
            [(learn_button(ctx.say, NO_TABLE, game_numbers.game_number(ctx, game.id)),)],
        )
    if refusal := refusal or wrong_channel(ctx, server):
        raise Refused(refusal)
    await ctx.services.lobbies.check_room(ctx.guild_id)
    name = await ctx.services.lobbies.choose_name(ctx.guild_id, name)
    parent = usable_home(ctx, server) or _parent_here(ctx, server, thread=thread)
    channel_id, role_ping, unpinged = ctx.channel_id, None, None
    if parent:
        channel_id = await places.open_or_refuse(parent, places.place_name(name, game))
    place = parent or ctx.interaction.channel
    if not invite_only and isinstance(place, role_pings.Place):
        role_ping = role_pings.plan(server, place, [ctx.channel_id])
        unpinged = role_pings.problem(server, place, [ctx.channel_id])
    table = await ctx.services.lobbies.open(
        game,
        ctx.guild_id,
        channel_id,
        name=name,
        creator_id=ctx.user_id,
        members=[Member(ctx.user_id, ctx.name)] if game.gm else [],
        invite_only=invite_only,
        chosen=formats.for_new_table(game, server),
        role_ping=role_ping,
    )
    if parent:
        where = link(table.guild_id, table.channel_id)
        opened: Text = phrase(
            "The lobby is open in {channel}, as {name}.", channel=where, name=bold(name)
        )
    elif outside := await permissions.outside_thread(place):
        opened = sentences(outside, phrase("The lobby of {name} then appears.", name=bold(name)))
    else:
        opened = phrase("The lobby is open, as {name}.", name=bold(name))
    news = sentences(opened, _next_steps(game, invite_only=invite_only))
    return Reply(paragraphs(ctx.say(news), ctx.say(unpinged or "")))


def _next_steps(game: AnyGame, *, invite_only: bool) -> Text:
    return sentences(
        # Translators: the role is "GM".
        phrase("You are the {role}.", role=game.gm.title)
        if game.gm
        else phrase("Press **Join** to play too."),
        phrase("Invite people under **Options**.")
        if invite_only
        else phrase("**Options** has other formats."),
    )


@routes.add(TableButton.REMATCH, FirstResponse.PRIVATE)
async def rematch(ctx: Context) -> Reply:
    """Open a rematch. If the player who asks may not start games, the last creator starts it."""
    if (old := await find_table(ctx)).practice:
        raise Refused("A practice game has no rematch. `/practice` starts another.")
    await ctx.services.offered.choose(ctx.guild_id, old.game)
    server = await ctx.services.servers.get(ctx.guild_id)
    may_start = may_not_start(ctx, server) is None
    if not may_start:
        seat_of(old, ctx.user_id)
    if refusal := wrong_channel(ctx, server) or permissions.problem(ctx.interaction):
        raise Refused(refusal)
    creator_id = ctx.user_id if may_start else old.creator_id
    await ctx.services.lobbies.open_rematch(
        old, ctx.channel_id, asked_by=ctx.user_id, creator_id=creator_id
    )
    if outside := await permissions.outside_thread(ctx.interaction.channel):
        return Reply(ctx.say(sentences(outside, phrase("The rematch's lobby then appears."))))
    return Reply(ctx.say("The rematch's lobby is open."))


def may_not_start(ctx: Context, server: Server) -> Phrase | None:
    """Why the user may not start a game, if they may not."""
    if starting_rights.may_start(ctx.interaction.user, server, is_moderator=ctx.is_moderator):
        return None
    if server.starters == "moderators":
        return phrase(
            "Moderators start the games here. Ask one, or ask them to open it with `/setup`."
        )
    return phrase(
        "Moderators and {role} start the games here. Ask one of them.", role=f"<@&{server.role_id}>"
    )


def wrong_channel(ctx: Context, server: Server) -> Phrase | None:
    channel = ctx.interaction.channel
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    if starting_rights.allows_games_in(server, ctx.channel_id, parent_id):
        return None
    channels = either(f"<#{channel_id}>" for channel_id in server.channel_ids)
    return phrase("Games on this server are played in {channels}.", channels=channels)


def usable_home(ctx: Context, server: Server) -> places.Home | None:
    """The server's home for tables, if it has one. Refuses if the user could not play there."""
    member = ctx.interaction.user
    if (home := places.home_of(ctx.interaction.guild, server)) is None:
        return None
    if problem := permissions.lacking_in_home(home):
        raise Refused(problem)
    if not isinstance(member, discord.Member) or not home.permissions_for(member).view_channel:
        raise Refused("Tables here open in a channel that you cannot see. Ask a moderator.")
    return home


def _parent_here(ctx: Context, server: Server, *, thread: bool) -> discord.TextChannel | None:
    """With no home, the channel in which the table gets a thread, if it gets one."""
    channel = ctx.interaction.channel
    if thread and isinstance(channel, discord.Thread):
        channel = channel.parent or channel
    parent = (
        channel if (thread or server.threads) and isinstance(channel, discord.TextChannel) else None
    )
    if problem := permissions.problem(ctx.interaction, new_thread=parent is not None):
        raise Refused(problem)
    return parent
