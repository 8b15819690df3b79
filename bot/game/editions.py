"""Edition files: checking one, and finding a host's own in their folder for each game."""

import io
import json
import logging
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from pydantic import JsonValue

from bot.game.definition import AnyGame
from bot.game.parts import EditionFormat
from bot.messages.text import without_reserved
from engine.core import Unreadable
from engine.core.phrases import Text, phrase

log = logging.getLogger(__name__)

LARGEST = 100_000  # bytes
MOST_OFFERED = 15  # of a host's for one game, which leaves room in the lobby's select

_ENDINGS = (".toml", ".toml.txt")  # Notepad adds the second unasked


@dataclass(frozen=True, slots=True)
class EditionFile:
    """An edition file that has passed its checks."""

    text: str
    content: JsonValue


@dataclass(frozen=True, slots=True)
class HostEditions:
    """Both by the files' names."""

    playable: dict[str, EditionFile] = field(default_factory=dict)
    faults: dict[str, Text] = field(default_factory=dict)


def format_of(game: AnyGame) -> EditionFormat:
    if game.edition_format is None:
        raise Unreadable(f"{game.title} has no editions")
    return game.edition_format


def check_size(size: int) -> None:
    if size > LARGEST:
        raise Unreadable(phrase("it is larger than {most} KB", most=LARGEST // 1000))


def check(game: AnyGame, saved: bytes) -> EditionFile:
    """Slow, for it may play a trial game. Raises `Unreadable`."""
    check_size(len(saved))
    try:
        text = io.TextIOWrapper(io.BytesIO(saved), "utf-8-sig").read()  # for any line end
    except UnicodeError:
        raise Unreadable(phrase("save it as UTF-8, in a plain text editor")) from None
    content = json.dumps(format_of(game).read(text), ensure_ascii=False)
    return EditionFile(text, json.loads(without_reserved(content)))


def files(folder: Path | None, game: AnyGame) -> list[Path]:
    inside = (folder / game.id).glob("*") if folder else ()
    return sorted(
        path for path in inside if path.name.lower().endswith(_ENDINGS) and path.is_file()
    )


def name_of(filename: str) -> str:
    """What the lobby calls the edition in a file.

    >>> name_of("house-rules.toml"), name_of("1968 v1.2.TOML.txt")
    ('house-rules', '1968 v1.2')
    """
    return Path(filename[:-4] if filename.lower().endswith(".toml.txt") else filename).stem[:60]


def read(game: AnyGame, path: Path) -> JsonValue:
    if isinstance(found := _file_or_fault(game, path), Unreadable):
        raise Unreadable(f"{path}: {found}")
    return found.content


def in_folder(folder: Path | None, game: AnyGame) -> HostEditions:
    """Slow the first time that it sees a file."""
    editions = HostEditions()
    for path in files(folder, game)[:MOST_OFFERED]:
        if isinstance(found := _file_or_fault(game, path), Unreadable):
            log.warning("Edition not offered: %s: %s", path, found)
            editions.faults[name_of(path.name)] = found.problem
        else:
            editions.playable[name_of(path.name)] = found
    return editions


def _file_or_fault(game: AnyGame, path: Path) -> EditionFile | Unreadable:
    """A fault leaves out the path, which is for the host alone to see."""
    try:
        with path.open("rb") as file:
            return _checked_once(game, file.read(LARGEST + 1))
    except OSError as error:
        return Unreadable(phrase("it cannot be read ({cause})", cause=error.strerror or "?"))


@lru_cache(maxsize=32)
def _checked_once(game: AnyGame, saved: bytes) -> EditionFile | Unreadable:
    try:
        return check(game, saved)
    except Unreadable as error:
        return Unreadable(error.problem, error.subject)  # with no traceback to keep alive
