"""The benchmarks that need no bot process, by name."""

from collections.abc import Callable

from bot.bench.movie_maker import board, computer_players, peers
from bot.bench.railway_1825 import routes
from bot.bench.season_draw import season_draw

BENCHMARKS: dict[str, Callable[[], dict[str, float]]] = {
    "render": board.render,
    "strong": computer_players.strong,
    "peers": peers.compare,
    "draw": season_draw,
    "1825": routes.benchmark,
}
