"""Serving the page to this machine alone, and only to whoever has its key."""

import mimetypes
import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import simcord
from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import Base64Bytes, BaseModel, Field, PositiveInt, TypeAdapter, ValidationError
from simcord import ChannelHandle

from bot.demo.client import Client, Form
from bot.demo.screen import Screens, channel_key
from bot.demo.simulation import Simulation
from bot.demo.typed_commands import NeedsFile
from engine.core import Refused

_STATIC = Path(__file__).with_name("static")
_EMOJI = Path(simcord.__file__).with_name("preview") / "static/fonts/noto-color-emoji-v2.051.ttf"
# Windows takes these from its registry, where a script is often plain text.
_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_LARGEST_REQUEST = 16 * 2**20  # bytes: Discord's largest upload, in Base64
_LONGEST_SKIP = 7 * 86400  # seconds


class Viewpoint(BaseModel):
    """Who is looking, and where. By default, the first member in the first channel."""

    member: str = ""
    channel: str = ""
    most: PositiveInt = 30  # messages


class Tap(BaseModel):
    """A tap on a button, or on a select if it has values."""

    do: Literal["tap"]
    message: int
    custom_id: str
    values: list[str] | None = None


class Submit(BaseModel):
    do: Literal["submit"]
    custom_id: str
    values: dict[str, str | list[str]]


class Send(BaseModel):
    do: Literal["send"]
    text: str
    file: tuple[str, Base64Bytes] | None = None


class Dismiss(BaseModel):
    do: Literal["dismiss"]
    message: int


class Skip(BaseModel):
    """Move time on by `seconds`, or else to the next timer."""

    do: Literal["skip"]
    seconds: int | None = Field(None, gt=0, le=_LONGEST_SKIP)


class Speak(BaseModel):
    """Switch the language of the member's Discord."""

    do: Literal["speak"]
    locale: str = Field(pattern="^[a-z]{2}(-[A-Z0-9]{2,3})?$")


Action = Tap | Submit | Send | Dismiss | Skip | Speak
_ACTIONS: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="do")])


class _Site:
    def __init__(self, simulation: Simulation, clients: Mapping[str, Client]) -> None:
        self.key = secrets.token_urlsafe(24)
        self._simulation = simulation
        self._clients = clients
        self._screens = Screens(simulation, clients)

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._guard], client_max_size=_LARGEST_REQUEST)
        application.add_routes(
            [
                web.get("/api/screen", self._screen),
                web.get("/api/suggestions", self._suggestions),
                web.get("/api/file", self._file),
                web.post("/api/action", self._action),
                web.get("/", _static),
                web.get("/emoji.ttf", _emoji),
                web.get(r"/{name:\w+\.(?:css|js)}", _static),
            ]
        )
        return application

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        key = request.query.get("key", "").encode(errors="replace")
        if request.path.startswith("/api/") and not secrets.compare_digest(key, self.key.encode()):
            raise web.HTTPUnauthorized
        try:
            response = await handler(request)
        except ValidationError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        except Refused as refusal:
            client, _ = self._place(request)
            notice = self._screens.markup.html(refusal.reason(say=client.say))
            needs_file = isinstance(refusal, NeedsFile)
            response = web.json_response({"notice": notice, "needsFile": needs_file})
        response.headers.update(_HEADERS)
        return response

    async def _screen(self, request: web.Request) -> web.Response:
        # With no lock, so the page shows each move of a long run as the computers make it.
        most = Viewpoint.model_validate(dict(request.query)).most
        return web.json_response(self._screens.show(*self._place(request), most))

    async def _suggestions(self, request: web.Request) -> web.Response:
        client, channel = self._place(request)
        suggestions = await client.suggest(channel, request.query.get("text", ""))
        return web.json_response({"suggestions": [asdict(one) for one in suggestions]})

    async def _file(self, request: web.Request) -> web.Response:
        url = request.query.get("url", "")
        if (content := self._simulation.env.backend.cdn.get(url)) is None:
            raise web.HTTPNotFound
        kind = mimetypes.guess_type(url)[0] or "application/octet-stream"
        return web.Response(body=content, content_type=kind)

    async def _action(self, request: web.Request) -> web.Response:
        action = _ACTIONS.validate_json(await request.read())
        return web.json_response({"form": await self._perform(action, *self._place(request))})

    async def _perform(self, action: Action, client: Client, channel: ChannelHandle) -> Form | None:
        match action:
            case Tap():
                if action.values is None:
                    return await client.press(channel, action.message, action.custom_id)
                return await client.choose(channel, action.message, action.custom_id, action.values)
            case Submit():
                return await client.submit(channel, action.custom_id, action.values)
            case Send():
                return await client.send(channel, action.text, action.file)
            case Dismiss():
                client.dismiss(action.message)
            case Speak():
                client.set_locale(action.locale)
            case Skip():
                seconds = action.seconds or await self._simulation.until_next_timer()
                if seconds is None:
                    raise Refused("No reminder or deadline is on its way.")
                await self._simulation.skip(seconds)
        return None

    def _place(self, request: web.Request) -> tuple[Client, ChannelHandle]:
        place = Viewpoint.model_validate(dict(request.query))
        client = self._clients.get(place.member or next(iter(self._clients)))
        if client is None:
            raise web.HTTPNotFound(text="no such member")
        channels = {channel_key(one): one for one in self._simulation.channels_of(client.member)}
        return client, channels.get(place.channel, self._simulation.channel)


async def _static(request: web.Request) -> web.FileResponse:
    path = _STATIC / request.match_info.get("name", "index.html")
    return web.FileResponse(path, headers={"Content-Type": f"{_TYPES[path.suffix]}; charset=utf-8"})


async def _emoji(request: web.Request) -> web.FileResponse:
    return web.FileResponse(_EMOJI)


@asynccontextmanager
async def serve(simulation: Simulation, clients: Mapping[str, Client]) -> AsyncIterator[str]:
    """Yields the page's address, which ends in its key."""
    site = _Site(simulation, clients)
    runner = web.AppRunner(site.application(), access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        address, port = runner.addresses[0]
        yield f"http://{address}:{port}/#{site.key}"
    finally:
        await runner.cleanup()
