"""Casting's money, questions and faces as a player reads them."""

from engine.casting.edition import Candidate
from engine.core.phrases import Phrase, content, phrase


def dollars(millions: int) -> Phrase:
    """
    >>> from engine.core.phrases import ENGLISH
    >>> ENGLISH(dollars(3)), ENGLISH(dollars(0))
    ('$3m', '$0')
    """
    # Translators: millions of dollars, in few characters.
    return phrase("${millions}m", millions=millions) if millions else phrase("$0")


def wording(question: str) -> Phrase:
    return content("question", question)


def looks(candidate: Candidate) -> Phrase:
    return content("looks", candidate.looks)
