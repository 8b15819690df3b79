"""Movie Maker's edition and portraits."""

from functools import cache
from pathlib import Path

from data.editions import parse
from engine.movie_maker import Edition

_HERE = Path(__file__).parent


def read_edition(text: str) -> Edition:
    return parse(Edition, text)


@cache
def default_edition() -> Edition:
    return read_edition(default_edition_text())


def default_edition_text() -> str:
    return (_HERE / "edition.toml").read_text(encoding="utf-8")


def portrait(card: str) -> Path | None:
    path = _HERE / "portraits" / f"{card}.png"
    return path if path.is_file() else None
