"""The REST routes for opening threads and finding them again."""

from aiohttp import web

from bot.bench.fake_discord import payloads
from bot.bench.fake_discord.injection import Refusal, json_response
from bot.bench.fake_discord.records import Channel
from bot.bench.fake_discord.rest import Rest, body_of


class Threads:
    def __init__(self, rest: Rest) -> None:
        self._rest = rest

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/channels/{channel}/threads", self._open),
            web.get("/guilds/{guild}/threads/active", self._active),
        ]

    async def _open(self, request: web.Request) -> web.Response:
        """It takes no nonce, so a repeat opens a second thread."""
        if (parent := self._rest.channels.get(int(request.match_info["channel"]))) is None:
            raise Refusal(404, 10003)
        name = (await body_of(request))["name"]
        thread = Channel(self._rest.new_id(), parent.guild_id, parent_id=parent.id, name=name)
        self._rest.channels[thread.id] = thread
        return json_response(payloads.channel(thread), 201)

    async def _active(self, request: web.Request) -> web.Response:
        guild_id = int(request.match_info["guild"])
        threads = [
            payloads.channel(channel)
            for channel in self._rest.channels.values()
            if channel.parent_id and channel.guild_id == guild_id
        ]
        return json_response({"threads": threads, "members": []})
