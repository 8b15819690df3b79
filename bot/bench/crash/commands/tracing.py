"""Running a `backlot` command in a real process, and striking it at one of its writes.

The process is traced with Linux's `ptrace`, so it stops before each system call, SQLite's included.
"""

import ctypes
import os
import platform
import resource
import signal
import struct
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, NoReturn

from bot.hosting.failure import Failure

# From linux/ptrace.h and linux/wait.h.
_TRACE_ME, _UNTIL_SYSCALL, _SET_OPTIONS, _GET_SYSCALL_INFO = 0, 24, 0x4200, 0x420E
_MARK_SYSCALL_STOPS, _TRACE_THREADS, _KILL_WITH_TRACER = 0x1, 0x8, 0x100000
_WAIT_FOR_THREADS = 0x40000000
_SYSCALL_STOP = signal.SIGTRAP | 0x80
_SYSCALL_INFO = struct.Struct("=B23xQ6Q")  # the kind of stop, the call's number, its arguments
_ENTERING = 1

_MACHINES = ("x86_64", "aarch64")
_NUMBERS = {  # of the calls that change files, on each of those machines
    "write": (1, 64),
    "pwrite": (18, 68),
    "fsync": (74, 82),
    "fdatasync": (75, 83),
    "ftruncate": (77, 46),
    "openat": (257, 56),
    "rename": (82, None),
    "renameat": (264, 38),
    "link": (86, None),
    "linkat": (265, 37),
    "unlink": (87, None),
    "unlinkat": (263, 35),
    "mkdir": (83, None),
    "mkdirat": (258, 34),
    "rmdir": (84, None),
    "utimensat": (280, 88),
}
_ON_OPEN_FILE = {"write", "pwrite", "fsync", "fdatasync", "ftruncate"}

_libc = ctypes.CDLL(None)
_libc.ptrace.argtypes = [ctypes.c_long] * 4


class Fault(StrEnum):
    KILL = "kills"  # SIGKILL
    FULL_DISK = "full_disks"  # from then on, the kernel refuses to write a byte to any file


class Write(NamedTuple):
    call: str
    file: str = ""  # if the call is on an open one


@dataclass(frozen=True, slots=True)
class Outcome:
    status: int  # negative if a signal ended the process
    said: str
    writes: list[Write]


def run(main: Callable[[], int], folder: Path, fault: Fault | None = None, at: int = 0) -> Outcome:
    """Run `main` in a child process in this folder. The fault comes just before write `at`."""
    if platform.machine() not in _MACHINES:
        raise Failure(f"`backlot bench crash` needs one of these machines: {', '.join(_MACHINES)}")
    reading, writing = os.pipe()
    if not (pid := os.fork()):
        _be_traced(main, folder, writing)
    os.close(writing)
    with os.fdopen(reading) as output:
        tracer, writes = _Tracer(pid, folder), list[Write]()
        for write in tracer.writes():
            if len(writes) == at and fault is Fault.KILL:
                os.kill(pid, signal.SIGKILL)
            elif len(writes) == at and fault is Fault.FULL_DISK:
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, 0))
            writes.append(write)
        return Outcome(tracer.status, output.read(), writes)


def _be_traced(main: Callable[[], int], folder: Path, output: int) -> NoReturn:
    status = 1
    try:
        sys.stdout = sys.stderr = os.fdopen(output, "w", buffering=1)
        sys.dont_write_bytecode = True
        os.chdir(folder)
        # The host's own settings must play no part.
        for name in list(os.environ):
            if name.upper().startswith(("BACKLOT_", "DISCORD_")):
                del os.environ[name]
        os.setpgid(0, 0)  # so that the tracer can wait for this process's threads and no others
        if _libc.ptrace(_TRACE_ME, 0, 0, 0) == 0:
            signal.raise_signal(signal.SIGSTOP)
            status = main()
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


class _Tracer:
    def __init__(self, pid: int, folder: Path) -> None:
        self.status = 0
        self._pid = pid
        self._folder = str(folder.resolve())
        machine = _MACHINES.index(platform.machine())
        self._calls = {numbers[machine]: call for call, numbers in _NUMBERS.items()}
        self._info = ctypes.create_string_buffer(_SYSCALL_INFO.size)

    def writes(self) -> Iterator[Write]:
        """Yield every write of the process, whose thread is held just before it until `next`."""
        if not os.WIFSTOPPED(os.waitpid(self._pid, 0)[1]):
            raise Failure("`backlot bench crash` needs ptrace, which this system does not allow")
        options = _MARK_SYSCALL_STOPS | _TRACE_THREADS | _KILL_WITH_TRACER
        _libc.ptrace(_SET_OPTIONS, self._pid, 0, options)
        _libc.ptrace(_UNTIL_SYSCALL, self._pid, 0, 0)
        while True:
            thread, status = os.waitpid(-self._pid, _WAIT_FOR_THREADS)
            if os.WIFSTOPPED(status):
                stop = os.WSTOPSIG(status)
                if stop == _SYSCALL_STOP and (write := self._write_by(thread)):
                    yield write
                is_ours = stop in (_SYSCALL_STOP, signal.SIGTRAP, signal.SIGSTOP)
                _libc.ptrace(_UNTIL_SYSCALL, thread, 0, 0 if is_ours else stop)
            elif thread == self._pid:
                self.status = os.waitstatus_to_exitcode(status)
                return

    def _write_by(self, thread: int) -> Write | None:
        if (
            _libc.ptrace(_GET_SYSCALL_INFO, thread, len(self._info), ctypes.addressof(self._info))
            < 0
        ):
            return None  # it has been killed
        stop, number, descriptor, _, flags, *_ = _SYSCALL_INFO.unpack(self._info.raw)
        call = self._calls.get(number) if stop == _ENTERING else None
        if call is None or (call == "openat" and not flags & os.O_CREAT):
            return None
        if call not in _ON_OPEN_FILE:
            return Write(call)
        with suppress(OSError):
            file = str(Path(f"/proc/{thread}/fd/{descriptor}").readlink())
            if file.startswith(self._folder):
                return Write(call, file)
        return None
