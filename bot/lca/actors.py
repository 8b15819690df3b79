"""Creating, viewing and retiring actors. None of this needs a game in progress."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

import discord
from discord import app_commands

from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.services.player_records import Records
from bot.handlers.slash_commands import CommandDecorator, Typed
from bot.handlers.table_context import find_table
from bot.lca.context import LONGEST_NAME, TITLE, Name, clean_text, group
from bot.lca.saved_characters import (
    ACTOR_KIND,
    CAREER_JSON,
    UNNAMED_ACTOR_JSON,
    UNNAMED_ACTOR_KIND,
    UnnamedActor,
    actors_in,
    actors_of,
)
from bot.messages.controls import Button, Form, Option, Reply, Row, Select, TextField
from bot.messages.custom_ids import NO_TABLE, ControlRef
from bot.messages.matching import pick
from bot.messages.text import bold
from bot.tables.buttons import TableButton
from data.lca import PORTRAITS
from engine.core import Chance, Refused
from engine.core.phrases import Language, Template, Text, lines, listed, phrase, sentences
from engine.lca.career import Career
from engine.lca.names import ATTRIBUTES, STATUSES
from engine.lca.sheets import Attribute, roll_actor
from renders.lca import draw_sheet

MOST_ACTORS = 20  # for one person on one server
_NO_SUCH_ACTOR = phrase("You have no such actor. `/lca actor new` makes one.")
# By an actor's best attribute.
_JOB_HINTS = {
    Attribute.BODY: phrase("Like athlete, worker or soldier. It gives +1 when it helps"),
    Attribute.SMARTS: phrase("Like artist, engineer or accountant. It gives +1 when it helps"),
    Attribute.STYLE: phrase("Like model, publicist or actor. It gives +1 when it helps"),
}

routes = Routes()
actor_group = app_commands.Group(name="actor", description=f"{TITLE}: your actors", parent=group)
actor_command = CommandDecorator(TITLE, actor_group)


def _ref(ctx: Context) -> ControlRef:
    """Controls that began at a table keep its id, which says whose server the actors are on."""
    return ctx.ref or NO_TABLE


async def _open_table(ctx: Context) -> None:
    """A table's control may be pressed in a DM, where only the table knows the server."""
    if _ref(ctx).table and ctx.table is None:
        await find_table(ctx)


async def _edit_records(ctx: Context, edit: Callable[[Records], None]) -> Records:
    await _open_table(ctx)
    return await ctx.services.records.edit(ctx.guild_id, ctx.user_id, edit)


def _unnamed_actor(records: Records, number: int) -> UnnamedActor:
    if (stored := records.of(UNNAMED_ACTOR_KIND).get(number)) is None:
        raise Refused("That roll has been used or replaced. `/lca actor new` shows where you are.")
    return UNNAMED_ACTOR_JSON.validate_json(stored)


async def _get_or_roll_actor(ctx: Context, reroll: int | None = None) -> tuple[int, UnnamedActor]:
    """The user's unnamed actor and its record's id. One is rolled if need be, or if asked for."""

    def roll(records: Records) -> None:
        if reroll is not None:
            if not _unnamed_actor(records, reroll).sheet.may_reroll:
                raise Refused("Only an actor with all three under 7 can be rolled again.")
            records.remove(reroll)
        elif records.of(UNNAMED_ACTOR_KIND):
            return
        if len(records.of(ACTOR_KIND)) >= MOST_ACTORS:
            raise Refused(
                "You have {most} actors. `/lca actor retire` makes room for another.",
                most=MOST_ACTORS,
            )
        chance = Chance.seeded(ctx.services.seeds(), str(ctx.interaction.id))
        rolled = UnnamedActor(*roll_actor(chance))
        records.add(UNNAMED_ACTOR_KIND, UNNAMED_ACTOR_JSON.dump_json(rolled).decode())

    records = await _edit_records(ctx, roll)
    (number,) = records.of(UNNAMED_ACTOR_KIND)
    return number, _unnamed_actor(records, number)


def _rolls_text(say: Language, unnamed: UnnamedActor) -> str:
    told = [say("### A new actor")]
    for attribute, tries in zip(Attribute, unnamed.rolls, strict=True):
        first, *others = (f"{one} + {two}" for one, two in tries)
        dice = ", ".join([first, *(say("rolled again: {dice}", dice=one) for one in others)])
        told.append(f"🎲 {say(ATTRIBUTES[attribute])} **{unnamed.sheet[attribute]}** ({dice})")
    return "\n".join(told)


def _new_actor_panel(ctx: Context, number: int, unnamed: UnnamedActor) -> Reply:
    sheet, tied, say = unnamed.sheet, len(unnamed.sheet.highest) > 1, ctx.say
    told: list[Text] = [
        _rolls_text(say, unnamed),
        phrase("The higher the better: checks are two dice, at or under these."),
    ]
    buttons = [
        Button(
            say("{attribute} is best…", attribute=ATTRIBUTES[best])
            if tied
            else say("Name this actor…"),
            ask_name.custom_id(_ref(ctx), number, list(Attribute).index(best)),
            "success",
        )
        for best in sheet.highest
    ]
    if tied:
        equal = listed(ATTRIBUTES[attribute] for attribute in sheet.highest)
        told.append(
            phrase("{attributes} tie, so choose which counts as the best.", attributes=equal)
        )
    if sheet.may_reroll:
        told.append(phrase("All three are under 7, so you may roll them all again."))
        custom_id = reroll.custom_id(_ref(ctx), number)
        buttons.append(Button(say("Roll again"), custom_id, "primary", "🎲"))
    return Reply(say(lines(*told)), [tuple(buttons)])


@routes.add("lca.new-actor", FirstResponse.PRIVATE)
async def new_actor(ctx: Context) -> Reply:
    return _new_actor_panel(ctx, *await _get_or_roll_actor(ctx))


@routes.add("lca.reroll")
async def reroll(ctx: Context, number: int) -> Reply:
    return _new_actor_panel(ctx, *await _get_or_roll_actor(ctx, reroll=number))


@routes.add("lca.name-form", FirstResponse.MODAL)
async def ask_name(ctx: Context, number: int, best: int) -> Form:
    say = ctx.say
    name_hint = say("Not the role's: that comes with each film")
    job_hint = say(_JOB_HINTS[list(Attribute)[best % 3]])
    fields = [
        TextField("name", say("The actor's name"), name_hint, longest=LONGEST_NAME),
        TextField("occupation", say("Their job before acting"), job_hint, longest=LONGEST_NAME),
    ]
    return Form(say("Name your actor"), name_actor.custom_id(_ref(ctx), number, best), fields)


@routes.add("lca.name")
async def name_actor(ctx: Context, number: int, best: int) -> Reply:
    name, occupation = ctx.field("name"), ctx.field("occupation")
    return await _save_actor(ctx, number, list(Attribute)[best % 3], name, occupation)


async def _save_actor(
    ctx: Context, number: int, best: Attribute, name: str, occupation: str
) -> Reply:
    await _open_table(ctx)
    unnamed = _unnamed_actor(await ctx.services.records.get(ctx.guild_id, ctx.user_id), number)
    if best not in unnamed.sheet.highest:
        raise Refused("The best attribute is the highest one.")
    sheet, face = replace(unnamed.sheet, best=best), number % len(PORTRAITS)
    career = Career(
        clean_text(name, LONGEST_NAME), clean_text(occupation, LONGEST_NAME), sheet, face
    )

    def save(records: Records) -> None:
        _unnamed_actor(records, number)  # a doubled click may have used it meanwhile
        others = actors_in(records).values()
        if any(other.name.casefold() == career.name.casefold() for other in others):
            raise Refused("You have an actor of that name already. Choose another.")
        records.remove(number)
        records.add(ACTOR_KIND, CAREER_JSON.dump_json(career).decode())

    careers = actors_in(await _edit_records(ctx, save))
    reply = await _sheet_reply(ctx, careers, max(careers), own=True)
    rows, next_step = reply.rows, phrase("A GM can now cast them.")
    if ctx.table and ctx.table.live and ctx.table.seat_of(ctx.user_id) is None:
        ref = ControlRef(ctx.table.id, ctx.table.epoch)
        rows = [*rows, (Button(ctx.say("Join"), TableButton.JOIN_LATE.custom_id(ref), "success"),)]
        next_step = phrase("**Join** the film, and the GM can cast them.")
    text = lines(_rolls_text(ctx.say, unnamed), sentences(reply.text, next_step))
    return replace(reply, text=ctx.say(text), rows=rows)


async def _sheet_reply(
    ctx: Context, careers: dict[int, Career], number: int, *, own: bool
) -> Reply:
    career, say = careers[number], ctx.say
    rows: list[Row] = []
    if own and len(careers) > 1:
        options = tuple(
            Option(actor.name, str(key), say(STATUSES[actor.sheet.status]), key == number)
            for key, actor in careers.items()
        )
        rows.append((Select(say("Another actor…"), show_actor.custom_id(_ref(ctx)), options),))
    if own:
        faces = (
            Button(label, change_portrait.custom_id(_ref(ctx), number, career.portrait + step))
            for label, step in ((say("Previous face"), -1), (say("Next face"), 1))
        )
        rows.append(tuple(faces))
    text = say(
        "{actor}: {status}, Fame {fame}.",
        actor=bold(career.name),
        status=STATUSES[career.sheet.status],
        fame=career.sheet.fame,
    )
    return Reply(text, rows, [await asyncio.to_thread(draw_sheet, say, career)])


async def _own_actors(ctx: Context, number: int | None = None) -> dict[int, Career]:
    await _open_table(ctx)
    careers = await actors_of(ctx, ctx.user_id)
    if not careers or (number is not None and number not in careers):
        raise Refused(_NO_SUCH_ACTOR)
    return careers


@routes.add("lca.actor")
async def show_actor(ctx: Context) -> Reply:
    number = sum(ctx.selected_numbers)
    return await _sheet_reply(ctx, await _own_actors(ctx, number), number, own=True)


@routes.add("lca.face")
async def change_portrait(ctx: Context, number: int, portrait: int) -> Reply:
    def change(records: Records) -> None:
        if (career := actors_in(records).get(number)) is None:
            raise Refused(_NO_SUCH_ACTOR)
        career = replace(career, portrait=portrait % len(PORTRAITS))
        records.save(number, CAREER_JSON.dump_json(career).decode())

    return await _sheet_reply(ctx, actors_in(await _edit_records(ctx, change)), number, own=True)


@routes.add("lca.retire")
async def retire(ctx: Context, number: int) -> Reply:
    career = (await _own_actors(ctx, number))[number]
    await _edit_records(ctx, lambda records: records.remove(number))
    return Reply(ctx.say("{actor} has retired.", actor=bold(career.name)))


def _find_actor(careers: dict[int, Career], typed: str) -> int:
    return pick(
        typed,
        {career.name: number for number, career in careers.items()},
        Template("{typed} is not one of those actors."),
    )


@actor_command("new", "roll a new actor", name="Their name", occupation="Their job before acting")
async def new_command(
    ctx: Context, name: Name | None = None, occupation: Name | None = None
) -> Reply:
    number, unnamed = await _get_or_roll_actor(ctx)
    if name and occupation and not unnamed.sheet.may_reroll and len(unnamed.sheet.highest) == 1:
        return await _save_actor(ctx, number, unnamed.sheet.best, name, occupation)
    panel = _new_actor_panel(ctx, number, unnamed)
    choice = phrase("-# There is a choice to make first, so I will ask for the name again.")
    return replace(panel, text=ctx.say(lines(panel.text, choice if name else None)))


@actor_command("sheet", "see an actor's sheet", actor="Which actor", player="Whose, if not yours")
async def sheet_command(
    ctx: Context, player: discord.User | None = None, actor: Typed | None = None
) -> Reply:
    user_id = player.id if player else ctx.user_id
    careers = await actors_of(ctx, user_id)
    if not careers:
        raise Refused(
            "{person} has no actor on this server. `/lca actor new` makes one.",
            person=f"<@{user_id}>",
        )
    number = _find_actor(careers, actor) if actor else max(careers)
    return await _sheet_reply(ctx, careers, number, own=user_id == ctx.user_id)


@actor_command("retire", "delete one of your actors", actor="Which actor")
async def retire_command(ctx: Context, actor: Typed) -> Reply:
    careers = await _own_actors(ctx)
    number = _find_actor(careers, actor)
    name, label = bold(careers[number].name), ctx.say("Retire", context="an actor")
    question = ctx.say("Retire {actor}? Their sheet and career are deleted for good.", actor=name)
    return confirmation(
        ctx.say, question, label, retire.custom_id(NO_TABLE, number), NO_TABLE, danger=True
    )


@autocomplete
async def _suggest_actors(ctx: Context, typed: str) -> Suggestions:
    owner = ctx.interaction.namespace.player or ctx.interaction.user
    careers = await actors_of(ctx, owner.id)
    labels = {
        career.name: f"{career.name} ({ctx.say(STATUSES[career.sheet.status])})"
        for career in careers.values()
    }
    return suggest(typed, labels)


sheet_command.autocomplete("actor")(_suggest_actors)
retire_command.autocomplete("actor")(_suggest_actors)
