"""What follows the end of a game: the records, the ratings and the last pictures."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace

from openskill.models import PlackettLuce
from pydantic import ValidationError

from bot.store import Entry, Rating, Status, Table, Transaction
from bot.tables import history
from bot.tables.change import Change
from bot.tables.shelf import Session
from engine.core import Outcome, Refused

log = logging.getLogger(__name__)


def points(rating: Rating) -> int:
    """A cautious estimate of skill, on a scale where a newcomer has 1000."""
    return round(1000 + 40 * (rating.mu - 3 * rating.sigma))


async def conclude(change: Change) -> None:
    """Say the last words."""
    session, table = change.session, change.table
    change.update(former=())
    if session.state is None:
        return
    change.beats[-1].lines.append(
        f"-# The seed was `{table.seed}`. With `/game export`, anyone can check the game."
    )
    if table.status is Status.FINISHED:
        scores = await asyncio.to_thread(_scores, session, await change.entries())
        position = session.rules.publish(session.state)
        change.beats[-1].scenes.append({"position": position, "scores": scores})


async def record(db: Transaction, session: Session) -> None:
    await db.drafts.clear(session.table.id)
    if session.table.status is not Status.FINISHED:
        return
    await session.game.conclude(db, session.stage())
    if session.game.rated and (outcome := session.rules.outcome(session.stage().view)):
        await _rate(db, session.table, outcome)


def _scores(session: Session, entries: Sequence[Entry]) -> list[tuple[int, ...]]:
    """Every seat's score after each move. A log that will not replay must not stop the ending."""
    rules = session.rules
    try:
        states = history.replay(session, history.standing(entries))
        return [rules.scores(rules.view(state, None)) for state in states]
    except (Refused, ValidationError):
        log.warning("Table %d: its log does not replay, so its chart is flat", session.table.id)
        return [rules.scores(session.stage().view)] * 2


async def _rate(db: Transaction, table: Table, outcome: Outcome) -> None:
    """Seats that a computer finished are left out, and it takes two people to move a rating."""
    ratings = db.ratings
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
