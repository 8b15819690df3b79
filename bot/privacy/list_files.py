"""The list of erasures as a file, which outlives the database and tells a backup what it missed."""

import os
import re
from collections.abc import Iterable, Set
from pathlib import Path

from bot.store import files
from bot.store.erasures import FORGOTTEN, Erasure, forgetting

SUFFIX = ".erasures"

_HEADING = "# Who erased their data, and when. Backlot reads this: keep it with the backups.\n"
_LINE = re.compile(r"^([0-9a-f]{64}|) (\d{1,12})$", re.MULTILINE)
_COPY_MARK = re.compile(r"(\.(format|replaced)-\d+|-auto-\d{8}T\d{6}Z)$")


def places(database: Path, *folders: Path | None) -> list[Path]:
    """Where the list belongs: beside the database, and in each of these folders."""
    own = files.beside(database, SUFFIX)
    return [own, *(folder.resolve() / own.name for folder in folders if folder)]


def of_original(database: Path) -> list[Path]:
    """The list that lies beside one of the bot's own copies, if that copy is run where it is."""
    database = database.resolve()
    stem = _COPY_MARK.sub("", database.stem)
    return places(database.with_stem(stem)) if stem not in ("", database.stem) else []


def read(paths: Iterable[Path]) -> set[Erasure]:
    """Every erasure in those of the files that exist. A damaged line costs only itself."""
    # Unlike `Path.is_file`, this takes a folder that we may not enter for one without the file.
    found = filter(os.path.isfile, paths)
    texts = (path.read_text(encoding="utf-8", errors="replace") for path in found)
    return {Erasure(hashed, int(stamp)) for text in texts for hashed, stamp in _LINE.findall(text)}


def update(path: Path, erasures: Set[Erasure]) -> None:
    """Add erasures to a file. What it holds stays, but for the digests that these have lost."""
    listed = read([path])
    forgotten = {erasure.stamp for erasure in erasures if erasure.digest == FORGOTTEN}
    every = forgetting(listed | erasures, forgotten)
    if every == listed and path.is_file():
        return
    lines = (f"{hashed} {stamp}\n" for hashed, stamp in sorted(every, key=lambda row: row[::-1]))
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    files.write_whole(path, (_HEADING + "".join(lines)).encode())
