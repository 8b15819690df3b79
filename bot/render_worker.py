"""A drawing process of the render pool.

It answers each job with pictures or a traceback, and ends when the bot's end of the pipe closes.
"""

import gc
import pickle
import sys
import traceback
from contextlib import suppress
from functools import lru_cache

from bot.delivery.render_pool import LENGTH, framed
from bot.registry import GAMES
from engine.core.export import AnyRules
from renders.picture import Picture


def main() -> None:
    for game in GAMES.values():
        if game.pictures.warm_caches:
            game.pictures.warm_caches()
    gc.freeze()
    jobs = sys.stdin.buffer
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        while header := jobs.read(LENGTH.size):
            answers.write(framed(_answer(jobs.read(*LENGTH.unpack(header)))))
            answers.flush()


def _answer(job: bytes) -> list[Picture] | str:
    try:
        packed_rules, words, spec = pickle.loads(job)
        rules = _unpack_rules(packed_rules)
        return GAMES[rules.game].pictures.draw(rules, words, spec)
    except Exception:
        return traceback.format_exc()


@lru_cache(maxsize=64)
def _unpack_rules(packed: bytes) -> AnyRules:
    game, version, pinned = pickle.loads(packed)
    return GAMES[game].rules_for(version).load(*pinned)


if __name__ == "__main__":
    main()
