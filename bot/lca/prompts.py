"""The public prompt (a called check, a fight, or the default), the summary and `/lca roster`."""

import asyncio
from dataclasses import replace

from bot.handlers.context import Context
from bot.lca import actors, checks, fights, narration, own_post, posts
from bot.lca.context import TableView, as_spectator, bold_names, command, plain_name
from bot.lca.panel.buttons import direct_button
from bot.messages.controls import Button, Prompt, Reply, Row, in_rows
from bot.messages.text import pages
from bot.tables.buttons import TableButton
from engine.core import Decision
from engine.core.words import count
from engine.lca.checks import Roll
from engine.lca.sheets import Attribute
from engine.lca.state import Character
from renders.lca import draw_tracker
from renders.lca.people import condition

_MOST_FAME_BUTTONS = 3


def prompt(table: TableView, decision: Decision) -> Prompt:
    film = table.view.film
    for call in film.calls:
        if call.id == decision.id:
            return checks.call_prompt(table, call)
    main = (
        fights.fight_prompt(table, film.fight, decision) if film.fight else _default_prompt(table)
    )
    failed = [
        character
        for character in film.cast
        if character.actor and character.just_failed and character.fame_left
    ]
    named = failed if len(failed) <= _MOST_FAME_BUTTONS else []
    lines = [
        f"-# {bold_names(table, character.id)} may try a Fame "
        f"check: {character.sheet.fame} or under, "
        f"{character.fame_left} left."
        for character in named
    ]
    labels = {character.id: f"Fame check: {plain_name(table, character.id)}" for character in named}
    if failed and not named:
        labels = {0: "Fame check"}
    ref = table.single_use_ref()
    fame_buttons = (
        Button(label, checks.spend_fame.custom_id(ref, character_id), "success", "⭐")
        for character_id, label in labels.items()
    )
    extras = (*in_rows([*_story_buttons(table), *fame_buttons]), _standing_buttons(table))
    return replace(main, text="\n".join([*lines, main.text]), extras=extras)


def _story_buttons(table: TableView) -> list[Button]:
    film, ref = table.view.film, table.ref()
    say = posts.ask_post.custom_id(ref)
    buttons = [Button("Say or do…", say, "secondary" if film.fight else "primary", "💬")]
    if film.spotlight:
        buttons.append(Button("Pass", posts.let_pass.custom_id(ref), seats=film.spotlight))
    if authors := tuple(sorted(post.seat for post in film.latest_posts)):
        buttons.append(Button("My last post…", own_post.show_latest.custom_id(ref), seats=authors))
    return buttons if film.scenes or film.cast else []


def _standing_buttons(table: TableView) -> Row:
    """The buttons on the film's prompt: four at most, to leave room for the table's own."""
    ref = table.ref()
    check = checks.check_panel.custom_id(ref, 0, 0, 0, 0)
    return (
        Button("Check…", check, emoji="🎲"),
        direct_button(table),
        Button("Join", TableButton.JOIN_LATE.custom_id(ref), seats=()),
        Button("New actor", actors.new_actor.custom_id(ref)),
    )


def _default_prompt(table: TableView) -> Prompt:
    film = table.view.film
    text = f"-# 🎬 {table.name(film.gm)} is directing. Anyone in the cast may post."
    if film.spotlight == (film.gm,):
        text = f"🔦 {table.mention(film.gm)}, the scene is back with you. What happens next?"
    elif film.spotlight:
        text = f"🔦 The scene waits for {table.mention(*film.spotlight)}. What do you say or do?"
    elif not film.scenes:
        text = (
            f"**Players:** press **New actor** if you have none. {table.name(film.gm)}: press "
            "**Direct** to give the film a title, cast the actors and call the first scene."
        )
    return Prompt(text)


def character_line(table: TableView, character: Character) -> str:
    return f"{bold_names(table, character.id)}: {character_figures(character)}"


def character_figures(character: Character) -> str:
    sheet = character.sheet
    attributes = "/".join(
        str(sheet[attribute] + sheet.bonus(character.status, attribute)) for attribute in Attribute
    )
    notes = [
        attributes,
        condition(character),
        count(character.fame_left, "Fame check") if character.actor else "",
    ]
    return ", ".join(filter(None, notes))


def film_heading(table: TableView) -> str:
    film = table.view.film
    title = "An untitled film" if film.title is None else table.text(film.title)
    scene = f", scene {len(film.scenes)}: {table.text(film.scenes[-1])}" if film.scenes else ""
    return f"**{title}**{scene}"


def summary(table: TableView) -> str:
    film = table.view.film
    lines = [f"{film_heading(table)}. Directed by {table.name(film.gm)}."]
    own = [
        character
        for character in film.cast
        if character.actor and character.actor.seat == table.view.seat
    ]
    lines += (character_line(table, character) for character in own[:3])
    lines += (
        f"🤫 {bold_names(table, roll.character)}: {narration.roll_text(roll)}."
        for roll in _own_secret_rolls(table)[-2:]
    )
    return "\n".join(lines)


def _own_secret_rolls(table: TableView) -> tuple[Roll, ...]:
    """Rolls are kept by seat, so in one that has changed hands they may be somebody else's."""
    seat = table.view.seat
    return () if seat is None or table.row.members[seat].seated_at else table.view.secret


@command("roster", "see every character, and the order of the fight")
async def roster_command(ctx: Context) -> Reply:
    table = await as_spectator(ctx)
    film = table.view.film
    lines = [
        character_line(table, character)
        for character in sorted(film.cast, key=lambda character: bool(character.actor))
    ]
    *cut, text = pages(lines or ["Nobody has been cast yet."], 1800)
    heading = (
        f"Body/Smarts/Style, with the role's bonus{'; too many to list them all' if cut else ''}"
    )
    pictures = (
        [await asyncio.to_thread(draw_tracker, film, film.fight, table.words.text)]
        if film.fight
        else []
    )
    return Reply(f"{text}\n-# {heading}.", files=pictures)
