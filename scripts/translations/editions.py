"""The words of the bundled editions that are shown through `content`."""

from collections.abc import Iterator

from scripts.translations.source import Found


def phrases() -> Iterator[Found]:
    yield from ()
