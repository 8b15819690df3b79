"""The move that `bench load` makes in Casting."""

from engine.casting.actions import Bet


def is_bet(action: object) -> bool:
    return isinstance(action, Bet)
