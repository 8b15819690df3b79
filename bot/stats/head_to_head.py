"""How two people have done in the games that they both played."""

from collections.abc import Sequence

from bot.game import AnyGame
from bot.stats.leaderboards import best_score
from bot.store.database import Store
from bot.store.results import Meetings, Side
from engine.core import Refused
from engine.core.phrases import Text, lines, phrase, plural, sentences


class HeadToHead:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def compare(
        self, guild_id: int, one: int, other: int, games: Sequence[AnyGame], season_id: int | None
    ) -> Text:
        if one == other:
            raise Refused("Head to head takes two different people.")
        async with self._store.transaction() as db:
            met = await db.results.meetings(guild_id, season_id, one, other)
        both = {"one": f"<@{one}>", "other": f"<@{other}>"}
        if not (sections := [_section(game, met[game.id]) for game in games if game.id in met]):
            return phrase("{one} and {other} have not finished a rated game together.", **both)
        return lines(phrase("**Head to head:** {one} and {other}", **both), *sections)


def _section(game: AnyGame, met: Meetings) -> Text:
    level = met.games - met.one.ahead - met.other.ahead
    return lines(
        plural(
            "### {game}: {count} game together",
            "### {game}: {count} games together",
            met.games,
            game=game.title,
        ),
        _side(game, met.one),
        _side(game, met.other),
        # Translators: the two tied in this many games.
        plural("Level in {count}.", "Level in {count}.", level) if level else None,
    )


def _side(game: AnyGame, side: Side) -> Text:
    # Translators: both numbers are of games.
    record = phrase(
        "{player} finished ahead in **{ahead}**, and won {won}.",
        player=f"<@{side.user_id}>",
        ahead=side.ahead,
        won=side.won,
    )
    return sentences(record, None if side.best is None else best_score(game, side.best))
