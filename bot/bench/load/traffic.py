"""Making a move at each of some seeded tables, and timing what comes back."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from bot.bench.fake_discord import Click, FakeDiscord
from bot.bench.fake_discord.rate_limits import GLOBAL_LIMIT
from bot.bench.load import mix
from bot.bench.seeding import SeededTable
from bot.handlers.admission import BUSY
from engine.core.phrases import ENGLISH

_GRACE = 30  # seconds after the last click, beyond what twice the requests would take


@dataclass(frozen=True, slots=True)
class Timed:
    due: float
    click: Click
    has_picture: bool = True

    @property
    def posted_at(self) -> float | None:
        """When the move reached the channel. If it has a picture, text alone does not count."""
        shown = (one for one in self.click.channel.updates if one.files or not self.has_picture)
        return next((update.at for update in shown if update.at >= self.due), None)

    @property
    def turned_away(self) -> bool:
        return any(reply.content == ENGLISH(BUSY) for reply in self.click.replies)


@dataclass(frozen=True, slots=True)
class Traffic:
    moves: Sequence[Timed]
    seconds: float  # that the schedule lasted
    gave_up_at: float  # what never came is counted as coming then

    def figures(self) -> dict[str, float]:
        taken = [move for move in self.moves if not move.turned_away]
        acks = [(move.click.acknowledged_at or self.gave_up_at) - move.due for move in self.moves]
        posts = [(move.posted_at or self.gave_up_at) - move.due for move in taken or self.moves]
        posted = [moment for move in taken if (moment := move.posted_at)]
        span = max(self.seconds, max(posted, default=0) - self.moves[0].due)
        return {
            "moves": len(posted),
            "unacknowledged": sum(move.click.acknowledged_at is None for move in self.moves),
            "turned_away": len(self.moves) - len(taken),
            "unanswered": len(taken) - len(posted),
            "seconds": round(span, 1),
            "moves_per_second": round(len(posted) / span, 1),
            "ack_p50_ms": percentile_ms(acks, 50),
            "ack_p99_ms": percentile_ms(acks, 99),
            "post_p50_ms": percentile_ms(posts, 50),
            "post_p99_ms": percentile_ms(posts, 99),
        }


def percentile_ms(seconds: Sequence[float], percent: int) -> float:
    """A percentile by nearest rank, so that it is a time that was really seen."""
    return round(1000 * sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1], 1)


async def offer(
    discord: FakeDiscord,
    tables: Sequence[SeededTable],
    rate: float,
    make_move: Callable[[FakeDiscord, SeededTable], Awaitable[Click]] = mix.make_move,
) -> Traffic:
    """Click on a fixed schedule, however the bot is doing, and time each from when it was due."""
    began, moves = time.monotonic(), []
    for number, table in enumerate(tables):
        due = began + number / rate
        await asyncio.sleep(due - time.monotonic())
        click = await make_move(discord, table)
        moves.append(Timed(min(due, click.at), click, mix.has_picture(table)))
    limit = time.monotonic() + _GRACE + 2 * len(moves) / GLOBAL_LIMIT
    for move in moves:
        await _wait_for(discord, move, limit)
    return Traffic(moves, len(moves) / rate, time.monotonic())


async def _wait_for(discord: FakeDiscord, move: Timed, limit: float) -> None:
    await discord.until(lambda: move.posted_at or move.turned_away, limit - time.monotonic())
