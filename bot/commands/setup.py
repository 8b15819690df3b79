"""The `/setup` command: a server's settings."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import Literal, TypeAlias, get_args

import discord
from discord import app_commands

from bot.delivery import permissions, places, role_pings
from bot.game import AnyGame
from bot.game.lists import UnknownGame, read_games
from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.command_words import WordedChoice
from bot.handlers.context import Context
from bot.handlers.slash_commands import CommandDecorator, Typed
from bot.messages.controls import Reply
from bot.messages.matching import folded
from bot.messages.text import quoted
from bot.store import QueueEntry, Server
from bot.tables.lobbies import formats
from data.languages import languages
from engine.core import Refused
from engine.core.phrases import Text, joined, lines, listed, phrase, plural, sentences

MOST_CHANNELS = 25
_TURNS = "turns"  # the key of the one lobby option for which a server can choose the default

_Forgettable: TypeAlias = Literal["home", "ping_role", "results_channel"]  # options' names
_ALL = phrase("all", context="of the games")

command = CommandDecorator("Backlot", guild_only=True)


@autocomplete
async def _suggest_games(ctx: Context, typed: str) -> Suggestions:
    """Every choice of games, since Discord's app makes it hard to add to a suggestion."""
    hosted = ctx.services.offered.hosted.values()
    choices = (some for size in range(1, len(hosted)) for some in combinations(hosted, size))
    lists = (", ".join(game.title for game in some) for some in choices)
    return suggest(typed, {"all": ctx.say(_ALL), **{one: one for one in lists}})


@command(
    "setup",
    "see or change this server's settings",
    games="The games on offer, with commas between, or all",
    starters="Who may start games",
    role="Let this role start games, as well as moderators",
    add_channel="Confine games to a list of channels, and add this one to it",
    remove_channel="Take a channel off that list",
    anywhere="Empty that list, so that games can be played in any channel",
    threads="Open every game in a thread of its own",
    format_key="The format of new tables, in each game that has it",
    turns="The kind of turns that new tables have, whatever that format says",
    home="Give every table a thread in this channel, or a post in this forum",
    ping_role="Ping this role for each new lobby",
    results_channel="Post each finished game's standings here",
    forget="Do without one of those three",
    language="The language of new tables and seasons; each player still reads their own in private",
)
@app_commands.rename(format_key="format")
@app_commands.autocomplete(games=_suggest_games)
@app_commands.default_permissions(manage_messages=True)
async def setup(
    ctx: Context,
    games: Typed | None = None,
    starters: Literal["moderators", "everyone"] | None = None,
    role: discord.Role | None = None,
    add_channel: discord.TextChannel | discord.ForumChannel | None = None,
    remove_channel: discord.TextChannel | discord.ForumChannel | None = None,
    anywhere: bool = False,
    threads: bool | None = None,
    format_key: str | None = None,
    turns: str | None = None,
    home: discord.TextChannel | discord.ForumChannel | None = None,
    ping_role: discord.Role | None = None,
    results_channel: discord.TextChannel | None = None,
    forget: _Forgettable | None = None,
    language: str | None = None,
) -> Reply:
    ctx.check_server_moderator()
    if role and starters:
        raise Refused("Give either `starters` or `role`, not both.")
    if role and role.is_default():
        role, starters = None, "everyone"
    if ping_role and ping_role.is_default():
        raise Refused("I do not ping everyone. Pick a role that people can choose to have.")
    if home:
        places.check_takes_posts(home)
    game_ids = _read_games(ctx, games) if games else None
    named = {"home": home, "ping_role": ping_role, "results_channel": results_channel}
    ids: dict[str, int | None] = {f"{key}_id": one.id for key, one in named.items() if one}
    ids |= {f"{forget}_id": None} if forget else {}

    def edit(server: Server) -> Server:
        channel_ids = set(() if anywhere else server.channel_ids)
        if add_channel:
            channel_ids.add(add_channel.id)
        if remove_channel:
            channel_ids.discard(remove_channel.id)
        if len(channel_ids) > MOST_CHANNELS:
            raise Refused("The list holds {most} channels at most.", most=MOST_CHANNELS)
        changes = {
            "games": server.games if game_ids is None else game_ids,
            "starters": "role" if role else starters or server.starters,
            "role_id": role.id if role else server.role_id,
            "channel_ids": tuple(sorted(channel_ids)),
            "threads": server.threads if threads is None else threads,
            "language": language or server.language,
            "format": format_key or server.format,
            # Or turns that were set long ago would spoil the format that is chosen now.
            "options": ({} if format_key else server.options) | ({_TURNS: turns} if turns else {}),
        }
        return server.model_copy(update=changes | ids)

    waited = await ctx.services.queue.waiting(ctx.guild_id) if game_ids else []
    server = await ctx.services.servers.update(ctx.guild_id, edit)
    described = _describe(server, ctx.services.offered.by(server).values())
    notes = await _after_dropping(ctx, waited) if game_ids else ""
    return Reply(ctx.say(joined("\n\n", [described, notes, *_problems(ctx, server)])))


def _read_games(ctx: Context, typed: str) -> tuple[str, ...]:
    """The ids of the games named, or none for all, so that a game added later is offered too."""
    hosted = ctx.services.offered.hosted
    if folded(typed) == folded(ctx.say(_ALL)):
        return ()
    try:
        named = read_games(typed, hosted)
    except UnknownGame as unknown:
        titles = listed(f"**{game.title}**" for game in hosted.values())
        raise Refused(
            "{typed} is not a game that I run, so nothing has changed. "
            "Write `all`, or choose from {games}.",
            typed=quoted(unknown.word),
            games=titles,
        ) from None
    return tuple(named) if len(named) < len(hosted) else ()


async def _after_dropping(ctx: Context, waited: Sequence[QueueEntry]) -> Text:
    """What becomes of the games that are not on offer, and of those who queued for them."""
    played_out = phrase(
        "Tables and seasons of other games are played to their end. To hide those games' "
        "commands too, open **Integrations** in the server's settings."
    )
    waiting = await ctx.services.queue.waiting(ctx.guild_id)
    gone = len({entry.user_id for entry in waited if entry not in waiting})
    taken_off = plural(
        "I took {count} person off their queues.", "I took {count} people off their queues.", gone
    )
    return lines(played_out, taken_off if gone else None)


def offer_choices(games: Collection[AnyGame]) -> None:
    """Give `format` and `turns` the choices of the games that have them, and `language` its own."""
    labels = {offered.key: offered.label for game in games for offered in game.formats.offered}
    turns = {
        value: phrase("{label}: {value}", label=one.name_of(value), value=meaning)
        for game in games
        for one in game.settings
        if one.key == _TURNS
        for value, meaning in one.values.items()
    }
    app_commands.choices(
        format_key=[WordedChoice(label, key) for key, label in labels.items()],
        turns=[WordedChoice(words, value) for value, words in turns.items()],
        forget=[WordedChoice(option, option) for option in get_args(_Forgettable)],
        language=[WordedChoice(one.name, code) for code, one in languages().items()],
    )(setup)


def _problems(ctx: Context, server: Server) -> Iterator[Text]:
    home = places.home_of(ctx.interaction.guild, server)
    place = home or ctx.interaction.channel
    if home and (lacking := permissions.lacking_in_home(home)):
        yield sentences("⚠️", lacking)
    if not isinstance(place, role_pings.Place):
        return
    if problem := role_pings.problem(server, place, [ctx.channel_id]):
        yield sentences("⚠️", problem)


def _describe(server: Server, games: Collection[AnyGame]) -> Text:
    starters = {
        "moderators": phrase("**Who starts games:** moderators"),
        "role": phrase("**Who starts games:** moderators and <@&{role}>", role=server.role_id or 0),
        "everyone": phrase("**Who starts games:** everyone"),
    }
    channels = [f"<#{channel_id}>" for channel_id in server.channel_ids]
    return lines(
        phrase("**Games:** {games}", games=listed(game.title for game in games)),
        phrase("**Language:** {language}", language=server.say.name),
        starters[server.starters],
        phrase("**Where:** {channels}", channels=listed(channels))
        if channels
        else phrase("**Where:** any channel"),
        phrase("**Threads:** every game gets one")
        if server.threads
        else phrase("**Threads:** when asked for"),
        phrase("**Home for tables:** {channel}", channel=_mention("#", server.home_id)),
        phrase("**Role pinged for lobbies:** {role}", role=_mention("@&", server.ping_role_id)),
        phrase("**Results channel:** {channel}", channel=_mention("#", server.results_channel_id)),
        *(_default_line(server, game) for game in games),
        phrase("-# Change these with the options of `/setup`."),
    )


def _default_line(server: Server, game: AnyGame) -> Text:
    options = formats.for_new_table(game, server)
    label = formats.nearest(game, options).label
    changes = (setting.line(value) for setting, value in formats.changes(game, options))
    return sentences(phrase("**{setting}:** {value}.", setting=game.title, value=label), *changes)


def _mention(kind: str, named_id: int | None) -> Text:
    # Translators: no channel or role has been set. A dash will do.
    unset = phrase("none", context="of a server's settings")
    return f"<{kind}{named_id}>" if named_id else unset
