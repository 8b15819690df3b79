"""A drawing process of the render pool. `bot.workers` runs it."""

from collections.abc import Callable

from bot.delivery.render_pool import RenderJob
from bot.registry import GAMES
from renders.picture import Picture


def start() -> Callable[[RenderJob], list[Picture]]:
    for game in GAMES.values():
        if game.pictures.warm_caches:
            game.pictures.warm_caches()
    return _draw


def _draw(job: RenderJob) -> list[Picture]:
    return GAMES[job.rules.game].pictures.draw(*job)
