"""The queue of `/game find`: joining it, leaving it, and turning a match into a lobby."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bot.clock import DAY, HOUR, Clock, seconds
from bot.game import AnyGame
from bot.messages.text import link
from bot.store import Member, QueueEntry, Status, Table
from bot.store.database import Store, Transaction
from bot.tables.change import Change
from bot.tables.lobbies import formats, lobby_calls
from bot.tables.lobbies.lobby import Lobbies
from bot.tables.lobbies.offered import OfferedGames
from bot.tables.posts.announcements import RolePing
from bot.tables.table_options import TIMING
from engine.core import Refused
from engine.core.phrases import Phrase, phrase

LIVE = "live"  # the pace that takes all of a player's attention
LIFETIMES = {"daily": 7 * DAY, LIVE: HOUR, "relaxed": 7 * DAY}  # of an entry, by pace
MOST_UNATTENDED = 5  # lobbies on a server that wait for a moderator to start them
LARGEST_TABLE = 10

_USUAL_FEWEST = 3


class AlreadySeated(Exception):
    """The user already sits in a lobby for what they ask to wait for, as after a doubled click."""

    def __init__(self, table: Table) -> None:
        self.table = table


class MatchChanged(Exception):
    """Somebody left the queue, or stopped being free, while their table was being opened."""


class Hindrance(NamedTuple):
    """Why somebody in the queue is not free to play just now."""

    reason: Phrase  # in words for them
    table_id: int | None = None  # of the table that keeps them


class QueueService:
    def __init__(
        self,
        store: Store,
        lobbies: Lobbies,
        offered: OfferedGames,
        clock: Clock,
        tables_of: Callable[[int], Awaitable[list[Table]]],
    ) -> None:
        self._store = store
        self._lobbies = lobbies
        self._offered = offered
        self._clock = clock
        self._tables_of = tables_of  # the lobbies and games that a user is still in
        self._seating = asyncio.Lock()  # two servers may match one person at the same moment

    async def waiting(self, guild_id: int) -> list[QueueEntry]:
        """Longest first. Entries are deleted once they expire, or their game is not on offer."""
        async with self._store.transaction() as db:
            return await self._unexpired(db, guild_id)

    async def hindrance(self, entry: QueueEntry) -> Hindrance | None:
        async with self._store.transaction() as db:
            away = (await db.people.get(entry.user_id)).away
        if away and away[1] > seconds(self._clock):
            return Hindrance(phrase("You are away, so I seat you only once you are back."))
        for table in await self._tables_of(entry.user_id) if entry.pace == LIVE else ():
            is_running = table.table_options[TIMING.key] == LIVE and not table.halt
            if is_running and entry.user_id in table.people:
                reason = phrase(
                    "You are at a live table in {channel}, "
                    "so I seat you at another only once it ends or you leave it.",
                    channel=link(table.guild_id, table.channel_id),
                )
                return Hindrance(reason, table.id)
        return None

    async def next_change(self, guild_id: int) -> int | None:
        """The seconds until an entry expires or its person may be back. None if nobody waits."""
        now, entries = seconds(self._clock), await self.waiting(guild_id)
        pauses = [entry.expires - now for entry in entries]
        pauses += [HOUR for entry in entries if await self.hindrance(entry)]
        return min(pauses, default=None)

    async def servers(self) -> list[int]:
        """The ids of the servers on which anybody waits."""
        async with self._store.transaction() as db:
            return await db.queue.servers()

    async def join(self, entry: QueueEntry, *, may_start: bool) -> None:
        async with self._store.transaction() as db:
            await self._unexpired(db, entry.guild_id)
            lobbies = await db.tables.lobbies_in(entry.guild_id)
            for table in lobbies:
                if is_wanted(table, entry) and table.seat_of(entry.user_id) is not None:
                    raise AlreadySeated(table)
            # Or people who may not start games could fill the server with threads.
            if not may_start and sum(map(awaits_moderator, lobbies)) >= MOST_UNATTENDED:
                raise Refused(
                    "{most} tables here already wait for a moderator to start them. "
                    "`/games` lists them, and you can join one.",
                    most=MOST_UNATTENDED,
                )
            expires = seconds(self._clock) + LIFETIMES[entry.pace]
            await db.queue.save(replace(entry, expires=expires))

    async def leave(
        self, guild_id: int, user_id: int, which: Callable[[QueueEntry], bool] = lambda entry: True
    ) -> bool:
        """Take a user off the queue, and return whether they were waiting."""
        async with self._store.transaction() as db:
            waiting = await db.queue.in_server(guild_id)
            own = [entry for entry in waiting if entry.user_id == user_id and which(entry)]
            return await db.queue.remove(own) > 0

    async def name_table(self, players: Sequence[QueueEntry]) -> str:
        """The name is kept, so that a later try can find a thread that this one made."""
        guild_id = players[0].guild_id
        earlier = next((entry.table_name for entry in players if entry.table_name), None)
        try:
            name = await self._lobbies.choose_name(guild_id, earlier)
        except Refused:  # another table has taken it since
            name = await self._lobbies.choose_name(guild_id)
        async with self._store.transaction() as db:
            await db.queue.name_table(players, name)
        return name

    async def is_unused(self, channel_id: int) -> bool:
        async with self._store.transaction() as db:
            return await db.tables.last_status_in(channel_id) is None

    async def open_table(
        self,
        game: AnyGame,
        players: Sequence[QueueEntry],
        channel_id: int,
        *,
        name: str,
        creator_id: int | None,
        role_ping: RolePing | None,
    ) -> Table:
        """Take the players off the queue, seat them and call them, in one transaction."""

        async def take_from_queue(db: Transaction, change: Change) -> None:
            if await db.queue.remove(players) < len(players):
                raise MatchChanged
            lobby_calls.call_matched(change)

        async with self._store.transaction() as db:
            server = await db.servers.get(players[0].guild_id)
        async with self._seating:
            if any([await self.hindrance(entry) for entry in players]):
                raise MatchChanged
            return await self._lobbies.open(
                game,
                players[0].guild_id,
                channel_id,
                name=name,
                creator_id=creator_id,
                members=[Member(entry.user_id, entry.name) for entry in players],
                chosen=formats.for_new_table(game, server, {TIMING.key: players[0].pace}),
                role_ping=role_ping,
                on_create=take_from_queue,
            )

    async def _unexpired(self, db: Transaction, guild_id: int) -> list[QueueEntry]:
        entries, now = await db.queue.in_server(guild_id), seconds(self._clock)
        games = self._offered.by(await db.servers.get(guild_id)) if entries else ()
        kept = [entry for entry in entries if entry.expires > now and entry.game in games]
        await db.queue.remove([entry for entry in entries if entry not in kept])
        return kept


def by_game_and_pace(entries: Iterable[QueueEntry]) -> dict[tuple[str, str], list[QueueEntry]]:
    queues: dict[tuple[str, str], list[QueueEntry]] = {}
    for entry in entries:
        queues.setdefault((entry.game, entry.pace), []).append(entry)
    return queues


def is_wanted(table: Table, entry: QueueEntry) -> bool:
    """Whether the table has the game and the pace that the entry asks for."""
    return (table.game, table.table_options[TIMING.key]) == (entry.game, entry.pace)


def awaits_moderator(table: Table) -> bool:
    return table.status is Status.LOBBY and table.creator_id is None and table.season_id is None


async def table_sizes(game: AnyGame) -> list[int]:
    """The sizes of table that the queue makes: what a new lobby allows, from two people up."""
    return [size for size in await asyncio.to_thread(_sizes, game) if 2 <= size <= LARGEST_TABLE]


async def fewest_players(game: AnyGame, wanted: int | None) -> int:
    sizes = await table_sizes(game)
    if wanted is None:
        return min(sizes, key=lambda size: abs(size - _USUAL_FEWEST))
    if wanted not in sizes:
        raise Refused(
            "For {game}, ask for {fewest} to {most} players.",
            game=game.title,
            fewest=sizes[0],
            most=sizes[-1],
        )
    return wanted


@cache
def _sizes(game: AnyGame) -> Sequence[int]:
    return game.rules.load(game.edition(), {}).table_sizes()
