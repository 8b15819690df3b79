"""The `game` and `season` options of `/game history` and `/stats`, as numbers for buttons."""

from bot.game import AnyGame
from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.context import Context
from bot.messages.matching import nth, pick
from bot.messages.text import plain
from engine.core import Refused


@autocomplete
async def suggest_seasons(ctx: Context, typed: str) -> Suggestions:
    return suggest(typed, {name: name for name in await _seasons(ctx)})


async def season_number(ctx: Context, typed: str | None) -> int:
    """Its id, or 0 for any."""
    if typed is None:
        return 0
    if not (seasons := await _seasons(ctx)):
        raise Refused("This server has had no season yet.")
    return pick(typed, seasons, "a season here")


async def season_name(ctx: Context, number: int) -> str:
    """Ready for a message."""
    if (name := (await ctx.services.seasons.names_in(ctx.guild_id)).get(number)) is None:
        raise Refused("That season is no longer kept.")
    return plain(name)


def game_number(ctx: Context, game_id: str | None) -> int:
    """Its place in the registry from 1, or 0 for any."""
    return [None, *ctx.services.games].index(game_id)


def game_of(ctx: Context, number: int) -> "AnyGame | None":
    return nth([None, *ctx.services.games.values()], number)


async def _seasons(ctx: Context) -> dict[str, int]:
    """Ids by name. Of two with one name, the older has its id added."""
    named: dict[str, int] = {}
    for season_id, name in (await ctx.services.seasons.names_in(ctx.guild_id)).items():
        named[f"{name} #{season_id}" if name in named else name] = season_id
    return named
