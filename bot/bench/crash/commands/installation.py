"""An installation's folder for a command to run in, and what is in it afterwards."""

import shutil
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path

from bot.bench.fake_discord import FakeDiscord
from bot.bench.seeding import ComputerGame, opened, seed
from bot.clock import SystemClock
from bot.handlers.services import Services
from bot.hosting import lost_database
from bot.registry import GAMES
from bot.settings import Settings
from bot.store import Entry, Member, Person, Post, files
from bot.store.database import Store
from bot.wiring import create_services

DATABASE, BACKUP = "backlot.db", "copy.db"
LEAVER_ID = 987_654_321_987_654_321  # of the person who asks to be erased
LEAVER = Member(LEAVER_ID, "Zebedee")

_LEAVERS_ZONE = "Asia/Tokyo"
_LEAVERS_SEATS = 6
_MOVES = 6  # in each game that computers can play


@dataclass(frozen=True, slots=True)
class Contents:
    """What people would miss."""

    logs: Mapping[int, list[Entry]]  # by table
    seats: frozenset[tuple[int, int]]  # each table with each of its people

    def without_leaver(self) -> "Contents":
        others = frozenset(seat for seat in self.seats if LEAVER_ID not in seat)
        return replace(self, seats=others)

    def continues(self, earlier: "Contents") -> bool:
        """Whether the games and people are those of `earlier`, with every entry of its logs."""
        return (self.seats, self.logs.keys()) == (earlier.seats, earlier.logs.keys()) and all(
            self.logs[table_id][: len(log)] == log for table_id, log in earlier.logs.items()
        )


async def build(folder: Path, seed_text: str, *, erased: bool) -> None:
    """Make a backup in which the leaver has six seats, and a database that has gone on from it.

    Its latest game is only in its write-ahead log, as after a kill.
    """
    (work := folder.with_suffix(".work")).mkdir()
    database, discord = work / DATABASE, FakeDiscord()
    games = [
        ComputerGame(
            game,
            max(4, game.rules.seats[0]),
            seed_text,
            {},
            _MOVES if game.computers.players else 0,
        )
        for game in GAMES.values()
    ]
    points = [(game, len(game)) for game in islice(cycle(games), _LEAVERS_SEATS)]
    await seed(database, discord, points)
    await _seat_leaver(database)
    files.back_up(database, work / BACKUP)
    if erased:
        async with _services(work) as services:
            await services.erasure.erase(LEAVER_ID, LEAVER.name)
    async with Store(database):  # while it is open, the log is not folded in
        await seed(database, discord, points[:1])
        shutil.copytree(work, folder)
    shutil.rmtree(work)


async def start(folder: Path) -> None:
    """Do all that the bot does with its files when it starts, and check every page."""
    async with _services(folder) as services:
        await services.erasure.catch_up()
    files.check(folder / DATABASE)


async def contents(database: Path) -> Contents:
    files.check(database)
    async with Store(database, "read") as store, store.transaction() as db:
        tables = [await db.tables.get(table_id) for table_id in await db.tables.end_times(0, 100)]
        return Contents(
            {table.id: await db.log.entries(table.id) for table in tables if table},
            frozenset((table.id, user) for table in tables if table for user in table.people),
        )


def holds_leaver(folder: Path) -> bool:
    """Whether the leaver's id, name or zone is anywhere in the database's bytes."""
    traces = (LEAVER_ID.to_bytes(8), *map(str.encode, (str(LEAVER_ID), LEAVER.name, _LEAVERS_ZONE)))
    paths = (folder / DATABASE, folder / f"{DATABASE}-wal")
    content = b"".join(path.read_bytes() for path in paths if path.exists())
    return any(trace in content for trace in traces)


async def _seat_leaver(database: Path) -> None:
    async with opened(database) as db:
        await db.people.save(LEAVER_ID, Person(zone=_LEAVERS_ZONE))
        for table_id in await db.tables.live_ids():
            if table := await db.tables.get(table_id):
                first, _, *others = table.members
                await db.tables.save(replace(table, members=(first, LEAVER, *others)))
                story = f"**{LEAVER.name}** has moved."
                await db.posts.add(
                    Post(table_id=table_id, channel_id=table.channel_id, story=story)
                )


@asynccontextmanager
async def _services(folder: Path) -> AsyncIterator[Services]:
    # No variable or `.env` of the host's is read.
    settings = Settings.model_construct(backlot_db=folder / DATABASE)
    lost_database.check_before_start(settings)
    async with Store(settings.backlot_db) as store:
        services = create_services(store, SystemClock(), privacy=settings.privacy)
        try:
            yield services
        finally:
            await services.erasure.close()
