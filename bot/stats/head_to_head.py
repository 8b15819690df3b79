"""How two people have done in the games that they both played."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game import AnyGame
from bot.store import Placing, Result
from bot.store.database import Store
from engine.core import Refused
from engine.core.words import count


class HeadToHead:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def compare(
        self, guild_id: int, one: int, other: int, games: Sequence[AnyGame], season_id: int | None
    ) -> str:
        if one == other:
            raise Refused("Head to head takes two different people.")
        sections = []
        for game in games:
            async with self._store.transaction() as db:
                results = await db.results.shared_by(guild_id, game.id, season_id, one, other)
            if pairs := _meetings(results, one, other, in_season=bool(season_id)):
                sections.append(_section(game, pairs))
        if not sections:
            return f"<@{one}> and <@{other}> have not finished a rated game together."
        return "\n".join([f"**Head to head:** <@{one}> and <@{other}>", *sections])


def _meetings(
    results: Sequence[Result], one: int, other: int, *, in_season: bool
) -> list[tuple[Placing, Placing]]:
    """Two people's places in the games that count for both. In a season, every game does."""
    pairs = []
    for result in results:
        own, rival = result.of(one), result.of(other)
        if own and rival and (in_season or (own.counts and rival.counts)):
            if not result.sets_records:
                own, rival = replace(own, score=None), replace(rival, score=None)
            pairs.append((own, rival))
    return pairs


def _section(game: AnyGame, pairs: Sequence[tuple[Placing, Placing]]) -> str:
    level = sum(one.place == other.place for one, other in pairs)
    lines = [
        f"### {game.title}: {count(len(pairs), 'game')} together",
        _side(game, pairs),
        _side(game, [(other, one) for one, other in pairs]),
    ]
    return "\n".join([*lines, f"Level in {level}."] if level else lines)


def _side(game: AnyGame, pairs: Sequence[tuple[Placing, Placing]]) -> str:
    """The record of the first of each pair."""
    ahead = sum(own.place < rival.place for own, rival in pairs)
    won = sum(own.won for own, _ in pairs)
    scores = [own.score for own, _ in pairs if own.score is not None]
    best = f" Best score: {game.scoring.format(max(scores))}." if scores else ""
    return f"<@{pairs[0][0].user_id}> finished ahead in **{ahead}**, and won {won}.{best}"
