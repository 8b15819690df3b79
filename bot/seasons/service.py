"""The one way that a season changes: in one transaction, after which Discord catches up."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.clock import Clock, seconds
from bot.game import AnyGame
from bot.messages.text import bold, one_line
from bot.seasons import entries
from bot.seasons.change import SeasonChange
from bot.store import Result, Table
from bot.store.database import Store, Transaction
from bot.store.seasons import Heading, Season, SeasonPlan, SeasonTable
from bot.tables.loader import GameLoader
from bot.tables.players.names import distinct_name
from bot.tables.results import placing, posts, ratings
from bot.tables.service import TableService
from engine.core import Refused
from engine.core.export import AnyRules
from engine.core.phrases import Text
from engine.core.standings import ranked

LONGEST_NAME = 22  # so that a table's name has room for its round and number
_MOST_LIVE = 10  # on one server


class SeasonService:
    def __init__(
        self,
        store: Store,
        loader: GameLoader,
        tables: TableService,
        clock: Clock,
        seeds: Callable[[], str],
    ) -> None:
        self._store = store
        self._loader = loader
        self._tables = tables
        self._clock = clock
        self._seeds = seeds
        self._correcting = asyncio.Lock()  # since each correction works from the last one's ratings
        self._listeners: list[Callable[[int], None]] = []

    def on_change(self, listener: Callable[[int], None]) -> None:
        self._listeners.append(listener)

    def wake(self, season_id: int) -> None:
        for listener in self._listeners:
            listener(season_id)

    def wake_for(self, table: Table) -> None:
        if table.season_id:
            self.wake(table.season_id)

    async def get(self, season_id: int) -> Season | None:
        async with self._store.transaction() as db:
            return await db.seasons.get(season_id)

    async def headings_in(self, guild_id: int) -> list[Heading]:
        async with self._store.transaction() as db:
            return await db.seasons.headings_in(guild_id)

    async def ids_mentioning(self, user_id: int) -> list[int]:
        async with self._store.transaction() as db:
            return await db.seasons.ids_mentioning(user_id)

    async def open(
        self,
        game: AnyGame,
        name: str,
        plan: SeasonPlan,
        *,
        guild_id: int,
        channel_id: int,
        creator_id: int,
    ) -> Season:
        """Open a season. Its name must be new, since a table's thread is found again by it."""
        if not (name := one_line(name)):
            raise Refused("A season's name needs a letter or two.")
        async with self._store.transaction() as db:
            for heading in await db.seasons.headings_in(guild_id):
                if heading.name.casefold() == name.casefold():
                    old = await db.seasons.get(heading.id)
                    if old and (old.live or old.round):
                        raise Refused(
                            "There is a season called {name}. Pick another name.", name=bold(name)
                        )
                    await db.seasons.delete(heading.id)  # it was cancelled before it began
            if len(await db.seasons.live_ids(guild_id)) >= _MOST_LIVE:
                raise Refused("A server can hold {most} seasons at once.", most=_MOST_LIVE)
            season = Season(
                guild_id=guild_id,
                channel_id=channel_id,
                name=name,
                game=game.id,
                creator_id=creator_id,
                plan=plan,
                seed=self._seeds(),
            )
            season = await db.seasons.add(season)
        self.wake(season.id)
        return season

    async def edit(self, season_id: int, work: Callable[[SeasonChange], None]) -> Season:
        """If `work` raises, nothing has happened. It runs in a thread, for it may make a draw."""
        async with self._store.transaction() as db, self._changing(db, season_id) as change:
            await asyncio.to_thread(work, change)
        return change.season

    async def allowed_sizes(self, game: AnyGame, plan: SeasonPlan) -> Sequence[int]:
        return (await asyncio.to_thread(rules_of, game, plan.options)).table_sizes()

    async def correct(
        self,
        season_id: int,
        round_: int,
        user_id: int,
        work: Callable[[SeasonChange, Table | None], None],
    ) -> None:
        """As `edit`, for work that corrects an entrant's place in a round, given its game.

        The game's result changes in the same transaction, if the game is still kept.
        """
        async with self._correcting:
            await self._correct(season_id, round_, user_id, work)

    async def _correct(
        self,
        season_id: int,
        round_: int,
        user_id: int,
        work: Callable[[SeasonChange, Table | None], None],
    ) -> None:
        async def corrected(change: SeasonChange, table: Table | None) -> Result | None:
            await asyncio.to_thread(work, change, table)
            drawn = change.season.table_of(user_id, round_)
            if not (drawn and table and table.result):
                return None
            return placing.corrected(table.result, drawn.places_by_seat(table))

        # Thousands of games may have followed, so they are rated anew before the transaction.
        async with self._store.transaction() as db:
            season = await db.seasons.get(season_id)
            table = season and await _game_of(db, season, round_, user_id)
        loaded = correction = None
        if season and table and (result := await corrected(SeasonChange(season, 0), table)):
            loaded, correction = await self._loader.load(table), ratings.Correction(table, result)
            await correction.catch_up(self._store)
        async with self._store.transaction() as db, self._changing(db, season_id) as change:
            table = await _game_of(db, change.season, round_, user_id)
            if not (result := await corrected(change, table)) or table is None:
                return
            if correction is None or (correction.table, correction.result) != (table, result):
                correction = ratings.Correction(table, result)
            await correction.save(db)
            table = replace(table, result=result, log_size=None)
            await db.tables.save_row(table)
            if loaded:
                await posts.queue_correction(db, replace(loaded, table=table))
        self._tables.deliver(table.id)

    async def record_result(self, db: Transaction, table: Table) -> None:
        """An end hook. A season outlasts its games, so it keeps their places and winners."""
        if table.season_id is None:
            return
        async with self._changing(db, table.season_id) as change:
            season = change.season
            for drawn in season.tables if season.live else ():
                if drawn.table_id == table.id and drawn.places is None:
                    places, winners = _places(drawn, table), drawn.winners_in(table)
                    change.set_table(replace(drawn, places=places, winners=winners))

    async def erase(self, db: Transaction, user_id: int, name: Text, known_as: str) -> None:
        """Their entries stay under this name, so that the others' results are whole.

        They may be named as a moderator too, by `known_as`, unless that is an entrant's name.
        """
        entered_as = {}
        for season_id in await db.seasons.ids_mentioning(user_id):
            async with self._changing(db, season_id) as change:
                if change.season.creator_id == user_id:
                    change.season = replace(change.season, creator_id=None)
                entries.erase_former(change, user_id)
                if entrant := change.season.entry_of(user_id):
                    entered_as[season_id] = entrant.name
                    taken = (one.name for one in change.season.entrants)
                    new = distinct_name(change.season.say(name), taken)
                    change.set_entrant(replace(entrant, user_id=None, name=new))
                    entries.withdraw(change, change.season.entrant(entrant.number))
        for season_id in await db.seasons.ids_announcing():
            if (season := await db.seasons.get(season_id)) is None:
                continue
            names = {entered_as.get(season_id)}
            names |= {known_as} - {entrant.name for entrant in season.entrants}
            for old in (*map(bold, filter(None, names)), f"<@{user_id}>"):
                await db.seasons.replace_in_announcements(season_id, old, bold(season.say(name)))

    @asynccontextmanager
    async def _changing(self, db: Transaction, season_id: int) -> AsyncIterator[SeasonChange]:
        if (stored := await db.seasons.get(season_id)) is None:
            raise Refused("That season is no longer kept.")
        change = SeasonChange(stored, seconds(self._clock))
        yield change
        if change.season != stored or change.announcements:
            await db.seasons.save(replace(change.season, revision=stored.revision + 1), stored)
            for text in change.announcements:
                await db.seasons.announce(season_id, text)
            self.wake(season_id)  # which waits its turn for the database, and so for the commit


async def _game_of(db: Transaction, season: Season, round_: int, user_id: int) -> Table | None:
    drawn = season.table_of(user_id, round_)
    return await db.tables.get(drawn.table_id or 0) if drawn else None


def _places(drawn: SeasonTable, table: Table) -> tuple[int, ...]:
    """The entrants' places. With no result they tie, and whoever had no seat is last."""
    by_seat = table.result.by_seat if table.result else {}
    merits = {
        member.entrant: -by_seat[seat].place if by_seat else 0
        for seat, member in enumerate(table.members)
    }
    return ranked([merits.get(number, -math.inf) for number in drawn.entrants])


def rules_of(game: AnyGame, options: Mapping[str, str]) -> AnyRules:
    """With the bundled edition, which is enough to tell how many can sit at a table."""
    own = {setting.key: options[setting.key] for setting in game.settings if setting.key in options}
    return game.rules.load(game.edition(), own)
