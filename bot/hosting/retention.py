"""Deleting games and seasons that ended long ago. Ratings and player records stay."""

import logging
from datetime import timedelta

from bot.clock import Clock, seconds
from bot.store import StoreError
from bot.store.database import Store

log = logging.getLogger(__name__)

_EVERY = timedelta(days=1)
_BATCH = 100


async def run(store: Store, clock: Clock, keep: timedelta) -> None:
    while True:
        try:
            if deleted := await prune(store, seconds(clock) - int(keep.total_seconds())):
                log.info("Games deleted, %d days after their end: %d", keep.days, deleted)
        except StoreError as error:
            log.error("Old games could not be deleted today: %s", error)
        await clock.sleep(_EVERY.total_seconds())


async def prune(store: Store, before: int) -> int:
    """Each transaction looks at a few games or deletes one, so moves get their turn between."""
    deleted = after = 0
    async with store.transaction() as db:
        await db.seasons.delete_ended(before)
    while True:
        async with store.transaction() as db:
            endings = await db.tables.end_times(after, _BATCH)
        if not endings:
            async with store.transaction() as db:
                await db.editions.delete_unused(before)
            return deleted
        for table_id, ended in endings.items():
            if ended is not None and ended < before:
                async with store.transaction() as db:
                    await db.tables.delete(table_id)
                deleted += 1
        after = max(endings)
