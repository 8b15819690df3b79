"""The GM's commands for the film: title, scenes, changing GM, and ending it."""

import zlib
from functools import partial

import discord

from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.lca.context import (
    LONGEST_TITLE,
    Heading,
    TableContext,
    as_gm,
    clean_text,
    command,
    plain_name,
)
from bot.lca.panel.buttons import PanelButton, back_button
from bot.messages.controls import MOST_OPTIONS, Button, Option, Reply, select_rows
from bot.messages.text import paragraphs
from engine.core import Refused
from engine.core.phrases import Text, phrase
from engine.lca import actions as do
from engine.lca.sheets import MOST_FAME
from engine.lca.state import Character

_CAST_CHANGED = phrase("The cast has changed, so nothing has wrapped yet. Pick any awards again.")

routes = Routes()


async def set_title(table: TableContext, typed: str) -> Reply | None:
    title, old = clean_text(typed, LONGEST_TITLE), table.view.film.title
    if old is not None and table.words.text(old) == title:
        raise Refused("That is the film's title already.")
    return await table.play(lambda save_text: do.Title(save_text(title)))


async def begin_scene(table: TableContext, typed: str) -> Reply | None:
    name = clean_text(typed, LONGEST_TITLE)
    return await table.play(lambda save_text: do.Scene(save_text(name), spotlight=True))


@command("title", "name or rename the film (GM)", title="The film's title")
async def title_command(ctx: Context, title: Heading) -> Reply | None:
    return await set_title(await as_gm(ctx), title)


@command("scene", "begin a new scene (GM)", name="Where and when, like: The docks, night")
async def scene_command(ctx: Context, name: Heading) -> Reply | None:
    return await begin_scene(await as_gm(ctx), name)


@command("chair", "hand the director's chair over (GM)", player="The new GM")
async def chair_command(ctx: Context, player: discord.User) -> Reply | None:
    table = await as_gm(ctx)
    if (seat := table.row.seat_of(player.id)) is None:
        raise Refused("They must first use `/game join`.")
    return await table.play(do.HandOver(seat))


@routes.add(PanelButton.WRAP)
async def ask_to_wrap(ctx: Context) -> Reply:
    return _wrap_panel(await as_gm(ctx), 0)


command("wrap", "end the film and roll for Fame (GM)")(ask_to_wrap.handler)


def _actors(table: TableContext) -> list[Character]:
    return [character for character in table.view.film.cast if character.actor]


def _cast_checksum(table: TableContext) -> int:
    """Awards name actors by their place in the cast, so they hold only while that does."""
    return zlib.crc32(str([character.id for character in _actors(table)]).encode())


def _wrap_panel(table: TableContext, awards: int, notice: Text = "") -> Reply:
    """Confirm ending the film. `awards` has a bit for each actor who is to gain an award."""
    ref, checksum, say = table.ref(), _cast_checksum(table), table.say
    options = [
        Option(plain_name(table, character.id), str(index), selected=bool(awards >> index & 1))
        for index, character in enumerate(_actors(table))
    ]
    custom_id = partial(choose_awards.custom_id, ref, checksum, awards)
    rows = select_rows(say("Outstanding performances…"), custom_id, options, several=True)
    buttons = (
        Button(say("That's a wrap"), wrap.custom_id(ref, checksum, awards), "danger"),
        back_button(table, phrase("Not yet")),
    )
    question = say(
        "End the film? Each actor rolls for Fame, and any that you pick gain 1 more, up to {most}.",
        most=MOST_FAME,
    )
    return Reply(paragraphs(say(notice), question), [*rows, buttons])


@routes.add("lca.awards")
async def choose_awards(ctx: Context, checksum: int, awards: int, changed_select: int) -> Reply:
    table = await as_gm(ctx)
    if checksum != _cast_checksum(table):
        return _wrap_panel(table, 0, _CAST_CHANGED)
    places = range(len(_actors(table)))
    kept = (
        index for index in places if awards >> index & 1 and index // MOST_OPTIONS != changed_select
    )
    chosen = {*kept, *ctx.selected_numbers}
    return _wrap_panel(table, sum(1 << index for index in chosen if index in places))


@routes.add("lca.wrap-up")
async def wrap(ctx: Context, checksum: int, awards: int) -> Reply | None:
    """End the film. A doubled click needs no guard, since it finds the film over."""
    table = await as_gm(ctx)
    if awards and checksum != _cast_checksum(table):
        return _wrap_panel(table, 0, _CAST_CHANGED)
    actors = enumerate(_actors(table))
    return await table.play(
        do.Wrap(tuple(character.id for index, character in actors if awards >> index & 1))
    )
