"""Slash commands' descriptions and choices, in each of Discord's languages that Backlot has."""

from collections.abc import Iterator
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.messages.text import clip
from data.languages import language
from engine.core.phrases import ENGLISH, Phrase, Text

LONGEST = 100  # characters, in a description or in the name of a choice

_DESCRIPTIONS = (
    *(Location.command_description, Location.group_description),
    Location.parameter_description,
)


class WordedChoice(app_commands.Choice[Any]):
    """A choice whose name is a value. A `str`, such as a game's title, is the same for everyone."""

    def __init__(self, text: Text, value: str | float) -> None:
        name = text if isinstance(text, str) else ENGLISH(text)
        super().__init__(name=app_commands.locale_str(name), value=value)
        self.text = text


class Translator(app_commands.Translator):
    """Names stay English, since mentions and the manual use them."""

    def __init__(self) -> None:
        nearest = {locale: language(locale.value) for locale in discord.Locale}
        self._languages = {locale: say for locale, say in nearest.items() if say is not ENGLISH}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if (say := self._languages.get(locale)) is None:
            return None
        if context.location in _DESCRIPTIONS:
            said = say(string.message)
        elif isinstance(context.data, WordedChoice) and not isinstance(context.data.text, str):
            said = say(context.data.text)
        else:
            return None
        # One that is too long would have Discord reject every command.
        return None if said == string.message else clip(said.strip(), LONGEST)


def word_choices(command: app_commands.Command[Any, ..., Any]) -> None:
    """Make phrases of the choices that were declared in plain English, or as a `Literal`."""
    worded = {one.name: list(_worded(one)) for one in command.parameters if one.choices}
    app_commands.choices(**worded)(command)


def _worded(option: app_commands.Parameter) -> Iterator[app_commands.Choice[Any]]:
    for choice in option.choices:
        if isinstance(choice, WordedChoice):
            yield choice
        elif any(map(str.isalpha, choice.name)):
            text = Phrase(choice.name, context=f"choice of {option.display_name}")
            yield WordedChoice(text, choice.value)
        else:
            yield WordedChoice(choice.name, choice.value)
