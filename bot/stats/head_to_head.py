"""How two people have done in the games that they both played."""

from collections.abc import Sequence

from bot.game import AnyGame
from bot.store.database import Store
from bot.store.results import Meetings, Side
from engine.core import Refused
from engine.core.phrases import ENGLISH
from engine.core.words import count


class HeadToHead:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def compare(
        self, guild_id: int, one: int, other: int, games: Sequence[AnyGame], season_id: int | None
    ) -> str:
        if one == other:
            raise Refused("Head to head takes two different people.")
        async with self._store.transaction() as db:
            met = await db.results.meetings(guild_id, season_id, one, other)
        if not (sections := [_section(game, met[game.id]) for game in games if game.id in met]):
            return f"<@{one}> and <@{other}> have not finished a rated game together."
        return "\n".join([f"**Head to head:** <@{one}> and <@{other}>", *sections])


def _section(game: AnyGame, met: Meetings) -> str:
    lines = [
        f"### {game.title}: {count(met.games, 'game')} together",
        _side(game, met.one),
        _side(game, met.other),
    ]
    level = met.games - met.one.ahead - met.other.ahead
    return "\n".join([*lines, f"Level in {level}."] if level else lines)


def _side(game: AnyGame, side: Side) -> str:
    best = "" if side.best is None else f" Best score: {ENGLISH(game.scoring.format(side.best))}."
    return f"<@{side.user_id}> finished ahead in **{side.ahead}**, and won {side.won}.{best}"
