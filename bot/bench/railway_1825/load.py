"""The move that `bench load` makes in 1825."""

from engine.railway_1825.actions import EndTurn, Turn


def is_pass(action: object) -> bool:
    steps = action.actions if isinstance(action, Turn) else (action,)
    return tuple(steps) == (EndTurn(),)
