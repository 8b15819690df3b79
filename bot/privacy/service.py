"""Recording that a person is to be erased, and seeing it through whatever goes wrong.

A request is first written to the lists of erasures and to the database. Any one of those is enough
for `catch_up` to finish it, after a fault, after a restart, or in a backup that has become live.
"""

import asyncio
import logging
from collections.abc import Iterable, Set
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from bot import faults
from bot.clock import MINUTE, Clock, seconds
from bot.keyed_worker import KeyedWorker
from bot.privacy import list_files
from bot.privacy.eraser import ERASED, Eraser
from bot.privacy.stored_about import StoredAbout, stored_about
from bot.privacy.texts import erase_texts
from bot.store import StoreError, erasures
from bot.store.database import Store
from bot.store.erasures import Erasure
from bot.store.errors import explained

log = logging.getLogger(__name__)

RETRY = 5 * MINUTE


class ErasureService:
    def __init__(
        self, store: Store, eraser: Eraser, clock: Clock, backup_folder: Path | None
    ) -> None:
        self._store = store
        self._eraser = eraser
        self._clock = clock
        self._lists = list_files.places(store.path, backup_folder)
        self._lock = asyncio.Lock()
        self._retries = KeyedWorker(self._retry, clock)  # with the one key None
        self._behind = False  # a fault has left something for `catch_up` to do

    async def stored_about(self, user_id: int) -> StoredAbout:
        async with self._store.transaction() as db:
            return await stored_about(db, user_id)

    async def erase(self, user_id: int, name: str) -> bool:
        """Erase a person, who now goes by `name`, and say whether that is finished.

        If it is not, it will be. A `StoreError` means that the request could not be recorded at
        all, and that nothing has changed.
        """
        async with self._lock:
            erasure = await self._new_erasure(user_id)
            recorded = await self._write_lists({erasure})
            try:
                async with self._store.transaction() as db:
                    await db.erasures.add([erasure])
                    await db.erasures.add_request(user_id, name)
                recorded = True
                return user_id not in await self._finish_requests()
            except StoreError as error:
                if not recorded:
                    raise
                self._try_again(error)
                return False

    async def reset_text(self, table_id: int, text: str) -> None:
        """Erase these words wherever they were written at a table."""
        async with self._store.transaction() as db:
            if table := await db.tables.get(table_id):
                await erase_texts(db, [table], partial(db.texts.erase_matching, table_id, text))
                await db.tables.save_row(replace(table, log_size=None))  # its lines have changed

    async def scrub(self) -> None:
        """Take what has been erased out of the database's files, which hold its old pages."""
        await self._store.empty_wal()

    async def catch_up(self) -> None:
        """Finish what was begun, apply each listed erasure that was missed, and mend the lists."""
        async with self._lock:
            self._behind = False
            try:
                await self._accept(await self._listed())
                await self._finish_requests()
                async with self._store.transaction() as db:
                    await db.erasures.add_list_files(self._lists)
                    had = await db.erasures.all()
                await self._write_lists(had)
                await self._store.empty_wal()  # the last run may have been killed just before it
            except StoreError as error:
                self._try_again(error)

    async def apply(self, known: Set[Erasure]) -> int:
        """Apply the erasures that this database has missed, and count the people that they remove.

        An erasure that it has had is not repeated, so whatever that person did afterwards stays.
        """
        async with self._lock:
            await self._accept(known)
            async with self._store.transaction() as db:
                requests = await db.erasures.requests()
            for request in requests:
                await self._eraser.carry_out(request)
        return len(requests)

    async def forget(self, before: int, backups: Iterable[Set[Erasure]]) -> None:
        """Drop the hashes of old erasures, but for those that any of these backups has missed."""
        await self.catch_up()
        async with self._lock:
            async with self._store.transaction() as db:
                had = await db.erasures.all()
                needed = {
                    erasure.stamp for backup in backups for erasure in erasures.missed(had, backup)
                }
                old = {
                    erasure.stamp for erasure in had if erasure.digest and erasure.stamp < before
                }
                await db.erasures.forget(old - needed)
            await self._write_lists(erasures.forgetting(had, old - needed))

    async def close(self) -> None:
        await self._retries.close()

    async def _new_erasure(self, user_id: int) -> Erasure:
        async with self._store.transaction() as db:
            taken = {erasure.stamp for erasure in await db.erasures.all()}
            first = max(seconds(self._clock), await db.erasures.first_stamp())
        taken |= {erasure.stamp for erasure in await self._listed()}
        stamp = next(stamp for stamp in count(first) if stamp not in taken)
        return Erasure(erasures.digest(user_id), stamp)

    async def _listed(self) -> set[Erasure]:
        async with self._store.transaction() as db:
            earlier = await db.erasures.list_files()
        with explained("cannot read the list of erasures"):
            paths = {*self._lists, *earlier, *list_files.of_original(self._store.path)}
            return await asyncio.to_thread(list_files.read, paths)

    async def _accept(self, known: Set[Erasure]) -> None:
        """Turn each missed erasure into a request, if anything is stored about its person."""
        async with self._store.transaction() as db:
            if not (missed := erasures.missed(known, await db.erasures.all())):
                return
            digests = {erasure.digest for erasure in missed}
            for user_id in await db.erasures.stored_user_ids():
                if erasures.digest(user_id) in digests:
                    await db.erasures.add_request(user_id, ERASED)
            # One with no digest stays missed, in case a list that has the digest turns up.
            await db.erasures.add(erasure for erasure in missed if erasure.digest)

    async def _finish_requests(self) -> set[int]:
        """Carry out every request, and return the people whose erasure a fault has held up."""
        async with self._store.transaction() as db:
            requests = await db.erasures.requests()
        held_up = set()
        for request in requests:
            try:
                await self._eraser.carry_out(request)
            except Exception as error:
                held_up.add(request.user_id)
                self._try_again(error)
        return held_up

    async def _write_lists(self, had: Set[Erasure]) -> bool:
        """Add erasures to each list, and say whether any list now has them."""
        written = False
        for path in self._lists:
            try:
                with explained(f"the list of erasures could not be saved as {path}"):
                    await asyncio.to_thread(list_files.update, path, had)
                written = True
            except StoreError as error:
                self._try_again(error)
        return written

    def _try_again(self, error: Exception) -> None:
        if self._retries.is_idle(None):  # or a fault that lasts would be logged at every try
            if isinstance(error, StoreError):
                log.error("Work on erasures is held up, and will be tried again: %s", error)
            else:
                faults.report(error, None)
            self._retries.wake_after(None, RETRY)
        self._behind = True

    async def _retry(self, _: None) -> int | None:
        await self.catch_up()
        return RETRY if self._behind else None
