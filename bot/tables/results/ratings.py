"""Keeping a server's leaderboard in step with its results."""

import asyncio
import operator
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TypeAlias

from bot.store import Rating, Result, Table
from bot.store.database import Store, Transaction
from bot.store.ratings import Leader
from bot.tables.results import skill
from bot.tables.results.skill import Skill

Leaderboard: TypeAlias = dict[int, Rating]  # by user id

_RESULTS_AT_ONCE = 100


def points(rating: Rating | Leader) -> int:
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


class Correction:
    """A table's corrected result, carried through the results that follow it.

    Older results may have been deleted, so what is carried is each person's difference in skill.
    """

    def __init__(self, table: Table, result: Result) -> None:
        assert table.result
        self.table, self.result = table, result
        self._last_table = table.id
        self._shifts: dict[int, Skill] = {}
        self._more_wins, self._more_rated = Counter[int](), Counter[int]()
        self._skills: list[tuple[int, int, float, float]] = []  # of the later placings that change
        self._compare(table.result, result)

    async def catch_up(self, store: Store) -> None:
        """Go through the later results a few at a time, so that little is left for `save`."""
        while True:
            async with store.transaction() as db:
                later = await self._later(db, _RESULTS_AT_ONCE)
            if not later:
                return
            await asyncio.to_thread(self._carry_through, later)

    async def save(self, db: Transaction) -> None:
        """Save the result, and rate it and every later game anew."""
        await asyncio.to_thread(self._carry_through, await self._later(db, -1))
        await db.results.save(self.table.id, self.result)
        await db.results.save_skills(self._skills)
        leaderboard = await db.ratings.on_server(self.table.guild_id, self.table.game)
        await db.ratings.save(
            *(self._corrected(leaderboard[user]) for user in self._shifts if user in leaderboard)
        )

    async def _later(self, db: Transaction, limit: int) -> dict[int, Result]:
        table = self.table
        return await db.results.in_order(table.guild_id, table.game, self._last_table, limit)

    def _carry_through(self, later: Mapping[int, Result]) -> None:
        for table_id, old in later.items():
            self._last_table, placings = table_id, list(old.placings)
            for number, row in enumerate(old.placings):
                if shift := self._shifts.get(row.user_id or 0):
                    mu, sigma = map(operator.add, skill.before(row), shift)
                    placings[number] = replace(row, mu=mu, sigma=sigma)
                    self._skills.append((table_id, number, mu, sigma))
            if any(row.user_id in self._shifts for row in placings):
                self._compare(old, replace(old, placings=tuple(placings)))

    def _compare(self, old: Result, new: Result) -> None:
        now = _effects(new)
        for user_id, (old_skill, was_rated, had_won) in _effects(old).items():
            new_skill, rated, won = now[user_id]
            self._shifts[user_id] = Skill(*map(operator.sub, new_skill, old_skill))
            self._more_wins[user_id] += won - had_won
            self._more_rated[user_id] += rated - was_rated

    def _corrected(self, rating: Rating) -> Rating:
        user_id, shift = rating.user_id, self._shifts[rating.user_id]
        return replace(
            rating,
            won=rating.won + self._more_wins[user_id],
            rated=rating.rated + self._more_rated[user_id],
            mu=rating.mu + shift.mu,
            sigma=rating.sigma + shift.sigma,
        )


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


def _effects(result: Result) -> dict[int, tuple[Skill, bool, bool]]:
    """For each person: their skill after a result, whether it rated them, and whether they won."""
    skills = skill.after(result.placings)
    return {
        row.user_id: (skills.get(index, skill.before(row)), index in skills, row.won and row.counts)
        for index, row in enumerate(result.placings)
        if row.user_id
    }
