"""An event loop and a database connection that use no threads, so a run is fast and repeatable."""

import asyncio
from contextlib import closing, contextmanager
from unittest.mock import patch

import aiosqlite


class InlineLoop(asyncio.SelectorEventLoop):
    steady = 0  # its time, which only the harness moves

    def time(self):
        return self.steady

    def run_in_executor(self, executor, func, *args):
        future = self.create_future()
        try:
            future.set_result(func(*args))
        except Exception as error:
            future.set_exception(error)
        return future


class InlineConnection(aiosqlite.Connection):
    """Runs the same statements on the same file as aiosqlite's own, but on the caller's thread."""

    def __await__(self):
        return self._connect().__await__()

    async def _connect(self):
        self._connection = self._connector()
        return self

    async def _execute(self, fn, *args, **kwargs):
        return fn(*args, **kwargs)

    async def close(self):
        self._connection.close()
        self._connection = None


@contextmanager
def inline_loop():
    with closing(InlineLoop()) as loop, patch("aiosqlite.core.Connection", InlineConnection):
        yield loop
