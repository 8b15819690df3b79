"""How the bot is doing. A `Report`'s fields are those of `backlot status --json`."""

from dataclasses import dataclass
from datetime import UTC, datetime

from bot.hosting import health
from bot.hosting.backups import Backups
from bot.hosting.reading import readable
from bot.settings import Settings
from bot.store.lock import is_locked
from bot.store.monitoring import BlockedChannel

_DAY = 86_400  # seconds
_STATUSES = ("playing", "paused", "asleep", "lobby", "finished", "stopped")


@dataclass(frozen=True, slots=True)
class RecentFault:
    at: datetime
    summary: str


@dataclass(frozen=True, slots=True)
class Report:
    running: bool
    problem: str | None  # as `backlot health` gives it
    servers: int | None  # when the bot was last connected
    removed_servers: int  # whose data waits to be deleted
    games: dict[str, int]
    moves_last_day: int
    moves_per_day: float  # over the last week
    unsent_messages: int
    oldest_unsent_seconds: int | None
    held_messages: int  # for blocked channels, and not counted as unsent
    blocked_channels: list[BlockedChannel]
    recent_faults: list[RecentFault]  # of the last week, the newest first
    free_disk_bytes: int
    disk_problem: str | None  # if the database's disk or the backups' is nearly full
    database_bytes: int
    last_backup: datetime | None  # of the automatic ones


async def report(settings: Settings, now: int) -> Report:
    database, week_ago = settings.backlot_db, now - 7 * _DAY
    problem = await health.problem_with(database, now)
    made = Backups.of(settings).made()
    async with readable(database) as store, store.transaction() as db:
        games = await db.monitoring.tables_by_status()
        unsent = await db.monitoring.unsent(blocked=False)
        return Report(
            running=is_locked(database),
            problem=problem,
            servers=(await db.monitoring.last_heartbeat()).servers,
            removed_servers=len(await db.removed_servers.all()),
            games={status: games.get(status, 0) for status in _STATUSES},
            moves_last_day=await db.monitoring.moves_since(now - _DAY),
            moves_per_day=round(await db.monitoring.moves_since(week_ago) / 7, 1),
            unsent_messages=unsent.count,
            oldest_unsent_seconds=None if unsent.since is None else max(0, now - unsent.since),
            held_messages=(await db.monitoring.unsent(blocked=True)).count,
            blocked_channels=await db.monitoring.blocked_channels(),
            recent_faults=[
                RecentFault(datetime.fromtimestamp(fault.at, UTC), fault.summary)
                for fault in await db.monitoring.faults_since(week_ago)
            ],
            free_disk_bytes=health.free_space(database),
            disk_problem=health.disk_problem(settings),
            database_bytes=database.stat().st_size,
            last_backup=max((when for when in made if when.timestamp() <= now), default=None),
        )
