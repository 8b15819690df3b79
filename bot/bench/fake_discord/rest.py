"""The REST routes that the bot uses, and the channels and interactions behind them."""

import json
import time
from dataclasses import replace
from typing import Any

import discord
from aiohttp import web

from bot.bench.fake_discord import payloads
from bot.bench.fake_discord.injection import Refusal, json_response
from bot.bench.fake_discord.records import Channel, Click, Json, Message, User

PATIENCE = 3  # seconds for an interaction's first response

_Response = discord.InteractionResponseType


class Rest:
    def __init__(self) -> None:
        self.channels: dict[int, Channel] = {}
        self.inboxes: dict[int, Channel] = {}  # for DMs, by user
        self.clicks: dict[int, Click] = {}
        self.commands: list[Json] = []
        self.repeated_sends = 0  # that a nonce kept from making a second message
        self._last_id = 0

    def new_id(self) -> int:
        self._last_id = max(self._last_id + 1, discord.utils.time_snowflake(discord.utils.utcnow()))
        return self._last_id

    def add_channel(self, guild_id: int | None, **fields: Any) -> Channel:
        channel = Channel(self.new_id(), guild_id, **fields)
        self.channels[channel.id] = channel
        return channel

    def routes(self) -> list[web.RouteDef]:
        commands = "/applications/{application}/commands"
        message = "/channels/{channel}/messages/{message}"
        original = "/webhooks/{application}/{click}/messages/@original"
        return [
            web.get("/users/@me", _me),
            web.get("/users/@me/guilds", self._guilds),
            web.get("/gateway/bot", _gateway),
            web.get(commands, self._commands),
            web.put(commands, self._sync),
            web.post("/users/@me/channels", self._open_inbox),
            web.post("/channels/{channel}/messages", self._send),
            web.post("/channels/{channel}/threads", self._open_thread),
            web.patch(message, self._edit),
            web.delete(message, self._delete),
            web.post("/interactions/{click}/{token}/callback", self._acknowledge),
            web.post("/webhooks/{application}/{click}", self._follow_up),
            web.patch(original, self._edit_original),
            web.delete(original, self._delete_original),
        ]

    async def _guilds(self, request: web.Request) -> web.Response:
        after, limit = int(request.query.get("after", 0)), int(request.query["limit"])
        ids = {channel.guild_id or 0 for channel in self.channels.values()}
        page = sorted(guild_id for guild_id in ids if guild_id > after)[:limit]
        return json_response([{"id": str(guild_id), "name": "A server"} for guild_id in page])

    async def _commands(self, request: web.Request) -> web.Response:
        return json_response(self.commands)

    async def _sync(self, request: web.Request) -> web.Response:
        owner = {"application_id": str(payloads.BOT.id)}
        self.commands = [
            {"description": "", **sent, **owner, "id": str(self.new_id())}
            for sent in await request.json()
        ]
        return json_response(self.commands)

    async def _open_inbox(self, request: web.Request) -> web.Response:
        user_id = int((await body_of(request))["recipient_id"])
        inbox = self.inboxes.setdefault(user_id, Channel(self.new_id(), guild_id=None))
        self.channels[inbox.id] = inbox
        return json_response(payloads.inbox(inbox, User(user_id, "Somebody")))

    async def _send(self, request: web.Request) -> web.Response:
        channel, body = self.channel_of(request), await body_of(request)
        if body.get("enforce_nonce"):
            for earlier in channel.messages.values():
                if earlier.nonce == body["nonce"]:
                    self.repeated_sends += 1
                    return json_response(payloads.message(earlier))
        message = Message(self.new_id(), channel.id, nonce=body.get("nonce"))
        channel.show(message, body)
        return json_response(payloads.message(message))

    async def _open_thread(self, request: web.Request) -> web.Response:
        """Open a thread. The request takes no nonce, so a repeat opens a second one."""
        parent, name = self.channel_of(request), (await body_of(request))["name"]
        thread = self.add_channel(parent.guild_id, parent_id=parent.id, name=name)
        return json_response(payloads.channel(thread), 201)

    async def _edit(self, request: web.Request) -> web.Response:
        body, message = await body_of(request), self._message(request)
        self.channel_of(request).show(message, body)
        return json_response(payloads.message(message))

    async def _delete(self, request: web.Request) -> web.Response:
        del self.channel_of(request).messages[self._message(request).id]
        return web.Response(status=204)

    async def _acknowledge(self, request: web.Request) -> web.Response:
        click, body = self.clicks[int(request.match_info["click"])], await body_of(request)
        if click.acknowledged_at is not None:
            raise Refusal(400, 40060)
        if time.monotonic() > click.at + PATIENCE:
            raise Refusal(404, 10062)
        click.acknowledged_at = time.monotonic()
        match _Response(body["type"]):
            case _Response.modal:
                click.form = body["data"]
            case _Response.autocomplete_result:
                click.suggestions = body["data"]["choices"]
            case _Response.deferred_message_update | _Response.message_update:
                click.original = click.message
            case _:
                click.original = self._private(click)
        if click.original and "content" in body.get("data", {}):
            _tell(click, click.original, body["data"])
        return json_response({"interaction": {"id": str(click.id), "type": click.kind}})

    async def _follow_up(self, request: web.Request) -> web.Response:
        click = self._answered(request)
        return _tell(click, self._private(click), await body_of(request))

    async def _edit_original(self, request: web.Request) -> web.Response:
        click, body = self._answered(request), await body_of(request)
        if (original := _original(click)).private:
            return _tell(click, original, body)
        click.channel.show(original, body)
        return json_response(payloads.message(original))

    async def _delete_original(self, request: web.Request) -> web.Response:
        click = self._answered(request)
        if click.original and not click.original.private:
            del click.channel.messages[_original(click).id]
            return web.Response(status=204)
        return _tell(click, self._private(click), {})

    def _private(self, click: Click) -> Message:
        return Message(self.new_id(), click.channel.id, private=True)

    def channel_of(self, request: web.Request) -> Channel:
        if channel := self.channels.get(int(request.match_info["channel"])):
            return channel
        raise Refusal(404, 10003)

    def _message(self, request: web.Request) -> Message:
        if message := self.channel_of(request).messages.get(int(request.match_info["message"])):
            return message
        raise Refusal(404, 10008)

    def _answered(self, request: web.Request) -> Click:
        click = self.clicks[int(request.match_info["click"])]
        if click.acknowledged_at is None:
            raise Refusal(404, 10015)
        return click


def _original(click: Click) -> Message:
    original = click.original
    if original is None or not (original.private or original.id in click.channel.messages):
        raise Refusal(404, 10008)
    return original if original.private else click.channel.messages[original.id]


def _tell(click: Click, message: Message, body: Json) -> web.Response:
    message.edit(body)
    click.replies.append(replace(message))
    return json_response(payloads.message(message))


async def body_of(request: web.Request) -> Json:
    """A request's JSON. Files are received in full, but not kept."""
    raw = await request.read()
    if request.content_type == "multipart/form-data":
        # discord.py puts the JSON first. aiohttp's parser would take CPU from the bot under test.
        _, part = raw.split(b"\r\n\r\n", 1)
        raw = part[: part.index(b"\r\n--")]
    body: Json = json.loads(raw)
    return body


async def _me(request: web.Request) -> web.Response:
    return json_response(payloads.user(payloads.BOT))


async def _gateway(request: web.Request) -> web.Response:
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    url = f"ws://{request.host}/gateway"
    return json_response({"url": url, "shards": 1, "session_start_limit": limit})
