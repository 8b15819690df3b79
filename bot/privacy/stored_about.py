"""Finding all that is stored about a person."""

from dataclasses import dataclass

from bot.store import Person, Rating
from bot.store.database import Transaction


@dataclass(frozen=True, slots=True)
class StoredAbout:
    person: Person
    tables: int  # that hold their id
    seats: dict[str, int]  # by the name that they had there
    practice: int  # tables
    ratings: list[Rating]
    notes: int  # lines of logs that name them
    texts: int
    records: int
    seasons: int
    queues: int  # in which they wait for a game
    private_notes: int  # games in which they keep any
    followed: int  # games
    erased_lately: bool  # so a hash of their id is on the list of erasures
    being_erased: bool  # a fault has held up their erasure


async def stored_about(db: Transaction, user_id: int) -> StoredAbout:
    return StoredAbout(
        person=await db.people.get(user_id),
        tables=await db.tables.count_mentioning(user_id),
        seats=await db.tables.seat_names(user_id),
        practice=len(await db.practice.of(user_id)),
        ratings=await db.ratings.of(user_id),
        notes=await db.log.count_naming(user_id),
        texts=await db.texts.count_by(user_id),
        records=await db.player_records.count(user_id),
        seasons=len(await db.seasons.ids_mentioning(user_id)),
        queues=await db.queue.count(user_id),
        private_notes=await db.private_notes.count_games(user_id),
        followed=len(await db.followers.tables_of(user_id)),
        erased_lately=await db.erasures.has(user_id),
        being_erased=any(request.user_id == user_id for request in await db.erasures.requests()),
    )
