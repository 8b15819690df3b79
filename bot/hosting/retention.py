"""Deleting games that ended long ago. Ratings and keepsakes do not belong to a game, and stay."""

import logging
from datetime import timedelta

from bot.clock import Clock, seconds
from bot.store import Store, StoreError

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
    while True:
        async with store.transaction() as db:
            endings = await db.upkeep.endings(after, _BATCH)
        if not endings:
            return deleted
        for table_id, ended in endings.items():
            if ended is not None and ended < before:
                async with store.transaction() as db:
                    await db.upkeep.delete(table_id)
                deleted += 1
        after = max(endings)
