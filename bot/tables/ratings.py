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
    """Seats that a computer finished are left out, and it takes two people to move a rating."""
    session, table = ending.finished, ending.table
    if not (session and session.game.rated and (outcome := session.rules.outcome(session.view()))):
        return
    ratings = {
        seat: await db.ratings.get(table.guild_id, table.game, member.person)
        for seat, member in enumerate(table.members)
        if member.person
    }
    if len(ratings) > 1:
        model = PlackettLuce()
        teams = [[model.rating(rating.mu, rating.sigma)] for rating in ratings.values()]
        rated = model.rate(teams, scores=[float(outcome.scores[seat]) for seat in ratings])
        for (seat, rating), (skill,) in zip(ratings.items(), rated, strict=True):
            ratings[seat] = replace(rating, rated=rating.rated + 1, mu=skill.mu, sigma=skill.sigma)
    for seat, rating in ratings.items():
        won, best = rating.won + (seat in outcome.winners), max(rating.best, outcome.scores[seat])
        await db.ratings.save(replace(rating, played=rating.played + 1, won=won, best=best))
