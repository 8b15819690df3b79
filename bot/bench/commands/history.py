"""Giving a server its past: finished games, their ratings, and two seasons."""

import time
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from bot.bench.commands.script import Server
from bot.bench.fake_discord import FakeDiscord, User
from bot.bench.seeding import ComputerGame, log_of, template
from bot.clock import MINUTE
from bot.store import Member, Placing, Rating, Result, Status, Table
from bot.store.database import Transaction
from bot.store.seasons import Entrant, Season, SeasonPlan, SeasonTable
from bot.tables.results import ratings

_ROUNDS = 3
_TABLE_SIZE = 4
_WITH_WHOLE_LOGS = 40  # the newest games. The rest keep one entry, or the file would take gigabytes
_REGULARS_SHARE = 10


async def add_history(
    db: Transaction,
    discord: FakeDiscord,
    guild_id: int,
    played: ComputerGame,
    *,
    games: int,
    people: int,
) -> Server:
    """Each past game is a copy of one, with other players. A tenth of them follow the season."""
    random, channel = Random(0), discord.rest.add_channel(guild_id)
    users = [discord.new_user(f"Member {number}") for number in range(people)]
    discord.lookups.members |= {user.id: user for user in users}
    plan = SeasonPlan(_TABLE_SIZE, _ROUNDS, final=False, days=14, options={})
    entrants = tuple(Entrant(number, user.id, user.name) for number, user in enumerate(users, 1))
    coming = Season(
        guild_id=guild_id,
        channel_id=channel.id,
        name="Spring",
        game=played.game.id,
        creator_id=None,
        plan=plan,
        seed="season",
    )
    finished = replace(
        coming, name="Winter", stage="finished", round=_ROUNDS, ended_at=int(time.time())
    )
    coming, finished = await db.seasons.add(coming), await db.seasons.add(finished)
    past = _PastGames(db, played, guild_id, channel.id, games)

    async def add_friendly_games(until: int) -> None:
        while past.count < until:
            regulars = [] if past.count % _REGULARS_SHARE else users[:2]
            others = random.sample(users[2:], _TABLE_SIZE - len(regulars))
            await past.add([_member(user) for user in random.sample([*regulars, *others], 4)])

    await add_friendly_games(games * 9 // 10 - _ROUNDS * people // _TABLE_SIZE)
    tables = []
    for round_ in range(1, _ROUNDS + 1):
        order = random.sample(entrants, people)
        for number in range(people // _TABLE_SIZE):
            seated = order[number * _TABLE_SIZE :][:_TABLE_SIZE]
            members = [Member(one.user_id, one.name, entrant=one.number) for one in seated]
            numbers, table_id = (
                tuple(one.number for one in seated),
                await past.add(members, finished.id),
            )
            places = tuple(range(1, _TABLE_SIZE + 1))
            tables.append(
                SeasonTable(round_, number + 1, numbers, channel.id, table_id, places, numbers[:1])
            )
    await add_friendly_games(games)
    await db.ratings.save(*past.leaderboard.values())
    await db.seasons.save(replace(finished, entrants=entrants, tables=tuple(tables)), finished)
    await db.seasons.save(replace(coming, entrants=entrants[:-1]), coming)
    winner = users[tables[0].entrants[0] - 1]
    return Server(
        guild_id,
        (users[0], users[1]),
        tuple(users),
        finished.name,
        coming.name,
        discord.rest.add_channel(guild_id),
        winner,
    )


def _member(user: User) -> Member:
    return Member(user.id, user.name)


class _PastGames:
    def __init__(
        self, db: Transaction, played: ComputerGame, guild_id: int, channel_id: int, total: int
    ) -> None:
        self.count = 0
        self.leaderboard: ratings.Leaderboard = {}
        self._db, self._played, self._total = db, played, total
        self._guild_id, self._channel_id = guild_id, channel_id
        self._log = log_of(played, 0)
        self._template: Table | None = None

    async def add(self, members: Sequence[Member], season_id: int | None = None) -> int:
        """Store a game that its players finished in the order of their seats."""
        db, played = self._db, self._played
        self._template = self._template or replace(
            await template(db, played, self._guild_id),
            channel_id=self._channel_id,
            status=Status.FINISHED,
            moves=len(self._log),
            snapshot=played.rules.states.dump_json(played.states[-1]).decode(),
        )
        table = await db.tables.add(
            replace(
                self._template,
                members=tuple(members),
                season_id=season_id,
                creator_id=members[0].user_id,
            )
        )
        self.count += 1
        kept = self._log if self._total - self.count < _WITH_WHOLE_LOGS else self._log[-1:]
        ended = self._log[-1].at - (self._total - self.count) * MINUTE
        await db.log.append([replace(entry, table_id=table.id, at=ended) for entry in kept])
        placings = []
        for seat, member in enumerate(members):
            user_id = member.user_id or 0
            self.leaderboard.setdefault(user_id, Rating(table.guild_id, table.game, user_id))
            placings.append(
                Placing(
                    user_id=user_id,
                    name=member.name,
                    seat=seat,
                    place=seat + 1,
                    score=1_000_000 // (seat + 1),
                    won=seat == 0,
                    counts=True,
                )
            )
        await db.results.save(table.id, ratings.count(self.leaderboard, Result(tuple(placings))))
        return table.id
