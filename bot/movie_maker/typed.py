"""The word that a producer types in place of a sum, in their own language or in English."""

from bot.messages.matching import folded
from engine.core.phrases import ENGLISH, Language, phrase

PASS = phrase("pass", context="shown or typed in place of a bid")


def is_pass(typed: str, say: Language) -> bool:
    return folded(typed) in (folded(language(PASS)) for language in (say, ENGLISH))
