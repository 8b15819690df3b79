"""The GM's commands for the film: its title, its scenes, the chair and the wrap."""

import discord
from discord import app_commands

from bot.lca.table import (
    LONGEST_SPEECH,
    LONGEST_TITLE,
    Heading,
    bare,
    command,
    direct,
    written,
)
from bot.ui.confirm import dismiss
from bot.ui.controls import (
    MOST_OPTIONS,
    Blank,
    Button,
    Form,
    Option,
    Reply,
    Row,
    Select,
    in_selects,
)
from bot.ui.routes import Routes
from bot.ui.visit import First, Visit
from engine.core import Refused
from engine.lca import actions as do

routes = Routes()


@command("title", "name the film (GM)", title="The film's title")
async def title_command(visit: Visit, title: Heading) -> Reply | None:
    return await (await direct(visit)).play(lambda change: do.Title(change.keep(written(title))))


@command("scene", "begin a new scene (GM)", name="Where and when, like: The docks, night")
async def scene_command(visit: Visit, name: Heading) -> Reply | None:
    return await (await direct(visit)).play(lambda change: do.Scene(change.keep(written(name))))


@command(
    "narrate",
    "say what happened, or overrule a result (GM)",
    words="It goes in the log and the script",
)
async def narrate_command(
    visit: Visit, words: app_commands.Range[str, 1, LONGEST_SPEECH]
) -> Reply | None:
    return await (await direct(visit)).play(lambda change: do.Narrate(change.keep(written(words))))


@routes.add("lca.heading-form", First.MODAL)
async def ask_heading(visit: Visit, scene: int) -> Form:
    at = await direct(visit)
    label, hint = (
        ("The scene", "Like: The docks, night") if scene else ("The film's title", "Make it big")
    )
    return Form(
        label,
        set_heading.at(at.anchor(), scene),
        [Blank("text", label, hint, longest=LONGEST_TITLE)],
    )


@routes.add("lca.heading")
async def set_heading(visit: Visit, scene: int) -> Reply | None:
    text, kind = written(visit.written("text"), LONGEST_TITLE), do.Scene if scene else do.Title
    return await (await direct(visit)).play(lambda change: kind(change.keep(text)))


@command("chair", "hand the director's chair over (GM)", player="The new GM")
async def chair_command(visit: Visit, player: discord.User) -> Reply | None:
    at = await direct(visit)
    if (seat := at.table.seat_of(player.id)) is None:
        raise Refused("They must first use `/game join`.")
    return await at.play(do.HandOver(seat))


@command("wrap", "end the film and roll for Fame (GM)")
async def wrap_command(visit: Visit) -> Reply:
    return await ask_to_wrap(visit, 0, -1)


@routes.add("lca.wrap-ask")
async def ask_to_wrap(visit: Visit, awards: int, used: int) -> Reply:
    """`awards` has a bit for each actor, and `used` is the select that was just changed."""
    at = await direct(visit)
    actors = list(enumerate(one for one in at.view.film.cast if one.actor))
    kept = (place for place, _ in actors if awards >> place & 1 and place // MOST_OPTIONS != used)
    awards = sum(1 << place for place in {*kept, *visit.numbers} if place < len(actors))
    options = [
        Option(bare(at, one.id), str(place), selected=bool(awards >> place & 1))
        for place, one in actors
    ]
    rows: list[Row] = [
        (
            Select(
                "Outstanding performances…",
                ask_to_wrap.at(at.once(), awards, number),
                menu,
                several=True,
            ),
        )
        for number, menu in enumerate(in_selects(options))
    ]
    buttons = (
        Button("That's a wrap", wrap.at(at.once(), awards), "danger"),
        Button("Not yet", dismiss.at(at.anchor())),
    )
    return Reply(
        "End the film? Each actor rolls for Fame, and any that you pick gain 1 more.",
        [*rows, buttons],
    )


@routes.add("lca.wrap")
async def wrap(visit: Visit, awards: int) -> Reply | None:
    at = await direct(visit)
    actors = (one for one in at.view.film.cast if one.actor)
    return await at.play(
        do.Wrap(tuple(one.id for place, one in enumerate(actors) if awards >> place & 1))
    )
