"""A member's Discord app: what they can see, and what they can do."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import discord
from discord import app_commands
from simcord import (
    BackendError,
    ChannelHandle,
    InteractionResult,
    MemberActor,
    OptionError,
    ResponseMessage,
    SetupError,
    UserHandle,
)
from simcord.backend.models import Message
from simcord.components import walk_components

from bot.demo.simulation import Simulation
from bot.demo.typed_commands import Commands, Names, Suggestion, Upload, as_command
from bot.messages.text import LONGEST_MESSAGE, plain
from data.languages import language
from engine.core import Refused
from engine.core.phrases import Language, Number, Phrase, phrase, sentences

Form = dict[str, Any]  # a modal, as Discord's payload

_OUT_OF_DATE = phrase("That message has changed since you tapped it. Use its new buttons.")


class Client:
    """What Discord would not let the member do raises `Refused`, and reaches nobody else."""

    def __init__(self, simulation: Simulation, member: MemberActor) -> None:
        self._simulation = simulation
        self.member = member
        self._dismissed: set[int] = set()
        self._last_read: dict[int, int] = {}  # a message's id, by channel
        self._forms: dict[str, InteractionResult] = {}  # those opened, by custom_id

    @property
    def say(self) -> Language:
        """The language of the member's Discord."""
        return language(self._simulation.locales[self.member.id])

    def set_locale(self, locale: str) -> None:
        self._simulation.locales[self.member.id] = locale

    def messages(self, channel: ChannelHandle) -> list[Message]:
        """The channel's messages that the member can see, oldest first."""
        # `channel.history()` would copy every message of a long game, once a second.
        stored = self._simulation.env.backend.messages.get(channel.id, {}).values()
        return [
            message
            for message in stored
            if message.visible_to(self.member.id) and message.id not in self._dismissed
        ]

    def mark_read(self, channel: ChannelHandle, message_id: int) -> None:
        self._last_read[channel.id] = message_id

    def unread_calls(self, channel: ChannelHandle) -> int:
        """The pings and DMs that the member has not yet looked at."""
        return sum(
            channel.guild is None or self.member.id in message.ping_user_ids
            for message in self.messages(channel)
            if message.id > self._last_read.get(channel.id, 0)
        )

    def dismiss(self, message_id: int) -> None:
        self._dismissed.add(message_id)

    async def press(self, channel: ChannelHandle, message_id: int, custom_id: str) -> Form | None:
        async with self._acting(channel) as actor:
            message, _ = self._control(channel, message_id, custom_id)
            return self._form_of(await actor.click(message, custom_id=custom_id))

    async def choose(
        self, channel: ChannelHandle, message_id: int, custom_id: str, values: Sequence[str]
    ) -> Form | None:
        async with self._acting(channel) as actor:
            message, select = self._control(channel, message_id, custom_id)
            chosen: Sequence[object] = values
            if select["type"] == discord.ComponentType.user_select.value:
                chosen = [one for one in self._simulation.members.values() if one.name in values]
            return self._form_of(await actor.select(message, chosen, custom_id=custom_id))

    async def submit(
        self, channel: ChannelHandle, custom_id: str, values: Mapping[str, str | list[str]]
    ) -> Form | None:
        async with self._acting(channel) as actor:
            if custom_id not in self._forms:
                raise Refused("That form is no longer open.")
            return self._form_of(await actor.submit_modal(self._forms[custom_id], dict(values)))

    async def send(
        self, channel: ChannelHandle, text: str, upload: Upload | None = None
    ) -> Form | None:
        """Run a command, or else post the text. What looks like a command is never posted."""
        async with self._acting(channel) as actor:
            if (line := as_command(text)) is None:
                await self._chat(channel, text.strip())
                return None
            name, options = self._commands(channel).parse(line, upload)
            if isinstance(actor, UserHandle):
                return self._form_of(await actor.slash(name, **options))
            return self._form_of(await actor.slash(channel, name, **options))

    async def suggest(self, channel: ChannelHandle, text: str) -> list[Suggestion]:
        """Ways to go on with a command that is half typed."""

        async def autocomplete(
            name: str, option: str, typed: str, filled: Mapping[str, object]
        ) -> list[dict[str, Any]]:
            async with self._acting(channel) as actor:
                if isinstance(actor, UserHandle):
                    return await actor.autocomplete(name, option, typed, **filled)
                return await actor.autocomplete(channel, name, option, typed, **filled)

        if not text.startswith("/"):
            return []
        return await self._commands(channel).suggest(text[1:], autocomplete)

    @asynccontextmanager
    async def _acting(self, channel: ChannelHandle) -> AsyncIterator[MemberActor | UserHandle]:
        async with self._simulation.lock:
            try:
                yield self.member if channel.guild else self.member.user
            except (BackendError, OptionError, SetupError) as error:
                raise Refused(sentences(plain(f"{error}."))) from None

    async def _chat(self, channel: ChannelHandle, text: str) -> None:
        if not 0 < len(text) <= LONGEST_MESSAGE:
            raise Refused(
                "A message has from 1 to {most} characters.", most=Number(LONGEST_MESSAGE)
            )
        await (self.member.send(channel, text) if channel.guild else self.member.send_dm(text))

    def _control(
        self, channel: ChannelHandle, message_id: int, custom_id: str
    ) -> tuple[ResponseMessage, dict[str, Any]]:
        for message in self.messages(channel):
            if message.id == message_id:
                for component in walk_components(message.components):
                    if component.get("custom_id") == custom_id:
                        return ResponseMessage(self._simulation.env, message), component
        raise Refused(_OUT_OF_DATE)

    def _form_of(self, result: InteractionResult) -> Form | None:
        if not result.acknowledged:
            raise Refused("The bot did not answer.")
        if form := result.modal:
            self._forms[form["custom_id"]] = result
        return form

    def _commands(self, channel: ChannelHandle) -> Commands:
        simulation = self._simulation
        if channel.guild:
            allowed = self.member.available_commands(channel)
            why_not = partial(_for_moderators, next(iter(simulation.members)))
        else:
            allowed = self.member.user.available_commands()
            why_not = partial(_not_in_a_dm, simulation.channel.mention)
        kinds = discord.AppCommandOptionType
        names: Names = {
            kinds.user: {f"@{name}": member for name, member in simulation.members.items()},
            kinds.role: {f"@{name}": role for name, role in simulation.roles.items()},
            kinds.channel: {f"#{one.name}": one for one in simulation.channels()},
        }
        every = simulation.bot.tree.walk_commands()
        runnable = [command for command in every if isinstance(command, app_commands.Command)]
        return Commands(runnable, allowed, why_not, names, self.say)


def _for_moderators(moderator: str, command: str) -> Phrase:
    return phrase(
        "{command} is for moderators. Switch to {name} to use it.", command=command, name=moderator
    )


def _not_in_a_dm(channel: str, command: str) -> Phrase:
    return phrase(
        "{command} does not work in a DM. Use it in {channel}.", command=command, channel=channel
    )
