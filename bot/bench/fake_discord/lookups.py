"""The REST routes that describe the application, a server and what is on it."""

from aiohttp import web

from bot.bench.fake_discord import payloads
from bot.bench.fake_discord.injection import json_response
from bot.bench.fake_discord.records import Json
from bot.bench.fake_discord.rest import Rest


class Lookups:
    def __init__(self, rest: Rest) -> None:
        self.application = payloads.application()  # as set in the developer portal
        self.channel_fields: Json = {}  # to add to any channel that is fetched
        self.members = {payloads.BOT.id: payloads.BOT}  # of every server
        self.uploads: dict[int, bytes] = {}
        self._rest = rest

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/oauth2/applications/@me", self._application),
            web.get("/channels/{channel}", self._channel),
            web.get("/guilds/{guild}", self._guild),
            web.get("/guilds/{guild}/threads/active", self._active_threads),
            web.get("/guilds/{guild}/members/{user}", self._member),
            web.get("/attachments/{upload}", self._upload),
        ]

    async def _application(self, request: web.Request) -> web.Response:
        return json_response(self.application)

    async def _channel(self, request: web.Request) -> web.Response:
        return json_response(payloads.channel(self._rest.channel_of(request)) | self.channel_fields)

    async def _guild(self, request: web.Request) -> web.Response:
        return json_response(payloads.guild(int(request.match_info["guild"]), channels=()))

    async def _active_threads(self, request: web.Request) -> web.Response:
        guild_id = int(request.match_info["guild"])
        threads = [
            payloads.channel(channel)
            for channel in self._rest.channels.values()
            if channel.parent_id and channel.guild_id == guild_id
        ]
        return json_response({"threads": threads, "members": []})

    async def _member(self, request: web.Request) -> web.Response:
        if (member := self.members.get(int(request.match_info["user"]))) is None:
            raise web.HTTPNotFound
        return json_response(payloads.member(member))

    async def _upload(self, request: web.Request) -> web.Response:
        return web.Response(body=self.uploads[int(request.match_info["upload"])])
