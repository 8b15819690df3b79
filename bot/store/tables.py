"""Tables, their seats and their editions."""

import hashlib
import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from enum import StrEnum
from operator import attrgetter
from typing import Any, Literal

from pydantic import JsonValue, TypeAdapter

from bot.store.connection import Connection


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    STOPPED = "stopped"


@dataclass(frozen=True, slots=True)
class Member:
    """Whoever has a seat. With both a user and a computer, the computer is standing in."""

    user_id: int | None
    name: str
    last_move: int = 0
    computer: str | None = None
    open: bool = False  # a newcomer may take the seat over
    orders: str | None = field(default=None, repr=False)
    misses: int = 0  # deadlines in a row
    undid: int = -1  # how many moves stood after their last undo
    asked: int = -1  # the entry that they last asked the table to take back

    @property
    def person(self) -> int | None:
        """The user who makes this seat's moves."""
        return None if self.computer else self.user_id


@dataclass(frozen=True, slots=True)
class Vote:
    """A request to undo. It lapses if the log grows past `asked_at`."""

    seat: int
    back_to: int
    asked_at: int
    what: str  # would be taken back, in words
    agreed: tuple[int, ...] = ()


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
    snapshot: str | None = field(default=None, repr=False)  # empty if it has been damaged
    house: Mapping[str, str]  # the options that belong to the table and not to the rules
    halt: Literal["paused", "asleep"] | None = None
    held: bool = False  # since an undo, nothing moves by itself until a person acts
    attended: float = 0  # the round in which a person last acted
    vote: Vote | None = None
    former: tuple[tuple[int, str], ...] = ()  # each seat that was left, and a mark of who left it
    members: tuple[Member, ...] = ()
    texts: tuple[str, ...] = ()  # all public

    @property
    def live(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def names(self) -> list[str]:
        return [member.name for member in self.members]

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, one in enumerate(self.members) if one.user_id == user_id), None)


_FIELDS = [column.name for column in fields(Table) if column.name not in ("members", "texts")]
_COLUMNS = [*(name for name in _FIELDS if name != "id"), "checksum"]
_JSON = ("options", "invited", "house", "vote", "former")
_MEMBER = [column.name for column in fields(Member)]
_seat_row = attrgetter(*_MEMBER)
_TABLES = TypeAdapter(Table)
_INSERT = f"INSERT INTO tables ({', '.join(_COLUMNS)}) VALUES (:{', :'.join(_COLUMNS)})"
_UPDATE = f"UPDATE tables SET {', '.join(f'{name} = :{name}' for name in _COLUMNS)} WHERE id = :id"
_SELECT = """
    SELECT *, (
        SELECT json_group_array(json_array(
            seat, user_id, name, last_move, computer, open, orders, misses, undid, asked
        ))
        FROM seats WHERE table_id = tables.id
    ) AS members, (
        SELECT json_group_array(json_array(number, text)) FROM texts WHERE table_id = tables.id
    ) AS texts FROM tables
"""


class Tables:
    def __init__(self, connection: Connection) -> None:
        self._db = connection

    async def get(self, table_id: int) -> Table | None:
        rows = await self._db.look_up(f"{_SELECT} WHERE id = ?", (table_id,))
        return next((_table(dict(row)) for row in rows), None)

    async def latest_in(self, channel_id: int) -> Table | None:
        """The channel's live table, or else the last one that was played there."""
        found = await self._select(
            """WHERE channel_id = ? AND (status != 'stopped' OR snapshot IS NOT NULL)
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

    async def live_in(self, guild_id: int) -> list[Table]:
        where = "WHERE guild_id = ? AND status IN ('lobby', 'playing') ORDER BY id"
        return await self._select(where, guild_id)

    async def knowing(self, user_id: int) -> list[Table]:
        """Every table, live or over, that holds this user's id."""
        return await self._select(
            """WHERE id IN (SELECT table_id FROM seats WHERE user_id = ?1) OR host_id = ?1
            OR id IN (SELECT table_id FROM texts WHERE user_id = ?1)
            OR ?1 IN (SELECT value FROM json_each(invited))""",
            user_id,
        )

    async def count_live(self) -> int:
        ((count,),) = await self._db.execute_fetchall(
            "SELECT count(*) FROM tables WHERE status IN ('lobby', 'playing')"
        )
        return int(count)

    async def live_ids(self, guild_id: int) -> dict[int, int]:
        """A server's live tables, by their channels."""
        rows = await self._db.execute_fetchall(
            """SELECT channel_id, id FROM tables
            WHERE guild_id = ? AND status IN ('lobby', 'playing')""",
            (guild_id,),
        )
        return {row["channel_id"]: row["id"] for row in rows}

    async def add(self, table: Table) -> Table:
        cursor = await self._db.execute(_INSERT, _row(table))
        table = replace(table, id=cursor.lastrowid or 0)
        await self._seat(table)
        return table

    async def save(self, table: Table) -> None:
        await self._db.write(_UPDATE, _row(table))
        await self._db.write("DELETE FROM seats WHERE table_id = ?", (table.id,))
        await self._seat(table)

    async def add_text(self, table_id: int, number: int, user_id: int | None, text: str) -> None:
        await self._db.execute(
            "INSERT INTO texts VALUES (?, ?, ?, ?)", (table_id, number, user_id, text)
        )

    async def count_texts(self, user_id: int) -> int:
        ((count,),) = await self._db.execute_fetchall(
            "SELECT count(*) FROM texts WHERE user_id = ?", (user_id,)
        )
        return int(count)

    async def erase_texts(self, user_id: int) -> None:
        """Numbered, so that characters who have lost their names can still be told apart."""
        await self._db.execute(
            "UPDATE texts SET user_id = NULL, text = 'Erased ' || number WHERE user_id = ?",
            (user_id,),
        )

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
        await self._db.write(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *((table.id, seat, *_seat_row(one)) for seat, one in enumerate(table.members)),
        )

    async def _select(self, where: str, *values: int) -> list[Table]:
        rows = await self._db.execute_fetchall(_SELECT + where, values)
        return [_table(dict(row)) for row in rows]


def _row(table: Table) -> dict[str, Any]:
    row = {name: getattr(table, name) for name in _FIELDS}
    row["checksum"] = _checksum(table.snapshot)
    row["vote"] = table.vote and asdict(table.vote)
    return row | {name: json.dumps(row[name]) for name in _JSON}


def _checksum(snapshot: str | None) -> int | None:
    return None if snapshot is None else zlib.crc32(snapshot.encode())


def _table(row: dict[str, Any]) -> Table:
    if row.pop("checksum") not in (None, _checksum(row["snapshot"])):
        row["snapshot"] = ""
    row.update({name: json.loads(row[name]) for name in _JSON})
    seats = sorted(json.loads(row["members"]))
    members = [dict(zip(_MEMBER, seat[1:], strict=True)) for seat in seats]
    texts = [text for _, text in sorted(json.loads(row["texts"]))]
    return _TABLES.validate_python(row | {"members": members, "texts": texts})
