"""Where `backlot backup` has put its copies. It is a file, since it must outlive the database."""

import os
from pathlib import Path

from bot.store import files


def paths(database: Path) -> list[Path]:
    """The copies that are still there."""
    register = files.beside(database, ".backups")
    lines = register.read_bytes().splitlines() if register.exists() else []
    return [Path(name) for name in map(os.fsdecode, lines) if os.path.isfile(name)]  # noqa: PTH113


def add(database: Path, backup: Path) -> None:
    every = dict.fromkeys([*paths(database), backup.resolve()])
    lines = b"".join(os.fsencode(path) + b"\n" for path in every)
    files.write_whole(files.beside(database, ".backups"), lines)
