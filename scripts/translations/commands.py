"""The descriptions and choices of the slash commands."""

from collections.abc import Iterator

from scripts.translations.source import Found


def phrases() -> Iterator[Found]:
    yield from ()
