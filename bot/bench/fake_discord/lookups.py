"""The REST routes that describe the application, a server and a channel."""

from collections.abc import Mapping

from aiohttp import web

from bot.bench.fake_discord import payloads
from bot.bench.fake_discord.injection import Refusal, json_response
from bot.bench.fake_discord.records import Channel, Json


class Lookups:
    def __init__(self, channels: Mapping[int, Channel]) -> None:
        self.application = payloads.application()  # as set in the developer portal
        self.channel_fields: Json = {}  # to add to any channel that is fetched
        self._channels = channels

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/oauth2/applications/@me", self._application),
            web.get("/channels/{channel}", self._channel),
            web.get("/guilds/{guild}", self._guild),
            web.get(f"/guilds/{{guild}}/members/{payloads.BOT.id}", self._own_member),
        ]

    async def _application(self, request: web.Request) -> web.Response:
        return json_response(self.application)

    async def _channel(self, request: web.Request) -> web.Response:
        if channel := self._channels.get(int(request.match_info["channel"])):
            return json_response(payloads.channel(channel) | self.channel_fields)
        raise Refusal(404, 10003)

    async def _guild(self, request: web.Request) -> web.Response:
        return json_response(payloads.guild(int(request.match_info["guild"]), channels=()))

    async def _own_member(self, request: web.Request) -> web.Response:
        return json_response(payloads.member(payloads.BOT))
