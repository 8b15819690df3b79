"""Requests to the host's webhook and monitor. No error here quotes their secret addresses."""

from http import HTTPStatus
from typing import Any

import aiohttp
import discord
from pydantic import SecretStr
from yarl import URL

_LONGEST_TRY = 30  # seconds


class RequestFailed(Exception):
    def __init__(self, why: str, status: int | None = None, retry_after: int = 0) -> None:
        super().__init__(why)
        self.status = status
        self.retry_after = retry_after


async def post_alert(webhook: SecretStr, text: str) -> None:
    message = {
        "content": text,
        "allowed_mentions": {"parse": []},
        "flags": discord.MessageFlags(suppress_embeds=True).value,
    }
    # Without `wait`, Discord reports success before it has kept the message.
    await _request("POST", webhook, params={"wait": "true"}, json=message, allow_redirects=False)


async def ping_monitor(address: SecretStr) -> None:
    await _request("GET", address)


async def _request(method: str, address: SecretStr, **arguments: Any) -> None:
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_LONGEST_TRY)) as session,
            session.request(method, URL(address.get_secret_value()), **arguments) as response,
        ):
            status, retry_after = response.status, response.headers.get("Retry-After", "")
    except (aiohttp.ClientError, OSError, ValueError) as error:
        # Only the kind: aiohttp's errors quote the address.
        raise RequestFailed(f"it did not answer ({type(error).__name__})") from None
    if not HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        wait = int(retry_after) if retry_after.isdecimal() else 0
        raise RequestFailed(f"it answered with status {status}", status, wait)
