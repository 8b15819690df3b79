"""What must hold after each command, however it ended."""

import shutil
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from bot.bench.crash.commands import installation
from bot.bench.crash.commands.installation import BACKUP, DATABASE, Contents
from bot.bench.crash.commands.tracing import Outcome
from bot.hosting import copies


@dataclass(frozen=True, slots=True)
class Before:
    database: Contents
    backup: Contents


@dataclass(frozen=True, slots=True)
class Verdict:
    lost: bool = False
    erased_back: bool = False  # or never wholly gone


Audit: TypeAlias = Callable[[Path, Before, Outcome], Coroutine[None, None, Verdict]]


async def after_backup(folder: Path, before: Before, outcome: Outcome) -> Verdict:
    """The database is as it was. The copy is the new one, or the old if the command failed."""
    await installation.start(folder)
    allowed = [before.database, *([before.backup] if outcome.status else [])]
    copy = await installation.contents(folder / BACKUP)
    live = await installation.contents(folder / DATABASE)
    lost = live != before.database or copy not in allowed
    return Verdict(lost, installation.holds_leaver(folder))


async def after_restore(folder: Path, before: Before, outcome: Outcome) -> Verdict:
    """The database is the backup with the old one kept, or else the old if the command failed."""
    back = installation.holds_leaver(folder)  # before a start, which would erase them by itself
    await installation.start(folder)
    live = await installation.contents(folder / DATABASE)
    if live == before.database:
        return Verdict(not outcome.status, back)
    kept = [await installation.contents(path) for path in copies.made(folder / DATABASE)]
    whole = live.continues(before.backup.without_leaver()) and kept == [before.database]
    return Verdict(not whole, back)


async def after_erasure(folder: Path, before: Before, outcome: Outcome) -> Verdict:
    """Nothing was promised and nothing has changed, or the leaver is gone, even from a backup."""
    await installation.start(folder)
    live = await installation.contents(folder / DATABASE)
    if live == before.database:
        return Verdict(erased_back=not outcome.status or "is recorded" in outcome.said)
    remains = installation.holds_leaver(folder)
    shutil.copy(folder / BACKUP, folder / DATABASE)
    await installation.start(folder)
    whole = live.without_leaver().continues(before.database.without_leaver())
    return Verdict(not whole, remains or installation.holds_leaver(folder))
