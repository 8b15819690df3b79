"""Automatic backups. The files' names are the only record of when they were made."""

import asyncio
import logging
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Self

from bot.clock import Clock
from bot.settings import Settings
from bot.store import StoreError, files

log = logging.getLogger(__name__)

RETRY = timedelta(hours=1)
_STAMP = "%Y%m%dT%H%M%SZ"


@dataclass(frozen=True, slots=True)
class Backups:
    database: Path
    folder: Path
    keep: int
    every: timedelta

    @classmethod
    def of(cls, settings: Settings) -> Self:
        every = timedelta(hours=settings.backlot_backup_hours)
        keep = settings.backlot_keep_backups
        return cls(settings.backlot_db, settings.backup_folder, keep, every)

    async def run(self, clock: Clock) -> None:
        while True:
            try:
                due = await asyncio.to_thread(self.catch_up, clock.now())
            except (StoreError, OSError) as error:
                log.error("The backup failed, and will be tried again in an hour: %s", error)
                due = clock.now() + RETRY
            await clock.sleep(max(0, (due - clock.now()).total_seconds()))

    def catch_up(self, now: datetime) -> datetime:
        """Make a backup if one is due, and say when the next is."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # One dated in the future, by a wrong clock, neither puts off nor crowds out the real ones.
        made = {when: path for when, path in self.made().items() if when <= now}
        if made and now < max(made) + self.every:
            return max(made) + self.every
        for leftover in self.folder.iterdir():  # from a bot that was killed in mid-copy
            if leftover.name.startswith(f".{self._prefix}") and leftover.suffix == files.PARTIAL:
                shutil.rmtree(leftover)
        made[now] = self.folder / f"{self._prefix}{now.astimezone(UTC):{_STAMP}}.db"
        files.copy(self.database, made[now])
        log.info("Backed up to %s", made[now])
        # Only now, so that a damaged database never rotates the good copies away.
        for when in sorted(made)[: -self.keep]:
            made[when].unlink()
        return now + self.every

    @property
    def _prefix(self) -> str:
        return f"{self.database.stem}-auto-"

    def made(self) -> dict[datetime, Path]:
        made = {}
        for path in self.folder.glob("*.db"):
            if path.stem.startswith(self._prefix):
                with suppress(ValueError):
                    stamp = path.stem.removeprefix(self._prefix)
                    made[datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)] = path
        return made
