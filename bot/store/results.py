"""Past games: finding them, and where each player came."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from bot.store.connection import Connection


@dataclass(frozen=True, slots=True)
class Result:
    user_id: int | None  # None for a computer, and for somebody who has erased their data
    place: int  # from 1, and shared in a tie
    score: int | None  # None for one who left or was absent
    won: bool = False
    seat: int | None = None  # None for one who had lost theirs


@dataclass(frozen=True, slots=True)
class PastGame:
    table_id: int
    channel_id: int
    ended_at: int


@dataclass(frozen=True, slots=True)
class SeasonRecord:
    user_id: int
    played: int
    won: int
    best: int
    mean_place: float


_PAST = "(status = 'finished' OR status = 'stopped' AND snapshot IS NOT NULL)"
_MATCHES = """guild_id = :guild_id AND (:game IS NULL OR game = :game)
    AND (:season_id IS NULL OR season_id = :season_id)"""


def _played_by(user: str) -> str:
    """Seats find a game that has no results stored, and results find those who had left."""
    return f"""id IN (SELECT table_id FROM seats WHERE user_id = {user}
        UNION SELECT table_id FROM results WHERE user_id = {user})"""


class Results:
    def __init__(self, connection: Connection) -> None:
        self._db = connection

    async def of(self, table_id: int) -> list[Result]:
        """The best first."""
        rows = await self._db.run(
            """SELECT user_id, place, score, won, seat FROM results WHERE table_id = ?
            ORDER BY place, number""",
            (table_id,),
        )
        return [
            Result(user, place, score, bool(won), seat) for user, place, score, won, seat in rows
        ]

    async def add(self, table_id: int, results: Sequence[Result]) -> None:
        await self._db.run_with_rows(
            "INSERT OR IGNORE INTO results VALUES {rows}",
            [(table_id, number, *astuple(result)) for number, result in enumerate(results)],
        )

    async def past_games(
        self, guild_id: int, game: str | None, season_id: int | None, players: Sequence[int]
    ) -> list[PastGame]:
        """Those that all these players were in, finished or stopped. The last to end is first."""
        users = {f"user{number}": user_id for number, user_id in enumerate(players)}
        conditions = [_PAST, _MATCHES, *(_played_by(f":{name}") for name in users)]
        rows = await self._db.run(
            f"""SELECT id, channel_id, (
                SELECT at FROM log WHERE table_id = tables.id ORDER BY number DESC LIMIT 1
            ) AS ended FROM tables WHERE {" AND ".join(conditions)} ORDER BY ended DESC, id DESC""",
            {"guild_id": guild_id, "game": game, "season_id": season_id, **users},
        )
        return [PastGame(*row) for row in rows]

    async def last_played_in(self, channel_id: int) -> int | None:
        """The id of the last table that came to an end there."""
        sql = f"SELECT max(id) FROM tables WHERE channel_id = ? AND {_PAST}"
        table_id: int | None = await self._db.value(sql, (channel_id,))
        return table_id

    async def season_records(self, season_id: int, game: str) -> list[SeasonRecord]:
        """By wins, and then by mean place."""
        rows = await self._db.run(
            """SELECT user_id, count(*), sum(won) AS wins, coalesce(max(score), 0),
            avg(place) AS mean_place FROM results JOIN tables ON id = table_id
            WHERE season_id = ? AND game = ? AND user_id IS NOT NULL
            GROUP BY user_id ORDER BY wins DESC, mean_place, user_id""",
            (season_id, game),
        )
        return [SeasonRecord(*row) for row in rows]

    async def erase(self, user_id: int) -> None:
        """The place stays, so that the others' results are whole."""
        await self._db.run("UPDATE results SET user_id = NULL WHERE user_id = ?", (user_id,))
