"""The games that Backlot knows. The first is the main one."""

from bot.casting import CastingGame
from bot.game import AnyBox, Game
from bot.lca import LcaGame
from bot.movie_maker import MovieMakerGame
from bot.railway_1825 import Railway1825Box

_BOXES: list[AnyBox] = [
    MovieMakerGame(),
    CastingGame(),
    LcaGame(),
    Railway1825Box(),
]

BOXES = {box.id: box for box in _BOXES}
GAMES = {box.id: box for box in _BOXES if isinstance(box, Game)}
