"""Making an actor, and looking at their sheet. None of this needs a film."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.lca.careers import ACTOR, AUDITION, AUDITIONS, CAREERS, Audition, actors_of, save_career
from bot.lca.table import LONGEST_NAME, TITLE, Name, command, group, written
from bot.store import Transaction
from bot.ui.anchor import NOWHERE
from bot.ui.choices import Suggestions, Typed, pick, suggest
from bot.ui.confirm import confirmation
from bot.ui.controls import Blank, Button, Form, Option, Reply, Row, Select
from bot.ui.routes import Routes
from bot.ui.text import plain
from bot.ui.visit import First, Interaction, Visit
from data.lca import PORTRAITS
from engine.core import Chance, Refused
from engine.core.words import listed
from engine.lca.career import Career
from engine.lca.sheets import OCCUPATIONS, Attribute, roll_actor
from renders.lca import draw_sheet

MOST_ACTORS = 20  # for one person on one server

routes = Routes()
actor_group = app_commands.Group(name="actor", description=f"{TITLE}: your actors", parent=group)


async def _audition(
    db: Transaction, visit: Visit, number: int | None = None
) -> tuple[int, Audition]:
    """The visitor's actor in the making, rolled now if there is none."""
    kept = await db.keepsakes.of(visit.guild_id, visit.user_id, AUDITION)
    if number is not None and number not in kept:
        raise Refused("That roll has been used or replaced. `/lca actor new` shows where you are.")
    for key, stored in kept.items():
        return key, AUDITIONS.validate_json(stored)
    if len(await actors_of(db, visit.guild_id, visit.user_id)) >= MOST_ACTORS:
        raise Refused(f"You have {MOST_ACTORS} actors. `/lca actor retire` makes room for another.")
    rolled = Audition(*roll_actor(Chance.seeded(visit.bot.seeds(), str(visit.interaction.id))))
    stored = AUDITIONS.dump_json(rolled).decode()
    return await db.keepsakes.add(visit.guild_id, visit.user_id, AUDITION, stored), rolled


def _dice_shown(audition: Audition) -> str:
    lines = ["### A new actor"]
    for attribute, tries in zip(Attribute, audition.rolls, strict=True):
        dice = ", rolled again: ".join(f"{first} + {second}" for first, second in tries)
        lines.append(f"🎲 {attribute} **{audition.sheet[attribute]}** ({dice})")
    return "\n".join(lines)


def _panel(number: int, audition: Audition) -> Reply:
    sheet, tied = audition.sheet, len(audition.sheet.highest) > 1
    lines = [
        _dice_shown(audition),
        "The higher the better: checks are two dice, at or under these.",
    ]
    buttons = [
        Button(
            f"{best} is best…" if tied else "Name this actor…",
            ask_name.at(NOWHERE, number, list(Attribute).index(best)),
            "success",
        )
        for best in sheet.highest
    ]
    if tied:
        lines.append(f"{listed(sheet.highest)} tie, so choose which counts as the best.")
    if sheet.may_reroll:
        lines.append("All three are under 7, so you may roll them all again.")
        buttons.append(Button("Roll again", reroll.at(NOWHERE, number), "primary", "🎲"))
    return Reply("\n".join(lines), [tuple(buttons)])


@routes.add("lca.new-actor", First.PRIVATE)
async def new_actor(visit: Visit) -> Reply:
    async with visit.bot.store.transaction() as db:
        return _panel(*await _audition(db, visit))


@routes.add("lca.reroll")
async def reroll(visit: Visit, number: int) -> Reply:
    async with visit.bot.store.transaction() as db:
        _, audition = await _audition(db, visit, number)
        if not audition.sheet.may_reroll:
            raise Refused("Only an actor with all three under 7 can be rolled again.")
        await db.keepsakes.remove(number)
        return _panel(*await _audition(db, visit))


@routes.add("lca.name-form", First.MODAL)
async def ask_name(visit: Visit, number: int, best: int) -> Form:
    jobs = listed(OCCUPATIONS[list(Attribute)[best % 3]], "or")
    blanks = [
        Blank(
            "name",
            "The actor's name",
            "Not the role's: that comes with each film",
            longest=LONGEST_NAME,
        ),
        Blank(
            "occupation",
            "Their job before acting",
            f"Like {jobs}. It gives +1 when it helps",
            longest=LONGEST_NAME,
        ),
    ]
    return Form("Name your actor", name_actor.at(NOWHERE, number, best), blanks)


@routes.add("lca.name")
async def name_actor(visit: Visit, number: int, best: int) -> Reply:
    name, occupation = visit.written("name"), visit.written("occupation")
    return await _sign(visit, number, list(Attribute)[best % 3], name, occupation)


async def _sign(visit: Visit, number: int, best: Attribute, name: str, occupation: str) -> Reply:
    async with visit.bot.store.transaction() as db:
        _, audition = await _audition(db, visit, number)
        if best not in audition.sheet.highest:
            raise Refused("The best attribute is the highest one.")
        sheet, face = replace(audition.sheet, best=best), number % len(PORTRAITS)
        career = Career(written(name, LONGEST_NAME), written(occupation, LONGEST_NAME), sheet, face)
        others = await actors_of(db, visit.guild_id, visit.user_id)
        if any(one.name.casefold() == career.name.casefold() for one in others.values()):
            raise Refused("You have an actor of that name already. Choose another.")
        await db.keepsakes.remove(number)
        stored = CAREERS.dump_json(career).decode()
        number = await db.keepsakes.add(visit.guild_id, visit.user_id, ACTOR, stored)
    sheet_shown = await _sheet(others | {number: career}, number, own=True)
    return replace(
        sheet_shown, text=f"{_dice_shown(audition)}\n{sheet_shown.text} A GM can now cast them."
    )


async def _sheet(careers: dict[int, Career], number: int, *, own: bool) -> Reply:
    career = careers[number]
    rows: list[Row] = []
    if own and len(careers) > 1:
        options = tuple(
            Option(one.name, str(key), one.sheet.status, key == number)
            for key, one in careers.items()
        )
        rows.append((Select("Another actor…", show.at(NOWHERE), options),))
    if own:
        faces = (
            Button(label, restyle.at(NOWHERE, number, career.portrait + step))
            for label, step in (("Previous face", -1), ("Next face", 1))
        )
        rows.append(tuple(faces))
    picture = await asyncio.to_thread(draw_sheet, career)
    return Reply(
        f"**{plain(career.name)}**: {career.sheet.status}, Fame {career.sheet.fame}.",
        rows,
        [picture],
    )


async def _own(visit: Visit, number: int | None = None) -> dict[int, Career]:
    async with visit.bot.store.transaction() as db:
        careers = await actors_of(db, visit.guild_id, visit.user_id)
    if not careers or (number is not None and number not in careers):
        raise Refused("You have no such actor. `/lca actor new` makes one.")
    return careers


@routes.add("lca.actor")
async def show(visit: Visit) -> Reply:
    return await _sheet(await _own(visit, sum(visit.numbers)), sum(visit.numbers), own=True)


@routes.add("lca.face")
async def restyle(visit: Visit, number: int, portrait: int) -> Reply:
    await _own(visit, number)
    async with visit.bot.store.transaction() as db:
        careers = await actors_of(db, visit.guild_id, visit.user_id)
        careers[number] = replace(careers[number], portrait=portrait % len(PORTRAITS))
        await save_career(db, number, careers[number])
    return await _sheet(careers, number, own=True)


@routes.add("lca.retire")
async def retire(visit: Visit, number: int) -> Reply:
    career = (await _own(visit, number))[number]
    async with visit.bot.store.transaction() as db:
        await db.keepsakes.remove(number)
    return Reply(f"**{plain(career.name)}** has retired.")


def _named(careers: dict[int, Career], typed: str) -> int:
    return pick(
        typed, {career.name: number for number, career in careers.items()}, "one of those actors"
    )


@command(
    "new", "roll a new actor", actor_group, name="Their name", occupation="Their job before acting"
)
async def new_command(
    visit: Visit, name: Name | None = None, occupation: Name | None = None
) -> Reply:
    async with visit.bot.store.transaction() as db:
        number, audition = await _audition(db, visit)
    if name and occupation and not audition.sheet.may_reroll and len(audition.sheet.highest) == 1:
        return await _sign(visit, number, audition.sheet.best, name, occupation)
    panel = _panel(number, audition)
    choice = (
        "\n-# There is a choice to make first, so I will ask for the name again." if name else ""
    )
    return replace(panel, text=panel.text + choice)


@command(
    "sheet", "see an actor's sheet", actor_group, actor="Which actor", player="Whose, if not yours"
)
async def sheet_command(
    visit: Visit, player: discord.User | None = None, actor: Typed | None = None
) -> Reply:
    user_id = player.id if player else visit.user_id
    async with visit.bot.store.transaction() as db:
        careers = await actors_of(db, visit.guild_id, user_id)
    if not careers:
        raise Refused(f"<@{user_id}> has no actor on this server. `/lca actor new` makes one.")
    return await _sheet(
        careers, _named(careers, actor) if actor else max(careers), own=user_id == visit.user_id
    )


@command("retire", "delete one of your actors", actor_group, actor="Which actor")
async def retire_command(visit: Visit, actor: Typed) -> Reply:
    careers = await _own(visit)
    number = _named(careers, actor)
    question = (
        f"Retire **{plain(careers[number].name)}**? Their sheet and career are deleted for good."
    )
    return confirmation(question, "Retire", retire.at(NOWHERE, number), NOWHERE, grave=True)


async def _actor_names(interaction: Interaction, typed: str) -> Suggestions:
    owner = interaction.namespace.player or interaction.user
    async with interaction.client.store.transaction() as db:
        careers = await actors_of(db, interaction.guild_id or 0, owner.id)
    return suggest(
        typed, {one.name: f"{one.name} ({one.sheet.status})" for one in careers.values()}
    )


sheet_command.autocomplete("actor")(_actor_names)
retire_command.autocomplete("actor")(_actor_names)
