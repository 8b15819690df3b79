"""The stand-in as a whole: its server, its faults, and what people do on it."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Self

from aiohttp import web
from aiohttp.typedefs import Handler
from discord import ComponentType, InteractionType

from bot.bench.fake_discord import payloads
from bot.bench.fake_discord.gateway import Gateway
from bot.bench.fake_discord.injection import Fault, NetworkFault, Refusal
from bot.bench.fake_discord.lookups import Lookups
from bot.bench.fake_discord.rate_limits import RateLimits
from bot.bench.fake_discord.records import Channel, Click, Json, Message, OptionValue, Upload, User
from bot.bench.fake_discord.rest import Rest, body_of

_LOOPBACK = "127.0.0.1"
_LARGEST_REQUEST = 25 << 20


class FakeDiscord:
    """Serves on a free port for the length of an `async with` block."""

    def __init__(self, limits: RateLimits | None = None) -> None:
        self.limits = limits
        self.rest = Rest()
        self.lookups = Lookups(self.rest)
        self.gateway = Gateway(self.rest.channels, self._changed)
        self.faults: list[Fault] = []
        self.requests: list[str] = []  # such as "POST /channels/1/messages"
        self.inspect: Callable[[str, str, Json], None] | None = None  # method, path and body
        self._news = asyncio.Event()
        app = web.Application(middlewares=[self._meddle], client_max_size=_LARGEST_REQUEST)
        app.add_routes([*self.rest.routes(), web.get("/gateway", self.gateway.serve)])
        app.add_routes(self.lookups.routes())
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, _LOOPBACK, 0, backlog=4096).start()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._runner.cleanup()

    @property
    def address(self) -> str:
        return f"{_LOOPBACK}:{self._runner.addresses[0][1]}"

    def new_user(self, name: str, *, moderator: bool = False) -> User:
        return User(self.rest.new_id(), name, moderator)

    def upload(self, name: str, content: bytes) -> Upload:
        """Hold a file that a person gives as a command's option."""
        number = self.rest.new_id()
        self.lookups.uploads[number] = content
        return Upload(number, name, f"http://{self.address}/attachments/{number}", len(content))

    def inject(self, pattern: str, effect: Refusal | NetworkFault, times: float = 1) -> Fault:
        self.faults.append(fault := Fault(pattern, effect, times))
        return fault

    async def until(self, condition: Callable[[], object], seconds: float = 30) -> bool:
        """Wait for the bot to bring something about, and say whether it did in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    await self._news.wait()
        return bool(condition())

    async def until_quiet(self, seconds: float) -> None:
        """Wait until the bot has made no request for this long."""
        heard = -1
        while heard != (heard := len(self.requests)):  # noqa: ASYNC110
            await asyncio.sleep(seconds)

    async def press(
        self, user: User, message: Message, control: Json, values: Sequence[str] = ()
    ) -> Click:
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        data["values"] = list(values)
        channel = self.rest.channels[message.channel_id]
        return await self._interact(user, channel, InteractionType.component, data, message)

    async def submit(
        self, asked: Click, form: Json, answers: Mapping[str, str | list[str]]
    ) -> Click:
        fields = (
            {"type": ComponentType.text_input.value, "custom_id": name, "value": answer}
            if isinstance(answer, str)
            else {"type": ComponentType.string_select.value, "custom_id": name, "values": answer}
            for name, answer in answers.items()
        )
        rows = [{"type": ComponentType.action_row.value, "components": [field]} for field in fields]
        data = {"custom_id": form["custom_id"], "components": rows}
        kind = InteractionType.modal_submit
        return await self._interact(asked.user, asked.channel, kind, data, asked.message)

    async def command(
        self, user: User, channel: Channel, /, *path: str, **options: OptionValue
    ) -> Click:
        """A slash command, whose path is its name or else its group and its name."""
        data = payloads.command(path, options)
        return await self._interact(user, channel, InteractionType.application_command, data)

    async def message_command(self, user: User, channel: Channel, name: str, words: str) -> Click:
        """An entry of the Apps menu, on a message that the user has written."""
        data = payloads.message_command(name, self.rest.new_id(), user, channel, words)
        return await self._interact(user, channel, InteractionType.application_command, data)

    async def autocomplete(
        self, user: User, channel: Channel, focused: str, /, *path: str, **options: OptionValue
    ) -> Click:
        data = payloads.command(path, options, focused)
        return await self._interact(user, channel, InteractionType.autocomplete, data)

    async def redeliver(self, click: Click, *, forget: bool = False) -> None:
        """Deliver a click again.

        With `forget`, a second acknowledgement is accepted, so the bot alone must notice.
        """
        if forget:
            click.at, click.acknowledged_at = time.monotonic(), None
        await self.gateway.dispatch("INTERACTION_CREATE", payloads.interaction(click))

    async def _interact(
        self,
        user: User,
        channel: Channel,
        kind: InteractionType,
        data: Json,
        message: Message | None = None,
    ) -> Click:
        click = Click(self.rest.new_id(), channel, user, kind.value, data, message)
        self.rest.clicks[click.id] = click
        await self.gateway.dispatch("INTERACTION_CREATE", payloads.interaction(click))
        return click

    @web.middleware
    async def _meddle(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self.requests.append(line := f"{request.method} {request.path}")
        if await request.read() and self.inspect:
            self.inspect(request.method, request.path, await body_of(request))
        too_many, headers = self.limits.check(request) if self.limits else (None, {})
        if too_many is not None:
            return too_many
        effect = next((fault.effect for fault in self.faults if fault.strikes(line)), None)
        response: web.StreamResponse = web.Response()
        try:
            if isinstance(effect, Refusal):
                response = effect.response()
            elif effect is not NetworkFault.SILENCE:
                response = await handler(request)
        except Refusal as refusal:
            response = refusal.response()
        response.headers.update(headers)
        self._changed()
        if effect is NetworkFault.REPLY_LOST and request.transport:
            request.transport.abort()
        elif isinstance(effect, NetworkFault):
            await asyncio.Future()  # cancelled when the bot hangs up
        return response

    def _changed(self) -> None:
        self._news.set()
        self._news = asyncio.Event()
