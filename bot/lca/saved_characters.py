"""The actors and supporting characters that are saved in a user's `player_records`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pydantic import TypeAdapter

from bot.handlers.context import Context
from bot.handlers.services.player_records import Records
from bot.lca.context import TableView
from engine.lca.career import Career, Credit
from engine.lca.sheets import Dice, Sheet
from renders.lca.people import name_of

ACTOR_KIND, UNNAMED_ACTOR_KIND, SUPPORTING_KIND = "lca.actor", "lca.audition", "lca.support"


@dataclass(frozen=True, slots=True)
class UnnamedActor:
    """An actor who is rolled but not yet named. It is saved, so that asking again never rerolls."""

    sheet: Sheet
    rolls: list[list[Dice]]


@dataclass(frozen=True, slots=True)
class SupportingCharacter:
    """A member of the supporting cast, saved for the GM to use again."""

    name: str
    sheet: Sheet
    occupation: str | None
    count: int


CAREER_JSON, UNNAMED_ACTOR_JSON, SUPPORTING_JSON = (
    TypeAdapter(Career),
    TypeAdapter(UnnamedActor),
    TypeAdapter(SupportingCharacter),
)


def actors_in(records: Records) -> dict[int, Career]:
    stored = records.of(ACTOR_KIND)
    return {number: CAREER_JSON.validate_json(content) for number, content in stored.items()}


def supporting_cast_in(records: Records) -> dict[int, SupportingCharacter]:
    stored = records.of(SUPPORTING_KIND)
    return {number: SUPPORTING_JSON.validate_json(content) for number, content in stored.items()}


async def actors_of(ctx: Context, user_id: int) -> dict[int, Career]:
    return actors_in(await ctx.services.records.get(ctx.guild_id, user_id))


async def supporting_cast_of(ctx: Context) -> dict[int, SupportingCharacter]:
    return supporting_cast_in(await ctx.services.records.get(ctx.guild_id, ctx.user_id))


def career_updates(table: TableView) -> dict[int, Callable[[str], str]]:
    """The functions that add a wrapped film to its actors' stored careers, by actor id."""
    film, text = table.view.film, table.words.text
    title = "" if film.title is None else text(film.title)
    updates: dict[int, Callable[[str], str]] = {}
    for character, gain in ((film[number], gain) for number, gain in film.gains):
        if character.actor:
            credit = Credit(title, name_of(character, text), character.status, gain)
            updates[character.actor.id] = partial(_with_credit, credit)
    return updates


def _with_credit(credit: Credit, stored: str) -> str:
    return CAREER_JSON.dump_json(CAREER_JSON.validate_json(stored).after(credit)).decode()
