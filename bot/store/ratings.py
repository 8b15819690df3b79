"""Players' records and ratings, by server and game."""

from dataclasses import astuple, dataclass
from typing import NamedTuple

from bot.store.connection import Repository


@dataclass(frozen=True, slots=True)
class Rating:
    guild_id: int
    game: str
    user_id: int
    played: int = 0
    won: int = 0
    best: int = 0
    rated: int = 0  # the games with another person in them
    mu: float = 25
    sigma: float = 25 / 3


class Leader(NamedTuple):
    """What a leaderboard shows of a rating, which is quick to read for hundreds."""

    user_id: int
    played: int
    won: int
    rated: int
    mu: float
    sigma: float


class Ratings(Repository):
    async def get(self, guild_id: int, game: str, user_id: int) -> Rating:
        found = await self._select(
            "guild_id = ? AND game = ? AND user_id = ?", guild_id, game, user_id
        )
        return found[0] if found else Rating(guild_id, game, user_id)

    async def leaderboard(self, guild_id: int, game: str) -> list[Leader]:
        rows = await self._db.run(
            """SELECT user_id, played, won, rated, mu, sigma FROM ratings
            WHERE guild_id = ? AND game = ? AND rated ORDER BY mu - 3 * sigma DESC""",
            (guild_id, game),
        )
        return list(map(Leader._make, rows))

    async def on_server(self, guild_id: int, game: str) -> dict[int, Rating]:
        """All the ratings at a game on a server, by user id."""
        ratings = await self._select("guild_id = ? AND game = ?", guild_id, game)
        return {rating.user_id: rating for rating in ratings}

    async def of(self, user_id: int) -> list[Rating]:
        return await self._select("user_id = ?", user_id)

    async def save(self, *ratings: Rating) -> None:
        await self._db.run_with_rows(
            "INSERT OR REPLACE INTO ratings VALUES {rows}", [astuple(rating) for rating in ratings]
        )

    async def erase(self, user_id: int) -> None:
        await self._db.run("DELETE FROM ratings WHERE user_id = ?", (user_id,))

    async def _select(self, where: str, *values: int | str) -> list[Rating]:
        rows = await self._db.run(f"SELECT * FROM ratings WHERE {where}", values)
        return [Rating(*row) for row in rows]
