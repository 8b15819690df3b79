"""Discord's rate limits, with its headers and the bodies of its 429s."""

import re
import time
from collections import defaultdict
from dataclasses import dataclass

from aiohttp import web

from bot.bench.fake_discord.injection import json_response

GLOBAL_LIMIT = 50  # requests a second

_EXEMPT = re.compile(r"/(interactions|webhooks)/|/gateway$")
_MESSAGES = re.compile(r"/channels/(\d+)/messages")


@dataclass(slots=True)
class _Window:
    used: int = 0
    ends_at: float = 0

    def take(self, limit: int, seconds: float) -> bool:
        if (now := time.monotonic()) >= self.ends_at:
            self.used, self.ends_at = 0, now + seconds
        self.used += (allowed := self.used < limit)
        return allowed

    @property
    def left(self) -> float:
        return round(max(0.001, self.ends_at - time.monotonic() + 0.001), 3)


class RateLimits:
    """The global limit is documented. A channel's is not: this is what others have seen of it."""

    def __init__(self, messages: int = 5, seconds: float = 5, global_limit: int = GLOBAL_LIMIT):
        self.counted = 0  # requests that the global limit applies to, refused or not
        self.refused = 0
        self._messages, self._seconds, self._global_limit = messages, seconds, global_limit
        self._global = _Window()
        self._channels: dict[tuple[str, str], _Window] = defaultdict(_Window)

    def check(self, request: web.Request) -> tuple[web.Response | None, dict[str, str]]:
        """Count a request. Returns a refusal if it is over a limit, and the response's headers."""
        if _EXEMPT.match(request.path):
            return None, {}
        self.counted += 1
        if not self._global.take(self._global_limit, 1):
            return self._refuse(self._global, "global", {"X-RateLimit-Global": "true"}), {}
        if not (found := _MESSAGES.match(request.path)):
            return None, {}
        window = self._channels[request.method, found[1]]
        allowed = window.take(self._messages, self._seconds)
        headers = {
            "X-RateLimit-Limit": str(self._messages),
            "X-RateLimit-Remaining": str(self._messages - window.used),
            "X-RateLimit-Reset": f"{time.time() + window.left:.3f}",
            "X-RateLimit-Reset-After": str(window.left),
            "X-RateLimit-Bucket": f"messages-{request.method}",
        }
        return (None, headers) if allowed else (self._refuse(window, "user", headers), {})

    def _refuse(self, window: _Window, scope: str, headers: dict[str, str]) -> web.Response:
        self.refused += 1
        body = {
            "message": "You are being rate limited.",
            "retry_after": window.left,
            "global": scope == "global",
        }
        more = {"Retry-After": str(int(window.left) + 1), "X-RateLimit-Scope": scope}
        return json_response(body, 429, {**headers, **more, "Via": "loopback"})
