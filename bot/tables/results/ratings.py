"""Keeping a server's leaderboard in step with its results."""

import asyncio
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TypeAlias

from bot.store import Placing, Rating, Result, Table
from bot.store.database import Transaction
from bot.tables.results import skill
from bot.tables.results.skill import Skill

Leaderboard: TypeAlias = dict[int, Rating]  # by user id


def points(rating: Rating) -> int:
    return round(Skill(rating.mu, rating.sigma).points)


async def record(db: Transaction, table: Table, result: Result) -> None:
    """Save a new result, and count it in its players' ratings."""
    user_ids = [row.user_id for row in result.placings if row.user_id]
    old = {
        user_id: await db.ratings.get(table.guild_id, table.game, user_id) for user_id in user_ids
    }
    new = dict(old)
    await db.results.save(table.id, await asyncio.to_thread(count, new, result))
    await db.ratings.save(*(new[user_id] for user_id in user_ids if new[user_id] != old[user_id]))


async def correct(db: Transaction, table: Table, result: Result) -> None:
    """Save a table's corrected result, and rate it and every later game anew."""
    assert table.result
    stored = {table.id: table.result}
    stored |= await db.results.in_order(table.guild_id, table.game, after_table=table.id)
    old = await db.ratings.on_server(table.guild_id, table.game)
    new = dict(old)
    changed = await asyncio.to_thread(_recount, new, stored, {table.id: result})
    for table_id, recounted in changed.items():
        await db.results.save(table_id, recounted)
    await db.ratings.save(*(rating for user_id, rating in new.items() if rating != old[user_id]))


def count(leaderboard: Leaderboard, result: Result, frozen: Collection[int] = ()) -> Result:
    """Add a result to a leaderboard that has all its players, but for those who are `frozen`.

    Returns the result with the ratings that its players had before it.
    """
    placings = tuple(
        replace(row, mu=leaderboard[row.user_id].mu, sigma=leaderboard[row.user_id].sigma)
        if row.user_id
        else row
        for row in result.placings
    )
    skills = skill.after(placings)
    for index, row in enumerate(placings):
        if row.user_id and row.counts and row.user_id not in frozen:
            rating, (mu, sigma) = leaderboard[row.user_id], skills.get(index, skill.before(row))
            leaderboard[row.user_id] = replace(
                rating,
                played=rating.played + 1,
                won=rating.won + row.won,
                best=max(rating.best, (row.score or 0) if result.sets_records else 0),
                rated=rating.rated + (index in skills),
                mu=mu,
                sigma=sigma,
            )
    return replace(result, placings=placings)


def _recount(
    leaderboard: Leaderboard, stored: Mapping[int, Result], corrected: Mapping[int, Result]
) -> dict[int, Result]:
    """Carry a correction through the results that follow it, and return those that change.

    Older results may have been deleted, so what is carried is each person's difference in skill.
    """
    shifts: dict[int, Skill] = {}
    changed = {}
    for table_id, old in stored.items():
        if table_id not in corrected and not any(row.user_id in shifts for row in old.placings):
            continue
        result = corrected.get(table_id, old)
        placings = tuple(_shifted(row, shifts.get(row.user_id or 0)) for row in result.placings)
        changed[table_id] = replace(result, placings=placings)
        then, now = _effects(old), _effects(changed[table_id])
        for user_id in then.keys() & leaderboard.keys():
            (old_skill, was_rated, had_won), (new_skill, rated, won) = then[user_id], now[user_id]
            shifts[user_id] = Skill(new_skill.mu - old_skill.mu, new_skill.sigma - old_skill.sigma)
            rating = leaderboard[user_id]
            leaderboard[user_id] = replace(
                rating, won=rating.won + won - had_won, rated=rating.rated + rated - was_rated
            )
    for user_id, shift in shifts.items():
        rating = leaderboard[user_id]
        leaderboard[user_id] = replace(
            rating, mu=rating.mu + shift.mu, sigma=rating.sigma + shift.sigma
        )
    return changed


def _effects(result: Result) -> dict[int, tuple[Skill, bool, bool]]:
    """For each person: their skill after a result, whether it rated them, and whether they won."""
    skills = skill.after(result.placings)
    return {
        row.user_id: (skills.get(index, skill.before(row)), index in skills, row.won and row.counts)
        for index, row in enumerate(result.placings)
        if row.user_id
    }


def _shifted(placing: Placing, shift: Skill | None) -> Placing:
    if shift is None:
        return placing
    mu, sigma = skill.before(placing)
    return replace(placing, mu=mu + shift.mu, sigma=sigma + shift.sigma)
