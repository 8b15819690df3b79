"""Going back to a backup. All the work is done on a copy, which takes over only at the end."""

from collections.abc import Awaitable, Callable, Set
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from bot.clock import Clock, seconds
from bot.game.parts import NO_ORDERS
from bot.privacy import list_files
from bot.store import StoreError, erasures, files, swapping
from bot.store.database import Store, Transaction
from bot.store.erasures import Erasure
from bot.store.errors import explained
from bot.store.lock import locked
from bot.tables import pausing, table_options
from bot.tables.change import Change
from bot.tables.players.orders import orders_of
from bot.tables.upgrade import upgrade
from bot.wiring import create_services
from engine.core.phrases import Template

T = TypeVar("T")

NOTICE = Template(
    "💾 The bot's host has restored a backup, so this game is back where it stood then. "
    "Any later moves are lost, older buttons no longer work, and everyone has a full clock."
)
SEED_SHOWN = Template(
    "This game had ended since the backup, so its seed has been shown and anyone could work out "
    "its rolls and cards. It will not be rated."
)


@dataclass(frozen=True, slots=True)
class Restored:
    told: int
    broken: list[int]  # tables that could not be opened, and so were not told
    replaced: Path | None  # where the old database is kept
    erased: int | None  # people who were erased again, or None if no erasure is listed
    unnamed: int  # erasures that the backup has missed, and whose hashes are no longer kept
    predates_list: bool  # its release listed no erasures


async def restore(
    backup: Path, database: Path, clock: Clock, backup_folder: Path | None = None
) -> Restored:
    _check_paths(backup, database)
    with (
        locked(database),
        explained(f"cannot restore {database}"),
        files.temporary_beside(files.beside(database, "")) as draft,
    ):
        swapping.tidy_up(database)
        files.copy(backup, draft)
        predates_list = files.format_of(draft) < erasures.FIRST_FORMAT
        highest = await _salvage(database, lambda db: db.restoring.highest_number()) or 0
        ended = await _salvage(database, lambda db: db.restoring.ended_games()) or set()
        async with Store(draft, "scratch") as store:
            known = await _known_erasures(store, database, backup, backup_folder)
            async with store.transaction() as db:
                missed = erasures.missed(known, await db.erasures.all())
                await db.restoring.void_buttons(seconds(clock), highest)
                await db.restoring.drop_pending_work()
                live = await db.tables.live_ids()
            # With no outbox, what is queued waits for the bot's next start.
            services = create_services(store, clock)
            await upgrade(store, services.loader, services.clock)
            broken = await services.tables.change_each(live, partial(_tell, ended))
            erased = await services.erasure.apply(known)
        if known:  # some may be known only to the database that is about to go
            list_files.update(list_files.places(database)[0], known)
        replaced = swapping.swap(draft, database)
    return Restored(
        told=len(live) - len(broken),
        broken=broken,
        replaced=replaced,
        erased=erased if known else None,
        unnamed=sum(not erasure.digest for erasure in missed),
        predates_list=predates_list,
    )


async def _salvage(database: Path, read: Callable[[Transaction], Awaitable[T]]) -> T | None:
    """Something from the database that is replaced, or None if it cannot be read."""
    try:
        with explained("cannot read the replaced database"):
            async with Store(database, "salvage") as store, store.transaction() as db:
                return await read(db)
    except StoreError:
        return None


async def _known_erasures(
    draft: Store, database: Path, backup: Path, backup_folder: Path | None
) -> set[Erasure]:
    """The erasures in every list that survives.

    An empty list may be a new machine's, so it proves nothing.
    """
    async with draft.transaction() as db:
        earlier = await db.erasures.list_files()
    places = list_files.places(database, backup_folder, backup.parent)
    listed = list_files.read({*places, *earlier, *list_files.of_original(backup)})
    return listed | (await _salvage(database, lambda db: db.erasures.all()) or set())


def _check_paths(backup: Path, database: Path) -> None:
    if files.same_file(backup, database):
        raise StoreError(f"{backup} is the live database itself, so name a backup")
    if database.is_dir():
        raise StoreError(f"cannot restore {database}: it is a folder, so check BACKLOT_DB")
    if backup.is_file() and backup.stat().st_size and not files.is_sqlite(backup):
        raise StoreError(f"{backup} is not a Backlot backup. If it is compressed, unpack it first")


def _tell(ended: Set[tuple[int, str]], change: Change) -> None:
    change.announcements.repost_prompts()
    change.note(NOTICE)
    if (change.table.id, change.table.seed) in ended and change.loaded.rated:
        unrated = {table_options.RATING.key: "unrated"}
        change.table = replace(
            change.table, table_options={**change.table.table_options, **unrated}
        )
        change.note(SEED_SHOWN)
    change.restarts_time = True
    if change.loaded.state is not None and change.loaded.game.orders is not NO_ORDERS:
        _hold_orders(change)
    pausing.show_again(change)


def _hold_orders(change: Change) -> None:
    """Hold standing orders, any of which may have been dropped since the backup.

    Every seat is held, since having orders is a secret.
    """
    game = change.loaded.game
    for seat, member in enumerate(change.table.members):
        if member.orders:
            orders = orders_of(game, member).after_undo(change.loaded.view(seat))
            change.set_member(
                seat,
                replace(
                    change.table.members[seat], orders=game.orders.stored.dump_json(orders).decode()
                ),
            )
        change.set_member(
            seat, replace(change.table.members[seat], orders_held=bool(member.user_id))
        )
