"""Casting's edition and portraits."""

from functools import cache
from pathlib import Path

from data.editions import fault, parse
from engine.casting import Edition
from engine.core.phrases import phrase

_HERE = Path(__file__).parent


def read_edition(text: str) -> Edition:
    return parse(Edition, text)


@cache
def default_edition() -> Edition:
    return read_edition(default_edition_text())


def default_edition_text() -> str:
    return (_HERE / "edition.toml").read_text(encoding="utf-8")


def portrait(name: str) -> Path:
    path = _HERE / "portraits" / f"{name}.png"
    if not path.is_file():
        raise fault(phrase("there is no portrait named {name}", name=name))
    return path
