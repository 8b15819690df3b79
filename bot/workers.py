"""Worker processes, which take one pickled job at a time through a pipe.

`Worker` is the bot's end. The other is `python -m bot.workers MODULE`, which answers each job with
the function that the module's `start` returns.
"""

import asyncio
import gc
import importlib
import logging
import os
import pickle
import signal
import struct
import sys
import threading
import traceback
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from bot.memory import tune_allocator
from engine.core import Refused

log = logging.getLogger(__name__)

_LENGTH = struct.Struct("!I")  # goes before each pickle in the pipes


class JobFailed(Exception):
    """A job raised an error in its worker. The message is the traceback."""


class WorkerDied(Exception):
    """A worker died before it had answered, and so did the one that replaced it."""


class Worker:
    """A process that is replaced when it dies or hangs.

    A `ProcessPoolExecutor` would wait for ever on one that died in the middle of its answer.
    """

    def __init__(self, module: str) -> None:
        self._module = module
        self.process: Process | None = None

    async def start(self) -> Process:
        # In a session of its own, so that Ctrl-C is for the bot alone to answer.
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", __name__, self._module),
            stdin=PIPE,
            stdout=PIPE,
            limit=2**22,
            start_new_session=True,
        )
        return self.process

    async def stop(self) -> None:
        if process := self.process:
            self.process = None
            with suppress(ProcessLookupError):
                process.kill()
            assert process.stdin
            assert process.stdout
            process.stdin.close()
            await process.stdout.read()
            await process.wait()

    async def run(self, job: object, seconds: float) -> Any:
        """A job's result. After so many seconds the process is killed, with a `TimeoutError`."""
        framed = _framed(job)
        for _ in range(2):
            try:
                result, error = await self._exchange(framed, seconds)
            except (EOFError, ConnectionError):
                log.warning("A process of %s has died, so another is started", self._module)
                continue
            if error:
                raise error if isinstance(error, Refused) else JobFailed(error)
            return result
        raise WorkerDied(self._module)

    async def _exchange(self, job: bytes, seconds: float) -> Any:
        process = self.process or await self.start()
        assert process.stdin
        assert process.stdout
        try:
            async with asyncio.timeout(seconds):
                if process.stdin.is_closing():  # uvloop would raise a bare RuntimeError
                    raise BrokenPipeError
                process.stdin.write(job)
                (length,) = _LENGTH.unpack(await process.stdout.readexactly(_LENGTH.size))
                return pickle.loads(await process.stdout.readexactly(length))
        except BaseException:
            await self.stop()  # or what is left of this answer would be taken for the next
            raise


def _framed(value: object) -> bytes:
    pickled = pickle.dumps(value)
    return _LENGTH.pack(len(pickled)) + pickled


def _serve(module: str) -> None:
    # A service manager signals every process at once, and the bot may still need this one.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    tune_allocator()
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read_jobs, args=(jobs,), daemon=True).start()
    do_job = importlib.import_module(module).start()
    gc.freeze()
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        while True:
            answers.write(_answer(do_job, jobs.get()))
            answers.flush()


def _read_jobs(jobs: SimpleQueue[bytes]) -> None:
    """Pass on each job, and end the process when the bot's end closes, even in mid-job."""
    with open(sys.stdin.fileno(), "rb", closefd=False) as pipe:
        while header := pipe.read(_LENGTH.size):
            jobs.put(pipe.read(*_LENGTH.unpack(header)))
    os._exit(0)


def _answer(do_job: Callable[[Any], object], job: bytes) -> bytes:
    try:
        return _framed((do_job(pickle.loads(job)), None))
    except Refused as refusal:
        return _framed((None, refusal))
    except Exception:
        return _framed((None, traceback.format_exc()))


if __name__ == "__main__":
    _serve(sys.argv[1])
