"""The prompt that stands under the newest message: the set's buttons, or the fight's."""

import asyncio
from dataclasses import replace

from bot.commands import seats
from bot.lca import actors, cast, checks, directing, fights, narration
from bot.lca.table import Stage, bare, called, command
from bot.tables.sitting import watch
from bot.ui.controls import Button, Prompt, Reply, in_rows
from bot.ui.text import pages
from bot.ui.visit import Visit
from engine.core import Decision
from engine.core.words import count
from engine.lca import LightsCameraAction
from engine.lca.sheets import Attribute
from engine.lca.state import Character
from renders.lca import draw_tracker
from renders.lca.people import condition

_FAME_OFFERS = 3


def prompt(stage: Stage, decision: Decision) -> Prompt:
    film = stage.view.film
    for call in film.calls:
        if call.id == decision.id:
            return checks.call_prompt(stage, call)
    main = fights.fight_prompt(stage, film.fight, decision) if film.fight else _the_set(stage)
    failed = [one for one in film.cast if one.actor and one.just_failed and one.fame_left]
    named = failed if len(failed) <= _FAME_OFFERS else []
    lines = [
        f"-# {called(stage, one.id)} may try a Fame check: {one.sheet.fame} or under, "
        f"{one.fame_left} left."
        for one in named
    ]
    labels = {one.id: f"Fame check: {bare(stage, one.id)}" for one in named}
    if failed and not named:
        labels = {0: "Fame check"}
    offers = (
        Button(label, checks.spend_fame.at(stage.once(), one), "success", "⭐")
        for one, label in labels.items()
    )
    return replace(
        main, text="\n".join([*lines, main.text]), extras=(*in_rows(offers), *main.extras)
    )


def _the_set(stage: Stage) -> Prompt:
    film, anchor = stage.view.film, stage.anchor()
    text = f"-# 🎬 {stage.name(film.gm)} is directing. Play in the chat, and roll when it matters."
    if not film.scenes:
        text = (
            f"**Players:** make an actor if you have none. {stage.name(film.gm)}: "
            "give the film a title, cast the actors, and call the first scene."
        )
    buttons = [
        Button("Check…", checks.panel.at(anchor, 0, 0, 0, 0), "primary", "🎲"),
        Button("Scene…", directing.ask_heading.at(anchor, True)),
        Button("Cast…", cast.choose_actor.at(anchor)),
        *(
            [Button("Title…", directing.ask_heading.at(anchor, False))]
            if film.title is None
            else []
        ),
    ]
    newcomers = (
        Button("Join", seats.join_late.at(anchor), "success"),
        Button("New actor", actors.new_actor.at(anchor)),
    )
    return Prompt(text, extras=(tuple(buttons), *([] if film.scenes else [newcomers])))


def character_line(stage: Stage, character: Character) -> str:
    sheet = character.sheet
    figures = "/".join(str(sheet[one] + sheet.bonus(character.status, one)) for one in Attribute)
    notes = [
        figures,
        condition(character),
        count(character.fame_left, "Fame check") if character.actor else "",
    ]
    return f"{called(stage, character.id)}: {', '.join(filter(None, notes))}"


def summary(stage: Stage) -> str:
    film = stage.view.film
    title = "An untitled film" if film.title is None else stage.text(film.title)
    scene = f", scene {len(film.scenes)}: {stage.text(film.scenes[-1])}" if film.scenes else ""
    lines = [f"**{title}**{scene}. Directed by {stage.name(film.gm)}."]
    own = [one for one in film.cast if one.actor and one.actor.seat == stage.view.seat]
    lines += (character_line(stage, one) for one in own[:3])
    lines += (
        f"🤫 {called(stage, roll.character)}: {narration.rolled(roll)}."
        for roll in stage.view.secret[-2:]
    )
    return "\n".join(lines)


@command("roster", "see every character, and the order of the fight")
async def roster_command(visit: Visit) -> Reply:
    at = await watch(visit, LightsCameraAction)
    film = at.view.film
    lines = [character_line(at, one) for one in sorted(film.cast, key=lambda one: bool(one.actor))]
    *cut, text = pages(lines or ["Nobody has been cast yet."], 1800)
    heading = (
        f"Body/Smarts/Style, with the role's bonus{'; too many to list them all' if cut else ''}"
    )
    pictures = (
        [await asyncio.to_thread(draw_tracker, film, film.fight, at.words.text)]
        if film.fight
        else []
    )
    return Reply(f"{text}\n-# {heading}.", files=pictures)
