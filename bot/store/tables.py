"""Tables and their seats."""

import json
import zlib
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from enum import StrEnum
from functools import lru_cache
from operator import attrgetter
from sqlite3 import Row
from typing import Any, Literal, NamedTuple, TypeAlias

from pydantic import TypeAdapter

from bot.store.connection import Repository
from bot.store.log import Entry, NamedPerson
from bot.store.results import RESULT, Result, read_result
from data.table_names import made_up_name

NOWHERE = 0  # the server and the channel of a practice table

Motion: TypeAlias = Literal["undo", "finish"]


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
    last_move: int = 0  # the log number of their own latest move
    computer: str | None = None
    open: bool = False  # a newcomer may take the seat over
    orders: str | None = field(default=None, repr=False)
    misses: int = 0  # deadlines in a row
    undid_to: int = -1  # the log number of the last move known to them after their last free undo
    asked_to_undo: int = -1  # the log number of the move that they were last refused
    orders_held: bool = False  # since their undo, their orders wait for them to move
    missed_at: int = 0  # when they last ran out of time, unless they have acted since
    seated_at: int = 0  # the log number at which they took the seat over
    stood_in_at: int = 0  # and at which their latest stand-in began
    entrant: int | None = None  # at a season's table, the entry that the seat plays for
    explained: str = ""  # the decisions that explained a rule to them, as in "auction:7 card:9"
    may_propose_in: float = 0  # the round from which they may propose to finish again
    may_propose_at: int | None = None  # or the moment, if their last proposal was never settled

    @property
    def person(self) -> int | None:
        """The user who makes this seat's moves."""
        return None if self.computer else self.user_id


@dataclass(frozen=True, slots=True)
class FormerPlayer:
    """Somebody who had a seat up to a log entry, and whose name its moves up to there keep."""

    seat: int
    left_at: int
    user_id: int | None
    name: str
    # Tells a person again even after an erasure, so that erasing does not lift a kick. It is
    # emptied when the game ends, and is None for a computer.
    user_hash: str | None


@dataclass(frozen=True, slots=True)
class Recusals:
    """What moderators with a stake in a game have done to it. People are known by their hashes."""

    # Each such moderator, and the most people who were ahead of them when they acted.
    moderators: Mapping[str, int] = field(default_factory=dict)
    against: tuple[str, ...] = ()  # the players whom they acted against
    newcomers: tuple[str, ...] = ()  # those of them who took a seat over, and so are not rated
    paused_at: int | None = None  # when one of them paused the game, if it still is
    paused_for: int = 0  # the seconds that their earlier pauses lasted


@dataclass(frozen=True, slots=True, kw_only=True)
class UndoSummary:
    """What an undo would take back."""

    moves: tuple[Entry, ...]  # the earliest of those that the table saw
    seen: int  # how many it saw in all
    begins_in_secret: bool  # it did not see the very first
    cash: Mapping[int, int]  # what each seat would gain, in a game that has money
    treasuries: Mapping[str, int]  # and each treasury that would change


@dataclass(frozen=True, slots=True, kw_only=True)
class Vote:
    """A player's question to the table. It lapses at the next log entry that is no secret."""

    motion: Motion = "undo"
    seat: int
    asked_at: int  # the log entries seen by then, which tell its buttons from an earlier vote's
    summary: UndoSummary | None = None
    what: str = ""  # release 0.2.0's summary, in English that follows "take back"
    standings: Result | None = None  # that it would finish on, with placeholders for the names
    back_to: int = 0  # for an undo, the log number of the last move that would stand
    agreed: tuple[int, ...] = ()

    @property
    def in_favour(self) -> tuple[int, ...]:
        return (self.seat, *self.agreed)


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    id: int = 0
    guild_id: int
    channel_id: int
    name: str = ""
    game: str
    rules_version: int
    edition: str  # its digest
    options: Mapping[str, str]  # the rules'
    table_options: Mapping[str, str]  # those that every game has, such as the timing
    creator_id: int | None
    seed: str = field(repr=False)
    status: Status = Status.LOBBY
    practice: Literal["lesson", "free"] | None = None  # its creator's alone, and counts for nothing
    # The real table that a practice table is a copy of. A copy stores no names. It reads them from
    # there, so they follow renaming and erasure.
    copy_of: int | None = None
    first_state: str | None = field(default=None, repr=False)  # a copy's, in place of a deal
    season_id: int | None = None
    time_limit: int | None = None  # the seconds of running time that a season's round allows
    invite_only: bool = False
    invited: tuple[int, ...] = ()
    salt: str = ""
    epoch: int = 0  # part of every button, so that going back in time can void them all
    moves: int = 0  # entries in the log, notes and undone moves included
    log_size: tuple[int, int] | None = None  # see `bot.tables.log.log_size`
    snapshot: str | None = field(default=None, repr=False)  # empty if it has been damaged
    halt: Literal["paused", "asleep"] | None = None
    held: bool = False  # since an undo, nothing moves by itself until a person acts
    thinking: bool = False  # automatic moves remain, and are being made in the background
    last_active_round: float = 0  # the round in which a person last acted
    vote: Vote | None = None
    former: tuple[FormerPlayer, ...] = ()  # in the order in which they left
    recusals: Recusals = Recusals()
    members: tuple[Member, ...] = ()
    text_count: int = 0  # how many texts people have written here
    result: Result | None = None  # once it is over, if its players were placed

    @property
    def live(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def undo_vote(self) -> Vote | None:
        """The only kind of vote that holds up play, and that clocks wait for."""
        return self.vote if self.vote and self.vote.motion == "undo" else None

    @property
    def names(self) -> list[str]:
        return [member.name for member in self.members]

    @property
    def people(self) -> list[int]:
        """The users who make their own moves."""
        return [member.person for member in self.members if member.person]

    def as_of(self, number: int) -> "Table":
        """The table with each seat under the name of whoever had it at that log entry."""
        then = {gone.seat: gone.name for gone in reversed(self.former) if gone.left_at >= number}
        members = (
            Member(None, then[seat]) if seat in then else member
            for seat, member in enumerate(self.members)
        )
        return replace(self, members=tuple(members)) if then else self

    def user_at(self, seat: int, number: int) -> int | None:
        """The user who had a seat at that log entry."""
        then = (gone for gone in self.former if gone.seat == seat and gone.left_at >= number)
        return next(then, self.members[seat]).user_id

    def person_in(self, seat: int) -> NamedPerson:
        return NamedPerson(self.members[seat].user_id, self.members[seat].name)

    def seat_of(self, user_id: int) -> int | None:
        seats = (seat for seat, member in enumerate(self.members) if member.user_id == user_id)
        return next(seats, None)


class TableHeading(NamedTuple):
    """Enough of a live table to list it by, which is quick to read for hundreds."""

    id: int
    guild_id: int
    channel_id: int
    game: str
    given_name: str  # empty if the table goes by a made-up one
    status: str
    halt: str | None

    @property
    def name(self) -> str:
        return self.given_name or made_up_name(self.id)


_DERIVED = ("id", "members", "text_count", "result")  # which have no column of their own to write
_TABLE_COLUMNS = ["checksum", *(one.name for one in fields(Table) if one.name not in _DERIVED)]
_SEAT_COLUMNS = [column.name for column in fields(Member)]
_JSON_FIELDS = ("options", "table_options", "invited", "log_size", "vote", "former", "recusals")

_TABLES = TypeAdapter(Table)
_seat_values = attrgetter(*_SEAT_COLUMNS)
_LIVE = "status IN ('lobby', 'playing')"
ON_A_SERVER = f"guild_id != {NOWHERE}"  # which leaves out practice, in a database of any format
_WAS_NOT_CANCELLED = "(status != 'stopped' OR snapshot IS NOT NULL)"
_MENTIONING = """SELECT table_id FROM seats WHERE user_id = ?1
    UNION SELECT id FROM tables WHERE creator_id = ?1
    UNION SELECT table_id FROM texts WHERE user_id = ?1
    UNION SELECT table_id FROM noted JOIN tables ON tables.id = table_id, json_each(former)
        WHERE user_id = ?1 AND json_extract(value, '$.user_id') = ?1
    UNION SELECT tables.id FROM tables INDEXED BY tables_by_guests, json_each(invited)
        WHERE invited != '[]' AND value = ?1"""
_OWN_PRACTICE = "SELECT id FROM tables WHERE creator_id = ?1 AND practice NOTNULL"
_INSERT = f"""INSERT INTO tables ({", ".join(_TABLE_COLUMNS)})
    VALUES (:{", :".join(_TABLE_COLUMNS)}) RETURNING id"""
_UPDATE = f"""UPDATE tables
    SET {", ".join(f"{name} = :{name}" for name in _TABLE_COLUMNS)}
    WHERE id = :id"""
_SAVE_SEATS = f"""INSERT OR REPLACE INTO seats (table_id, seat, {", ".join(_SEAT_COLUMNS)})
    VALUES {{rows}}"""
_SEAT_NAME = """iif(copy_of IS NULL, name, (
    SELECT name FROM seats AS real WHERE real.table_id = copy_of AND real.seat = seats.seat
))"""
_SEAT_VALUES = ", ".join(_SEAT_NAME if column == "name" else column for column in _SEAT_COLUMNS)
_SELECT = f"""
    SELECT id, {", ".join(_TABLE_COLUMNS)}, (
        SELECT json_group_array(json_array(seat, {_SEAT_VALUES}))
        FROM seats WHERE table_id = tables.id
    ) AS members, (
        SELECT coalesce(max(number) + 1, 0) FROM texts WHERE table_id = tables.id
    ) AS text_count, iif({_LIVE}, NULL, {RESULT}) AS result FROM tables
"""


class Tables(Repository):
    async def get(self, table_id: int) -> Table | None:
        return next(iter(await self._select("id = ?", table_id)), None)

    async def latest_in(self, channel_id: int) -> Table | None:
        """The channel's live table, or else the last one that was played there."""
        where = f"id = {_latest_id(_WAS_NOT_CANCELLED)}"
        found = await self._select(where, channel_id)
        return next(iter(found), None)

    async def last_status_in(self, channel_id: int) -> Status | None:
        """The status of a channel's live table, or else its last, even one that never started."""
        sql = f"SELECT status FROM tables WHERE id = {_latest_id('true')}"
        status = await self._db.value(sql, (channel_id,))
        return Status(status) if status else None

    async def lobbies_in(self, guild_id: int) -> list[Table]:
        return await self._select("guild_id = ? AND status = 'lobby' ORDER BY id", guild_id)

    async def live_for(self, user_id: int) -> list[Table]:
        return await self._select(
            f"""id IN (SELECT id FROM seats CROSS JOIN tables INDEXED BY tables_in_brief
            ON id = table_id WHERE user_id = ? AND {_LIVE} AND {ON_A_SERVER}) ORDER BY id""",
            user_id,
        )

    async def lobbies_for(self, user_id: int) -> list[Table]:
        """The lobbies that a user has opened or is invited to, and has not joined."""
        return await self._select(
            """status = 'lobby'
            AND (creator_id = ?1 OR ?1 IN (SELECT value FROM json_each(invited)))
            AND id NOT IN (SELECT table_id FROM seats WHERE user_id = ?1) ORDER BY id""",
            user_id,
        )

    async def awaiting(self, user_id: int) -> list[Table]:
        """The tables that wait for a move by this user."""
        return await self._select(
            """id IN (SELECT table_id FROM seats JOIN timers USING (table_id)
            WHERE user_id = ? AND computer IS NULL
            AND seat IN (SELECT value FROM json_each(awaited))) ORDER BY id""",
            user_id,
        )

    async def live_headings(self, guild_id: int, limit: int = -1) -> list[TableHeading]:
        """Those of a server's lobbies and games, the oldest first."""
        rows = await self._db.run(
            f"""SELECT id, guild_id, channel_id, game, name, status, halt
            FROM tables INDEXED BY live_tables
            WHERE guild_id = ? AND {_LIVE} ORDER BY id LIMIT ?""",
            (guild_id, limit),
        )
        return list(map(TableHeading._make, rows))

    async def player_names(self, table_ids: Collection[int]) -> dict[int, list[str]]:
        names: dict[int, list[str]] = {table_id: [] for table_id in table_ids}
        for table_id, name in await self._db.run(
            """SELECT table_id, name FROM seats
            WHERE table_id IN (SELECT value FROM json_each(?)) ORDER BY table_id, seat""",
            (json.dumps(list(table_ids)),),
        ):
            names[table_id].append(name)
        return names

    async def newest_started_in(self, guild_id: int, limit: int) -> list[Table]:
        """A server's newest tables that have started, whether live or over."""
        newest_of_each = " UNION ALL ".join(
            f"""SELECT * FROM (SELECT id FROM tables WHERE guild_id = ?1 AND status = '{status}'
            AND snapshot NOTNULL ORDER BY id DESC LIMIT ?2)"""
            for status in (Status.PLAYING, Status.FINISHED, Status.STOPPED)
        )
        where = f"id IN ({newest_of_each}) ORDER BY id DESC LIMIT ?2"
        return await self._select(where, guild_id, limit)

    async def ids_mentioning(self, user_id: int) -> list[int]:
        """The ids of the tables, live or over, that hold this user's id."""
        return await self._db.column(_MENTIONING, (user_id,))

    async def count_mentioning(self, user_id: int) -> int:
        """Practice tables are left out, as they are of `seat_names`."""
        sql = f"SELECT count(*) FROM ({_MENTIONING}) WHERE table_id NOT IN ({_OWN_PRACTICE})"
        return int(await self._db.value(sql, (user_id,)))

    async def seat_names(self, user_id: int) -> dict[str, int]:
        """The names that a user has had, the earliest first, and at how many tables."""
        return await self._db.mapping(
            f"""SELECT name, count(*) FROM seats
            WHERE user_id = ?1 AND table_id NOT IN ({_OWN_PRACTICE})
            GROUP BY name ORDER BY min(table_id)""",
            (user_id,),
        )

    async def get_many(self, table_ids: Collection[int]) -> list[Table]:
        where = "id IN (SELECT value FROM json_each(?)) ORDER BY id"
        return await self._select(where, json.dumps(list(table_ids)))

    async def live_ids(self) -> list[int]:
        sql = f"SELECT id FROM tables WHERE {_LIVE} AND {ON_A_SERVER} ORDER BY id"
        return await self._db.column(sql)

    async def live_counts(self) -> dict[str, int]:
        """How many lobbies and games each game has, on servers that still have the bot."""
        return await self._db.mapping(
            f"""SELECT game, count(*) FROM tables WHERE {_LIVE} AND {ON_A_SERVER}
            AND guild_id NOT IN (SELECT guild_id FROM removed_servers) GROUP BY game"""
        )

    async def thinking_ids(self) -> list[int]:
        return await self._db.column("SELECT id FROM tables WHERE thinking ORDER BY id")

    async def live_ids_by_channel(self, guild_id: int) -> dict[int, int]:
        return await self._db.mapping(
            f"SELECT channel_id, id FROM tables WHERE guild_id = ? AND {_LIVE}", (guild_id,)
        )

    async def end_times(self, after_id: int, limit: int) -> dict[int, int | None]:
        """The tables that follow an id, each with the time when it ended, if it has."""
        return await self._db.mapping(
            f"""SELECT id, CASE WHEN NOT {_LIVE} THEN (
                SELECT at FROM log WHERE table_id = tables.id ORDER BY number DESC LIMIT 1
            ) END AS ended FROM tables WHERE id > ? AND {ON_A_SERVER} ORDER BY id LIMIT ?""",
            (after_id, limit),
        )

    async def add(self, table: Table) -> Table:
        """Insert a new table, and return it with its id."""
        table = replace(table, id=await self._db.value(_INSERT, _values(table)))
        await self.save_seats(table, ())
        return table

    async def save(self, table: Table) -> None:
        await self.save_row(table)
        self._db.queue("DELETE FROM seats WHERE table_id = ?", (table.id,))
        await self.save_seats(table, ())

    async def save_row(self, table: Table) -> None:
        """Save all but the seats."""
        self._db.queue(_UPDATE, _values(table))

    async def save_seats(self, table: Table, stored: tuple[Member, ...]) -> None:
        """Write only the seats that differ from those stored."""
        changed = [
            (table.id, seat, *_seat_values(replace(member, name="") if table.copy_of else member))
            for seat, member in enumerate(table.members)
            if seat >= len(stored) or stored[seat] != member
        ]
        self._db.queue_with_rows(_SAVE_SEATS, changed)
        if len(stored) > len(table.members):
            self._db.queue(
                "DELETE FROM seats WHERE table_id = ? AND seat >= ?", (table.id, len(table.members))
            )

    async def save_log_size(self, table: Table, size: tuple[int, int]) -> None:
        """Save the size of a table's log, unless the log has grown since the table was read."""
        await self._db.run(
            "UPDATE tables SET log_size = ? WHERE id = ? AND moves = ?",
            (json.dumps(size), table.id, table.moves),
        )

    async def delete(self, table_id: int) -> None:
        """Delete a table with its seats, log, texts and posts."""
        await self._db.run("DELETE FROM tables WHERE id = ?", (table_id,))

    async def _select(self, where: str, *values: int | str) -> list[Table]:
        return [_table(row) for row in await self._db.run(f"{_SELECT} WHERE {where}", values)]


def _latest_id(condition: str) -> str:
    """SQL for the id of a channel's live table, or else of its last that meets a condition.

    Sorting would read every game that the channel has ever had.
    """
    return f"""coalesce(
        (SELECT id FROM tables INDEXED BY one_live_table_per_channel
            WHERE channel_id = ?1 AND {_LIVE} AND practice IS NULL),
        (SELECT id FROM tables WHERE channel_id = ?1 AND {condition} ORDER BY id DESC LIMIT 1)
    )"""


def _values(table: Table) -> dict[str, Any]:
    values = {name: getattr(table, name) for name in ("id", *_TABLE_COLUMNS) if name != "checksum"}
    values["checksum"] = _checksum(table.snapshot)
    values["vote"] = table.vote and asdict(table.vote)
    values["former"] = [asdict(gone) for gone in table.former]
    values["recusals"] = asdict(table.recusals)
    return values | {name: json.dumps(values[name]) for name in _JSON_FIELDS}


def _checksum(snapshot: str | None) -> int | None:
    return None if snapshot is None else zlib.crc32(snapshot.encode())


@lru_cache(maxsize=16)  # a move reads its table before taking the lock, and again after
def _table(row: Row) -> Table:
    values = dict(zip(row.keys(), row, strict=True))
    if values.pop("checksum") not in (None, _checksum(values["snapshot"])):
        values["snapshot"] = ""
    values |= {name: json.loads(values[name]) for name in _JSON_FIELDS}
    values["result"] = read_result(values["result"])
    values["name"] = values["name"] or made_up_name(values["id"])
    seats = sorted(json.loads(values["members"]))
    values["members"] = [dict(zip(_SEAT_COLUMNS, seat[1:], strict=True)) for seat in seats]
    return _TABLES.validate_python(values)
