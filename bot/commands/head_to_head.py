"""How two people have done in the games that they both played."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game import AnyGame
from bot.handlers.context import Context
from bot.store import Placing
from engine.core import Refused
from engine.core.words import count


async def compare(ctx: Context, one: int, other: int, games: Sequence[AnyGame], season: int) -> str:
    if one == other:
        raise Refused("Head to head takes two different people.")
    sections = [
        _section(game, pairs)
        for game in games
        if (pairs := await _meetings(ctx, one, other, game, season))
    ]
    if not sections:
        return f"<@{one}> and <@{other}> have not finished a rated game together."
    return "\n".join([f"**Head to head:** <@{one}> and <@{other}>", *sections])


async def _meetings(
    ctx: Context, one: int, other: int, game: AnyGame, season: int
) -> list[tuple[Placing, Placing]]:
    """Their places in the games that count for both. In a season, every game does."""
    past_games, pairs = ctx.services.past_games, []
    for result in await past_games.shared_results(
        ctx.guild_id, game.id, season or None, one, other
    ):
        own, rival = result.of(one), result.of(other)
        if own and rival and (season or (own.counts and rival.counts)):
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
    ahead, won = (
        sum(own.place < rival.place for own, rival in pairs),
        sum(own.won for own, _ in pairs),
    )
    scores = [own.score for own, _ in pairs if own.score is not None]
    best = f" Best score: {game.format_score(max(scores))}." if scores else ""
    return f"<@{pairs[0][0].user_id}> finished ahead in **{ahead}**, and won {won}.{best}"
