"""All that the page shows one member in one channel, as JSON."""

import io
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from discord import ComponentType, Locale, MessageFlags, MessageType
from PIL import Image
from simcord import ChannelHandle
from simcord.backend.models import Message

from bot.demo.client import Client
from bot.demo.markup import Markup
from bot.demo.simulation import Simulation
from data.languages import language, languages

Json = dict[str, Any]


class Screens:
    def __init__(self, simulation: Simulation, clients: Mapping[str, Client]) -> None:
        self._simulation = simulation
        self._backend = simulation.env.backend
        self._clients = clients
        self.markup = Markup(self._name_of)

    def show(self, client: Client, channel: ChannelHandle, most: int) -> Json:
        """The channel's last `most` messages, which the member has then read."""
        messages = client.messages(channel)
        if messages:
            client.mark_read(channel, messages[-1].id)
        channels_of = self._simulation.channels_of
        return {
            "now": self._simulation.env.now().timestamp(),
            "member": client.member.name,
            "members": [
                {"name": name, "calls": sum(map(one.unread_calls, channels_of(one.member)))}
                for name, one in self._clients.items()
            ],
            "languages": _languages(client),
            "channel": channel_key(channel),
            "channels": [
                {"key": channel_key(one), "name": _title(one), "calls": client.unread_calls(one)}
                for one in channels_of(client.member)
            ],
            "earlier": len(messages) > most,
            "messages": [self._message(message, client) for message in messages[-most:]],
        }

    def _message(self, message: Message, client: Client) -> Json:
        return {
            "id": str(message.id),  # too large for a JavaScript number
            "author": self._name_of(message.author_id),
            "sent": message.timestamp,
            "private": message.is_ephemeral,
            "pings": client.member.id in message.ping_user_ids,
            "html": self.markup.html(_text(message)),
            "files": [self._file(attachment) for attachment in message.attachments],
            "components": [self._component(component) for component in message.components],
        }

    def _component(self, component: Json) -> Json:
        """Discord's payload, with its text as HTML and its type by name."""
        shown = {**component, "type": ComponentType(component["type"]).name}
        if "content" in component:
            shown["html"] = self.markup.html(component["content"])
        if "components" in component:
            shown["components"] = [self._component(child) for child in component["components"]]
        if "accessory" in component:
            shown["accessory"] = self._component(component["accessory"])
        if component["type"] == ComponentType.user_select.value:
            shown["options"] = [{"label": name, "value": name} for name in self._clients]
        return shown

    def _file(self, attachment: Json) -> Json:
        content = self._backend.cdn.get(attachment["url"])
        is_picture = attachment["content_type"].startswith("image/")
        return {
            "url": attachment["url"],
            "name": attachment["filename"],
            "alt": attachment["description"],
            # So that a button does not move from under a finger when the picture arrives.
            "size": _size(content) if is_picture else None,
        }

    def _name_of(self, snowflake: int) -> str | None:
        guild = self._simulation.guild
        named: list[Any] = [
            *self._backend.users.values(),
            *guild.roles.values(),
            *self._simulation.channels(),
        ]
        return next((str(one.name) for one in named if one.id == snowflake), None)


def channel_key(channel: ChannelHandle) -> str:
    """Every member's DMs have the same key, so the page stays in them when it switches member."""
    return str(channel.id) if channel.guild else "dm"


def _languages(client: Client) -> list[Json]:
    """Each that the bot has, with the first of Discord's locales that gives it."""
    locales = {language(one.value): one.value for one in reversed(Locale)}
    return [
        {"label": say.name, "value": locales[say], "default": say is client.say}
        for say in languages().values()
        if say in locales
    ]


def _text(message: Message) -> str:
    """A message's content, or what Discord's app shows instead."""
    if message.flags & MessageFlags.loading.flag:
        return "*Thinking…*"
    if message.type == MessageType.thread_created.value and message.system_metadata:
        return f"*Started a thread:* <#{message.system_metadata.channel_id}>"
    return message.content


def _title(channel: ChannelHandle) -> str:
    if channel.guild is None:
        return "DMs"
    return f"↳ {channel.name}" if channel.is_thread else f"#{channel.name}"


@lru_cache(maxsize=256)
def _size(picture: bytes) -> tuple[int, int]:
    with Image.open(io.BytesIO(picture)) as image:
        return image.size
