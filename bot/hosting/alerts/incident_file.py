"""Keeping the incidents in a file beside the database, even when the disk is full."""

from pathlib import Path

from pydantic import ValidationError

from bot.hosting.alerts.incidents import Incidents
from bot.store import files

_SIZE = 64 << 10  # bytes. The file is padded, so that it owns all the room that it will need


def load(database: Path) -> Incidents:
    try:
        return Incidents.model_validate_json(_path(database).read_bytes())
    except (OSError, ValidationError):
        return Incidents()


def save(database: Path, as_json: str) -> None:
    path, content = _path(database), as_json.encode().ljust(_SIZE)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        files.write_whole(path, content)
    except OSError:
        with path.open("r+b") as file:  # in place, which takes no new room
            file.write(content)
            file.truncate()


def _path(database: Path) -> Path:
    return files.beside(database, ".alerts")
