"""A game's leaderboard on a server or in a season, with one player's record."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.game import AnyGame
from bot.store.database import Store
from bot.tables.results.ratings import points
from engine.core.phrases import Number, Text, phrase, plural, sentences


@dataclass(frozen=True, slots=True)
class Board:
    title: str
    record: Text  # of the player who was asked about
    leaders: int
    line: Callable[[int], Text]  # of the leader in a place. Only a page of them is ever wanted

    def lines(self, page: int, size: int) -> list[Text]:
        places = range(1, self.leaders + 1)[(page - 1) * size : page * size]
        return [sentences(f"{place}.", self.line(place)) for place in places]


class Leaderboards:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def on_server(self, guild_id: int, user_id: int, game: AnyGame) -> Board:
        async with self._store.transaction() as db:
            own = await db.ratings.get(guild_id, game.id, user_id)
            leaders = await db.ratings.leaderboard(guild_id, game.id)
        record: Text = phrase("{player} has not finished a rated game.", player=f"<@{user_id}>")
        if own.played:
            record = _record(game, user_id, own.won, own.played, own.best)
        if own.played and own.rated:
            rank = [leader.user_id for leader in leaders].index(user_id) + 1
            ranked = phrase("Ranked {rank} of {players}.", rank=rank, players=len(leaders))
            record = sentences(record, ranked)

        def line(place: int) -> Text:
            leader = leaders[place - 1]
            return plural(
                "{player} **{rating}** ({count} win in {games})",
                "{player} **{rating}** ({count} wins in {games})",
                leader.won,
                player=f"<@{leader.user_id}>",
                rating=points(leader),
                games=leader.played,
            )

        return Board(game.title, record, len(leaders), line)

    async def in_season(self, season_id: int, user_id: int, game: AnyGame) -> Board | None:
        async with self._store.transaction() as db:
            leaders = await db.results.season_records(season_id, game.id)
        if not leaders:
            return None
        # Translators: in a season.
        record: Text = phrase("{player} has not finished a game in it.", player=f"<@{user_id}>")
        if own := next((one for one in leaders if one.user_id == user_id), None):
            record = _record(game, own.user_id, own.won, own.played, own.best)

        def line(place: int) -> Text:
            leader = leaders[place - 1]
            return plural(
                "{player} **{count} win** in {games}, mean place {place}",
                "{player} **{count} wins** in {games}, mean place {place}",
                leader.won,
                player=f"<@{leader.user_id}>",
                games=leader.played,
                place=Number(leader.mean_place, 1),
            )

        return Board(game.title, record, len(leaders), line)


def best_score(game: AnyGame, score: int) -> Text:
    return phrase("Best score: {score}.", score=game.scoring.format(score))


def _record(game: AnyGame, user_id: int, won: int, played: int, best: int) -> Text:
    record = phrase(
        "{player} has won {won} of {games}.", player=f"<@{user_id}>", won=won, games=played
    )
    return sentences(record, best_score(game, best) if best else None)
