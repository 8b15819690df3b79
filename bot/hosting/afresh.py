"""Beginning again with no games, on purpose, after a database has been lost."""

from bot.clock import Clock, seconds
from bot.hosting.failure import Failure
from bot.settings import Settings
from bot.store import files, swapping
from bot.store.database import Store
from bot.store.errors import explained
from bot.store.lock import locked
from bot.store.summary import has_begun


async def begin_afresh(settings: Settings, clock: Clock) -> None:
    database = settings.backlot_db
    with locked(database), explained(f"cannot make the database {database}"):
        swapping.tidy_up(database)
        if not database.exists() or not database.stat().st_size:
            with files.temporary_beside(files.beside(database, "")) as draft:
                async with Store(draft, "scratch"):
                    pass
                swapping.swap(draft, database)  # which keeps what is left of the lost one
        elif files.format_of(database) and has_begun(database):
            raise Failure(f"{database} is in use. To give up its games, move it away first")
        async with Store(database) as store, store.transaction() as db:
            # The lost games' buttons are still on Discord, and must never work on the new ones.
            await db.restoring.void_buttons(seconds(clock), highest_replaced=0)
