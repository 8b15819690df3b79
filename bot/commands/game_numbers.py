"""A game as a number, which is how a button carries it."""

from bot.game import AnyGame
from bot.handlers.context import Context
from bot.messages.matching import nth


def game_number(ctx: Context, game_id: str | None) -> int:
    """A game's place in the registry, counted from 1, or 0 for any."""
    return [None, *ctx.services.games].index(game_id)


def game_of(ctx: Context, number: int) -> "AnyGame | None":
    return nth([None, *ctx.services.games.values()], number)
