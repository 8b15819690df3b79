"""Autocomplete, and making sense of what was typed when a suggestion was not taken."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias, TypeVar

from discord import app_commands

from bot.ui.controls import MOST_OPTIONS
from bot.ui.text import clip, plain, quoted
from engine.core import Refused
from engine.core.words import listed

T = TypeVar("T")

Suggestions = list[app_commands.Choice[str]]

# For a command's options, which would otherwise take 6,000 characters. A suggestion has up to 100.
Typed: TypeAlias = app_commands.Range[str, 1, 100]
TypedList: TypeAlias = app_commands.Range[str, 1, 2000]


def folded(text: str) -> str:
    """Text without the case, accents and punctuation that nobody types the same way twice."""
    letters = unicodedata.normalize("NFKD", re.sub("[-=:]", " ", text.casefold()))
    return " ".join("".join(one for one in letters if one.isalnum() or one.isspace()).split())


def suggest(typed: str, labels: Mapping[str, str]) -> Suggestions:
    """The values whose label holds what has been typed so far."""
    wanted = folded(typed)
    return [
        app_commands.Choice(name=clip(label, 100), value=value)
        for value, label in labels.items()
        if (wanted in folded(label) or wanted in folded(value)) and len(value) <= 100
    ][:MOST_OPTIONS]


def matching(typed: str, names: Collection[str]) -> list[str]:
    """The names that `typed` could mean, in whole or in part."""
    wanted = folded(typed)
    # Editing a command after taking a suggestion sends its label: the name, then brackets.
    labelled = folded(typed.rpartition("(")[0])
    exact = [name for name in names if name == typed.strip()]
    exact = exact or [name for name in names if wanted and folded(name) == wanted]
    exact = exact or [name for name in names if labelled and folded(name) == labelled]
    if not wanted and typed.strip():  # nothing but emoji or marks
        return exact or [name for name in names if typed.strip() in name]
    return exact or [name for name in names if wanted and f" {wanted}" in f" {folded(name)}"]


def pick(typed: str, named: Mapping[str, T], what: str) -> T:
    """The one thing that `typed` names."""
    names = matching(typed, named)
    if len(names) == 1:
        return named[names[0]]
    if names:
        raise Refused(f"{quoted(typed)} could be {listed(map(plain, names[:8]), 'or')}. Which one?")
    options = f" Choose {listed(map(plain, named), 'or')}." if 0 < len(named) <= 15 else ""
    raise Refused(f"{quoted(typed)} is not {what}.{options}")


def nth(items: Sequence[T], number: int) -> T:
    """What a control names by its place in a list."""
    if not 0 <= number < len(items):
        raise Refused("That is not on offer. `/game status` gives you live buttons.")
    return items[number]
