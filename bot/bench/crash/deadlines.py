"""Deadlines, at tables where nobody moves."""

import asyncio
import time
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass
from itertools import cycle, pairwise
from pathlib import Path
from random import Random

from bot.bench.crash.activity import Activity, Evidence, Life, Step, has_unsent, messages_in
from bot.bench.crash.channels import count_in
from bot.bench.crash.findings import Findings
from bot.bench.crash.moves import computer_game
from bot.bench.fake_discord import FakeDiscord
from bot.bench.seeding import ComputerGame, SeededTable, leave_seconds, opened, seed
from bot.registry import GAMES
from bot.store.database import Transaction
from bot.tables.clocks import storage

_TIME_IS_UP = "Time is up for"
_SECONDS_LEFT = (1, 2, 3)  # at the kill before, for each new table's player


@dataclass(frozen=True, slots=True)
class Deadline:
    table: SeededTable
    user_id: int
    set_at: int
    due: int

    def earliest(self, lives: Sequence[Life], taken_at: int) -> int:
        """The due time, put back by each outage that the deadline has waited through."""
        return self.due + sum(
            later.launched_at - life.killed_at
            for life, later in pairwise(lives)
            if self.set_at <= life.killed_at < taken_at
        )


class Deadlines(Activity):
    name = "deadline"
    most_whole_steps = 1

    def __init__(self, discord: FakeDiscord, database: Path, random: Random) -> None:
        super().__init__(discord, database, random)
        self._deadlines: list[Deadline] = []
        self._games = cycle(GAMES.values())

    async def prepare(self, last: Life) -> None:
        """New tables, each with a player who has been warned, since even live timing takes minutes.

        The bot is then kept down until their time has run out by the wall clock.
        """
        openings = (computer_game(game, self._random) for game in self._games)
        played = next(one for one in openings if _awaits_somebody(one))
        tables = await seed(self._database, self._discord, [(played, 0)] * len(_SECONDS_LEFT))
        async with opened(self._database) as db:
            for table, left in zip(tables, _SECONDS_LEFT, strict=True):
                wait = await leave_seconds(db, table.id, left, last.killed_at)
                assert wait
                due, user = last.killed_at + left, table.users[wait.seat]
                self._deadlines.append(Deadline(table, user.id, last.killed_at, due))
        self.tables += tables
        await asyncio.sleep(last.killed_at + max(_SECONDS_LEFT) - time.time())

    async def steps(self) -> AsyncGenerator[Step, None]:
        """Timers fall due on whole seconds, so each step lasts from one to the next."""
        while waiting := self.waiting():
            requests = messages_in(table.channel for table in waiting)
            yield Step(requests, lambda: asyncio.sleep(-time.time() % 1))

    def waiting(self) -> list[SeededTable]:
        return [table for table in self.tables if not count_in(table.channel, _TIME_IS_UP)]

    async def was_in_flight(self, db: Transaction, life: Life) -> bool:
        due = await storage.tables_due(db, life.killed_at)
        return any(table.id in due for table in self.tables) or await has_unsent(db, self.tables)

    async def check(self, findings: Findings, evidence: Evidence) -> None:
        by_channel = {deadline.table.channel.id: deadline for deadline in self._deadlines}
        for channel_id, record in evidence.records.items():
            notes = record.notes(_TIME_IS_UP)
            if (deadline := by_channel.get(channel_id)) is None:
                findings.deadlines_early += len(notes)  # every other has most of a day to run
                continue
            own = [note for note in notes if note.named[0].user_id == deadline.user_id]
            was_played = any(entry.made_by == "default" for entry in record.entries)
            findings.checked["deadlines"] += 1
            findings.expect(len(own) if was_played else 0, least=1, most=1)
            findings.deadlines_early += len(notes) - len(own)
            findings.deadlines_early += sum(
                one.at < deadline.earliest(evidence.lives, one.at) for one in own
            )


def _awaits_somebody(played: ComputerGame) -> bool:
    """A film begins with no clock running."""
    return any(decision.seats for decision in played.rules.decisions(played.match.view()))
