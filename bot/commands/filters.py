"""The options of `/game history` and `/stats`, which their buttons carry as numbers."""

from bot.commands.seasons.common import find_season_id, heading_of
from bot.handlers.context import Context
from bot.messages.text import plain
from engine.core import Refused


async def season_number(ctx: Context, typed: str | None) -> int:
    """The id of the season that was typed, or 0 for any."""
    return await find_season_id(ctx, typed) if typed else 0


async def season_name(ctx: Context, number: int) -> str:
    """A season's name, escaped, or empty for any. Refuses one that the user may not see."""
    return plain((await heading_of(ctx, number)).name) if number else ""


def check_ids(*ids: int) -> None:
    """A control can carry a number that the database cannot."""
    if not all(0 <= one < 2**63 for one in ids):
        raise Refused("That is not on offer. Use the command again.")
