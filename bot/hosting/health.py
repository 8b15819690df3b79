"""Whether the bot on a database is doing its job, judged from its files by any process."""

import shutil
from contextlib import suppress
from pathlib import Path

from bot.hosting.heartbeat import INTERVAL, heartbeat_file
from bot.hosting.reading import readable
from bot.hosting.troubles import Trouble, Verdicts
from bot.settings import Settings
from bot.store import StoreError
from bot.store.lock import is_locked

SILENCE = 60  # seconds without a heartbeat that mean trouble
STALL = 600  # seconds with messages waiting and none sent: twice the longest pause between tries
SPARE_SPACE = 250 * 10**6  # bytes that a disk should have free, besides room for two backups


async def problem_with(database: Path, now: float) -> str | None:
    """What is wrong with the bot that should be serving this database, if anything."""
    if not is_locked(database):
        return f"no bot is running on {database}"
    return next(filter(None, (await examine(database, now)).values()), None)


async def examine(database: Path, now: float) -> Verdicts:
    """Judge a running bot's connection, saving and sending. Trouble in one hides the next."""
    try:
        beaten_at = heartbeat_file(database).stat().st_mtime
    except OSError:
        return {Trouble.CONNECTION: "the bot has not connected to Discord yet"}
    if (silence := abs(now - beaten_at)) > SILENCE:
        return {
            Trouble.CONNECTION: f"the bot has been disconnected or stuck for {silence:.0f} s, "
            "or its disk is read-only: see its log"
        }
    verdicts: Verdicts = {Trouble.CONNECTION: None, Trouble.DATABASE: None}
    try:
        async with readable(database) as store, store.transaction() as db:
            last = await db.monitoring.last_heartbeat()
            unsent = await db.monitoring.unsent(blocked=False)
    except StoreError as error:
        return verdicts | {Trouble.DATABASE: str(error)}
    if beaten_at - last.saved_at > INTERVAL / 2:
        free = free_space(database) // 10**6
        problem = f"the bot cannot save anything (its disk has {free:,} MB free): see its log"
        return verdicts | {Trouble.DATABASE: problem}
    stalled = 0 if unsent.since is None else now - max(unsent.since, last.delivered_at)
    if stalled <= STALL:
        verdicts[Trouble.DELIVERY] = None
    elif now - last.connected_at > STALL:  # a bot that has just started may yet send them
        verdicts[Trouble.DELIVERY] = (
            f"no message has gone out for {stalled // 60:.0f} minutes, "
            f"with {unsent.count:,} waiting: see the bot's log"
        )
    return verdicts


def disk_problem(settings: Settings) -> str | None:
    """Which disk is nearly full, if one is. The bot is healthy for as long as it can save."""
    disks = {"database's": settings.backlot_db.resolve().parent}
    if settings.backlot_keep_backups:
        disks["backups'"] = settings.backup_folder
    for whose, folder in disks.items():
        with suppress(OSError):  # a missing file or folder is another trouble
            free = shutil.disk_usage(folder).free
            if free < SPARE_SPACE + 2 * settings.backlot_db.stat().st_size:
                return (
                    f"the {whose} disk is nearly full, with {free // 10**6:,} MB free: "
                    "clear it, or keep fewer backups or games"
                )
    return None


def free_space(database: Path) -> int:
    """The free bytes on the database's disk."""
    return shutil.disk_usage(database.resolve().parent).free
