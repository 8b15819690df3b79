"""Pressing the first button of seeded tables, and timing what comes back."""

import asyncio
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

from bot.bench.fake_discord import Click, FakeDiscord
from bot.bench.seeding import SeededTable

_GRACE = 30  # seconds after the last click, for a bot that has fallen behind


@dataclass(frozen=True, slots=True)
class Timed:
    due: float
    click: Click

    @property
    def posted_at(self) -> float | None:
        """When the move's picture reached the channel. Text alone does not count."""
        return next((post.at for post in self.click.channel.since(self.due) if post.files), None)


@dataclass(frozen=True, slots=True)
class Traffic:
    moves: Sequence[Timed]
    seconds: float  # that the schedule lasted
    gave_up_at: float  # what never came is counted as coming then

    def figures(self) -> dict[str, float]:
        acks = [(move.click.acknowledged_at or self.gave_up_at) - move.due for move in self.moves]
        posts = [(move.posted_at or self.gave_up_at) - move.due for move in self.moves]
        posted = [moment for move in self.moves if (moment := move.posted_at)]
        span = max(self.seconds, max(posted, default=0) - self.moves[0].due)
        return {
            "moves": len(posted),
            "unanswered": len(self.moves) - len(posted),
            "moves_per_second": round(len(posted) / span, 1),
            "ack_p50_ms": percentile_ms(acks, 50),
            "ack_p99_ms": percentile_ms(acks, 99),
            "post_p50_ms": percentile_ms(posts, 50),
            "post_p99_ms": percentile_ms(posts, 99),
        }


def percentile_ms(seconds: Sequence[float], percent: int) -> float:
    """By nearest rank, so it is a time that was really seen."""
    return round(1000 * sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1], 1)


async def offer(discord: FakeDiscord, tables: Sequence[SeededTable], rate: float) -> Traffic:
    """Click on a fixed schedule, however the bot is doing, and time each from when it was due."""
    began, moves = time.monotonic(), []
    for number, table in enumerate(tables):
        due = began + number / rate
        await asyncio.sleep(due - time.monotonic())
        click = await discord.press(table.awaited[0], table.prompt, table.prompt.controls[0])
        moves.append(Timed(min(due, click.at), click))
    limit = time.monotonic() + _GRACE
    for move in moves:
        await _wait_for(discord, move, limit)
    return Traffic(moves, len(moves) / rate, time.monotonic())


async def _wait_for(discord: FakeDiscord, move: Timed, limit: float) -> None:
    await discord.until(lambda: move.posted_at, limit - time.monotonic())
