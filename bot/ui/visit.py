"""One interaction, from its acknowledgement to its private answer."""

import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeAlias

import aiohttp
import discord
from discord import app_commands

from bot import faults
from bot.store import Named, StoreError
from bot.ui import wire
from bot.ui.anchor import Anchor
from bot.ui.controls import Form, Reply
from bot.ui.text import LONGEST_MESSAGE, clip, one_line
from engine.core import Refused

if TYPE_CHECKING:
    from bot.app import Backlot

log = logging.getLogger(__name__)

P = ParamSpec("P")
Interaction: TypeAlias = "discord.Interaction[Backlot]"
Answer: TypeAlias = Reply | Form | None

_CANNOT_SAVE = (
    "I cannot save anything just now, so nothing has changed and nobody's time is running. "
    "The bot's host can see why in its log."
)
_WITHHELD = "Discord would not take my answer. `/game status` shows where the game stands."


class First(Enum):
    """The first response, which Discord wants within three seconds."""

    PRIVATE = auto()  # "thinking", seen only by the visitor
    UPDATE = auto()  # nothing shown; the answer replaces the panel, if the control was on one
    MODAL = auto()  # the handler's form is itself the first response


@dataclass
class Visit:
    interaction: Interaction
    anchor: Anchor | None = None
    names: Sequence[str] = ()  # of the table's seats, once known, to word refusals with
    table_id: int | None = None  # likewise, for the log

    @property
    def bot(self) -> "Backlot":
        return self.interaction.client

    @property
    def user_id(self) -> int:
        return self.interaction.user.id

    @property
    def name(self) -> str:
        user = self.interaction.user
        return one_line(user.display_name) or user.name

    @property
    def named(self) -> Named:
        return Named(self.user_id, self.name)

    @property
    def guild_id(self) -> int:
        if self.interaction.guild_id is None:
            raise Refused("That works in a server, not in direct messages.")
        return self.interaction.guild_id

    @property
    def channel_id(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def is_moderator(self) -> bool:
        return self.interaction.permissions.manage_messages

    @property
    def chosen(self) -> list[str]:
        """The values of the select that was used."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def numbers(self) -> list[int]:
        """The values of a select whose options are numbers."""
        return [int(value) for value in self.chosen if value.isascii() and value.isdigit()]

    def written(self, blank: str) -> str:
        """What was typed in one blank of a form."""
        inputs = (one for one in _components(self.interaction.data) if one["custom_id"] == blank)
        return next((str(one.get("value") or "").strip() for one in inputs), "")


def _components(parent: Any) -> Iterator[dict[str, Any]]:
    for child in parent.get("components") or [parent.get("component")]:
        if child and "custom_id" in child:
            yield child
        elif child:
            yield from _components(child)


async def attend(visit: Visit, first: First, handle: Callable[[], Awaitable[Answer]]) -> None:
    """Acknowledge, run the handler and answer. The one place where errors become replies.

    If the acknowledgement fails, the person is shown a failure, so the handler is not run.
    """
    try:
        if first is not First.MODAL:
            await visit.interaction.response.defer(ephemeral=True, thinking=first is First.PRIVATE)
        await _answer(visit, first, handle)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        # Only the kind: aiohttp's errors quote the address, which holds the interaction's token.
        why = error if isinstance(error, discord.HTTPException) else type(error).__name__
        log.warning("Table %s: an interaction could not be answered: %s", visit.table_id, why)


async def _answer(visit: Visit, first: First, handle: Callable[[], Awaitable[Answer]]) -> None:
    interaction = visit.interaction
    on_panel = interaction.message is not None and interaction.message.flags.ephemeral
    replaces = first is First.PRIVATE or (first is First.UPDATE and on_panel)
    try:
        visit.bot.throttle.admit(visit.user_id)
        answer = await handle()
    except Exception as error:
        answer = Reply(_apology(visit, error))
        # A panel stays as it is, so that what was built on it is not lost.
        replaces = first is First.PRIVATE
    if isinstance(answer, Form):
        await interaction.response.send_modal(wire.modal(answer))
    elif answer is not None:
        try:
            await _reply(interaction, answer, replaces=replaces)
        except discord.HTTPException as error:
            if error.status not in (400, 413):
                raise
            log.warning("Table %s: an answer was rejected: %s", visit.table_id, error)
            await _reply(interaction, Reply(_WITHHELD), replaces=first is First.PRIVATE)
    elif replaces:
        # A doubled click finds its panel already gone.
        with suppress(discord.NotFound):
            await interaction.delete_original_response()


def _apology(visit: Visit, error: Exception) -> str:
    if isinstance(error, Refused):
        return error.reason(visit.names)
    if isinstance(error, StoreError):
        log.error("Table %s: %s", visit.table_id, error)
        return _CANNOT_SAVE
    reference = faults.report(error, visit.table_id)
    return (
        "Something went wrong on my side. `/game status` shows where the game stands. If it "
        f"happens again, give the bot's host this reference: `{reference}`."
    )


async def _reply(interaction: Interaction, reply: Reply, *, replaces: bool) -> None:
    text, view = clip(reply.text, LONGEST_MESSAGE), wire.view(reply.rows)
    files = wire.files(reply.files)
    if replaces:
        await interaction.edit_original_response(content=text, view=view, attachments=files)
    elif interaction.response.is_done():
        await interaction.followup.send(text, view=view, files=files, ephemeral=True)
    else:
        await interaction.response.send_message(text, view=view, files=files, ephemeral=True)


def slash(
    handler: Callable[Concatenate[Visit, P], Awaitable[Reply | None]],
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
    """Make a slash command's callback from a function of a visit and the command's options."""

    @wraps(handler)
    async def callback(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        visit = Visit(interaction)
        await attend(visit, First.PRIVATE, lambda: handler(visit, *args, **kwargs))

    return callback


async def misheard(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Answer a command that failed before its handler ran."""

    async def explain() -> Answer:
        if isinstance(error, app_commands.TransformerError):
            raise Refused(
                "I cannot see that channel or member. If a thread is archived, post in it first."
            )
        raise error

    if interaction.response.is_done():
        faults.report(error, None)
    else:
        await attend(Visit(interaction), First.PRIVATE, explain)
