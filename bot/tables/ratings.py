"""Rating the players of a finished game."""

from dataclasses import replace

from openskill.models import PlackettLuce

from bot.store import Rating
from bot.store.database import Transaction
from bot.tables.ending import Ending


def points(rating: Rating) -> int:
    """A cautious estimate of skill, on a scale where a newcomer has 1000."""
    return round(1000 + 40 * (rating.mu - 3 * rating.sigma))


async def update_ratings(db: Transaction, ending: Ending) -> None:
    """It takes two people to move a rating. One who has erased theirs counts as a newcomer."""
    table, results = ending.table, ending.results
    if not (ending.finished and ending.finished.rated):
        return
    ratings = [
        await db.ratings.get(table.guild_id, table.game, result.user_id or 0) for result in results
    ]
    if len(ratings) > 1:
        model = PlackettLuce()
        teams = [[model.rating(rating.mu, rating.sigma)] for rating in ratings]
        skills = model.rate(teams, ranks=[float(result.place) for result in results])
        ratings = [
            replace(rating, rated=rating.rated + 1, mu=skill.mu, sigma=skill.sigma)
            for rating, (skill,) in zip(ratings, skills, strict=True)
        ]
    for rating, result in zip(ratings, results, strict=True):
        if result.user_id:
            won, best = rating.won + result.won, max(rating.best, result.score or 0)
            await db.ratings.save(replace(rating, played=rating.played + 1, won=won, best=best))
