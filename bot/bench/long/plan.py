"""How much the benchmark does."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.bench.casting.long_game import LongCasting
from bot.bench.lca.long_game import LongFilm
from bot.bench.long.long_game import LongGame
from bot.bench.movie_maker.long_game import LongMovieMaker
from bot.bench.railway_1825.long_game import Long1825
from bot.tables.log import replay

LONG_GAMES = (LongMovieMaker, LongCasting, LongFilm, Long1825)


@dataclass(frozen=True, slots=True)
class LongPlan:
    games: Sequence[type[LongGame]] = LONG_GAMES
    times: int = 10  # the usual length
    repeats: int = replay.CHECKPOINT_EVERY  # so that an undo is tried at each distance from one
    exports: int = 2
    undos: int = 300


# With fewer repeats, an 1825 player would undo one choice twice running, which takes a vote.
SMALL = LongPlan(times=2, repeats=4, exports=1, undos=4)
