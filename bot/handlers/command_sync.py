"""Telling Discord the commands, only when they are not what it has."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.handlers.command_words import Translator

log = logging.getLogger(__name__)

# Discord adds ids and versions of its own, and leaves out what is empty or false.
_MEANINGFUL = {
    *("name", "description", "type", "options", "required", "autocomplete", "choices", "value"),
    *("min_value", "max_value", "min_length", "max_length", "channel_types"),
    *("default_member_permissions", "contexts", "integration_types", "nsfw"),
}
_TRANSLATIONS = {"name_localizations", "description_localizations"}
_UNORDERED = {"channel_types", "contexts", "integration_types"}  # Discord sorts them


async def sync(tree: app_commands.CommandTree[Any]) -> list[Any]:
    """Sync the commands, and return them as Discord has them. A failure does not stop a start."""
    client = tree.client
    theirs: list[Any] = []
    try:
        ours, theirs = await declared(tree), await registered(client)
        if differing(ours, theirs):
            theirs = await client.http.bulk_upsert_global_commands(client.application_id, ours)
            log.info("The commands have changed, and were sent to Discord")
    except discord.HTTPException as error:
        log.error("The commands could not be sent to Discord: %s", error)
    return theirs


async def declared(tree: app_commands.CommandTree[Any]) -> list[Any]:
    """The commands as they are sent to Discord, with their translations."""
    translator = Translator()
    return [await one.get_translated_payload(tree, translator) for one in tree.get_commands()]


async def registered(client: discord.Client) -> list[Any]:
    """The commands that Discord has. It leaves out their translations unless it is asked."""
    route = Route("GET", "/applications/{id}/commands", id=client.application_id or 0)
    return list(await client.http.request(route, params={"with_localizations": "true"}))


def differing(declared: list[Any], registered: list[Any]) -> list[str]:
    """The names of the commands that Discord lacks, has in another form, or should not have."""
    ours, theirs = _by_name(declared), _by_name(registered)
    return sorted(name for name in ours.keys() | theirs if ours.get(name) != theirs.get(name))


def _by_name(commands: Any) -> dict[str, Any]:
    return {command["name"]: _comparable(command) for command in commands}


def _comparable(part: Any) -> Any:
    if isinstance(part, list):
        return [_comparable(item) for item in part]
    if not isinstance(part, dict):
        return str(part)
    given = (key for key in _MEANINGFUL & part.keys() if part[key] is not False)
    return {
        key: set(part[key]) if key in _UNORDERED else _comparable(part[key])
        for key in given
        if part[key] not in (None, [], "")
    } | {key: part[key] for key in _TRANSLATIONS if part.get(key)}
