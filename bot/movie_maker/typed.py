"""What a producer types, which is taken in their own language and in English."""

from collections.abc import Mapping
from typing import TypeVar

from bot.messages.matching import folded, matching
from engine.core.phrases import ENGLISH, Language, Text, phrase

T = TypeVar("T")

PASS = phrase("pass", context="shown or typed in place of a bid")


def is_pass(typed: str, say: Language) -> bool:
    return folded(typed) in (folded(language(PASS)) for language in (say, ENGLISH))


def as_typed(typed: str, named: Mapping[Text, T], say: Language) -> dict[str, T]:
    """Things by their shown names, or by their English ones if those fit `typed` better."""
    shown, english = (
        {language(name): thing for name, thing in named.items()} for language in (say, ENGLISH)
    )

    def fit(names: Mapping[str, T]) -> tuple[bool, bool]:
        return folded(typed) in map(folded, names), bool(matching(typed, names))

    return max(shown, english, key=fit)
