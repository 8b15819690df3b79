"""Plurals and lists for the command line, which speaks only English."""

from collections.abc import Iterable
from typing import Literal

from engine.core.phrases import ENGLISH, Listed


def count(number: int, noun: str) -> str:
    """
    >>> count(1, "day"), count(2, "day")
    ('1 day', '2 days')
    """
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Iterable[str], style: Literal["and", "or"] = "and") -> str:
    return ENGLISH(Listed(tuple(items), style))
