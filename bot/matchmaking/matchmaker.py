"""Opening a table for people in the queue, once enough of them match."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.clock import HOUR, MINUTE, Clock
from bot.delivery import audiences, permissions, places, role_pings, starting_rights
from bot.delivery.errors import REQUEST_ERRORS
from bot.game import AnyGame
from bot.keyed_worker import KeyedWorker
from bot.matchmaking import queue
from bot.matchmaking.matching import pick_players
from bot.matchmaking.queue import MatchChanged, QueueService
from bot.store import QueueEntry, Server, StoreError
from bot.store.database import Store
from bot.tables.lobbies.lobby import Lobbies
from engine.core import Refused
from engine.core.phrases import ENGLISH, Text, phrase

log = logging.getLogger(__name__)

_ServerKey = tuple[discord.Client, int]
_Problems = dict[tuple[str, str], Text]  # by game and pace

_NO_ANSWER = phrase("Discord did not answer.")
_NO_PLACE = phrase("There is no channel for games that they can all see.")


class Matchmaker:
    """People stay in the queue until their table exists, so a try that fails loses nobody.

    Each server on which anybody waits has an alarm, for the next try or expiry.
    """

    def __init__(
        self,
        store: Store,
        games: Mapping[str, AnyGame],
        queue: QueueService,
        lobbies: Lobbies,
        clock: Clock,
    ) -> None:
        self._store = store
        self._games = games
        self._queue = queue
        self._lobbies = lobbies
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._worker = KeyedWorker(self._try_again, clock)
        self._pauses: dict[int, int] = {}  # the last, of each server whose tables cannot open
        self._watched: dict[int, set[_ServerKey]] = {}  # by a table that keeps somebody waiting

    async def catch_up(self, client: discord.Client) -> None:
        for guild_id in await self._queue.servers():
            self._worker.wake((client, guild_id))

    def table_changed(self, table_id: int) -> None:
        for key in self._watched.pop(table_id, ()):
            self._worker.wake(key)

    async def close(self) -> None:
        await self._worker.close()

    async def open_tables(self, client: discord.Client, guild_id: int) -> _Problems:
        """Open every table that can be filled, and say why any match has to wait."""
        self._pauses.pop(guild_id, None)
        problems, pause = await self._try_server(client, guild_id)
        self._worker.wake_after((client, guild_id), pause)
        return problems

    async def _try_again(self, key: _ServerKey) -> int | None:
        try:
            return (await self._try_server(*key))[1]
        except StoreError as error:
            log.error("Server %d: its queue is held: %s", key[1], error)
            return HOUR

    async def _try_server(
        self, client: discord.Client, guild_id: int
    ) -> tuple[_Problems, int | None]:
        """Try a server's queues. Returns what prevented tables, and the seconds to the next try."""
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            problems = {}
            for game_id, pace in queue.by_game_and_pace(await self._queue.waiting(guild_id)):
                if problem := await self._try_queue(client, guild_id, game_id, pace):
                    log.warning("Server %d: cannot open a table: %s", guild_id, ENGLISH(problem))
                    problems[game_id, pace] = problem
            pause = await self._queue.next_change(guild_id)
            backoff = min(2 * self._pauses.pop(guild_id, 0), HOUR) or MINUTE
            if problems and pause:
                self._pauses[guild_id], pause = backoff, min(pause, backoff)
            return problems, pause

    async def _try_queue(
        self, client: discord.Client, guild_id: int, game_id: str, pace: str
    ) -> Text | None:
        """Open every table that one queue can fill. Returns what prevented one, if anything."""
        game = self._games[game_id]
        while True:
            queues = queue.by_game_and_pace(await self._queue.waiting(guild_id))
            waiting = await self._free(client, queues.get((game_id, pace), []))
            if not await _pick(game, waiting):
                return None
            if (guild := client.get_guild(guild_id)) is None or guild.unavailable:
                return _NO_ANSWER
            try:
                with suppress(MatchChanged):
                    await self._open_one(guild, game, waiting)
            except Refused as refusal:
                return refusal.text
            except REQUEST_ERRORS:
                return _NO_ANSWER

    async def _free(
        self, client: discord.Client, entries: Sequence[QueueEntry]
    ) -> list[QueueEntry]:
        """The entries whose people can play now. A table that keeps anybody is watched."""
        free = []
        for entry in entries:
            if (hindrance := await self._queue.hindrance(entry)) is None:
                free.append(entry)
            elif hindrance.table_id:
                self._watched.setdefault(hindrance.table_id, set()).add((client, entry.guild_id))
        return free

    async def _open_one(
        self, guild: discord.Guild, game: AnyGame, waiting: Sequence[QueueEntry]
    ) -> None:
        """Rights are judged as they are now, which may be days after people joined the queue."""
        await self._lobbies.check_room(guild.id)
        async with self._store.transaction() as db:
            server = await db.servers.get(guild.id)
        members = await self._members(guild, waiting)
        problem = _NO_PLACE
        for home in _homes(guild, server, waiting):
            held = {user_id: home.permissions_for(member) for user_id, member in members.items()}
            players = await _pick(game, [one for one in waiting if held[one.user_id].view_channel])
            # Who can see a channel that is hidden from us is not known.
            if (players or audiences.is_hidden(home)) and (
                lacking := permissions.lacking_in_home(home)
            ):
                problem = lacking
            elif players:
                starters = (
                    user_id
                    for user_id in (entry.user_id for entry in players)
                    if starting_rights.may_start(
                        members[user_id], server, is_moderator=held[user_id].manage_messages
                    )
                )
                await self._seat(game, players, home, server, next(starters, None))
                return
        raise Refused(problem)

    async def _members(
        self, guild: discord.Guild, waiting: Sequence[QueueEntry]
    ) -> dict[int, discord.Member]:
        """The waiting members, by id. Whoever has left the server or is timed out is dropped."""
        members = {}
        for entry in waiting:
            with suppress(discord.NotFound):
                members[entry.user_id] = await guild.fetch_member(entry.user_id)
            if entry.user_id not in members or members[entry.user_id].is_timed_out():
                await self._queue.leave(guild.id, entry.user_id)
                raise MatchChanged
        return members

    async def _seat(
        self,
        game: AnyGame,
        players: Sequence[QueueEntry],
        home: places.Home,
        server: Server,
        creator_id: int | None,
    ) -> None:
        name = await self._queue.name_table(players)
        channel_id = await self._place(home, places.place_name(name, game))
        role_ping = role_pings.plan(server, home, (entry.channel_id for entry in players))
        await self._queue.open_table(
            game, players, channel_id, name=name, creator_id=creator_id, role_ping=role_ping
        )

    async def _place(self, home: places.Home, name: str) -> int:
        """A thread that an earlier try made is used, rather than left empty beside another."""
        for thread in home.threads:
            is_ours = thread.name == name and thread.owner_id == home.guild.me.id
            if is_ours and await self._queue.is_unused(thread.id):
                return thread.id
        return await places.open_or_refuse(home, name)


async def _pick(game: AnyGame, waiting: Sequence[QueueEntry]) -> list[QueueEntry]:
    return pick_players(waiting, await queue.table_sizes(game), needs_leader=bool(game.gm))


def _homes(
    guild: discord.Guild, server: Server, waiting: Sequence[QueueEntry]
) -> list[places.Home]:
    """The server's home, or else the channels in which people asked."""
    if home := places.home_of(guild, server):
        return [home]
    asked_in = dict.fromkeys(entry.channel_id for entry in waiting)
    allowed = (one for one in asked_in if starting_rights.allows_games_in(server, one))
    return [one for one in map(guild.get_channel, allowed) if isinstance(one, places.Home)]
