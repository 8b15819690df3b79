"""Whether the bot on a database is doing its job, judged from another process."""

import shutil
from pathlib import Path

from bot.hosting.heartbeat import INTERVAL, heartbeat_file
from bot.hosting.reading import readable
from bot.store.lock import is_locked

SILENCE = 60  # seconds without a heartbeat that mean trouble
STALL = 600  # seconds with messages waiting and none sent: twice the longest pause between tries


async def problem_with(database: Path, now: float) -> str | None:
    """What is wrong with the bot that should be serving this database, if anything."""
    if not is_locked(database):
        return f"no bot is running on {database}"
    try:
        beaten_at = heartbeat_file(database).stat().st_mtime
    except FileNotFoundError:
        return "the bot has not connected to Discord yet"
    if (silence := abs(now - beaten_at)) > SILENCE:
        return (
            f"the bot has been disconnected or stuck for {silence:.0f} s, "
            "or its disk is read-only: see its log"
        )
    async with readable(database) as store, store.transaction() as db:
        last = await db.monitoring.last_heartbeat()
        unsent = await db.monitoring.unsent(blocked=False)
    if beaten_at - last.saved_at > INTERVAL / 2:
        free = free_space(database) // 10**6
        return f"the bot cannot save anything (its disk has {free:,} MB free): see its log"
    if unsent.since is not None:
        stalled = now - max(unsent.since, last.delivered_at, last.connected_at)
        if stalled > STALL:
            return (
                f"no message has gone out for {stalled // 60:.0f} minutes, "
                f"with {unsent.count:,} waiting: see the bot's log"
            )
    return None


def free_space(database: Path) -> int:
    """The free bytes on the database's disk."""
    return shutil.disk_usage(database.resolve().parent).free
