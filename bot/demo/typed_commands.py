"""Reading a slash command from a line of text, which Discord's own app does as it is typed."""

import re
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from typing import Any, TypeAlias

from discord import AppCommandOptionType as Kind
from discord import app_commands
from discord.app_commands import Parameter

from bot.messages.matching import matching, pick
from bot.messages.text import quoted
from engine.core import Refused
from engine.core.phrases import Language, Template, Text, either, phrase, sentences

Command: TypeAlias = app_commands.Command[Any, ..., Any]
Names: TypeAlias = Mapping[Kind, Mapping[str, object]]  # members, roles and channels, as typed
Upload: TypeAlias = tuple[str, bytes]  # a file's name and content
Autocomplete: TypeAlias = Callable[
    [str, str, str, Mapping[str, object]], Awaitable[list[dict[str, Any]]]
]

_OPTION_NAME = re.compile(r"(?<!\S)(\w+):")
_YES_OR_NO = {"True": True, "False": False, "yes": True, "no": False}


class NeedsFile(Refused):
    """The command is whole but for a file, which cannot be typed."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    label: str
    detail: str
    text: str  # the whole line, once the suggestion is taken


def as_command(text: str) -> str | None:
    """What follows the slash, if the text is meant as a command.

    >>> as_command(" `/bid 90k` "), as_command("and/or")
    ('bid 90k', None)
    """
    found = re.fullmatch(r"[\s`\u200b-\u200f\u2060\ufeff]*[/／]\s*(.*)", text, re.DOTALL)
    return found[1].rstrip().rstrip("`") if found else None


class Commands:
    """The bot's commands, as one member finds them in one channel."""

    def __init__(
        self,
        commands: Iterable[Command],
        allowed: Collection[str],
        why_not: Callable[[str], Text],
        names: Names,
        say: Language,
    ) -> None:
        self._commands = {command.qualified_name: command for command in commands}
        self._allowed = [name for name in self._commands if name in allowed]
        self._why_not = why_not
        self._names = names
        self._say = say

    def parse(self, line: str, upload: Upload | None = None) -> tuple[str, dict[str, object]]:
        """The command's name and options. Words before any `name:` go to the first option left."""
        command, rest = self._find(line)
        if command is None:
            raise Refused(self._unknown(line))
        if command.qualified_name not in self._allowed:
            raise Refused(self._why_not(f"`/{command.qualified_name}`"))
        typed = _split(command, rest)
        options: dict[str, object] = {}
        for name, option in _options(command).items():
            if option.type is Kind.attachment:
                if upload is None:
                    raise NeedsFile(
                        "Choose the file for `/{command}`.", command=command.qualified_name
                    )
                options[name] = upload
            elif typed.get(name):
                options[name] = self._value(option, typed[name])
            elif option.required:
                raise Refused(
                    "That needs `{option}`. Type `{usage}`", option=name, usage=_usage(command)
                )
        return command.qualified_name, options

    async def suggest(self, line: str, autocomplete: Autocomplete) -> list[Suggestion]:
        command, rest = self._find(line)
        if command is None or not rest:
            names = matching(line, self._allowed) if line.strip() else self._allowed
            return [
                Suggestion(f"/{name}", self._say(self._commands[name].description), f"/{name} ")
                for name in sorted(names, key=lambda name: not name.startswith(line.lower()))
            ]
        if command.qualified_name not in self._allowed:
            return []
        try:
            typed = _split(command, rest)
        except Refused:
            return []
        if typed and (rest.rstrip().endswith(":") or not rest[-1].isspace()):
            return await self._suggest_values(command, line, typed, autocomplete)
        return [
            Suggestion(f"{name}:", self._say(option.description), f"/{line}{name}:")
            for name, option in _options(command).items()
            if name not in typed
        ]

    async def _suggest_values(
        self, command: Command, line: str, typed: dict[str, str], autocomplete: Autocomplete
    ) -> list[Suggestion]:
        """Suggest values for the option that was typed last."""
        options = _options(command)
        name, so_far = typed.popitem()
        if options[name].autocomplete:
            filled = {}
            for other, text in typed.items():
                with suppress(Refused):
                    filled[other] = self._value(options[other], text)
            offered = await autocomplete(command.qualified_name, name, so_far, filled)
            values = {choice["name"]: choice["value"] for choice in offered}
        else:
            named = self._named_values(options[name])
            values = {label: label for label in (matching(so_far, named) if so_far else named)}
        before = line.rstrip().removesuffix(so_far)
        return [Suggestion(label, "", f"/{before}{value} ") for label, value in values.items()]

    def _find(self, line: str) -> tuple[Command | None, str]:
        """The command that the line starts with, and the rest of the line."""
        for name, command in self._commands.items():
            if found := re.match(r"\s+".join(name.split()) + r"(?!\S)", line, re.IGNORECASE):
                return command, line[found.end() :]
        return None, line

    def _unknown(self, line: str) -> Text:
        words = line.lower().split()
        group = [name for name in self._commands if name.split()[:1] == words[:1]]
        attempt = " ".join(words[: 2 if group else 1])
        near = [name for name in self._commands if f"{name} ".startswith(f"{attempt} ")]
        near = near or [name for name in self._commands if name.endswith(f" {attempt}")]
        near = near or get_close_matches(attempt, self._commands, cutoff=0.75) or group
        return sentences(
            phrase("{typed} is not a command.", typed=quoted(f"/{attempt}")),
            phrase("Try {commands}.", commands=either(f"`/{name}`" for name in near))
            if near
            else phrase("`/help` lists them."),
        )

    def _named_values(self, option: Parameter) -> Mapping[str, object]:
        """All that the option can be, if it is not free text or any number."""
        if option.choices:
            return {choice.name: choice.value for choice in option.choices}
        if option.type is Kind.boolean:
            return {"True": True, "False": False}
        return self._names.get(option.type, {})

    def _value(self, option: Parameter, text: str) -> object:
        unknown = partial(
            Template("{typed} is not a value for `{option}`."), option=option.display_name
        )
        for choice in option.choices:
            if str(choice.value).casefold() == text.casefold():
                return choice.value
        if option.type is Kind.boolean:
            return pick(text, _YES_OR_NO, unknown)
        if named := self._named_values(option):
            return pick(text, named, unknown)
        if option.type is Kind.integer:
            try:
                return int(text)
            except ValueError:
                raise Refused(
                    sentences(unknown(typed=quoted(text)), phrase("Type a whole number."))
                ) from None
        return text


def _options(command: Command) -> dict[str, Parameter]:
    return {option.display_name: option for option in command.parameters}


def _usage(command: Command) -> str:
    names = (f"{n}:…" if one.required else f"[{n}:…]" for n, one in _options(command).items())
    return " ".join([f"/{command.qualified_name}", *names])


def _split(command: Command, rest: str) -> dict[str, str]:
    """The text of each option, in the order typed."""
    options = _options(command)
    marks = []
    for mark in _OPTION_NAME.finditer(rest):
        if mark[1].lower() in options:
            marks.append(mark)
        # With a space after it, a word and a colon may well be part of a sentence.
        elif rest[mark.end() :][:1].strip() and get_close_matches(mark[1], options, cutoff=0.75):
            raise Refused(
                "There is no option `{option}`. Type `{usage}`",
                option=mark[1],
                usage=_usage(command),
            )
    starts = [*(mark.start() for mark in marks), len(rest)]
    typed: dict[str, str] = {}
    for mark, end in zip(marks, starts[1:], strict=True):
        if (name := mark[1].lower()) in typed:
            raise Refused(
                "`{option}` is given twice. Type `{usage}`", option=name, usage=_usage(command)
            )
        typed[name] = rest[mark.end() : end].strip()
    if unnamed := rest[: starts[0]].strip():
        if (first := next((name for name in options if name not in typed), None)) is None:
            raise Refused(
                "{typed} is left over. Type `{usage}`", typed=quoted(unnamed), usage=_usage(command)
            )
        typed = {first: unnamed, **typed}
    return typed
