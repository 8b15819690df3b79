"""What a handler is given: who asks, what they sent, and the services."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.handlers.cleaning import nickname
from bot.handlers.services import Services
from bot.messages.amounts import read_amount
from bot.messages.custom_ids import ControlRef
from bot.store import NamedPerson, Person, StoreError, Table
from data.languages import language
from engine.core import Refused
from engine.core.phrases import Language


@dataclass
class Context:
    interaction: discord.Interaction
    services: Services
    ref: ControlRef | None = None  # of the control that was used
    table: Table | None = None  # once it is found, to word refusals and to log faults with
    member: discord.Member | None = None  # on the table's server, if they act from elsewhere
    moving: bool = False  # the table was opened for the user to make a move
    preferences: Person = field(default_factory=Person)  # once `read_preferences` has

    @property
    def user_id(self) -> int:
        return self.interaction.user.id

    @property
    def name(self) -> str:
        return nickname(self.member or self.interaction.user)

    @property
    def person(self) -> NamedPerson:
        """The user, under their seat's name if they have one."""
        if self.table and (seat := self.table.seat_of(self.user_id)) is not None:
            return self.table.person_in(seat)
        return NamedPerson(self.user_id, self.name)

    @property
    def guild_id(self) -> int:
        """The table's server, once that is found, for its buttons also work from elsewhere."""
        if self.table and not self.table.practice:
            return self.table.guild_id
        if self.interaction.guild_id is None:
            raise Refused("That works in a server, not in direct messages.")
        return self.interaction.guild_id

    @property
    def channel_id(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def locale(self) -> str:
        """The language of the user's Discord, such as `pt-BR`."""
        return str(self.interaction.locale.value)

    @property
    def say(self) -> Language:
        """The language of a private answer."""
        return language(self.preferences.language or self.locale)

    @property
    def is_moderator(self) -> bool:
        """Whether the user moderates the table's channel, and is acting from it."""
        return self.is_at_table and self.interaction.permissions.manage_messages

    @property
    def wants_pictures_described(self) -> bool:
        return self.preferences.pictures == "described"

    async def read_preferences(self) -> None:
        """If they cannot be read, the user must still be told that nothing can be saved."""
        with suppress(StoreError):
            self.preferences = await self.services.people.preferences(self.user_id)

    async def remember_locale(self) -> None:
        """Note a change in the language of the user's Discord, for their reminders."""
        seen = None if self.locale.startswith("en-") else self.locale
        if seen != self.preferences.locale:
            with suppress(StoreError):
                await self.services.people.save_locale(self.user_id, seen)

    def read_amount(self, typed: str, *, small: bool = False) -> int:
        """A sum that the user typed, or copied from something that they were shown."""
        return read_amount(typed, self.locale, chosen=self.preferences.language, small=small)

    def check_server_moderator(self) -> None:
        """Refuse a user who does not moderate the whole server."""
        member = self.interaction.user
        held = member.guild_permissions if isinstance(member, discord.Member) else None
        if not held or not (held.manage_messages or held.manage_guild):
            raise Refused("That is for moderators: it takes Manage Messages across the server.")

    @property
    def is_at_table(self) -> bool:
        return self.table is None or self.table.channel_id == self.channel_id

    @property
    def is_practising(self) -> bool:
        return self.table is not None and self.table.practice is not None

    @property
    def on_my_move(self) -> bool:
        """Whether the control was on a V2 panel: My move, or one that leads into it."""
        message = self.interaction.message
        return message is not None and message.flags.components_v2

    @property
    def on_private_page(self) -> bool:
        """Whether the control was on a private message other than My move."""
        message = self.interaction.message
        return message is not None and message.flags.ephemeral and not self.on_my_move

    @property
    def selected(self) -> list[str]:
        """The values of the select that was used."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def selected_numbers(self) -> list[int]:
        return [int(value) for value in self.selected if value.isascii() and value.isdigit()]

    @property
    def typed(self) -> dict[str, str]:
        """The fields of a submitted form that were filled in, by name."""
        if self.interaction.type is not discord.InteractionType.modal_submit:
            return {}
        names = (component["custom_id"] for component in _components(self.interaction.data))
        return {name: text for name in names if (text := self.field(name))}

    def field(self, name: str) -> str:
        """What was typed in one field of a form."""
        for component in _components(self.interaction.data):
            if component["custom_id"] == name:
                return str(component.get("value") or "").strip()
        return ""

    def picked(self, name: str) -> list[str]:
        """The values that were chosen in one select of a form."""
        named = (one for one in _components(self.interaction.data) if one["custom_id"] == name)
        return [str(value) for component in named for value in component.get("values") or ()]


def _components(parent: Any) -> Iterator[dict[str, Any]]:
    for child in parent.get("components") or [parent.get("component")]:
        if child and "custom_id" in child:
            yield child
        elif child:
            yield from _components(child)
