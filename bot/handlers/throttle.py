"""How fast one person may click."""

from bot.clock import Clock
from engine.core import Refused

BURST = 100  # clicks and commands with no move among them; then one a second


class Throttle:
    """Keeps, for each recent user, when their clicks will have been used up at one a second."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._paid_by: dict[int, float] = {}

    def admit(self, user_id: int) -> None:
        now = self._clock.now().timestamp()
        owed = max(self._paid_by.pop(user_id, now) - now, 0)
        self._paid_by[user_id] = now + min(owed + 1, BURST)
        # The least recent come first, and are forgotten as soon as they owe nothing.
        while self._paid_by[oldest := next(iter(self._paid_by))] <= now:
            del self._paid_by[oldest]
        if owed + 1 > BURST:
            raise Refused("That is a lot of clicks. Wait a few seconds, and try again.")

    def reset(self, user_id: int) -> None:
        """Reset a user's click count after a move, so that real play is never throttled."""
        self._paid_by.pop(user_id, None)
