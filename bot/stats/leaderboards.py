"""A game's leaderboard on a server or in a season, with one player's record."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.game import AnyGame
from bot.store.database import Store
from bot.tables.results.ratings import points
from engine.core.words import count


@dataclass(frozen=True, slots=True)
class Board:
    title: str
    record: str  # of the player who was asked about
    leaders: Sequence[str]


class Leaderboards:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def on_server(self, guild_id: int, user_id: int, game: AnyGame) -> Board:
        async with self._store.transaction() as db:
            own = await db.ratings.get(guild_id, game.id, user_id)
            leaders = await db.ratings.leaderboard(guild_id, game.id)
        record = f"<@{user_id}> has not finished a rated game."
        if own.played:
            rank = f" Ranked {leaders.index(own) + 1} of {len(leaders)}." if own.rated else ""
            record = _record(game, user_id, own.won, own.played, own.best) + rank
        lines = [
            f"{place}. <@{leader.user_id}> **{points(leader)}** "
            f"({count(leader.won, 'win')} in {leader.played})"
            for place, leader in enumerate(leaders, 1)
        ]
        return Board(game.title, record, lines)

    async def in_season(self, season_id: int, user_id: int, game: AnyGame) -> Board | None:
        async with self._store.transaction() as db:
            leaders = await db.results.season_records(season_id, game.id)
        if not leaders:
            return None
        record = f"<@{user_id}> has not finished a game in it."
        if own := next((one for one in leaders if one.user_id == user_id), None):
            record = _record(game, own.user_id, own.won, own.played, own.best)
        lines = [
            f"{place}. <@{leader.user_id}> **{count(leader.won, 'win')}** in {leader.played}, "
            f"mean place {leader.mean_place:.1f}"
            for place, leader in enumerate(leaders, 1)
        ]
        return Board(game.title, record, lines)


def _record(game: AnyGame, user_id: int, won: int, played: int, best: int) -> str:
    record = f"<@{user_id}> has won {won} of {played}."
    return f"{record} Best score: {game.scoring.format(best)}." if best else record
