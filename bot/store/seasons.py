"""Seasons, with their entrants, their tables and what they have yet to announce."""

import json
from dataclasses import asdict, dataclass, field, fields, replace
from functools import lru_cache
from operator import attrgetter
from sqlite3 import Row
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter

from bot.store.connection import Repository
from bot.store.phrases import dump_text, load_text
from bot.store.posts import new_nonce
from bot.store.results import Placing
from bot.store.tables import Table
from data.languages import language
from engine.core.phrases import Language, Text

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class SeasonPlan:
    table_size: int
    rounds: int  # before any final
    final: bool
    days: int  # that a round may last
    options: dict[str, str] = field(hash=False)


@dataclass(frozen=True, slots=True)
class FormerEntrant:
    """Somebody whose entry went to a substitute."""

    user_id: int
    recused: bool


@dataclass(frozen=True, slots=True)
class Entrant:
    number: int
    user_id: int | None
    name: str
    withdrawn: bool = False
    recused: bool = False  # they have moderated against a rival, and so cannot win
    former: tuple[FormerEntrant, ...] = ()  # who held this entry before them

    @property
    def contends(self) -> bool:
        return not (self.withdrawn or self.recused)

    def has_been(self, user_id: int | None) -> bool:
        """Whether a user holds this entry, or once did."""
        holders = (self.user_id, *(gone.user_id for gone in self.former))
        return user_id is not None and user_id in holders


@dataclass(frozen=True, slots=True)
class SeasonTable:
    round: int
    number: int
    entrants: tuple[int, ...]  # in the order in which they start
    channel_id: int | None = None
    table_id: int | None = None
    places: tuple[int, ...] | None = None  # each entrant's, once it is over
    winners: tuple[int, ...] = ()  # the entrants who won, which a first place does not prove

    def placings_in(self, table: Table | None) -> dict[int, Placing]:
        """The placings in this table's game by entrant number, or none if no result is kept."""
        if table is None or table.result is None:
            return {}
        rows = {table.members[seat].entrant: row for seat, row in table.result.by_seat.items()}
        return {number: rows[number] for number in self.entrants if number in rows}

    def winners_in(self, table: Table) -> tuple[int, ...]:
        return tuple(number for number, row in self.placings_in(table).items() if row.won)

    def places_by_seat(self, table: Table) -> dict[int, int]:
        """The places, for the seats of the game that was played here."""
        places = dict(zip(self.entrants, self.places or (), strict=True))
        return {
            seat: places.get(member.entrant or 0, len(places) + 1)
            for seat, member in enumerate(table.members)
        }


@dataclass(frozen=True, slots=True)
class Heading:
    """Enough of a season to choose it by."""

    id: int
    name: str
    channel_id: int
    stage: str


@dataclass(frozen=True, slots=True)
class Announcement:
    id: int
    nonce: str
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Season:
    id: int = 0
    guild_id: int
    channel_id: int
    name: str
    game: str
    creator_id: int | None
    plan: SeasonPlan
    seed: str = field(repr=False)
    salt: str = ""
    stage: Literal["sign-up", "playing", "finished", "cancelled"] = "sign-up"
    round: int = 0  # the final is the one after the plan's last
    extra_days: int = 0  # that moderators have given this round
    own_extension: int = 0  # those of them that came from moderators who could win the season
    deadline: int | None = None  # a copy of its last table's, once all the round's tables are open
    ended_at: int | None = None
    problem: Text | None = None  # why its tables cannot be opened
    message_id: int | None = None  # of the sign-up, which becomes the standings
    nonce: str = field(default_factory=new_nonce)
    revision: int = 1
    shown: int = 0  # the revision that its message has
    entrants: tuple[Entrant, ...] = ()
    tables: tuple[SeasonTable, ...] = ()

    @property
    def say(self) -> Language:
        """The language of its public messages, which is that of its tables."""
        return language(self.plan.options.get("language"))

    @property
    def live(self) -> bool:
        return self.stage in ("sign-up", "playing")

    @property
    def active(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.withdrawn]

    @property
    def current_tables(self) -> list[SeasonTable]:
        return [table for table in self.tables if table.round == self.round]

    @property
    def days(self) -> int:
        """The running time that each table of this round has."""
        return self.plan.days + self.extra_days

    def is_final(self, round_: int) -> bool:
        return round_ > self.plan.rounds

    def entrant(self, number: int) -> Entrant:
        return next(entrant for entrant in self.entrants if entrant.number == number)

    def entry_of(self, user_id: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user_id == user_id), None)

    def table_of(self, user_id: int, round_: int) -> SeasonTable | None:
        """Where a user's entry was drawn in a round."""
        entrant = self.entry_of(user_id)
        drawn = (table for table in self.tables if entrant and entrant.number in table.entrants)
        return next((table for table in drawn if table.round == round_), None)


_SEASONS = TypeAdapter(Season)
_ENTRANTS, _TABLES = TypeAdapter(list[Entrant]), TypeAdapter(list[SeasonTable])
_PARTS = """SELECT (
    SELECT json_group_array(json_object(
        'number', number, 'user_id', user_id, 'name', name, 'withdrawn', withdrawn,
        'recused', recused, 'former', json(former)
    )) FROM entrants WHERE season_id = ?1
), (
    SELECT json_group_array(json_object(
        'round', round, 'number', number, 'entrants', json(entrants), 'channel_id', channel_id,
        'table_id', table_id, 'places', json(places), 'winners', json(winners)
    )) FROM season_tables WHERE season_id = ?1
)"""
_COLUMNS = [one.name for one in fields(Season) if one.name not in ("id", "entrants", "tables")]


class Seasons(Repository):
    async def get(self, season_id: int) -> Season | None:
        rows = await self._db.run("SELECT * FROM seasons WHERE id = ?", (season_id,))
        return await self._whole(rows[0]) if rows else None

    async def headings_in(self, guild_id: int) -> list[Heading]:
        """The headings of a server's seasons: the live seasons first, and then the newest."""
        rows = await self._db.run(
            """SELECT id, name, channel_id, stage FROM seasons WHERE guild_id = ?
            ORDER BY ended_at NOTNULL, id DESC""",
            (guild_id,),
        )
        return [Heading(*row) for row in rows]

    async def live_ids(self, guild_id: int) -> list[int]:
        return await self._ids("guild_id = ? AND ended_at IS NULL", guild_id)

    async def live_counts(self) -> dict[str, int]:
        """How many unfinished seasons each game has, on servers that still have the bot."""
        return await self._db.mapping(
            """SELECT game, count(*) FROM seasons WHERE ended_at IS NULL
            AND guild_id NOT IN (SELECT guild_id FROM removed_servers) GROUP BY game"""
        )

    async def ids_with_work(self) -> list[int]:
        unsent = "id IN (SELECT season_id FROM season_posts)"
        return await self._ids(f"stage = 'playing' OR shown < revision OR {unsent}")

    async def ids_mentioning(self, user_id: int) -> list[int]:
        entered = """id IN (SELECT season_id FROM entrants WHERE user_id = ?1
            UNION ALL SELECT season_id FROM entrants, json_each(former)
            WHERE former != '[]' AND json_extract(value, '$.user_id') = ?1)"""
        return await self._ids(f"creator_id = ?1 OR {entered}", user_id)

    async def add(self, season: Season) -> Season:
        """Insert a new season, and return it with its id."""
        sql = f"""INSERT INTO seasons ({", ".join(_COLUMNS)})
            VALUES (:{", :".join(_COLUMNS)}) RETURNING id"""
        return replace(season, id=await self._db.value(sql, _values(season)))

    async def save(self, season: Season, stored: Season) -> None:
        """Save a season, writing only the entrants and tables that differ from the stored ones."""
        assignments = ", ".join(f"{column} = :{column}" for column in _COLUMNS)
        await self._db.run(f"UPDATE seasons SET {assignments} WHERE id = :id", _values(season))
        for gone in _not_in(season.entrants, stored.entrants):
            await self._db.run(
                "DELETE FROM entrants WHERE season_id = ? AND number = ?", (season.id, gone.number)
            )
        await self._db.run_with_rows(
            "INSERT INTO entrants VALUES {rows}",
            [
                (
                    *(season.id, one.number, one.user_id, one.name, one.withdrawn, one.recused),
                    json.dumps([asdict(gone) for gone in one.former]),
                )
                for one in _not_in(stored.entrants, season.entrants)
            ],
        )
        await self._db.run_with_rows(
            "INSERT OR REPLACE INTO season_tables VALUES {rows}",
            [
                (
                    *(season.id, one.round, one.number, json.dumps(one.entrants)),
                    *(one.channel_id, one.table_id, one.places and json.dumps(one.places)),
                    json.dumps(one.winners),
                )
                for one in _not_in(stored.tables, season.tables)
            ],
        )

    async def follow_table(self, season_id: int, table_id: int, channel_id: int) -> None:
        """Record a season table's new channel, and mark the season's message for an edit."""
        await self._db.run(
            "UPDATE season_tables SET channel_id = ? WHERE season_id = ? AND table_id = ?",
            (channel_id, season_id, table_id),
        )
        await self._db.run("UPDATE seasons SET revision = revision + 1 WHERE id = ?", (season_id,))

    async def mark_shown(self, season: Season, message_id: int | None) -> None:
        await self._db.run(
            "UPDATE seasons SET shown = ?, message_id = ? WHERE id = ? AND channel_id = ?",
            (season.revision, message_id, season.id, season.channel_id),
        )

    async def mark_lost(self, season: Season) -> None:
        """Mark a season's message as gone, so that it is sent anew."""
        await self._db.run(
            "UPDATE seasons SET message_id = NULL, nonce = ? WHERE id = ?",
            (new_nonce(), season.id),
        )

    async def announce(self, season_id: int, text: str) -> None:
        await self._db.run(
            "INSERT INTO season_posts VALUES (NULL, ?, ?, ?)", (season_id, new_nonce(), text)
        )

    async def announcements(self, season_id: int) -> list[Announcement]:
        rows = await self._db.run(
            "SELECT id, nonce, text FROM season_posts WHERE season_id = ? ORDER BY id", (season_id,)
        )
        return [Announcement(*row) for row in rows]

    async def mark_announced(self, announcement: Announcement) -> None:
        await self._db.run("DELETE FROM season_posts WHERE id = ?", (announcement.id,))

    async def ids_announcing(self) -> list[int]:
        return await self._ids("id IN (SELECT season_id FROM season_posts)")

    async def replace_in_announcements(self, season_id: int, old: str, new: str) -> None:
        await self._db.run(
            "UPDATE season_posts SET text = replace(text, ?, ?) WHERE season_id = ?",
            (old, new, season_id),
        )

    async def delete(self, season_id: int) -> None:
        await self._db.run("DELETE FROM seasons WHERE id = ?", (season_id,))

    async def delete_ended(self, before: int) -> None:
        await self._db.run("DELETE FROM seasons WHERE ended_at < ?", (before,))

    async def _ids(self, where: str, *values: int) -> list[int]:
        return await self._db.column(f"SELECT id FROM seasons WHERE {where} ORDER BY id", values)

    async def _whole(self, row: Row) -> Season:
        ((entrants, tables),) = await self._db.run(_PARTS, (row["id"],))
        values = dict(zip(row.keys(), row, strict=True))
        values |= {"plan": json.loads(row["plan"]), "problem": load_text(row["problem"])}
        season = _SEASONS.validate_python(values)
        return replace(season, entrants=_entrants(entrants), tables=_tables(tables))


# Most reads of a season find its hundreds of entrants as they were.
@lru_cache(maxsize=4)
def _entrants(stored: str) -> tuple[Entrant, ...]:
    return tuple(sorted(_ENTRANTS.validate_json(stored), key=attrgetter("number")))


@lru_cache(maxsize=4)
def _tables(stored: str) -> tuple[SeasonTable, ...]:
    return tuple(sorted(_TABLES.validate_json(stored), key=attrgetter("round", "number")))


def _not_in(some: tuple[T, ...], others: tuple[T, ...]) -> set[T]:
    return set() if some is others else set(others) - set(some)


def _values(season: Season) -> dict[str, Any]:
    values: dict[str, Any] = _SEASONS.dump_python(season, exclude={"entrants", "tables"})
    return values | {"plan": json.dumps(values["plan"]), "problem": dump_text(season.problem)}
