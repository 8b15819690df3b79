"""Automatic backups and their rotation. Only the files' names record when they were made."""

import asyncio
import logging
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from typing import Self

from bot.clock import Clock
from bot.settings import Settings
from bot.store import StoreError, files
from bot.store.summary import Summary, summary_if_readable, summary_of

log = logging.getLogger(__name__)

RETRY = timedelta(hours=1)
_STAMP = "%Y%m%dT%H%M%SZ"
_KEPT = ".kept"  # ends the name of the file that marks a backup as the last before a loss
_WHY_KEPT = b"The next backup had lost data, so this one is kept until you delete it.\n"


def is_kept(backup: Path) -> bool:
    return files.beside(backup, _KEPT).exists()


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

    async def run(
        self, clock: Clock, on_outcome: Callable[[Exception | None], None] | None = None
    ) -> None:
        """Back up whenever it is due. `on_outcome` is given each try's error, or None."""
        while True:
            failure = None
            try:
                due = await asyncio.to_thread(self.catch_up, clock.now())
            except (StoreError, OSError) as error:
                log.error(
                    "The backup failed, and will be tried again in an hour: %s",
                    error,
                    extra={"has_own_alert": True},
                )
                failure, due = error, clock.now() + RETRY
            if on_outcome:
                on_outcome(failure)
            await clock.sleep(max(0, (due - clock.now()).total_seconds()))

    def catch_up(self, now: datetime) -> datetime:
        """Make a backup if one is due, and say when the next is."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        live = summary_of(self.database)
        summaries = {
            when: summary
            for when, path in self.made().items()
            # One dated in the future, by a wrong clock, neither puts off nor crowds out the others.
            if when <= now and (summary := summary_if_readable(path)) and summary.is_copy_of(live)
        }
        if summaries and now < max(summaries) + self.every:
            return max(summaries) + self.every
        for leftover in self.folder.iterdir():  # from a bot that was killed in mid-copy
            if leftover.name.startswith(f".{self._prefix}") and leftover.suffix == files.PARTIAL:
                shutil.rmtree(leftover)
        when = now
        while self._path(when).exists():  # another database's
            when -= timedelta(seconds=1)
        files.copy(self.database, self._path(when))
        log.info("Backed up to %s", self._path(when))
        # Only now, so that a damaged database never rotates the good copies away.
        self._rotate(summaries | {when: summary_of(self._path(when))})
        return now + self.every

    def _rotate(self, summaries: Mapping[datetime, Summary]) -> None:
        """Delete this database's oldest backups, but never the last from before a loss of data."""
        for earlier, later in pairwise(sorted(summaries)):
            path = self._path(earlier)
            if summaries[later].has_lost_data_of(summaries[earlier]) and not is_kept(path):
                files.write_whole(files.beside(path, _KEPT), _WHY_KEPT)
                log.error("Data has been lost since %s, which is kept until you delete it", path)
        rotating = [path for path in map(self._path, sorted(summaries)) if not is_kept(path)]
        for path in rotating[: -self.keep]:
            path.unlink()
        for mark in self.folder.glob(f"*.db{_KEPT}"):
            if not mark.with_suffix("").exists():
                mark.unlink()

    def _path(self, when: datetime) -> Path:
        return self.folder / f"{self._prefix}{when.astimezone(UTC):{_STAMP}}.db"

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
