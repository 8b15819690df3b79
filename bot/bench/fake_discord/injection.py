"""What can be made to go wrong with a request."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from aiohttp import web


@dataclass
class Refusal(Exception):
    """An error as Discord words it. The request has no effect."""

    status: int
    code: int = 0
    retry_after: float = 0
    everywhere: bool = False  # a global rate limit

    def response(self) -> web.Response:
        body = {"code": self.code, "message": "Refused", "retry_after": self.retry_after}
        body["global"] = self.everywhere
        # Without `Via`, discord.py takes a 429 for a ban by Cloudflare.
        return json_response(body, self.status, {"Via": "loopback"})


class NetworkFault(Enum):
    SILENCE = auto()  # the request has no effect, and is never answered
    REPLY_LOST = auto()  # it takes effect, and then the connection breaks
    REPLY_WITHHELD = auto()  # it takes effect, and is never answered


@dataclass(eq=False)
class Fault:
    """Strikes the next requests whose method and path, as in "POST /channels/1/messages", match."""

    pattern: str
    effect: Refusal | NetworkFault
    times: float = 1
    struck: int = 0

    def strikes(self, request: str) -> bool:
        if hit := self.struck < self.times and bool(re.fullmatch(self.pattern, request)):
            self.struck += 1
        return hit


def json_response(
    body: object, status: int = 200, headers: dict[str, str] | None = None
) -> web.Response:
    # discord.py does not recognise JSON if a charset follows the content type.
    response = web.json_response(body, status=status, headers=headers)
    response.charset = None
    return response
