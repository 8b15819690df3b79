"""Suggesting values for a slash command's options."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping
from itertools import islice
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.handlers.context import Context
from bot.handlers.slash_commands import context_of
from bot.messages.controls import MOST_OPTIONS
from bot.messages.matching import folded
from bot.messages.text import clip
from bot.store import StoreError
from engine.core import Refused
from engine.core.phrases import ENGLISH, Language, Text

Suggestions: TypeAlias = list[app_commands.Choice[str]]
Autocomplete: TypeAlias = Callable[[discord.Interaction, str], Coroutine[Any, Any, Suggestions]]


def autocomplete(offer: Callable[[Context, str], Awaitable[Suggestions]]) -> Autocomplete:
    """Make discord.py's callback. It offers nothing to somebody who would be refused."""

    async def callback(interaction: discord.Interaction, typed: str) -> Suggestions:
        await (ctx := context_of(interaction)).read_preferences()
        try:
            return await offer(ctx, typed)
        except (Refused, StoreError):
            return []

    return callback


def suggest(typed: str, labels: Mapping[str, str]) -> Suggestions:
    """The values whose label holds what has been typed so far."""
    wanted = folded(typed)
    found = (
        app_commands.Choice(name=clip(label, 100), value=value)
        for value, label in labels.items()
        if (wanted in folded(label) or wanted in folded(value)) and len(value) <= 100
    )
    return list(islice(found, MOST_OPTIONS))


def suggest_named(typed: str, labels: Mapping[str, Text], say: Language) -> Suggestions:
    """As `suggest`, but if no shown label fits, a value is found by its English one."""
    if found := suggest(typed, {value: say(label) for value, label in labels.items()}):
        return found
    found = suggest(typed, {value: ENGLISH(label) for value, label in labels.items()})
    return suggest("", {choice.value: say(labels[choice.value]) for choice in found})
