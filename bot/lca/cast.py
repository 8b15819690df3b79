"""The GM's commands for the cast: roles, supporting characters, and correcting their figures."""

from typing import Literal

from discord import app_commands

from bot.lca.careers import REGULARS, SUPPORT, Regular, actors_of, regulars_of
from bot.lca.table import (
    LONGEST_NAME,
    AttributeName,
    Figure,
    Name,
    Sitting,
    anyone,
    character_named,
    command,
    direct,
    written,
)
from bot.tables.change import Change
from bot.ui.choices import Suggestions, Typed, pick, suggest
from bot.ui.controls import (
    MOST_OPTIONS,
    Blank,
    Form,
    Option,
    Reply,
    Select,
)
from bot.ui.routes import Routes
from bot.ui.visit import First, Interaction, Visit
from engine.core import Refused, Seat
from engine.lca import actions as do
from engine.lca.career import Career
from engine.lca.legality import LARGEST_FIGURE, MOST_FIGHTERS
from engine.lca.sheets import MOST_FAME, Attribute, Sheet, Status, Stock, stock
from engine.lca.state import Actor

MOST_REGULARS = 50  # kept for one GM; the oldest make way

StatusName = Literal["Extra", "Co-Star", "Star", "Superstar"]
Fame = app_commands.Range[int, 0, MOST_FAME]

routes = Routes()


async def _available(at: Sitting) -> dict[int, tuple[Seat, Career]]:
    """The actors of everyone at the table who have no role yet."""
    cast = {one.actor.id for one in at.view.film.cast if one.actor}
    found: dict[int, tuple[Seat, Career]] = {}
    async with at.visit.bot.store.transaction() as db:
        for seat in at.session.people():
            careers = await actors_of(db, at.table.guild_id, at.table.members[seat].person or 0)
            found |= {
                number: (seat, career) for number, career in careers.items() if number not in cast
            }
    if not found:
        raise Refused(
            "Nobody here has an actor free. Players use `/game join` and `/lca actor new`."
        )
    return found


async def _cast(at: Sitting, number: int, role: str, status: Status | None) -> Reply | None:
    seat, career = (await _available(at)).get(number) or (None, None)
    if seat is None or career is None:
        raise Refused("That actor has a role already, or has left.")
    owner = at.table.members[seat].user_id

    def casting(change: Change) -> do.Action:
        actor = Actor(number, seat, change.keep(career.name, owner), career.portrait, career.sheet)
        name, job = change.keep(written(role, LONGEST_NAME)), change.keep(career.occupation, owner)
        return do.Cast(actor, name, job, status or career.sheet.status)

    return await at.play(casting)


async def _by_billing(at: Sitting) -> dict[str, int]:
    return {
        f"{career.name}, of {at.table.names[seat]}": n
        for n, (seat, career) in (await _available(at)).items()
    }


@command(
    "cast",
    "give an actor a role (GM)",
    actor="An actor of somebody who has joined",
    role="The character's name",
    status="The size of the role; the actor's own if left out",
)
async def cast_command(
    visit: Visit, actor: Typed, role: Name, status: StatusName | None = None
) -> Reply | None:
    at = await direct(visit)
    return await _cast(
        at, pick(actor, await _by_billing(at), "a free actor"), role, status and Status(status)
    )


async def _free_actors(interaction: Interaction, typed: str) -> Suggestions:
    try:
        return suggest(
            typed, {name: name for name in await _by_billing(await direct(Visit(interaction)))}
        )
    except Refused:
        return []


@routes.add("lca.casting")
async def choose_actor(visit: Visit) -> Reply:
    at = await direct(visit)
    options = tuple(
        Option(career.name, str(number), f"{career.sheet.status}, played by {at.table.names[seat]}")
        for number, (seat, career) in (await _available(at)).items()
    )
    text = "Choose an actor, then name their role. `/lca cast` can also set its status."
    if len(options) > MOST_OPTIONS:
        text += f" It also finds those beyond the {MOST_OPTIONS} listed here."
        options = options[:MOST_OPTIONS]
    return Reply(text, [(Select("Whom to cast…", ask_role.at(at.anchor()), options),)])


@routes.add("lca.role-form", First.MODAL)
async def ask_role(visit: Visit) -> Form:
    blank = Blank("role", "The character's name", "Like: Captain Storm", longest=LONGEST_NAME)
    return Form(
        "Name the role", give_role.at((await direct(visit)).anchor(), sum(visit.numbers)), [blank]
    )


@routes.add("lca.role")
async def give_role(visit: Visit, number: int) -> Reply | None:
    return await _cast(await direct(visit), number, visit.written("role"), None)


def _overridden(sheet: Sheet, **figures: int | None) -> Sheet:
    body, smarts, style, fame = (
        getattr(sheet, name) if new is None else new for name, new in figures.items()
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
    visit: Visit,
    name: Name,
    kind: Stock | None = None,
    best: AttributeName | None = None,
    count: app_commands.Range[int, 1, MOST_FIGHTERS] | None = None,
    occupation: Name | None = None,
    body: Figure | None = None,
    smarts: Figure | None = None,
    style: Figure | None = None,
    fame: Fame | None = None,
) -> Reply | None:
    at, name = await direct(visit), written(name)
    async with visit.bot.store.transaction() as db:
        kept = await regulars_of(db, visit.guild_id, visit.user_id)
    same = [number for number, one in kept.items() if one.name.casefold() == name.casefold()]
    usual = Regular(
        name, stock(kind or "5-6-7", Attribute(best or "Body")), None, 3 if kind == "goons" else 1
    )
    if same and not kind and not best:
        usual = kept[same[0]]
    sheet = _overridden(usual.sheet, body=body, smarts=smarts, style=style, fame=fame)
    regular = Regular(
        name, sheet, written(occupation) if occupation else usual.occupation, count or usual.count
    )

    def joining(change: Change) -> do.Action:
        job = None if regular.occupation is None else change.keep(regular.occupation)
        namesakes = (one for one in at.view.film.characters if at.words.text(one.name) == name)
        after = max((one.number or 1 for one in namesakes), default=0)
        return do.Support(change.keep(name), sheet, job, regular.count, after)

    reply = await at.play(joining)
    async with visit.bot.store.transaction() as db:
        for number in same or list(kept)[: max(0, len(kept) + 1 - MOST_REGULARS)]:
            await db.keepsakes.remove(number)
        await db.keepsakes.add(
            visit.guild_id, visit.user_id, SUPPORT, REGULARS.dump_json(regular).decode()
        )
    return reply


async def _regulars(interaction: Interaction, typed: str) -> Suggestions:
    async with interaction.client.store.transaction() as db:
        kept = await regulars_of(db, interaction.guild_id or 0, interaction.user.id)
    return suggest(typed, {one.name: one.name for one in reversed(kept.values())})


@command("drop", "write a character out of the film (GM)", character="Who leaves")
async def drop_command(visit: Visit, character: Typed) -> Reply | None:
    at = await direct(visit)
    return await at.play(do.Drop(character_named(at, character).id))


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
    visit: Visit,
    character: Typed,
    wounds: Literal["none", "wounded", "badly wounded"] | None = None,
    stunned: app_commands.Range[int, 0, LARGEST_FIGURE] | None = None,
    unconscious: bool | None = None,
    status: StatusName | None = None,
    fame_checks: Fame | None = None,
    body: Figure | None = None,
    smarts: Figure | None = None,
    style: Figure | None = None,
    fame: Fame | None = None,
) -> Reply | None:
    at = await direct(visit)
    old = character_named(at, character)
    sheet = _overridden(old.sheet, body=body, smarts=smarts, style=style, fame=fame)
    correction = do.Correct(
        old.id,
        sheet,
        Status(status or old.status),
        old.wounds
        if wounds is None
        else 0
        if wounds == "none"
        else 1
        if wounds == "wounded"
        else 2,
        old.stunned if stunned is None else stunned,
        old.unconscious if unconscious is None else unconscious,
        old.fame_spent if fame_checks is None else sheet.fame - fame_checks,
    )
    return await at.play(correction)


drop_command.autocomplete("character")(anyone)
correct_command.autocomplete("character")(anyone)
cast_command.autocomplete("actor")(_free_actors)
support_command.autocomplete("name")(_regulars)
