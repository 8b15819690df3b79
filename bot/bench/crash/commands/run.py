"""Running each command once for every step that writes, with each fault at that step."""

import asyncio
import logging
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, product
from pathlib import Path
from random import Random
from typing import TypeAlias

from bot.bench.crash.commands import audits, installation, tracing
from bot.bench.crash.commands.audits import Audit, Before, Verdict
from bot.bench.crash.commands.installation import BACKUP, DATABASE, LEAVER_ID
from bot.bench.crash.commands.tracing import Fault, Outcome, Write
from bot.hosting.failure import Failure
from bot.store import StoreError

log = logging.getLogger(__name__)

Main: TypeAlias = Callable[[Sequence[str]], int]  # the `backlot` command


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    argument: str
    audit: Audit
    already_erased: bool  # whether the leaver was erased before it runs


COMMANDS = (
    Command("backup", BACKUP, audits.after_backup, already_erased=True),
    Command("restore", BACKUP, audits.after_restore, already_erased=True),
    Command("erase", str(LEAVER_ID), audits.after_erasure, already_erased=False),
)


def measure(main: Main, folder: Path, seed: str, most_steps: int | None) -> dict[str, float]:
    """Try every step of each command, or else this many, chosen by the seed."""
    figures = Counter[str]()
    for command in COMMANDS:
        trials = Trials(main, command, folder, seed)
        chosen = steps(trials.run().writes)
        if most_steps and most_steps < len(chosen):
            chosen = Random(seed).sample(chosen, most_steps)
        for step, fault in product(chosen, Fault):
            outcome = trials.run(fault, step)
            verdict = trials.audit(outcome)
            figures[f"{command.name}_{fault}"] += step < len(outcome.writes)
            figures["commands_lost"] += verdict.lost
            figures["erased_back"] += verdict.erased_back
            figures["tracebacks"] += "Traceback" in outcome.said
            if verdict != Verdict():
                log.error("%s, %s at write %d: %s", command.name, fault, step, verdict)
    return dict(sorted(figures.items()))


def steps(writes: Sequence[Write]) -> list[int]:
    """Every write, but only the first, middle and last of a run of pages for one file.

    >>> steps([Write("mkdir")] * 4 + [Write("pwrite", "a.db")] * 9 + [Write("fsync", "a.db")])
    [0, 1, 2, 3, 4, 8, 12, 13]
    """
    chosen = []
    for write, alike in groupby(range(len(writes)), writes.__getitem__):
        run = list(alike)
        chosen += sorted({run[0], run[len(run) // 2], run[-1]}) if write.file else run
    return chosen


class Trials:
    """Runs of one command, each on a new copy of the same folder."""

    def __init__(self, main: Main, command: Command, parent: Path, seed: str) -> None:
        self.folder = parent / "trial"
        self._command = command
        self._main = partial(main, [command.name, command.argument])
        self._original = parent / command.name
        asyncio.run(installation.build(self._original, seed, erased=command.already_erased))
        self._reset()
        database, backup = (
            asyncio.run(installation.contents(self.folder / name)) for name in (DATABASE, BACKUP)
        )
        self._before = Before(database, backup)

    def run(self, fault: Fault | None = None, step: int = 0) -> Outcome:
        self._reset()
        outcome = tracing.run(self._main, self.folder, fault, step)
        if outcome.status and not fault:
            raise Failure(f"`backlot {self._command.name}` failed by itself: {outcome.said}")
        return outcome

    def audit(self, outcome: Outcome) -> Verdict:
        try:
            return asyncio.run(self._command.audit(self.folder, self._before, outcome))
        except (Failure, StoreError, FileNotFoundError):  # a file is missing or damaged
            return Verdict(lost=True)

    def _reset(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(self._original, self.folder)
