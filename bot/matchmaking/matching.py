"""Choosing a table's players from those who wait for the same game at the same pace."""

from collections.abc import Sequence

from bot.store import QueueEntry


def pick_players(
    waiting: Sequence[QueueEntry], sizes: Sequence[int], *, needs_leader: bool
) -> list[QueueEntry]:
    """The largest table that is big enough for all at it, or nobody.

    Those who have waited longest come first, after the one who is to run the game.
    """
    for size in sorted(sizes, reverse=True):
        willing = [entry for entry in waiting if entry.fewest <= size]
        if needs_leader:
            if (leader := next((entry for entry in willing if entry.leads), None)) is None:
                continue
            willing = [leader, *(entry for entry in willing if entry is not leader)]
        if len(willing) >= size:
            return willing[:size]
    return []
