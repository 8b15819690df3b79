"""Finding what somebody means when they type a name rather than take a suggestion."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeVar

from bot.messages.text import plain, quoted
from engine.core import Refused
from engine.core.phrases import ENGLISH, Language, Phrase, Text, either, phrase, sentences

T = TypeVar("T")


def folded(text: str) -> str:
    """Text without the case, accents and punctuation that nobody types the same way twice."""
    letters = unicodedata.normalize("NFKD", re.sub("[-=:]", " ", text.casefold()))
    return " ".join("".join(c for c in letters if c.isalnum() or c.isspace()).split())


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


def as_typed(typed: str, named: Mapping[Text, T], say: Language) -> dict[str, T]:
    """Things by their shown names, or by their English ones if those fit `typed` better."""
    shown, english = (
        {language(name): thing for name, thing in named.items()} for language in (say, ENGLISH)
    )

    def fit(names: Mapping[str, T]) -> tuple[bool, bool]:
        return folded(typed) in map(folded, names), bool(matching(typed, names))

    return max(shown, english, key=fit)


def pick(typed: str, named: Mapping[str, T], unknown: Callable[..., Phrase]) -> T:
    """The one thing that `typed` names. If it names none, `unknown(typed=…)` is the refusal."""
    names = matching(typed, named)
    if len(names) == 1:
        return named[names[0]]
    if names:
        raise Refused(
            "{typed} could be {names}. Which one?",
            typed=quoted(typed),
            names=either(map(plain, names[:8])),
        )
    options = phrase("Choose {names}.", names=either(map(plain, named)))
    refusal = unknown(typed=quoted(typed))
    raise Refused(sentences(refusal, options if 0 < len(named) <= 25 else None))


def nth(items: Sequence[T], number: int) -> T:
    """What a control names by its place in a list."""
    if not 0 <= number < len(items):
        raise Refused("That is not on offer. `/game status` gives you live buttons.")
    return items[number]
