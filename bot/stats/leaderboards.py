"""A game's leaderboard on a server or in a season, with one player's record."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.game import AnyGame
from bot.store.database import Store
from bot.tables.results.ratings import points
from engine.core.phrases import ENGLISH
from engine.core.words import count


@dataclass(frozen=True, slots=True)
class Board:
    title: str
    record: str  # of the player who was asked about
    leaders: int
    line: Callable[[int], str]  # of the leader in a place. Only a page of them is ever wanted

    def lines(self, page: int, size: int) -> list[str]:
        places = range(1, self.leaders + 1)[(page - 1) * size : page * size]
        return [f"{place}. {self.line(place)}" for place in places]


class Leaderboards:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def on_server(self, guild_id: int, user_id: int, game: AnyGame) -> Board:
        async with self._store.transaction() as db:
            own = await db.ratings.get(guild_id, game.id, user_id)
            leaders = await db.ratings.leaderboard(guild_id, game.id)
        record = f"<@{user_id}> has not finished a rated game."
        if own.played:
            order = [leader.user_id for leader in leaders]
            rank = f" Ranked {order.index(user_id) + 1} of {len(order)}." if own.rated else ""
            record = _record(game, user_id, own.won, own.played, own.best) + rank

        def line(place: int) -> str:
            leader = leaders[place - 1]
            wins = count(leader.won, "win")
            return f"<@{leader.user_id}> **{points(leader)}** ({wins} in {leader.played})"

        return Board(game.title, record, len(leaders), line)

    async def in_season(self, season_id: int, user_id: int, game: AnyGame) -> Board | None:
        async with self._store.transaction() as db:
            leaders = await db.results.season_records(season_id, game.id)
        if not leaders:
            return None
        record = f"<@{user_id}> has not finished a game in it."
        if own := next((one for one in leaders if one.user_id == user_id), None):
            record = _record(game, own.user_id, own.won, own.played, own.best)

        def line(place: int) -> str:
            leader = leaders[place - 1]
            wins = f"**{count(leader.won, 'win')}** in {leader.played}"
            return f"<@{leader.user_id}> {wins}, mean place {leader.mean_place:.1f}"

        return Board(game.title, record, len(leaders), line)


def _record(game: AnyGame, user_id: int, won: int, played: int, best: int) -> str:
    record = f"<@{user_id}> has won {won} of {played}."
    return f"{record} Best score: {ENGLISH(game.scoring.format(best))}." if best else record
