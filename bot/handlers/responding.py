"""Acknowledging an interaction, running its handler, and turning errors into replies."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from enum import Enum, auto
from typing import Any, TypeAlias

import discord

from bot import faults
from bot.delivery import upload_limits
from bot.delivery.errors import REQUEST_ERRORS
from bot.handlers.context import Context
from bot.messages import to_discord
from bot.messages.controls import LONGEST_PANEL, Form, Panel, Part, Reply
from bot.messages.described import described
from bot.messages.text import LONGEST_MESSAGE, clip, plain
from bot.messages.uploads import in_messages
from bot.store import StoreError
from bot.tables.access import check_not_paused
from engine.core import Refused
from engine.core.phrases import phrase

log = logging.getLogger(__name__)

Answer: TypeAlias = Reply | Panel | Form | None
Handler: TypeAlias = Callable[[], Awaitable[Answer]]

_CANNOT_SAVE = phrase(
    "I cannot save anything just now, so nothing has changed and nobody's time is running. "
    "The bot's host can see why in its log."
)
_REJECTED = phrase("Discord would not take my answer. `/game status` shows where the game stands.")
_TYPED_ROOM = 1870  # characters; a little more than the longest of our forms holds


class FirstResponse(Enum):
    """How an interaction is acknowledged, which Discord wants within three seconds."""

    PRIVATE = auto()  # "thinking", seen only by the user
    UPDATE = auto()  # nothing shown; the answer replaces the panel, if the control was on one
    MODAL = auto()  # the handler's form is itself the first response


async def handle_interaction(ctx: Context, first: FirstResponse, handler: Handler) -> None:
    """Acknowledge an interaction, run its handler and send the answer.

    If the acknowledgement fails, the user is shown a failure, so the handler is not run.
    """
    try:
        with ctx.services.admission.in_hand():
            await _acknowledge(ctx, first)
            await _answer(ctx, first, handler)
    except REQUEST_ERRORS as error:
        # Only the kind: aiohttp's errors quote the address, which holds the interaction's token.
        why = error if isinstance(error, discord.HTTPException) else type(error).__name__
        log.warning("Table %s: an interaction could not be answered: %s", _table_id(ctx), why)


async def _acknowledge(ctx: Context, first: FirstResponse) -> None:
    """Acknowledge with no visible change: buttons come off only once a saved move says so."""
    interaction, message = ctx.interaction, ctx.interaction.message
    if first is not FirstResponse.MODAL:
        await interaction.response.defer(ephemeral=True, thinking=first is FirstResponse.PRIVATE)
    if first is FirstResponse.UPDATE and message and not (ctx.on_my_move or ctx.on_private_page):
        ctx.services.clicks.remember(message.id, interaction)


async def _answer(ctx: Context, first: FirstResponse, handler: Handler) -> None:
    interaction = ctx.interaction
    on_panel = ctx.on_my_move or ctx.on_private_page
    private = first is FirstResponse.PRIVATE
    replaces = private or (first is FirstResponse.UPDATE and on_panel)
    further: list[Reply | Panel] = []
    try:
        ctx.services.throttle.admit(ctx.user_id)
        # A form is itself the first response, so it has no time to wait.
        async with nullcontext() if first is FirstResponse.MODAL else ctx.services.admission.turn():
            await ctx.read_preferences()
            try:
                answer = await handler()
            finally:
                await ctx.remember_locale()  # only now, for they may just have taken a seat
            if isinstance(answer, Reply | Panel) and ctx.wants_pictures_described:
                answer, *further = described(ctx.say, answer)
            if isinstance(answer, Reply):
                answer, *more_files = in_messages(answer)
                further += more_files
        if isinstance(answer, Form) and ctx.moving and ctx.table:
            check_not_paused(ctx.table)  # or it would be filled in only to be refused
    except Exception as error:
        # A panel stays as it is, so that what was built on it is not lost.
        answer, replaces = Reply(_with_typed(ctx, _error_text(ctx, error))), private
    if isinstance(answer, Form):
        ctx.services.open_forms.remember(ctx.user_id, answer)
        await interaction.response.send_modal(to_discord.modal(answer))
    elif answer is not None:
        try:
            await reply(ctx, answer, replaces=replaces)
            for more in further:
                await reply(ctx, more, replaces=False)
        except discord.HTTPException as error:
            if error.status not in (400, 413):
                raise
            log.warning("Table %s: an answer was rejected: %s", _table_id(ctx), error)
            await reply(ctx, Reply(ctx.say(_REJECTED)), replaces=private)
    elif replaces:
        # A doubled click finds its panel already gone.
        with suppress(discord.NotFound):
            await interaction.delete_original_response()


def _error_text(ctx: Context, error: Exception) -> str:
    if isinstance(error, Refused):
        log.debug("Table %s: an interaction was refused", _table_id(ctx))
        names = [plain(name) for name in ctx.table.names] if ctx.table else []
        return error.reason(names, say=ctx.say)
    if isinstance(error, StoreError):
        log.error("Table %s: %s", _table_id(ctx), error)
        return ctx.say(_CANNOT_SAVE)
    return ctx.say(
        "Something went wrong on my side. `/game status` shows where the game stands. If it "
        "happens again, give the bot's host this reference: `{reference}`.",
        reference=faults.report(error, _table_id(ctx)),
    )


def _with_typed(ctx: Context, refusal: str) -> str:
    """Discord empties a form once it is sent, so a refusal gives back what was in it."""
    if not (typed := ctx.typed):
        return refusal
    labels = ctx.services.open_forms.labels(ctx.interaction) if len(typed) > 1 else {}
    lines = (
        ctx.say("{label}: {value}", label=plain(labels[name]), value=plain(text))
        if name in labels
        else plain(text)
        for name, text in typed.items()
    )
    given_back = clip("\n> ".join(["\n\n" + ctx.say("You typed:"), *lines]), _TYPED_ROOM)
    return clip(refusal, LONGEST_MESSAGE - len(given_back)) + given_back


def _table_id(ctx: Context) -> int | None:
    return ctx.table.id if ctx.table else None


async def reply(ctx: Context, answer: Reply | Panel, *, replaces: bool) -> None:
    """Send a private answer, or put it in the place of the interaction's own."""
    try:
        await _send(ctx, answer, replaces=replaces)
    except discord.HTTPException as error:
        if not (note := upload_limits.note_for(error, answer)):
            raise
        log.warning("Table %s: an answer goes in words: %s", _table_id(ctx), error)
        await _send(ctx, upload_limits.in_words(ctx.say, answer, note), replaces=replaces)


async def _send(ctx: Context, answer: Reply | Panel, *, replaces: bool) -> None:
    interaction = ctx.interaction
    # A message in Components V2 can never again be an ordinary one.
    if replaces and ctx.on_my_move and isinstance(answer, Reply):
        answer = Panel([Part(answer.text, answer.rows, answer.files)])
    message = panel_message(ctx, answer) if isinstance(answer, Panel) else _message(ctx, answer)
    if replaces:
        await interaction.edit_original_response(attachments=message.pop("files"), **message)
    elif interaction.response.is_done():
        await interaction.followup.send(**message, ephemeral=True)
    else:
        await interaction.response.send_message(**message, ephemeral=True)


def _message(ctx: Context, answer: Reply) -> dict[str, Any]:
    text = clip(answer.text, LONGEST_MESSAGE)
    return {
        "content": ctx.services.command_mentions.tappable(text, LONGEST_MESSAGE),
        "view": to_discord.view(answer.rows),
        "files": to_discord.files(answer.files),
    }


def panel_message(ctx: Context, panel: Panel) -> dict[str, Any]:
    """A panel as the arguments of a message."""
    parts, room = [], LONGEST_PANEL - panel.length
    for part in panel.parts:
        limit = max(1, len(part.text) + room)
        text = ctx.services.command_mentions.tappable(clip(part.text, limit), limit)
        room -= len(text) - len(part.text)
        parts.append(replace(part, text=text))
    files = to_discord.files([file for part in parts for file in part.files])
    return {"view": to_discord.layout(Panel(parts)), "files": files}
