"""Past games: finding them, and the one result that each has."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, fields
from typing import Literal, NamedTuple, TypeAlias

from pydantic import TypeAdapter

from bot.store.connection import Repository
from bot.store.erasures import NAME_AT_TABLE
from engine.core.standings import Finish, Standing

Unrated: TypeAlias = Literal["friendly", "short", "stopped"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Placing:
    """Where one player came. A seat has one, and one more for each person who was replaced."""

    user_id: int | None  # None for a computer, and for somebody who has erased their data
    name: str
    is_person: bool = True
    seat: int | None  # None for somebody who was replaced
    place: int  # from 1, and shared in a tie
    corrected_from: int | None = None  # the place as played, if a moderator has changed it
    status: Finish = "finished"
    score: int | None = None  # only for those who finished
    won: bool = False
    counts: bool = False  # in this person's record and rating
    behind: int = 0  # how many people a recused moderator is rated as losing to
    # The person's rating before the game, from which a correction is worked out.
    mu: float | None = None
    sigma: float | None = None


@dataclass(frozen=True, slots=True)
class Result:
    """How a game came out. Messages, pictures, records, ratings and standings all show this."""

    placings: tuple[Placing, ...]  # the best first
    unrated: Unrated | None = None  # why it does not count, if it does not
    sets_records: bool = True  # its scores can be compared with other games'
    stopped: bool = False  # before its end, so that all who were still playing tie
    agreed: bool = False  # the players finished it early, on its scores

    @property
    def winners(self) -> list[Placing]:
        return [placing for placing in self.placings if placing.won]

    @property
    def is_corrected(self) -> bool:
        return any(placing.corrected_from for placing in self.placings)

    @property
    def by_seat(self) -> dict[int, Placing]:
        return {placing.seat: placing for placing in self.placings if placing.seat is not None}

    @property
    def standings(self) -> list[Standing]:
        return [
            Standing(seat, placing.place, placing.status, placing.won)
            for seat, placing in self.by_seat.items()
        ]

    def of(self, user_id: int) -> Placing | None:
        return next((placing for placing in self.placings if placing.user_id == user_id), None)


@dataclass(frozen=True, slots=True)
class PastGame:
    table_id: int
    channel_id: int
    ended_at: int


class PastSearch(NamedTuple):
    """Which of a server's finished or stopped games are wanted. None stands for any."""

    guild_id: int
    game: str | None
    season_id: int | None
    player: int | None


class Side(NamedTuple):
    """One person's record against another."""

    user_id: int
    ahead: int
    won: int
    best: int | None


class Meetings(NamedTuple):
    games: int
    one: Side
    other: Side


class SeasonRecord(NamedTuple):
    user_id: int
    played: int
    won: int
    best: int  # 0 if none of their scores can be compared
    mean_place: float


_RESULTS = TypeAdapter(Result)
_FIELDS = [field.name for field in fields(Placing)]

# A table's result as JSON, for `read_result`, in a query whose rows are those of `tables`.
# Without `json()`, a newer SQLite nests the subquery's array as a string.
RESULT = f"""(SELECT json_array(unrated, sets_records, stopped, agreed, json((
    SELECT json_group_array(json_array(number, {", ".join(_FIELDS)}))
    FROM results WHERE table_id = tables.id
))) FROM result_headers WHERE table_id = tables.id)"""
_PAST = "(status = 'finished' OR status = 'stopped' AND snapshot IS NOT NULL)"


def read_result(stored: str | None) -> Result | None:
    if stored is None:
        return None
    *header, rows = json.loads(stored)
    placings = [dict(zip(_FIELDS, row[1:], strict=True)) for row in sorted(rows)]
    values = dict(zip(("unrated", "sets_records", "stopped", "agreed"), header, strict=True))
    return _RESULTS.validate_python({"placings": placings, **values})


class Results(Repository):
    async def save(self, table_id: int, result: Result) -> None:
        """A result that is saved again keeps its place in the order."""
        self._db.queue(
            """INSERT INTO result_headers VALUES (NULL, ?1, ?2, ?3, ?4, ?5)
            ON CONFLICT (table_id) DO UPDATE SET unrated = ?2, sets_records = ?3, stopped = ?4""",
            (table_id, result.unrated, result.sets_records, result.stopped, result.agreed),
        )
        self._db.queue("DELETE FROM results WHERE table_id = ?", (table_id,))
        self._db.queue_with_rows(
            f"INSERT INTO results (table_id, number, {', '.join(_FIELDS)}) VALUES {{rows}}",
            [(table_id, number, *astuple(row)) for number, row in enumerate(result.placings)],
        )
        self._db.queue(
            """UPDATE results SET record_score = iif(?2, score, NULL),
            (guild_id, game) = (SELECT guild_id, game FROM tables WHERE id = ?1)
            WHERE table_id = ?1""",
            (table_id, result.sets_records),
        )

    async def in_order(
        self, guild_id: int, game: str, after_table: int = 0, limit: int = -1
    ) -> dict[int, Result]:
        """A server's results at a game, by table, in the order that ratings took them."""
        rows = await self._db.run(
            f"""SELECT tables.id, {RESULT} FROM result_headers AS header
            CROSS JOIN tables INDEXED BY tables_in_brief ON header.table_id = tables.id
            WHERE guild_id = ? AND game = ?
            AND header.id > coalesce((SELECT id FROM result_headers WHERE table_id = ?), 0)
            ORDER BY header.id LIMIT ?""",
            (guild_id, game, after_table, limit),
        )
        return {table_id: result for table_id, row in rows if (result := read_result(row))}

    async def save_skills(self, skills: Sequence[tuple[int, int, float, float]]) -> None:
        """Change only the ratings in placings, given as the table, the number, mu and sigma."""
        sql = "UPDATE results SET mu = ?3, sigma = ?4 WHERE table_id = ?1 AND number = ?2"
        for row in skills:
            self._db.queue(sql, row)

    async def meetings(
        self, guild_id: int, season_id: int | None, one: int, other: int
    ) -> dict[str, Meetings]:
        """By game, how two people did where it counted for both. In a season, every game does."""
        side = "sum({0}.place < {1}.place), sum({0}.won), max({0}.record_score)"
        in_season = "table_id IN (SELECT id FROM tables WHERE season_id = :season_id)"
        rows = await self._db.run(
            f"""SELECT game, count(*), {side.format("own", "rival")}, {side.format("rival", "own")}
            FROM results AS own CROSS JOIN results AS rival INDEXED BY results_by_user
            USING (guild_id, game, table_id)
            WHERE own.user_id = :one AND rival.user_id = :other AND guild_id = :guild_id
            AND {in_season if season_id else "own.counts AND rival.counts"} GROUP BY game""",
            {"guild_id": guild_id, "season_id": season_id, "one": one, "other": other},
        )
        return {
            row[0]: Meetings(row[1], Side(one, *row[2:5]), Side(other, *row[5:])) for row in rows
        }

    async def past_games(
        self, search: PastSearch, beyond_table: int, limit: int, *, newer: bool = False
    ) -> list[PastGame]:
        """The games that ended before a table's, or with `newer` after it, the nearest first.

        If there is no such table, they begin with the last to end, or there are none newer.
        """
        beyond, order = (">", "ASC") if newer else ("<", "DESC")
        # Seats find a game that has no result, and results find those who had left.
        played = """AND id IN (SELECT table_id FROM seats WHERE user_id = :player
            UNION ALL SELECT table_id FROM results WHERE user_id = :player)"""
        rows = await self._db.run(
            f"""SELECT id, channel_id, ended_at FROM tables INDEXED BY past_tables
            WHERE guild_id = :guild_id AND ended_at NOTNULL AND (ended_at, id) {beyond} (
                coalesce((SELECT ended_at FROM tables WHERE id = :table), 1 << 62), :table
            ) AND (:game IS NULL OR game = :game)
            AND (:season_id IS NULL OR season_id = :season_id) {played if search.player else ""}
            ORDER BY ended_at {order}, id {order} LIMIT :limit""",
            search._asdict() | {"table": beyond_table, "limit": limit},
        )
        return [PastGame(*row) for row in rows]

    async def last_played_in(self, channel_id: int) -> int | None:
        """The id of the last table that came to an end there."""
        sql = f"SELECT max(id) FROM tables WHERE channel_id = ? AND {_PAST}"
        table_id: int | None = await self._db.value(sql, (channel_id,))
        return table_id

    async def season_records(self, season_id: int, game: str) -> list[SeasonRecord]:
        """The players' records in a season, ordered by wins and then by mean place."""
        rows = await self._db.run(
            """SELECT user_id, count(*), sum(won) AS wins, coalesce(max(record_score), 0),
            avg(place) AS mean_place FROM results
            WHERE table_id IN (SELECT id FROM tables WHERE season_id = ?)
            AND game = ? AND +user_id IS NOT NULL
            GROUP BY user_id ORDER BY wins DESC, mean_place, user_id""",
            (season_id, game),
        )
        return [SeasonRecord(*row) for row in rows]

    async def erase(self, user_id: int, names: Mapping[str, str]) -> None:
        """The place stays, under the name for its table's language, so that results are whole."""
        await self._db.run(
            f"UPDATE results SET user_id = NULL, name = {NAME_AT_TABLE} WHERE user_id = ?2",
            (json.dumps(names), user_id),
        )
