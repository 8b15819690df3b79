"""The erasures that a database has had, and the requests that it has yet to finish."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bot.store.connection import Repository

FIRST_FORMAT = 14  # of the database, that records erasures
FORGOTTEN = ""  # the digest of an erasure that no longer says whose it was

# Of the names in `?1`, a JSON object by language code, the one for the table of a row's `table_id`.
NAME_AT_TABLE = """coalesce((
    SELECT names.value FROM tables, json_each(?1) AS names
    WHERE tables.id = table_id AND names.key = json_extract(table_options, '$.language')
), json_extract(?1, '$.en'))"""

_WITH_USER_ID = (
    *("seats", "noted", "texts", "people", "ratings", "player_records"),
    *("results", "queue", "entrants", "private_notes", "erasure_requests", "followers"),
)


class Erasure(NamedTuple):
    """An erasure of a person. `stamp` is the host's time, moved on to a second that no other has.

    Since that clock may be wrong, a stamp only names its erasure, and never says what came first.
    """

    digest: str
    stamp: int


@dataclass(frozen=True, slots=True)
class ErasureRequest:
    user_id: int
    known_as: str
    # Their tables and their name at each, which nothing else holds once they have left it.
    tables: Mapping[int, str | None] = field(default_factory=dict)


def digest(user_id: int) -> str:
    return hashlib.sha256(f"erased:{user_id}".encode()).hexdigest()


def missed(known: Iterable[Erasure], had: Set[Erasure]) -> set[Erasure]:
    """The known erasures that a database has not had, each with its digest if any list has that."""
    stamps = {erasure.stamp for erasure in had}
    absent = {
        erasure
        for erasure in known
        if erasure not in had and Erasure(FORGOTTEN, erasure.stamp) not in had
    }
    stamps |= {erasure.stamp for erasure in absent if erasure.digest}
    return {erasure for erasure in absent if erasure.digest or erasure.stamp not in stamps}


def forgetting(erasures: Iterable[Erasure], stamps: Set[int]) -> set[Erasure]:
    """The same erasures, with no digest on those that have these stamps."""
    return {
        Erasure(FORGOTTEN, erasure.stamp) if erasure.stamp in stamps else erasure
        for erasure in erasures
    }


class Erasures(Repository):
    async def all(self) -> set[Erasure]:
        return {Erasure(*row) for row in await self._db.run("SELECT digest, at FROM erasures")}

    async def first_stamp(self) -> int:
        """The lowest stamp that the release before this database's upgrade would not ignore."""
        return int(await self._db.value("SELECT at FROM first_stamp"))

    async def has(self, user_id: int) -> bool:
        sql = "SELECT 1 FROM erasures WHERE digest = ?"
        return bool(await self._db.run(sql, (digest(user_id),)))

    async def add(self, erasures: Iterable[Erasure]) -> None:
        await self._db.run_with_rows("INSERT OR IGNORE INTO erasures VALUES {rows}", list(erasures))

    async def forget(self, stamps: Iterable[int]) -> None:
        await self._db.run_with_rows(
            f"UPDATE OR REPLACE erasures SET digest = '{FORGOTTEN}' WHERE at IN (VALUES {{rows}})",
            [(stamp,) for stamp in stamps],
        )

    async def requests(self) -> list[ErasureRequest]:
        rows = await self._db.run("SELECT user_id, known_as, tables FROM erasure_requests")
        return [
            ErasureRequest(user_id, name, dict(json.loads(tables)))
            for user_id, name, tables in rows
        ]

    async def add_request(self, user_id: int, known_as: str) -> None:
        """An unfinished request of the same person's keeps what it has found."""
        sql = "INSERT OR IGNORE INTO erasure_requests VALUES (?, ?, '[]')"
        await self._db.run(sql, (user_id, known_as))

    async def save_request(self, request: ErasureRequest) -> None:
        await self._db.run(
            "UPDATE erasure_requests SET tables = ? WHERE user_id = ?",
            (json.dumps(list(request.tables.items())), request.user_id),
        )

    async def delete_request(self, user_id: int) -> None:
        await self._db.run("DELETE FROM erasure_requests WHERE user_id = ?", (user_id,))

    async def list_files(self) -> list[Path]:
        """Wherever this database's list of erasures has been kept."""
        rows = await self._db.run("SELECT path FROM erasure_lists")
        return [Path(os.fsdecode(path)) for (path,) in rows]

    async def add_list_files(self, paths: Iterable[Path]) -> None:
        await self._db.run_with_rows(
            "INSERT OR IGNORE INTO erasure_lists VALUES {rows}",
            [(os.fsencode(path),) for path in paths],
        )

    async def reword_stories(self, table_id: int, reword: Callable[[str], str]) -> None:
        """Reword the stories of a table's stored messages, without editing any that were sent.

        A message that one text has to itself is its author's own words, and is left alone.
        """
        sql = "SELECT id, story FROM posts WHERE table_id = ? AND quotes IS NULL"
        rows = await self._db.run(sql, (table_id,))
        await self._db.run_with_rows(
            """UPDATE posts SET story = edit.column2
            FROM (VALUES {rows}) AS edit WHERE id = edit.column1""",
            [(post_id, reword(story)) for post_id, story in rows],
        )

    async def stored_user_ids(self) -> list[int]:
        """Everyone of whom anything is stored, since a hash cannot be turned back into an id."""
        rows = await self._db.run(
            f"""{" UNION ".join(f"SELECT user_id FROM {table}" for table in _WITH_USER_ID)}
            UNION SELECT creator_id FROM tables UNION SELECT creator_id FROM seasons
            UNION SELECT value FROM tables, json_each(invited)
            UNION SELECT json_extract(value, '$.user_id') FROM tables, json_each(former)"""
        )
        return [user_id for (user_id,) in rows if user_id]
