"""The games that Backlot runs. The first is the main one."""

from bot.game import AnyGame
from bot.movie_maker import MovieMakerGame

_GAMES: list[AnyGame] = [
    MovieMakerGame(),
]

GAMES = {game.id: game for game in _GAMES}
