"""Tables, their seats and their editions."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any

import aiosqlite
from pydantic import JsonValue


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    STOPPED = "stopped"


@dataclass(frozen=True, slots=True)
class Member:
    """Whoever has a seat."""

    user_id: int | None
    name: str
    last_move: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    id: int = 0
    guild_id: int
    channel_id: int
    game: str
    rules_version: int
    edition: str
    options: Mapping[str, str]
    host_id: int | None
    seed: str = field(repr=False)
    status: Status = Status.LOBBY
    invite_only: bool = False
    invited: tuple[int, ...] = ()
    salt: str = ""
    epoch: int = 0  # part of every button, so that going back in time can void them all
    moves: int = 0
    snapshot: str | None = field(default=None, repr=False)
    members: tuple[Member, ...] = ()

    @property
    def live(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def names(self) -> list[str]:
        return [member.name for member in self.members]

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, one in enumerate(self.members) if one.user_id == user_id), None)


_COLUMNS = [column.name for column in fields(Table) if column.name not in ("id", "members")]
_INSERT = f"INSERT INTO tables ({', '.join(_COLUMNS)}) VALUES (:{', :'.join(_COLUMNS)})"
_UPDATE = f"UPDATE tables SET {', '.join(f'{name} = :{name}' for name in _COLUMNS)} WHERE id = :id"
_SELECT = """
    SELECT *, (
        SELECT json_group_array(json_array(seat, user_id, name, last_move))
        FROM seats WHERE table_id = tables.id
    ) AS members FROM tables
"""


class Tables:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._db = connection

    async def get(self, table_id: int) -> Table | None:
        return next(iter(await self._select("WHERE id = ?", table_id)), None)

    async def latest_in(self, channel_id: int) -> Table | None:
        """The channel's live table, or else the last one that was played there."""
        found = await self._select(
            """WHERE channel_id = ? AND (status = 'lobby' OR snapshot IS NOT NULL)
            ORDER BY status IN ('lobby', 'playing') DESC, id DESC LIMIT 1""",
            channel_id,
        )
        return next(iter(found), None)

    async def live_for(self, user_id: int) -> list[Table]:
        return await self._select(
            """WHERE id IN (SELECT table_id FROM seats WHERE user_id = ?)
            AND status IN ('lobby', 'playing') ORDER BY id""",
            user_id,
        )

    async def count_live(self) -> int:
        ((count,),) = await self._db.execute_fetchall(
            "SELECT count(*) FROM tables WHERE status IN ('lobby', 'playing')"
        )
        return int(count)

    async def add(self, table: Table) -> Table:
        cursor = await self._db.execute(_INSERT, _row(table))
        table = replace(table, id=cursor.lastrowid or 0)
        await self._seat(table)
        return table

    async def save(self, table: Table) -> None:
        await self._db.execute(_UPDATE, _row(table))
        await self._db.execute("DELETE FROM seats WHERE table_id = ?", (table.id,))
        await self._seat(table)

    async def keep_edition(self, edition: JsonValue) -> str:
        content = json.dumps(edition)
        digest = hashlib.sha256(content.encode()).hexdigest()
        await self._db.execute("INSERT OR IGNORE INTO editions VALUES (?, ?)", (digest, content))
        return digest

    async def edition(self, digest: str) -> JsonValue:
        ((content,),) = await self._db.execute_fetchall(
            "SELECT content FROM editions WHERE digest = ?", (digest,)
        )
        edition: JsonValue = json.loads(content)
        return edition

    async def _seat(self, table: Table) -> None:
        await self._db.executemany(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?)",
            [
                (table.id, seat, one.user_id, one.name, one.last_move)
                for seat, one in enumerate(table.members)
            ],
        )

    async def _select(self, where: str, *values: int) -> list[Table]:
        rows = await self._db.execute_fetchall(_SELECT + where, values)
        return [_table(dict(row)) for row in rows]


def _row(table: Table) -> dict[str, Any]:
    row = {name: getattr(table, name) for name in ("id", *_COLUMNS)}
    return row | {"options": json.dumps(table.options), "invited": json.dumps(table.invited)}


def _table(row: dict[str, Any]) -> Table:
    row.update(
        options=json.loads(row["options"]),
        status=Status(row["status"]),
        invite_only=bool(row["invite_only"]),
        invited=tuple(json.loads(row["invited"])),
        members=tuple(Member(*seat[1:]) for seat in sorted(json.loads(row["members"]))),
    )
    return Table(**row)
