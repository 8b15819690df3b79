"""`/season new` and `/season start`."""

import asyncio
import math
from collections.abc import Mapping
from functools import partial

from discord import app_commands

from bot.clock import DAY
from bot.commands.seasons.common import check_place, command, find_season, season_command
from bot.delivery import audiences
from bot.game import AnyGame, Setting
from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.context import Context
from bot.handlers.slash_commands import Typed, TypedList
from bot.messages.controls import Reply
from bot.messages.matching import matching, pick
from bot.messages.text import bold
from bot.seasons import rounds
from bot.seasons.leavers import withdraw_leavers
from bot.seasons.service import LONGEST_NAME, rules_of
from bot.store.seasons import SeasonPlan
from bot.tables import table_options
from bot.tables.lobbies import formats
from bot.tables.lobbies.lengths import duration, likely_seconds, usual_size
from bot.tables.lobbies.lobby import clashing_options
from engine.core import Refused, Unreadable
from engine.core.phrases import Language, Template, Text, lines, phrase, plural

_SHORTEST_ROUND = 7  # days, unless fewer are asked for


def _choices(game: AnyGame) -> dict[str, tuple[Setting, str]]:
    settings = (
        formats.setting(game),
        *table_options.settings(game),
        table_options.language_setting(),
    )
    return {f"{one.key} {value}": (one, value) for one in settings for value in one.values}


def _shown(say: Language, choice: tuple[Setting, str]) -> str:
    """A choice as it is suggested, which can be typed too. Commas are for between choices."""
    setting, value = choice
    return f"{say(setting.label)} {say(setting.name_of(value))}".replace(",", "")


async def _game(ctx: Context, game_id: str | None) -> AnyGame:
    """The game that was asked for, or else the first on offer that can have a season."""
    offered = ctx.services.offered
    rated = (game.id for game in (await offered.on(ctx.guild_id)).values() if game.rated)
    game = await offered.choose(ctx.guild_id, game_id or next(rated, None))
    if not game.rated:
        raise Refused("{game} has no winner, so it cannot have a season.", game=game.title)
    return game


@autocomplete
async def _suggest_options(ctx: Context, typed: str) -> Suggestions:
    game = await _game(ctx, ctx.interaction.namespace.game)
    done, comma, last = typed.rpartition(",")
    start = f"{done}, " if comma else ""
    choices = _choices(game).items()
    return suggest(last, {start + key: start + _shown(ctx.say, choice) for key, choice in choices})


@command(
    "new",
    "open sign-up for a season (moderators)",
    name="What to call it",
    game="What to play",
    table_size="Players at a table; 4 if left out",
    rounds="Before any final; 3 if left out",
    final="End with one table for the leaders; on if left out",
    days="How long a round may last; if left out, twice a game's usual length and at least 7",
    options="Lobby options, with commas between, like: format printed, timing relaxed",
)
@app_commands.autocomplete(options=_suggest_options)
async def new_command(
    ctx: Context,
    name: app_commands.Range[str, 1, LONGEST_NAME],
    game: str | None = None,
    table_size: app_commands.Range[int, 2, 9] | None = None,
    rounds: app_commands.Range[int, 1, 10] = 3,
    final: bool = True,
    days: app_commands.Range[int, 1, 365] | None = None,
    options: TypedList | None = None,
) -> Reply:
    ctx.check_server_moderator()
    played, server = await _game(ctx, game), await ctx.services.servers.get(ctx.guild_id)
    home = await check_place(ctx, server)
    chosen = formats.for_season(played, server, _read_options(ctx.say, played, options or ""))
    if played.edition_format:  # so that a later default does not change it in mid-season
        edition, _ = await ctx.services.editions.for_new_game(ctx.guild_id, played)
        chosen[table_options.EDITION] = edition
    size, likely = await asyncio.to_thread(_size_and_days, played, chosen, table_size)
    plan = SeasonPlan(
        size, rounds, final, days or max(_SHORTEST_ROUND, math.ceil(2 * likely)), chosen
    )
    season = await ctx.services.seasons.open(
        played, name, plan, guild_id=ctx.guild_id, channel_id=ctx.channel_id, creator_id=ctx.user_id
    )
    news = [
        phrase(
            "Sign-up for {season} is open. `/season start` draws the first round.",
            season=bold(season.name),
        ),
        plural(
            "A game should take about {duration}, and a round may take {count} day.",
            "A game should take about {duration}, and a round may take {count} days.",
            plan.days,
            duration=duration(likely * DAY),
        ),
        *await asyncio.to_thread(_quicker_formats, played, chosen, size, likely),
        phrase("To change anything, use `/season cancel` and begin again."),
    ]
    place = await ctx.services.places.find(home.guild, ctx.channel_id) if home else None
    if home and not audiences.may_be_told(home, place):
        news.append(
            phrase(
                "⚠️ Its tables open in {channel}, which more people can see than this.",
                channel=home.mention,
            )
        )
    return Reply(ctx.say(lines(*news)))


@season_command("start", "close sign-up, and open the first round's tables (moderators)")
async def start_command(ctx: Context, season: Typed | None = None) -> Reply:
    ctx.check_server_moderator()
    found, seasons = await find_season(ctx, season, stage="sign-up"), ctx.services.seasons
    if found.stage == "playing" and found.deadline is None:
        seasons.wake(found.id)
        return Reply(ctx.say("I am trying again to open the tables."))
    allowed = await seasons.allowed_sizes(ctx.services.games[found.game], found.plan)
    if found.stage == "sign-up":
        await withdraw_leavers(seasons, ctx.interaction.guild, found)
    # Nobody could know this interaction's id when the seed was fixed.
    start = partial(rounds.start, salt=str(ctx.interaction.id), allowed=allowed)
    tables = (await seasons.edit(found.id, start)).current_tables
    opening = plural(
        "I am opening {count} table. The rest happens by itself.",
        "I am opening {count} tables. The rest happens by itself.",
        len(tables),
    )
    return Reply(ctx.say(opening))


def _read_options(say: Language, game: AnyGame, typed: str) -> dict[str, str]:
    chosen: dict[str, str] = {}
    choices = _choices(game)
    shown = {_shown(say, choice): choice for choice in choices.values()}
    unknown = partial(Template("{typed} is not an option of {game}."), game=game.title)
    for part in filter(str.strip, typed.split(",")):
        setting, value = pick(part, choices if matching(part, choices) else shown, unknown)
        earlier = chosen.get(setting.key) if setting.several else None
        chosen[setting.key] = f"{earlier},{value}" if earlier else value
    return chosen


def _quicker_formats(
    game: AnyGame, chosen: Mapping[str, str], size: int, days: float
) -> list[Text]:
    """The formats that would halve a game, and still be played over days."""
    lengths = {
        offered.key: _size_and_days(game, {**chosen, **offered.options}, size)[1]
        for offered in game.formats.offered
        if not table_options.is_live(offered.options)
    }
    return [
        phrase(
            "With `options:format {key}` a game would take about {duration}.",
            key=key,
            duration=duration(other * DAY),
        )
        for key, other in lengths.items()
        if other < days / 2
    ]


def _size_and_days(
    game: AnyGame, chosen: Mapping[str, str], wanted: int | None
) -> tuple[int, float]:
    """The size of a table, and how long its game should take."""
    try:
        rules = rules_of(game, chosen)
    except Unreadable as error:
        raise clashing_options(error) from None
    sizes = rules.table_sizes()
    if len(sizes) < 2:
        raise Refused(
            "Those options seat only {players}, so an odd entrant would be left out.",
            players=sizes[0],
        )
    size = wanted or usual_size(rules)
    if size not in sizes:
        raise Refused(
            "With those options, {game} is for {fewest} to {most} players.",
            game=game.title,
            fewest=sizes[0],
            most=sizes[-1],
        )
    return size, (likely_seconds(game, rules, chosen, size, size) or 0) / DAY
