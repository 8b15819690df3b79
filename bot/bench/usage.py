"""What a process has used, with all that it has started. Linux only."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

TICK = 1 / os.sysconf("SC_CLK_TCK")  # seconds


class Usage(NamedTuple):
    cpu_seconds: float
    peak_bytes: int  # the processes' peaks added up, so shared libraries count more than once


def usage_of(pid: int) -> Usage:
    ticks = kilobytes = 0
    for folder, stat in _processes():
        if str(pid) in (folder.name, stat[1]):
            ticks += int(stat[11]) + int(stat[12])
            kilobytes += int((folder / "status").read_text().split("VmHWM:")[1].split()[0])
    return Usage(ticks * TICK, kilobytes * 1024)


def _processes() -> Iterator[tuple[Path, list[str]]]:
    """Yield each process's folder, with the fields of `stat` after its name: see proc(5)."""
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has just ended
            yield folder, (folder / "stat").read_text().rpartition(")")[2].split()


def exact_cpu_seconds(pid: int) -> float:
    """The processor time of a process and its children, from their own clocks and not in ticks."""
    family = [
        int(folder.name) for folder, stat in _processes() if str(pid) in (folder.name, stat[1])
    ]
    # A process's clock has this id: see clock_getcpuclockid(3), which Python does not offer.
    return sum(time.clock_gettime(~member << 3 | 2) for member in family)
