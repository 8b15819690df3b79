import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer


class Endpoint:
    """A host's webhook and uptime monitor, on loopback."""

    SECRET = "an-address-that-is-secret"

    def __init__(self):
        self.answer = 200  # a status, "hang up", or "never" to take the request and not reply
        self.headers = {}
        self.messages = []
        self.pings = self.tries = 0
        self.webhook = self.monitor = ""

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.messages)

    @property
    def signs(self):
        """The first character of each alert: red for a trouble, and green for a recovery."""
        return "".join(line[0] for line in self.text.splitlines())

    async def handle(self, request):
        self.tries += 1
        if self.answer == "hang up":
            request.transport.abort()
            return web.Response()
        if self.answer in (200, "never"):
            if request.method == "POST":
                self.messages.append(await request.json())
            else:
                self.pings += 1
        if self.answer == "never":
            await asyncio.Future()
        return web.Response(status=self.answer, headers=self.headers, text=request.path)


@pytest.fixture
async def endpoint():
    endpoint, app = Endpoint(), web.Application()
    webhook, monitor = f"/api/webhooks/1/{Endpoint.SECRET}", f"/ping/{Endpoint.SECRET}"
    app.add_routes([web.post(webhook, endpoint.handle), web.get(monitor, endpoint.handle)])
    http_server = TestServer(app, host="127.0.0.1")
    await http_server.start_server(access_log=None)
    endpoint.webhook, endpoint.monitor = (str(http_server.make_url(p)) for p in (webhook, monitor))
    yield endpoint
    await http_server.close()
