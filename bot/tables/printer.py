"""The darkroom's drawing process. It answers each scene with pictures, or with a traceback, and
ends when the bot's end of the pipe closes, however that comes about."""

import gc
import pickle
import sys
import traceback
from contextlib import suppress
from functools import lru_cache

from bot.game import AnyGame
from bot.registry import GAMES
from bot.tables.darkroom import LENGTH, draw, framed
from engine.core.export import AnyRules
from renders.picture import Picture


def main() -> None:
    for game in GAMES.values():
        game.rehearse()
    gc.freeze()
    jobs = sys.stdin.buffer
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        while header := jobs.read(LENGTH.size):
            answers.write(framed(_answer(jobs.read(*LENGTH.unpack(header)))))
            answers.flush()


def _answer(job: bytes) -> list[Picture] | str:
    try:
        packed, words, scene = pickle.loads(job)
        return draw(*_unpacked(packed), words, scene)
    except Exception:
        return traceback.format_exc()


@lru_cache(maxsize=64)
def _unpacked(packed: bytes) -> tuple[AnyGame, AnyRules]:
    name, pinned = pickle.loads(packed)
    return GAMES[name], GAMES[name].rules.load(*pinned)


if __name__ == "__main__":
    main()
