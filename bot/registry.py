"""The games that Backlot knows. The first is the main one."""

from bot.casting import CastingGame
from bot.game import AnyGame
from bot.lca import LcaGame
from bot.movie_maker import MovieMakerGame
from bot.railway_1825 import Railway1825Game

_GAMES: list[AnyGame] = [
    MovieMakerGame(),
    CastingGame(),
    LcaGame(),
    Railway1825Game(),
]

GAMES = {game.id: game for game in _GAMES}
