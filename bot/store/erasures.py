"""The list of recent erasures: a hash of each person's id, and when they last erased their data.

A database's own list says which erasures it has had. The list is also kept in files, since a
restore needs it most when the database is lost.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeAlias

from bot.store import files
from bot.store.connection import Connection

ErasureList: TypeAlias = Mapping[str, int]

FIRST_FORMAT = 14  # of the database, that has the list

_HEADING = (
    "# Who erased their data, and when. `backlot restore` reads this: keep it with backups.\n"
)
_LINE = re.compile(r"^([0-9a-f]{64}) (\d{1,12})$", re.MULTILINE)
_WITH_USER_ID = (
    *("seats", "noted", "texts", "people", "ratings", "keepsakes"),
    *("results", "queue", "entrants", "private_notes"),
)


def digest(user_id: int) -> str:
    return hashlib.sha256(f"erased:{user_id}".encode()).hexdigest()


class Erasures:
    def __init__(self, connection: Connection) -> None:
        self._db = connection

    async def all(self) -> ErasureList:
        rows = await self._db.run("SELECT digest, at FROM erasures")
        return {row["digest"]: row["at"] for row in rows}

    async def has(self, user_id: int) -> bool:
        sql = "SELECT 1 FROM erasures WHERE digest = ?"
        return bool(await self._db.run(sql, (digest(user_id),)))

    async def add(self, user_id: int, now: int) -> None:
        """A second erasure always gets a later time, which is what tells it from the first."""
        await self._db.run(
            "INSERT INTO erasures VALUES (?1, ?2) ON CONFLICT DO UPDATE SET at = max(?2, at + 1)",
            (digest(user_id), now),
        )

    async def save(self, erasures: ErasureList) -> None:
        await self._db.run_with_rows(
            "INSERT OR REPLACE INTO erasures VALUES {rows}", list(erasures.items())
        )

    async def delete_older(self, before: int) -> None:
        await self._db.run("DELETE FROM erasures WHERE at < ?", (before,))

    async def reword_stories(self, table_id: int, reword: Callable[[str], str]) -> None:
        """Those of a table's stored messages. One that has been sent is not edited for it."""
        rows = await self._db.run("SELECT id, story FROM posts WHERE table_id = ?", (table_id,))
        await self._db.run_with_rows(
            """UPDATE posts SET story = edit.column2
            FROM (VALUES {rows}) AS edit WHERE id = edit.column1""",
            [(post_id, reword(story)) for post_id, story in rows],
        )

    async def stored_user_ids(self) -> list[int]:
        """Everyone of whom anything is stored, since a hash cannot be turned back into an id."""
        rows = await self._db.run(
            f"""{" UNION ".join(f"SELECT user_id FROM {table}" for table in _WITH_USER_ID)}
            UNION SELECT host_id FROM tables UNION SELECT host_id FROM seasons
            UNION SELECT value FROM tables, json_each(invited)"""
        )
        return [user_id for (user_id,) in rows if user_id]


def merged(lists: Iterable[ErasureList]) -> ErasureList:
    """Each person's latest erasure."""
    entries = (entry for erasures in lists for entry in erasures.items())
    return dict(sorted(entries, key=lambda entry: entry[1]))


def list_files(database: Path, *folders: Path | None) -> list[Path]:
    """Where the list belongs: beside the database, and in each of these folders."""
    own = files.beside(database, ".erasures")
    return [own, *(folder / own.name for folder in folders if folder)]


def read_file(path: Path) -> ErasureList:
    """A damaged line costs only itself."""
    text = path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""
    return {hashed: int(at) for hashed, at in _LINE.findall(text)}


def update_file(path: Path, erasures: ErasureList, forget_before: int) -> None:
    """What the file holds stays, or a start on an empty database would wipe it."""
    every = merged([read_file(path), erasures])
    lines = (f"{hashed} {at}\n" for hashed, at in every.items() if at >= forget_before)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with files.temporary_beside(path) as draft:
        draft.touch(mode=0o600)
        draft.write_text(_HEADING + "".join(lines), encoding="utf-8")
        files.install(draft, path)
