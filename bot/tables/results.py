"""What follows the end of a game: the records, the ratings and the last pictures."""

from dataclasses import replace

from openskill.models import PlackettLuce

from bot.store import Rating, Status
from bot.tables import history
from bot.tables.change import Change
from engine.core import Outcome


def points(rating: Rating) -> int:
    """A cautious estimate of skill, on a scale where a newcomer has 1000."""
    return round(1000 + 40 * (rating.mu - 3 * rating.sigma))


async def conclude(change: Change) -> None:
    session, table = change.session, change.table
    change.update(former=())
    await change.db.drafts.clear(table.id)
    if session.state is None:
        return
    change.beats[-1].lines.append(
        f"-# The seed was `{table.seed}`. With `/game export`, anyone can check the game."
    )
    outcome = session.rules.outcome(session.stage().view)
    if table.status is not Status.FINISHED or outcome is None:
        return
    moves = history.standing(await change.db.log.entries(table.id))
    views = (session.rules.view(state, None) for state in history.replay(session, moves))
    scores = [session.rules.scores(view) for view in views]
    change.beats[-1].scenes.append(
        {"position": session.rules.publish(session.state), "scores": scores}
    )
    await session.game.conclude(change.db, session.stage())
    if session.game.rated:
        await _rate(change, outcome)


async def _rate(change: Change, outcome: Outcome) -> None:
    """Seats that a computer finished are left out, and it takes two people to move a rating."""
    table, ratings = change.table, change.db.ratings
    people = {seat: one.person for seat, one in enumerate(table.members) if one.person}
    records = {
        seat: await ratings.get(table.guild_id, table.game, user) for seat, user in people.items()
    }
    if len(records) > 1:
        model = PlackettLuce()
        teams = [[model.rating(one.mu, one.sigma)] for one in records.values()]
        rated = model.rate(teams, scores=[float(outcome.scores[seat]) for seat in records])
        for (seat, record), (skill,) in zip(records.items(), rated, strict=True):
            records[seat] = replace(record, rated=record.rated + 1, mu=skill.mu, sigma=skill.sigma)
    for seat, record in records.items():
        won, best = record.won + (seat in outcome.winners), max(record.best, outcome.scores[seat])
        await ratings.save(replace(record, played=record.played + 1, won=won, best=best))
