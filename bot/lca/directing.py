"""The GM's commands for the film: title, scenes, narration, changing GM, and ending it."""

import discord
from discord import app_commands

from bot.handlers.confirmation import dismiss
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.lca.context import (
    LONGEST_SPEECH,
    LONGEST_TITLE,
    Heading,
    as_gm,
    clean_text,
    command,
    plain_name,
)
from bot.messages.controls import (
    MOST_OPTIONS,
    Button,
    Form,
    Option,
    Reply,
    Row,
    Select,
    TextField,
    in_selects,
)
from engine.core import Refused
from engine.lca import actions as do

routes = Routes()


@command("title", "name the film (GM)", title="The film's title")
async def title_command(ctx: Context, title: Heading) -> Reply | None:
    return await (await as_gm(ctx)).play(lambda save_text: do.Title(save_text(clean_text(title))))


@command("scene", "begin a new scene (GM)", name="Where and when, like: The docks, night")
async def scene_command(ctx: Context, name: Heading) -> Reply | None:
    return await (await as_gm(ctx)).play(lambda save_text: do.Scene(save_text(clean_text(name))))


@command(
    "narrate",
    "say what happened, or overrule a result (GM)",
    words="It goes in the log and the script",
)
async def narrate_command(
    ctx: Context, words: app_commands.Range[str, 1, LONGEST_SPEECH]
) -> Reply | None:
    return await (await as_gm(ctx)).play(lambda save_text: do.Narrate(save_text(clean_text(words))))


@routes.add("lca.heading-form", FirstResponse.MODAL)
async def ask_heading(ctx: Context, scene: int) -> Form:
    table = await as_gm(ctx)
    label, hint = (
        ("The scene", "Like: The docks, night") if scene else ("The film's title", "Make it big")
    )
    return Form(
        label,
        set_heading.custom_id(table.ref(), scene),
        [TextField("text", label, hint, longest=LONGEST_TITLE)],
    )


@routes.add("lca.heading")
async def set_heading(ctx: Context, scene: int) -> Reply | None:
    text, kind = clean_text(ctx.field("text"), LONGEST_TITLE), do.Scene if scene else do.Title
    return await (await as_gm(ctx)).play(lambda save_text: kind(save_text(text)))


@command("chair", "hand the director's chair over (GM)", player="The new GM")
async def chair_command(ctx: Context, player: discord.User) -> Reply | None:
    table = await as_gm(ctx)
    if (seat := table.row.seat_of(player.id)) is None:
        raise Refused("They must first use `/game join`.")
    return await table.play(do.HandOver(seat))


@command("wrap", "end the film and roll for Fame (GM)")
async def wrap_command(ctx: Context) -> Reply:
    return await ask_to_wrap(ctx, 0, -1)


@routes.add("lca.wrap-ask")
async def ask_to_wrap(ctx: Context, awards: int, changed_select: int) -> Reply:
    """Confirm ending the film. `awards` has a bit for each actor who is to gain an award."""
    table = await as_gm(ctx)
    actors = list(enumerate(character for character in table.view.film.cast if character.actor))
    kept = (
        index
        for index, _ in actors
        if awards >> index & 1 and index // MOST_OPTIONS != changed_select
    )
    awards = sum(1 << index for index in {*kept, *ctx.selected_numbers} if index < len(actors))
    options = [
        Option(plain_name(table, character.id), str(index), selected=bool(awards >> index & 1))
        for index, character in actors
    ]
    rows: list[Row] = [
        (
            Select(
                "Outstanding performances…",
                ask_to_wrap.custom_id(table.single_use_ref(), awards, number),
                menu,
                several=True,
            ),
        )
        for number, menu in enumerate(in_selects(options))
    ]
    buttons = (
        Button("That's a wrap", wrap.custom_id(table.single_use_ref(), awards), "danger"),
        Button("Not yet", dismiss.custom_id(table.ref())),
    )
    return Reply(
        "End the film? Each actor rolls for Fame, and any that you pick gain 1 more.",
        [*rows, buttons],
    )


@routes.add("lca.wrap")
async def wrap(ctx: Context, awards: int) -> Reply | None:
    table = await as_gm(ctx)
    actors = (character for character in table.view.film.cast if character.actor)
    return await table.play(
        do.Wrap(
            tuple(character.id for index, character in enumerate(actors) if awards >> index & 1)
        )
    )
