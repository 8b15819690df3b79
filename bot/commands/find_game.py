"""`/game find`: waiting for other players, seeing who else waits, and giving up."""

from collections.abc import Iterator, Mapping, Sequence

import discord

from bot.commands import new_game, open_games
from bot.delivery import permissions, places
from bot.game import AnyGame
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.matchmaking import queue
from bot.messages.controls import Button, Option, Reply, Row, Select, in_rows
from bot.messages.custom_ids import NO_TABLE, ControlRef
from bot.messages.text import bold, clip, first_few, link, paragraphs, plain
from bot.store import QueueEntry, Server, Table
from bot.tables.buttons import TableButton
from bot.tables.table_options import TIMING, game_and_pace
from engine.core import Refused
from engine.core.phrases import Language, Template, Text, lines, listed, phrase, sentences

_MOST_NAMES = 3  # in one queue's line
_MOST_LOBBIES = 2
_NOBODY = phrase("Nobody is looking for a game. Pick one, and I call you when others want it too.")
_MODERATOR_STARTS = phrase(
    "-# If none of you may start games here, a moderator then presses **Start**."
)
# Translators: a queue is a game and its pace, as in "Movie Maker, daily".
_FOR_ONE_SIZE = Template("- {queue}: {players}, for a table of {fewest}.")
_FOR_SIZES = Template("- {queue}: {players}, for a table of {fewest} to {most}.")

routes = Routes()


async def wait_for(
    ctx: Context, game: AnyGame, pace: str, *, players: int | None = None, leads: bool = False
) -> Reply:
    services, server = ctx.services, await ctx.services.servers.get(ctx.guild_id)
    if leads and not game.gm:
        raise Refused("{game} needs no GM, since I run it. Leave out `gm`.", game=game.title)
    entry = QueueEntry(
        guild_id=ctx.guild_id,
        game=game.id,
        pace=pace,
        user_id=ctx.user_id,
        name=ctx.name,
        channel_id=_asked_in(ctx, server).id,
        fewest=await queue.fewest_players(game, players),
        leads=leads,
    )
    may_start = new_game.may_not_start(ctx, server) is None
    try:
        await services.queue.join(entry, may_start=may_start)
    except queue.AlreadySeated as seated:
        return await show(
            ctx, phrase("You already have a seat at {table}.", table=_table(seated.table))
        )
    problems = await services.matchmaker.open_tables(ctx.interaction.client, ctx.guild_id)
    wanted = [
        one for one in await services.lookup.lobbies_in(ctx.guild_id) if queue.is_wanted(one, entry)
    ]
    if table := next((one for one in wanted if one.seat_of(ctx.user_id) is not None), None):
        return await show(
            ctx, phrase("🎉 That makes a table! You have a seat at {table}.", table=_table(table))
        )
    outlook = phrase("When enough people match, I open a table and call you.")
    if hindrance := await services.queue.hindrance(entry):
        outlook = hindrance.reason
    elif problem := problems.get((game.id, pace)):
        outlook = phrase(
            "Enough are waiting, but I cannot open your table yet. {reason} I keep trying.",
            reason=problem,
        )
    queued = phrase(
        "You are in the queue for **{game}**, {pace}.", game=game.title, pace=TIMING.name_of(pace)
    )
    notice = lines(sentences(queued, outlook), None if may_start else _MODERATOR_STARTS)
    return await show(ctx, notice, await open_games.joinable(ctx, wanted, _MOST_LOBBIES))


async def show(ctx: Context, notice: Text = "", lobbies: Sequence[Table] = ()) -> Reply:
    """Everyone who waits on the server, with the user's ways into and out of the queue."""
    say, games, offered = ctx.say, ctx.services.games, await ctx.services.offered.on(ctx.guild_id)
    waiting = await ctx.services.queue.waiting(ctx.guild_id)
    queues = [_queue_line(ctx, entries) for entries in queue.by_game_and_pace(waiting).values()]
    who = lines(phrase("**Looking for a game**"), *queues)
    offer = phrase(
        "Or play sooner: there is room at {tables}.", tables=listed(map(_table, lobbies))
    )
    text = paragraphs(say(notice), say(who) if queues else "", say(offer) if lobbies else "")
    joins: Row = tuple(
        Button(
            say("Join {table}", table=one.name),
            TableButton.JOIN.custom_id(ControlRef(one.id, one.epoch)),
            "success",
        )
        for one in lobbies
    )
    leaves = (
        Button(
            # Translators: a queue is a game and its pace, as in "Movie Maker, daily".
            say("Leave: {queue}", queue=game_and_pace(games[one.game], one.pace)),
            leave.custom_id(NO_TABLE, one.id),
        )
        for one in waiting
        if one.user_id == ctx.user_id
    )
    menu = Select(say("Wait for a game…"), choose.custom_id(NO_TABLE), tuple(_menu(say, offered)))
    return Reply(text or say(_NOBODY), [joins, *in_rows(leaves), (menu,)])


@routes.add("find.choose")
async def choose(ctx: Context) -> Reply:
    value, games = "".join(ctx.selected), ctx.services.games
    if all(option.value != value for option in _menu(ctx.say, games)):
        raise Refused("I do not run that game. `/game find` has those that I do.")
    game_id, pace, *leads = value.split()
    game = await ctx.services.offered.choose(ctx.guild_id, game_id)
    return await wait_for(ctx, game, pace, leads=bool(leads))


@routes.add("find.leave")
async def leave(ctx: Context, entry_id: int) -> Reply:
    if await ctx.services.queue.leave(ctx.guild_id, ctx.user_id, lambda one: one.id == entry_id):
        return await show(ctx, phrase("You have left that queue."))
    return await show(
        ctx, phrase("You were no longer in that queue. `/mygames` has any table you got.")
    )


def _asked_in(ctx: Context, server: Server) -> places.Home:
    """The user's channel, where their table gets its thread unless the server has a home.

    What would prevent that thread is refused now.
    """
    if refusal := new_game.wrong_channel(ctx, server):
        raise Refused(refusal)
    channel = ctx.interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if home := new_game.usable_home(ctx, server):
        return parent if isinstance(parent, places.Home) else home
    if not isinstance(parent, places.Home):
        raise Refused("Your table will need a thread, so ask in a text channel.")
    if problem := permissions.lacking_in_home(parent):
        raise Refused(problem)
    return parent


def _queue_line(ctx: Context, entries: Sequence[QueueEntry]) -> Text:
    game = ctx.services.games[entries[0].game]
    own = next((entry for entry in entries if entry.user_id == ctx.user_id), None)
    others = [plain(clip(one.name, 12)) for one in entries if one is not own]
    you = [open_games.YOU] if own else []
    fewest, most = min(one.fewest for one in entries), max(one.fewest for one in entries)
    line = (_FOR_SIZES if most > fewest else _FOR_ONE_SIZE)(
        queue=game_and_pace(game, entries[0].pace),
        players=listed([*you, *first_few(ctx.say, others, _MOST_NAMES)]),
        fewest=fewest,
        most=most,
    )
    is_led = any(entry.leads for entry in entries)
    return sentences(
        line,
        # Translators: the role is "GM".
        phrase("Needs a {role}.", role=game.gm.title) if game.gm and not is_led else None,
        phrase("You wait until {time}.", time=f"<t:{own.expires}:f>") if own else None,
    )


def _menu(say: Language, games: Mapping[str, AnyGame]) -> Iterator[Option]:
    for game in games.values():
        for pace, meaning in TIMING.values.items():
            label, value = game_and_pace(game, pace), f"{game.id} {pace}"
            yield Option(say(label), value, say(meaning))
            if game.gm:
                yield Option(
                    # Translators: as in "Lights, Camera, Action!, daily, as GM".
                    say("{queue}, as {role}", queue=label, role=game.gm.title),
                    f"{value} leads",
                    say(meaning),
                )


def _table(table: Table) -> Text:
    where = link(table.guild_id, table.channel_id)
    return phrase("{table} in {channel}", table=bold(table.name), channel=where)
