"""A host's own editions: files in one folder for each game."""

import json
import logging
from functools import lru_cache
from pathlib import Path

from pydantic import JsonValue

from bot.game.definition import AnyGame, EditionFormat
from engine.core import Unreadable

log = logging.getLogger(__name__)

LARGEST = 100_000  # bytes
MOST_OFFERED = 15  # of one game's, which leaves room in the lobby's select


def format_of(game: AnyGame) -> EditionFormat:
    if game.edition_format is None:
        raise Unreadable(f"{game.title} has no editions")
    return game.edition_format


def files(folder: Path | None, game: AnyGame) -> list[Path]:
    inside = (folder / game.id).glob("*") if folder else ()
    return sorted(path for path in inside if path.suffix.lower() == ".toml" and path.is_file())


def read(game: AnyGame, path: Path) -> JsonValue:
    try:
        with path.open("rb") as file:
            return _checked(game, file.read(LARGEST + 1))
    except (OSError, Unreadable) as error:
        raise Unreadable(f"{path}: {error}") from None


def offered(folder: Path | None, game: AnyGame) -> dict[str, JsonValue]:
    """The editions that can be played, by their files' names. Slow the first time it sees one."""
    editions = {}
    for path in files(folder, game)[:MOST_OFFERED]:
        try:
            editions[path.stem[:60]] = read(game, path)
        except Unreadable as error:
            log.warning("Edition not offered: %s", error)
    return editions


@lru_cache(maxsize=32)
def _checked(game: AnyGame, content: bytes) -> JsonValue:
    if len(content) > LARGEST:
        raise Unreadable(f"it is larger than {LARGEST // 1000} KB")
    try:
        # This tells UTF-8 from UTF-16, with or without a byte-order mark.
        return format_of(game).read(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError:
        raise Unreadable("save it as UTF-8") from None
