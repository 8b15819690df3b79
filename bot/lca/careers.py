"""Actors and supporting characters as a person keeps them on a server."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.store import Transaction
from engine.lca.career import Career
from engine.lca.sheets import Dice, Sheet

ACTOR, AUDITION, SUPPORT = "lca.actor", "lca.audition", "lca.support"


@dataclass(frozen=True, slots=True)
class Audition:
    """An actor who is rolled but not yet named. It is kept, so that asking again never rerolls."""

    sheet: Sheet
    rolls: list[list[Dice]]


@dataclass(frozen=True, slots=True)
class Regular:
    """One of the supporting cast, kept for the GM to use again."""

    name: str
    sheet: Sheet
    occupation: str | None
    count: int


CAREERS, AUDITIONS, REGULARS = TypeAdapter(Career), TypeAdapter(Audition), TypeAdapter(Regular)


async def actors_of(db: Transaction, guild_id: int, user_id: int) -> dict[int, Career]:
    kept = await db.keepsakes.of(guild_id, user_id, ACTOR)
    return {number: CAREERS.validate_json(stored) for number, stored in kept.items()}


async def save_career(db: Transaction, number: int, career: Career) -> None:
    await db.keepsakes.save(number, CAREERS.dump_json(career).decode())


async def regulars_of(db: Transaction, guild_id: int, user_id: int) -> dict[int, Regular]:
    kept = await db.keepsakes.of(guild_id, user_id, SUPPORT)
    return {number: REGULARS.validate_json(stored) for number, stored in kept.items()}
