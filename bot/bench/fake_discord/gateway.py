"""The websocket: one shard, whose session can be resumed."""

import json
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress

from aiohttp import WSMsgType, web

from bot.bench.fake_discord import payloads
from bot.bench.fake_discord.records import Channel, Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT = 0, 1, 2, 6, 7
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11


class Gateway:
    def __init__(self, channels: Mapping[int, Channel], changed: Callable[[], None]) -> None:
        self.sessions = 0
        self.resumes = 0
        self._channels = channels
        self._changed = changed
        self._socket: web.WebSocketResponse | None = None
        self._session = ""
        self._events: list[str] = []  # the session's, in order, for a resume to replay

    @property
    def connected(self) -> bool:
        return self._socket is not None

    async def dispatch(self, name: str, data: Json) -> None:
        """Send an event. With the bot away, it waits for a resume, and a new session drops it."""
        event = self._number(name, data)
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_str(event)

    async def ask_to_reconnect(self) -> None:
        socket, self._socket = self._socket, None
        if socket is not None:
            await socket.send_json({"op": RECONNECT, "d": None})

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        try:
            with suppress(ConnectionError):
                await socket.prepare(request)
                await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT:
                        await self._hear(socket, frame.json(), f"ws://{request.host}/gateway")
        finally:
            if self._socket is socket:
                self._socket = None
            self._changed()
        return socket

    async def _hear(self, socket: web.WebSocketResponse, frame: Json, url: str) -> None:
        if frame["op"] == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif frame["op"] == IDENTIFY:
            self._begin_session(url)
            await self._catch_up(socket, 0)
        elif frame["op"] == RESUME and frame["d"]["session_id"] == self._session:
            self.resumes += 1
            self._number("RESUMED", {})
            await self._catch_up(socket, frame["d"]["seq"])
        elif frame["op"] == RESUME:
            await socket.send_json({"op": INVALID_SESSION, "d": False})

    def _begin_session(self, url: str) -> None:
        self.sessions += 1
        self._socket, self._session, self._events = None, secrets.token_hex(8), []
        guilds: dict[int, list[Channel]] = {}
        for channel in self._channels.values():
            if channel.guild_id:
                guilds.setdefault(channel.guild_id, []).append(channel)
        ready = {
            "user": payloads.user(payloads.BOT),
            "application": payloads.application(),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": self._session,
            "resume_gateway_url": url,
            "shard": [0, 1],
        }
        self._number("READY", ready)
        for guild_id, channels in guilds.items():
            self._number("GUILD_CREATE", payloads.guild(guild_id, channels))

    async def _catch_up(self, socket: web.WebSocketResponse, heard: int) -> None:
        while heard < len(self._events):
            await socket.send_str(self._events[heard])
            heard += 1
        self._socket = socket
        self._changed()

    def _number(self, name: str, data: Json) -> str:
        event = json.dumps({"op": DISPATCH, "t": name, "s": len(self._events) + 1, "d": data})
        self._events.append(event)
        return event
