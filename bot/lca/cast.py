"""The GM's commands for the cast: roles, supporting characters, and correcting their stats."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from discord import app_commands

from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.context import Context
from bot.handlers.services.player_records import Records
from bot.handlers.slash_commands import Typed
from bot.handlers.table_context import SaveText
from bot.lca.context import (
    LONGEST_NAME,
    AttributeName,
    AttributeValue,
    Name,
    TableContext,
    as_gm,
    character_named,
    clean_text,
    command,
    plain_name,
    suggest_any_character,
)
from bot.lca.saved_characters import (
    SUPPORTING_JSON,
    SUPPORTING_KIND,
    SupportingCharacter,
    actors_of,
    supporting_cast_in,
    supporting_cast_of,
)
from bot.messages.controls import Reply
from bot.messages.matching import pick
from bot.messages.text import bold
from engine.core import Refused, Seat
from engine.core.phrases import Template, phrase
from engine.lca import actions as do
from engine.lca.career import Career
from engine.lca.legality import LARGEST_FIGURE, MOST_FIGHTERS
from engine.lca.renaming import renamed_together
from engine.lca.sheets import MOST_FAME, Attribute, Sheet, Status, Stock, stock
from engine.lca.state import Actor, Character
from renders.lca.people import name_of

MOST_SAVED_SUPPORTING = 50  # for each GM; the oldest are deleted first
USUAL_GOONS = 3
NO_FREE_ACTOR = phrase(
    "Nobody here has an actor free. Players press **Join**, and then **New actor**."
)

StatusName = Literal["Extra", "Co-Star", "Star", "Superstar"]
Fame = app_commands.Range[int, 0, MOST_FAME]
WOUNDS: dict[str, Literal[0, 1, 2]] = {"none": 0, "wounded": 1, "badly wounded": 2}


async def uncast_actors(table: TableContext) -> dict[int, tuple[Seat, Career]]:
    """The actors of everyone at the table who have no role yet."""
    cast = {character.actor.id for character in table.view.film.cast if character.actor}
    found: dict[int, tuple[Seat, Career]] = {}
    for seat in table.loaded.people():
        careers = await actors_of(table.ctx, table.row.members[seat].person or 0)
        found |= {
            number: (seat, career) for number, career in careers.items() if number not in cast
        }
    return found


async def uncast_actor(table: TableContext, number: int) -> tuple[Seat, Career]:
    if (found := (await uncast_actors(table)).get(number)) is None:
        raise Refused("That actor has a role already, or has left.")
    return found


async def give_role(
    table: TableContext, number: int, role: str, status: Status | None
) -> Reply | None:
    seat, career = await uncast_actor(table, number)
    owner = table.row.members[seat].user_id

    def make_action(save_text: SaveText) -> do.Action:
        actor = Actor(number, seat, save_text(career.name, owner), career.portrait, career.sheet)
        name, job = save_text(clean_text(role, LONGEST_NAME)), save_text(career.occupation, owner)
        return do.Cast(actor, name, job, status or career.sheet.status)

    return await table.play(make_action)


async def _uncast_actors_by_label(table: TableContext) -> dict[str, int]:
    if not (free := await uncast_actors(table)):
        raise Refused(NO_FREE_ACTOR)
    return {
        # Translators: the actor belongs to the player.
        table.say("{actor}, of {player}", actor=career.name, player=table.row.names[seat]): number
        for number, (seat, career) in free.items()
    }


@command(
    "cast",
    "give an actor a role (GM)",
    actor="An actor of somebody who has joined",
    role="The character's name",
    status="The size of the role; the actor's own if left out",
)
async def cast_command(
    ctx: Context, actor: Typed, role: Name, status: StatusName | None = None
) -> Reply | None:
    table = await as_gm(ctx)
    number = pick(
        actor, await _uncast_actors_by_label(table), Template("{typed} is not a free actor.")
    )
    return await give_role(table, number, role, status and Status(status))


@autocomplete
async def _suggest_uncast_actors(ctx: Context, typed: str) -> Suggestions:
    labels = await _uncast_actors_by_label(await as_gm(ctx))
    return suggest(typed, {label: label for label in labels})


def _with_overrides(sheet: Sheet, **overrides: int | None) -> Sheet:
    body, smarts, style, fame = (
        getattr(sheet, name) if new is None else new for name, new in overrides.items()
    )
    return Sheet(body, smarts, style, sheet.best, fame)


def stock_character(name: str, kind: Stock | None, best: Attribute | None) -> SupportingCharacter:
    sheet = stock(kind or "5-6-7", best or Attribute.BODY)
    return SupportingCharacter(name, sheet, None, USUAL_GOONS if kind == "goons" else 1)


def with_details(
    usual: SupportingCharacter, occupation: str | None, count: int | None
) -> SupportingCharacter:
    job = clean_text(occupation, LONGEST_NAME) if occupation else usual.occupation
    return replace(usual, occupation=job, count=count or usual.count)


def _saved_as(saved_cast: Mapping[int, SupportingCharacter], name: str) -> list[int]:
    return [
        number for number, saved in saved_cast.items() if saved.name.casefold() == name.casefold()
    ]


async def add_support(table: TableContext, supporting: SupportingCharacter) -> Reply | None:
    """Add a supporting character to the film, and save the character for the GM."""

    def make_action(save_text: SaveText) -> do.Action:
        job = None if supporting.occupation is None else save_text(supporting.occupation)
        namesakes = (
            character
            for character in table.view.film.characters
            if table.words.text(character.name) == supporting.name
        )
        after = max((namesake.number or 1 for namesake in namesakes), default=0)
        name = save_text(supporting.name)
        return do.Support(name, supporting.sheet, job, supporting.count, after)

    def remember(records: Records) -> None:
        saved_cast = supporting_cast_in(records)
        oldest = list(saved_cast)[: max(0, len(saved_cast) + 1 - MOST_SAVED_SUPPORTING)]
        for number in _saved_as(saved_cast, supporting.name) or oldest:
            records.remove(number)
        records.add(SUPPORTING_KIND, SUPPORTING_JSON.dump_json(supporting).decode())

    ctx, reply = table.ctx, await table.play(make_action)
    await ctx.services.records.edit(ctx.guild_id, ctx.user_id, remember)
    return reply


@command(
    "support",
    "add to the supporting cast (GM)",
    name="A new name, or one that you have used before",
    kind="5-6-7 unless told; goons are 3-4-5",
    best="Their best attribute",
    count="How many, numbered from 1",
    occupation="Their job",
    body="Body, if not the usual",
    smarts="Smarts, if not the usual",
    style="Style, if not the usual",
    fame="Fame, if not 3",
)
async def support_command(
    ctx: Context,
    name: Name,
    kind: Stock | None = None,
    best: AttributeName | None = None,
    count: app_commands.Range[int, 1, MOST_FIGHTERS] | None = None,
    occupation: Name | None = None,
    body: AttributeValue | None = None,
    smarts: AttributeValue | None = None,
    style: AttributeValue | None = None,
    fame: Fame | None = None,
) -> Reply | None:
    table, name = await as_gm(ctx), clean_text(name)
    saved_cast = await supporting_cast_of(ctx)
    usual = stock_character(name, kind, best and Attribute(best))
    if (same_name := _saved_as(saved_cast, name)) and not kind and not best:
        usual = saved_cast[same_name[0]]
    sheet = _with_overrides(usual.sheet, body=body, smarts=smarts, style=style, fame=fame)
    supporting = with_details(replace(usual, name=name, sheet=sheet), occupation, count)
    return await add_support(table, supporting)


@autocomplete
async def _suggest_supporting(ctx: Context, typed: str) -> Suggestions:
    saved_cast = await supporting_cast_of(ctx)
    return suggest(typed, {saved.name: saved.name for saved in reversed(saved_cast.values())})


@command("drop", "write a character out of the film (GM)", character="Who leaves")
async def drop_command(ctx: Context, character: Typed) -> Reply | None:
    table = await as_gm(ctx)
    return await table.play(do.Drop(character_named(table, character).id))


async def rename(
    table: TableContext, character: Character, typed: str, *, whole_group: bool
) -> Reply | None:
    film, name = table.view.film, clean_text(typed, LONGEST_NAME)
    taken = {plain_name(table, other.id) for other in film.cast}
    for member in renamed_together(film, character, whole_group=whole_group):
        numbered = member if whole_group else replace(member, number=None)
        if (new_name := name_of(numbered, lambda _: name)) in taken:
            raise Refused(
                "There is a {name} in the film already. Choose another name.", name=bold(new_name)
            )
    return await table.play(lambda save_text: do.Rename(character.id, save_text(name), whole_group))


@command(
    "rename",
    "give a character a new name (GM)",
    character="Whom to rename",
    name="Their new name",
    whole_group="The other goons of their group too",
)
async def rename_command(
    ctx: Context, character: Typed, name: Name, whole_group: bool = False
) -> Reply | None:
    table = await as_gm(ctx)
    return await rename(table, character_named(table, character), name, whole_group=whole_group)


@command(
    "correct",
    "change a character's figures for this film (GM)",
    character="Whose figures",
    wounds="How hurt they are",
    stunned="Turns still to lose",
    unconscious="Out cold, or awake",
    status="The size of their role",
    fame_checks="Fame checks left",
    body="Their Body",
    smarts="Their Smarts",
    style="Their Style",
    fame="Their Fame",
)
async def correct_command(
    ctx: Context,
    character: Typed,
    wounds: Literal["none", "wounded", "badly wounded"] | None = None,
    stunned: app_commands.Range[int, 0, LARGEST_FIGURE] | None = None,
    unconscious: bool | None = None,
    status: StatusName | None = None,
    fame_checks: Fame | None = None,
    body: AttributeValue | None = None,
    smarts: AttributeValue | None = None,
    style: AttributeValue | None = None,
    fame: Fame | None = None,
) -> Reply | None:
    table = await as_gm(ctx)
    return await table.play(
        correction(
            character_named(table, character),
            wounds=wounds,
            stunned=stunned,
            unconscious=unconscious,
            status=status and Status(status),
            fame_checks=fame_checks,
            body=body,
            smarts=smarts,
            style=style,
            fame=fame,
        )
    )


def correction(
    old: Character,
    *,
    wounds: str | None,
    stunned: int | None,
    unconscious: bool | None,
    status: Status | None,
    fame_checks: int | None,
    body: int | None,
    smarts: int | None,
    style: int | None,
    fame: int | None,
) -> do.Correct:
    """The action that corrects a character. A figure that is None stays as it is."""
    sheet = _with_overrides(old.sheet, body=body, smarts=smarts, style=style, fame=fame)
    return do.Correct(
        old.id,
        sheet,
        status or old.status,
        old.wounds if wounds is None else WOUNDS[wounds],
        old.stunned if stunned is None else stunned,
        old.unconscious if unconscious is None else unconscious,
        old.fame_spent if fame_checks is None else sheet.fame - fame_checks,
    )


drop_command.autocomplete("character")(suggest_any_character)
rename_command.autocomplete("character")(suggest_any_character)
correct_command.autocomplete("character")(suggest_any_character)
cast_command.autocomplete("actor")(_suggest_uncast_actors)
support_command.autocomplete("name")(_suggest_supporting)
