"""Giving the games of releases up to 0.2.0 their former players, results and true ratings.

It finishes the migration to format 16, and can be taken up again wherever it was cut short.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, permutations

from pydantic import ValidationError

from bot.store import Entry, FormerPlayer, NamedPerson, Rating, Result, Status, Table
from bot.store.database import Store, Transaction
from bot.store.seasons import Entrant, Season, SeasonTable
from bot.tables import table_options
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from bot.tables.log import replay
from bot.tables.log.history import History
from bot.tables.players import former_players
from bot.tables.results import placing, ratings
from engine.core import Refused, Seat, Unreadable
from engine.core.phrases import ENGLISH

log = logging.getLogger(__name__)

# How those releases noted a change of player. The person who left is {1}, and a newcomer {0}.
_TAKE_OVERS = ("🔁 {2} gave {0} the seat of {1}.", "🔁 {0} takes over from {1}.")
_DEPARTURES = ("🚪 {0} removed {1} from the game.", "🚪 A player has left the game.")
_ERASED = NamedPerson(None, "A former player")


async def upgrade(store: Store, loader: GameLoader, history: History) -> None:
    async with store.transaction() as db:
        table_ids, leaderboards = await db.upgrades.tables(), await db.upgrades.leaderboards()
    if table_ids:
        log.info("Upgrading the results of %d games. This is done once.", len(table_ids))
    for table_id in table_ids:
        await _upgrade_table(store, loader, history, table_id)
    for guild_id, game in leaderboards:
        async with store.transaction() as db:
            await _rate_again(db, loader, guild_id, game)
            await db.upgrades.mark_leaderboard_done(guild_id, game)


async def _upgrade_table(store: Store, loader: GameLoader, history: History, table_id: int) -> None:
    async with store.transaction() as db:
        table, unscored = await db.tables.get(table_id), await db.upgrades.unscored_seats(table_id)
        assert table
        season = await db.seasons.get(table.season_id) if table.season_id else None
    try:
        loaded, entries = await loader.load(table), await history.entries(table)
        table = await asyncio.to_thread(_upgraded, loaded, entries, unscored, season)
    except (Refused, Unreadable, ValidationError):  # one broken game must not stop the bot
        log.warning("Table %d: cannot be loaded, so it has no result", table_id)
    async with store.transaction() as db:
        await db.tables.save(table)
        if table.result:
            await db.results.save(table_id, table.result)
            if season and (drawn := _drawn(season, table_id)) and drawn.places:
                await db.upgrades.save_winners(table_id, drawn.winners_in(table))
        await db.upgrades.mark_table_done(table_id)


def _upgraded(
    loaded: LoadedTable, entries: Sequence[Entry], unscored: set[Seat], season: Season | None
) -> Table:
    table, drawn = _with_former_players(loaded, entries), _drawn(season, loaded.table.id)
    if season and drawn:
        table = _with_entrants(replace(loaded, table=table), season, drawn)
    if table.live:
        return table
    result = None
    if table.status is Status.FINISHED:
        ended = replace(loaded, table=table)
        result = placing.result_of(ended, entries, by_scores=True, absent=unscored)
    elif drawn and drawn.places:
        timed_out = any(ENGLISH(entry.note or "").startswith("⌛") for entry in entries[-1:])
        ended = replace(loaded, table=table if timed_out else _with_nobody_absent(table))
        result = placing.result_of(ended, entries, by_scores=timed_out)
    if result and drawn and drawn.places and _was_corrected(result, drawn.places_by_seat(table)):
        result = placing.corrected(result, drawn.places_by_seat(table))
    return replace(table, former=former_players.without_hashes(table), result=result)


def _drawn(season: Season | None, table_id: int) -> SeasonTable | None:
    tables = season.tables if season else ()
    return next((drawn for drawn in tables if drawn.table_id == table_id), None)


def _with_nobody_absent(table: Table) -> Table:
    """At a table that was stopped, those releases let an absent player share the tie."""
    present = (
        replace(member, misses=0, computer=None) if member.user_id else member
        for member in table.members
    )
    return replace(table, members=tuple(present))


def _was_corrected(result: Result, places: Mapping[Seat, int]) -> bool:
    """Only the season was told of a correction, so it shows as a difference in its places.

    Those releases ordered those who did not finish by other rules, so that proves nothing.
    """
    return any(
        (row.place < other.place) != (places[seat] < places[other_seat])
        for (seat, row), (other_seat, other) in permutations(result.by_seat.items(), 2)
        if "finished" in (row.status, other.status)
    )


def _with_former_players(loaded: LoadedTable, entries: Sequence[Entry]) -> Table:
    """Seats were not noted, so each is found by following the names back from the present."""
    table = loaded.table
    holders = [table.person_in(seat) for seat in range(len(table.members))]
    vacated = [seat for seat, member in enumerate(table.members) if member.open]
    former: list[FormerPlayer] = []
    for entry, resigned in reversed(list(_hand_overs(loaded, entries))):
        leaver = entry.named[1] if entry.named else _ERASED
        if entry.note in _TAKE_OVERS:
            seat = _seat_of(holders, entry.named[0])
        elif resigned:
            seat = resigned.seat
        else:
            seat = _last_vacated(vacated, entries, entry.number)
        if seat is None:
            continue
        is_computer = leaver.user_id is None and leaver.name.startswith("Computer ")
        vacated = [other for other in vacated if other != seat] + [seat] * is_computer
        hashed = former_players.user_hash(table, leaver.user_id) if leaver.user_id else ""
        left_at = (resigned or entry).number
        gone = FormerPlayer(seat, left_at, leaver.user_id, leaver.name, hashed)
        former.insert(0, replace(gone, user_hash=None) if is_computer else gone)
        holders[seat] = leaver
    # The stored hashes also cover those who have erased their data, and must go on barring them.
    known = {gone.user_hash for gone in former}
    for stored in (gone for gone in table.former if gone.user_hash not in known):
        erased = (gone for gone in former if gone.seat == stored.seat and gone.user_hash == "")
        if noted := next(erased, None):
            former[former.index(noted)] = replace(noted, user_hash=stored.user_hash)
        else:
            former.insert(0, replace(stored, name=_ERASED.name))
    table = replace(table, former=tuple(former), log_size=None)
    members = (
        replace(member, name=kicked.name)
        if member.name == f"Player {seat + 1}"
        and not member.user_id
        and (kicked := former_players.last_person(table, seat))
        else member
        for seat, member in enumerate(table.members)
    )
    return replace(table, members=tuple(members))


def _hand_overs(
    loaded: LoadedTable, entries: Sequence[Entry]
) -> Iterator[tuple[Entry, Entry | None]]:
    """The notes of players changed after the start, each with any resignation that followed."""
    start = next(index for index, entry in enumerate(entries) if entry.events is not None)
    for index, entry in enumerate(entries[start:], start):
        if entry.note in _TAKE_OVERS:
            yield entry, None
        elif entry.note in _DEPARTURES:
            following = entries[index + 1 : index + 3] if not loaded.game.computers.stand_in else ()
            yield entry, next(filter(loaded.is_resignation, following), None)


def _seat_of(holders: Sequence[NamedPerson], person: NamedPerson) -> Seat | None:
    def is_same(holder: NamedPerson) -> bool:
        if person.user_id:
            return holder.user_id == person.user_id
        return holder.user_id is None and holder.name.startswith(person.name)

    return next((seat for seat, holder in enumerate(holders) if is_same(holder)), None)


def _last_vacated(vacated: Sequence[Seat], entries: Sequence[Entry], number: int) -> Seat | None:
    """Of the seats that a computer minded after a log entry, the one that a person had last."""
    own = (move for move in entries[:number] if move.made_by != "computer")
    last_moves = {move.seat: move.number for move in own}
    return max(vacated, key=lambda seat: last_moves.get(seat, 0), default=None)


def _with_entrants(loaded: LoadedTable, season: Season, drawn: SeasonTable) -> Table:
    """Entrants were seated so as to start in the order of the draw.

    Any who were erased before the start got no seat, so the seating that fits best is taken.
    """
    table, seats = loaded.table, range(len(loaded.table.members))
    start = loaded.rules.view(next(replay.states(loaded, ())), None)
    order = loaded.game.scoring.starting_order(start) or seats
    sat = {(gone.seat, gone.user_id) for gone in table.former}
    sat |= {(seat, member.user_id) for seat, member in enumerate(table.members)}

    def fit(seating: Mapping[Seat, Entrant]) -> tuple[int, int]:
        known = [(seat, entrant.user_id) for seat, entrant in seating.items() if entrant.user_id]
        return len(sat.intersection(known)), len(known)

    seated = combinations(map(season.entrant, drawn.entrants), len(seats))
    best = max((dict(zip(order, entrants, strict=True)) for entrants in seated), key=fit)
    members = (replace(table.members[seat], entrant=best[seat].number) for seat in seats)
    return replace(table, members=tuple(members))


async def _rate_again(db: Transaction, loader: GameLoader, guild_id: int, game: str) -> None:
    """Whoever's rating rests partly on games that have been deleted keeps it as it is."""
    stored, results = (
        await db.ratings.on_server(guild_id, game),
        await db.results.in_order(guild_id, game),
    )
    kept: Counter[int | None] = Counter()
    for table_id, result in results.items():
        table = await db.tables.get(table_id)
        was_rated = table and table_options.is_rated(loader.games[game], table)
        if table and table.status is Status.FINISHED and was_rated:
            kept.update(row.user_id for row in result.placings)
    frozen = {user_id for user_id, rating in stored.items() if rating.played > kept[user_id]}
    players = {row.user_id for result in results.values() for row in result.placings if row.user_id}
    leaderboard = {user_id: Rating(guild_id, game, user_id) for user_id in {*players, *stored}}
    leaderboard |= {user_id: stored[user_id] for user_id in frozen}
    for table_id, result in results.items():
        await db.results.save(table_id, ratings.count(leaderboard, result, frozen))
    await db.ratings.save(
        *(one for one in leaderboard.values() if one.played or one.user_id in stored)
    )
