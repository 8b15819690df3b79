"""Erasing somebody who has asked the host, and may be unable to reach `/privacy`."""

from bot.clock import Clock
from bot.hosting import lost_database
from bot.hosting.failure import Failure
from bot.privacy.eraser import ERASED
from bot.settings import Settings
from bot.store import files
from bot.store.database import Store
from bot.store.lock import locked
from bot.tables.upgrade import upgrade
from bot.wiring import create_services


async def erase(user_id: int, settings: Settings, clock: Clock) -> bool:
    """Erase a person, and say whether anything was stored. Either way the erasure is listed."""
    database = settings.backlot_db
    with locked(database):
        lost_database.check_before_start(settings)
        files.format_of(database)  # a missing one must not be made
        async with Store(database) as store:
            async with store.transaction() as db:
                known = user_id in await db.erasures.stored_user_ids()
            # With no outbox, what is queued waits for the bot's next start.
            services = create_services(store, clock, privacy=settings.privacy)
            await upgrade(store, services.loader, services.clock)
            try:
                finished = await services.erasure.erase(user_id, ERASED)
            finally:
                await services.erasure.close()
    if not finished:
        raise Failure(
            "the erasure is recorded, but the fault above has held it up. "
            "The bot will finish it at its next start"
        )
    return known
