"""Opening a round's tables, and giving them its time. Every step can be taken again."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import discord

from bot.clock import DAY
from bot.delivery import places
from bot.messages.text import bold
from bot.seasons.change import SeasonChange
from bot.seasons.service import SeasonService
from bot.store import Member, Status
from bot.store.database import Store
from bot.store.seasons import Season, SeasonTable
from bot.tables import pausing
from bot.tables.change import Change
from bot.tables.clocks import storage
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from bot.tables.lobbies import lobby
from bot.tables.players.names import told_apart
from bot.tables.posts.announcements import Call
from bot.tables.service import TableService
from engine.core import Chance, Refused
from engine.core.phrases import Template, Text, phrase, plural, sentences


def table_name(season: Season, table: SeasonTable) -> str:
    if season.is_final(table.round):
        return season.say("{season} Final", season=season.name)
    # Translators: a table's name, which must be short. R is for round, and T for table.
    return season.say(
        "{season} R{round} T{table}", season=season.name, round=table.round, table=table.number
    )


def _thread_name(season: Season, table: SeasonTable) -> str:
    if season.is_final(table.round):
        return season.say("{season}: final", season=season.name)
    return season.say(
        "{season}: round {round}, table {table}",
        season=season.name,
        round=table.round,
        table=table.number,
    )


class RoundTime(NamedTuple):
    ends: int | None  # when the last table runs out of time
    held: list[int]  # the channels of tables that are paused or blocked
    absent: set[int]  # the users who missed their last deadline


class SeasonTables:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        loader: GameLoader,
        tables: TableService,
        lobbies: lobby.Lobbies,
        seasons: SeasonService,
    ) -> None:
        self._client = client
        self._store = store
        self._loader = loader
        self._tables = tables
        self._lobbies = lobbies
        self._seasons = seasons

    async def open_all(self, season: Season) -> None:
        """Open the round's tables in turn, for the rate limit's sake. Discord's errors pass on."""
        home, existing = None, {}
        if any(table.channel_id is None for table in season.current_tables):
            home = await self._home(season)
            # A thread may have been made just before a crash, with no record of it here.
            threads = await home.guild.active_threads()
            own = (one for one in threads if one.owner_id == home.guild.me.id)
            existing = {thread.name: thread.id for thread in own if thread.parent_id == home.id}
        for table in season.current_tables:
            if not (now := await self._now(season)).live:
                return
            name, channel_id = _thread_name(season, table), table.channel_id
            if home and channel_id is None:
                channel_id = existing.get(name) or await places.open_place(home, name)
                now = await self._record(season, table, partial(replace, channel_id=channel_id))
            if channel_id and table.places is None:
                await self._open(now, table, channel_id)

    async def keep_time(self, season: Season) -> RoundTime:
        """Give the round's tables the time that it allows, and say how they stand."""
        limit, deadlines, held, absent = season.days * DAY if season.live else None, [], [], set()
        for table_id in (one.table_id or 0 for one in season.current_tables if one.places is None):
            async with self._store.transaction() as db:
                table = await db.tables.get(table_id)
            if table is None:
                continue
            if table.time_limit != limit:
                await self._tables.change_each([table_id], partial(_allow, limit))
            async with self._store.transaction() as db:
                clock = await storage.last_saved(db, table_id)
            deadlines.append(clock.round_deadline)
            held += [table.channel_id] if clock.stopped or table.halt else []
            absent |= {one.user_id for one in table.members if one.user_id and one.misses}
        return RoundTime(max(filter(None, deadlines), default=None), held, absent)

    async def _now(self, season: Season) -> Season:
        """People may withdraw, be replaced or be erased while a round's tables are opening."""
        return await self._seasons.get(season.id) or season

    async def _home(self, season: Season) -> places.Home:
        async with self._store.transaction() as db:
            server = await db.servers.get(season.guild_id)
        usual = places.home_of(self._client.get_guild(season.guild_id), server)
        try:
            home = usual or await self._client.fetch_channel(season.channel_id)
        except discord.NotFound:
            raise Refused("Its channel is gone. `/season move` carries it to another.") from None
        if isinstance(home, discord.Thread):
            home = await self._client.fetch_channel(home.parent_id)
        if not isinstance(home, places.Home):
            raise Refused("Its channel cannot hold threads.")
        return home

    async def _open(self, season: Season, drawn: SeasonTable, channel_id: int) -> None:
        game = self._loader.games[season.game]
        async with self._store.transaction() as db:
            table = await (
                db.tables.get(drawn.table_id) if drawn.table_id else db.tables.latest_in(channel_id)
            )
        if table is None or table.season_id != season.id:
            table = await self._lobbies.open(
                game,
                season.guild_id,
                channel_id,
                name=table_name(season, drawn),
                creator_id=season.creator_id,
                members=_members(season, drawn),
                invite_only=True,
                chosen=season.plan.options,
                season_id=season.id,
            )
        await self._record(season, drawn, lambda one: replace(one, table_id=table.id))
        if table.status is Status.LOBBY:
            async with self._tables.change(table.id, asked=False) as change:
                await _start(change, await self._now(season), drawn)

    async def _record(
        self, season: Season, table: SeasonTable, edit: Callable[[SeasonTable], SeasonTable]
    ) -> Season:
        def update(change: SeasonChange) -> None:
            change.set_table(edit(change.latest(table)))

        return await self._seasons.edit(season.id, update)


def _members(season: Season, drawn: SeasonTable) -> tuple[Member, ...]:
    """A table's players, with any who withdrew after the draw: the game may need them."""
    entrants = map(season.entrant, drawn.entrants)
    return told_apart(
        Member(one.user_id, one.name, entrant=one.number) for one in entrants if one.user_id
    )


def _allow(limit: int | None, change: Change) -> None:
    change.table = replace(change.table, time_limit=limit)


async def _start(change: Change, season: Season, drawn: SeasonTable) -> None:
    members = _members(season, drawn)
    change.table = replace(change.table, members=members, creator_id=season.creator_id)
    _allow(season.days * DAY, change)
    if not season.live:
        pausing.stop(change, Template("The season was cancelled before this table began."))
        return
    if len(change.table.members) < change.loaded.rules.table_sizes()[0]:
        pausing.stop(
            change, Template("Too few players are left for this table, so it counts as a tie.")
        )
        return
    members = await asyncio.to_thread(_in_drawn_seats, change.loaded, season.salt)
    change.table = replace(change.table, members=members)
    change.announcements.tell(
        change.say(_introduction(season)), change.say(change.loaded.game.manual.goal)
    )
    await lobby.start(change, season.salt)
    awaited = {seat for decision in change.loaded.decisions() for seat in decision.seats}
    for seat, member in enumerate(change.table.members):
        if member.user_id and seat not in awaited:  # who are called for their move
            words = phrase("your game of {game} has begun", game=change.loaded.game.title)
            # Translators: this follows the players' names and a comma.
            text = phrase("this is your table.")
            change.announcements.call(Call(member.user_id, None, words, text))


def _introduction(season: Season) -> Text:
    if season.is_final(season.round):
        this_round = plural(
            "This is the final of {season}, which has {count} day.",
            "This is the final of {season}, which has {count} days.",
            season.plan.days,
            season=bold(season.name),
        )
    else:
        this_round = plural(
            "This is round {round} of {season}, which has {count} day.",
            "This is round {round} of {season}, which has {count} days.",
            season.plan.days,
            round=season.round,
            season=bold(season.name),
        )
    return sentences(this_round, phrase("After that, the scores as they stand decide."))


def _in_drawn_seats(loaded: LoadedTable, salt: str) -> tuple[Member, ...]:
    """The rules draw the order of the seats, so each entrant takes the seat with their place."""
    table = loaded.table
    state = loaded.rules.start(len(table.members), Chance.seeded(table.seed, salt)).state
    order = loaded.game.scoring.starting_order(loaded.rules.view(state, None))
    return tuple(table.members[order.index(seat)] for seat in range(len(order))) or table.members
