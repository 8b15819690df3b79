"""The move that `bench load` makes in Movie Maker."""

from engine.movie_maker.actions import Roll


def is_roll(action: object) -> bool:
    return isinstance(action, Roll)
