"""The daily pass that deletes whatever has been kept for as long as the host allows."""

import asyncio
import logging

from bot.app import Backlot
from bot.clock import DAY, seconds
from bot.delivery.errors import REQUEST_ERRORS
from bot.hosting import copies, known_backups, removed_servers
from bot.settings import Settings
from bot.store import StoreError
from bot.store.database import Store
from bot.store.monitoring import FAULT_DAYS

log = logging.getLogger(__name__)

_BATCH = 100


async def run(bot: Backlot, settings: Settings) -> None:
    while True:
        await bot.wait_until_ready()
        await delete_expired(bot, settings)
        await bot.services.clock.sleep(DAY)


async def delete_expired(bot: Backlot, settings: Settings) -> None:
    steps = {
        "Old games": _expire_games,
        "Old copies of the database": _expire_copies,
        "Old records of erasures": _expire_erasures,
        "Old faults": _expire_faults,
        "The data of servers that removed the bot": _expire_servers,
        "The languages of people who play no more": _expire_locales,
    }
    for what, step in steps.items():
        try:
            await step(bot, settings, seconds(bot.services.clock))
        except (StoreError, *REQUEST_ERRORS) as error:
            log.error("%s could not be checked for deletion today: %s", what, error)


async def _expire_games(bot: Backlot, settings: Settings, now: int) -> None:
    days = settings.backlot_keep_games_days
    if days and (deleted := await prune(bot.store, now - days * DAY)):
        log.info("Games deleted, %d days after their end: %d", days, deleted)


async def _expire_copies(bot: Backlot, settings: Settings, now: int) -> None:
    before = now - settings.backlot_keep_copies_days * DAY
    await asyncio.to_thread(copies.expire, settings.backlot_db, before)
    await asyncio.to_thread(copies.clear_leftovers, settings.backlot_db, before)


async def _expire_erasures(bot: Backlot, settings: Settings, now: int) -> None:
    """A hash is kept while the host may have a backup from before it, or is seen to have one."""
    backups = await asyncio.to_thread(known_backups.find, settings)
    await bot.services.erasure.forget(
        now - settings.privacy.backup_days * DAY,
        [backup.summary.erasures if backup.summary else set() for backup in backups],
    )


async def _expire_faults(bot: Backlot, settings: Settings, now: int) -> None:
    """Delete old faults, since a fault may name a server."""
    async with bot.store.transaction() as db:
        await db.monitoring.delete_faults(before=now - FAULT_DAYS * DAY)


async def _expire_servers(bot: Backlot, settings: Settings, now: int) -> None:
    """Nothing is deleted unless Discord has just said that the bot is not there."""
    await removed_servers.note_removals(bot.store, await removed_servers.present(bot), now)
    await removed_servers.delete(bot.store, now - settings.backlot_keep_removed_days * DAY)


async def _expire_locales(bot: Backlot, settings: Settings, now: int) -> None:
    async with bot.store.transaction() as db:
        await db.people.forget_lone_locales()


async def prune(store: Store, before: int) -> int:
    """Delete the games and seasons that ended before then. Ratings and player records stay.

    Each transaction looks at a few games or deletes one, so moves get their turn between.
    """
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
                    await db.identity.count_deleted_game()
                deleted += 1
        after = max(endings)
