"""The GM's commands for the cast: roles, supporting characters, and correcting their stats."""

from dataclasses import replace
from typing import Literal

from discord import app_commands

from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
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
)
from bot.messages.controls import (
    MOST_OPTIONS,
    Form,
    Option,
    Reply,
    Select,
    TextField,
)
from bot.messages.matching import pick
from bot.messages.text import bold
from engine.core import Refused, Seat
from engine.lca import actions as do
from engine.lca.career import Career
from engine.lca.legality import LARGEST_FIGURE, MOST_FIGHTERS
from engine.lca.renaming import renamed_together
from engine.lca.sheets import MOST_FAME, Attribute, Sheet, Status, Stock, stock
from engine.lca.state import Actor, Character
from renders.lca.people import name_of

MOST_SAVED_SUPPORTING = 50  # for each GM; the oldest are deleted first

StatusName = Literal["Extra", "Co-Star", "Star", "Superstar"]
Fame = app_commands.Range[int, 0, MOST_FAME]
_WOUNDS: dict[str, Literal[0, 1, 2]] = {"none": 0, "wounded": 1, "badly wounded": 2}

routes = Routes()


async def _uncast_actors(table: TableContext) -> dict[int, tuple[Seat, Career]]:
    """The actors of everyone at the table who have no role yet."""
    cast = {character.actor.id for character in table.view.film.cast if character.actor}
    found: dict[int, tuple[Seat, Career]] = {}
    for seat in table.session.people():
        careers = await actors_of(table.ctx, table.row.members[seat].person or 0)
        found |= {
            number: (seat, career) for number, career in careers.items() if number not in cast
        }
    if not found:
        raise Refused(
            "Nobody here has an actor free. Players use `/game join` and `/lca actor new`."
        )
    return found


async def _cast(table: TableContext, number: int, role: str, status: Status | None) -> Reply | None:
    seat, career = (await _uncast_actors(table)).get(number) or (None, None)
    if seat is None or career is None:
        raise Refused("That actor has a role already, or has left.")
    owner = table.row.members[seat].user_id

    def make_action(save_text: SaveText) -> do.Action:
        actor = Actor(number, seat, save_text(career.name, owner), career.portrait, career.sheet)
        name, job = save_text(clean_text(role, LONGEST_NAME)), save_text(career.occupation, owner)
        return do.Cast(actor, name, job, status or career.sheet.status)

    return await table.play(make_action)


async def _uncast_actors_by_label(table: TableContext) -> dict[str, int]:
    return {
        f"{career.name}, of {table.row.names[seat]}": n
        for n, (seat, career) in (await _uncast_actors(table)).items()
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
    return await _cast(
        table,
        pick(actor, await _uncast_actors_by_label(table), "a free actor"),
        role,
        status and Status(status),
    )


@autocomplete
async def _suggest_uncast_actors(ctx: Context, typed: str) -> Suggestions:
    labels = await _uncast_actors_by_label(await as_gm(ctx))
    return suggest(typed, {label: label for label in labels})


@routes.add("lca.casting")
async def choose_actor(ctx: Context) -> Reply:
    table = await as_gm(ctx)
    options = tuple(
        Option(
            career.name, str(number), f"{career.sheet.status}, played by {table.row.names[seat]}"
        )
        for number, (seat, career) in (await _uncast_actors(table)).items()
    )
    text = "Choose an actor, then name their role. `/lca cast` can also set its status."
    if len(options) > MOST_OPTIONS:
        text += f" It also finds those beyond the {MOST_OPTIONS} listed here."
        options = options[:MOST_OPTIONS]
    return Reply(text, [(Select("Whom to cast…", ask_role.custom_id(table.ref()), options),)])


@routes.add("lca.role-form", FirstResponse.MODAL)
async def ask_role(ctx: Context) -> Form:
    text_field = TextField(
        "role", "The character's name", "Like: Captain Storm", longest=LONGEST_NAME
    )
    return Form(
        "Name the role",
        give_role.custom_id((await as_gm(ctx)).ref(), sum(ctx.selected_numbers)),
        [text_field],
    )


@routes.add("lca.role")
async def give_role(ctx: Context, number: int) -> Reply | None:
    return await _cast(await as_gm(ctx), number, ctx.field("role"), None)


def _with_overrides(sheet: Sheet, **overrides: int | None) -> Sheet:
    body, smarts, style, fame = (
        getattr(sheet, name) if new is None else new for name, new in overrides.items()
    )
    return Sheet(body, smarts, style, sheet.best, fame)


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
    saved_cast = supporting_cast_in(await ctx.services.records.get(ctx.guild_id, ctx.user_id))
    same_name = [
        number for number, saved in saved_cast.items() if saved.name.casefold() == name.casefold()
    ]
    defaults = SupportingCharacter(
        name, stock(kind or "5-6-7", Attribute(best or "Body")), None, 3 if kind == "goons" else 1
    )
    if same_name and not kind and not best:
        defaults = saved_cast[same_name[0]]
    sheet = _with_overrides(defaults.sheet, body=body, smarts=smarts, style=style, fame=fame)
    supporting = SupportingCharacter(
        name,
        sheet,
        clean_text(occupation) if occupation else defaults.occupation,
        count or defaults.count,
    )

    def make_action(save_text: SaveText) -> do.Action:
        job = None if supporting.occupation is None else save_text(supporting.occupation)
        namesakes = (
            character
            for character in table.view.film.characters
            if table.words.text(character.name) == name
        )
        after = max((namesake.number or 1 for namesake in namesakes), default=0)
        return do.Support(save_text(name), sheet, job, supporting.count, after)

    def remember(records: Records) -> None:
        oldest = list(saved_cast)[: max(0, len(saved_cast) + 1 - MOST_SAVED_SUPPORTING)]
        for number in same_name or oldest:
            records.remove(number)
        records.add(SUPPORTING_KIND, SUPPORTING_JSON.dump_json(supporting).decode())

    reply = await table.play(make_action)
    await ctx.services.records.edit(ctx.guild_id, ctx.user_id, remember)
    return reply


@autocomplete
async def _suggest_supporting(ctx: Context, typed: str) -> Suggestions:
    saved_cast = supporting_cast_in(await ctx.services.records.get(ctx.guild_id, ctx.user_id))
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
            raise Refused(f"There is a {bold(new_name)} in the film already. Choose another name.")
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
    old = character_named(table, character)
    sheet = _with_overrides(old.sheet, body=body, smarts=smarts, style=style, fame=fame)
    correction = do.Correct(
        old.id,
        sheet,
        Status(status or old.status),
        old.wounds if wounds is None else _WOUNDS[wounds],
        old.stunned if stunned is None else stunned,
        old.unconscious if unconscious is None else unconscious,
        old.fame_spent if fame_checks is None else sheet.fame - fame_checks,
    )
    return await table.play(correction)


drop_command.autocomplete("character")(suggest_any_character)
rename_command.autocomplete("character")(suggest_any_character)
correct_command.autocomplete("character")(suggest_any_character)
cast_command.autocomplete("actor")(_suggest_uncast_actors)
support_command.autocomplete("name")(_suggest_supporting)
