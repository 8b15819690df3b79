"""Limits on the shape of what is read from a file, checked before anything works on it."""

from engine.core.errors import Unreadable
from engine.core.phrases import Number, phrase

DEEPEST = 20  # lists and tables inside one another; a real export has 9
LONGEST_TEXT = 6_000  # characters
LARGEST_NUMBER = 10**15
MOST_IN_AN_EDITION = 50_000  # values; 1825's has 8,000

# Translators: this and other faults of an edition's file follow a colon, and have no full stop.
TOO_DEEP = phrase("it is nested more than {most} deep", most=DEEPEST)
_TOO_LONG = phrase("a text is longer than {most} characters", most=Number(LONGEST_TEXT))
_TOO_LARGE = phrase("a number is beyond {most}", most=Number(LARGEST_NUMBER))


def check_shape(subject: str, content: object, most_values: int) -> None:
    """Raise `Unreadable` unless parsed JSON or TOML is within the limits.

    >>> check_shape("edition", {"prices": [1, 2, 3]}, most_values=5)
    Traceback (most recent call last):
    engine.core.errors.Unreadable: edition: it holds more than 5 values
    """
    level, values = [content], 0
    for _ in range(DEEPEST + 1):
        if (values := values + len(level)) > most_values:
            too_many = phrase("it holds more than {most} values", most=Number(most_values))
            raise Unreadable(too_many, subject)
        inner: list[object] = []
        for value in level:
            if isinstance(value, dict):
                inner += (*value, *value.values())
            elif isinstance(value, list):
                inner += value
            elif isinstance(value, str) and len(value) > LONGEST_TEXT:
                raise Unreadable(_TOO_LONG, subject)
            elif isinstance(value, int | float) and not abs(value) <= LARGEST_NUMBER:
                raise Unreadable(_TOO_LARGE, subject)
        if not (level := inner):
            return
    raise Unreadable(TOO_DEEP, subject)
