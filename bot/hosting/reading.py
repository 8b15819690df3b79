"""Reading the database without changing it, whether or not a bot is running on it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.store import files
from bot.store.database import Store


@asynccontextmanager
async def readable(database: Path) -> AsyncIterator[Store]:
    """Open the database, or a migrated copy of an older one, which its bot may still be using."""
    if files.format_of(database) == files.FORMAT:
        async with Store(database, "read") as store:
            yield store
        return
    with files.temporary_beside(database) as draft:
        files.copy(database, draft)
        async with Store(draft, "scratch") as store:
            yield store
