"""Cleaning what an interaction brings, before any handler reads it."""

import json

import discord

from bot.messages.text import one_line, without_reserved


def clean(interaction: discord.Interaction) -> None:
    """Take reserved characters out of its options, its fields and any message that it names."""
    written = json.dumps(interaction.data, ensure_ascii=False)
    if (cleaned := without_reserved(written)) != written:
        interaction.data = json.loads(cleaned)


def nickname(user: discord.abc.User) -> str:
    return one_line(without_reserved(user.display_name)) or user.name
