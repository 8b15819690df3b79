"""The public prompt (a called check, a fight, or the default), the summary and `/lca roster`."""

import asyncio
from dataclasses import replace

from bot.handlers.context import Context
from bot.lca import actors, checks, fights, own_post, posts
from bot.lca.context import TableView, as_spectator, bold_names, command, plain_name
from bot.lca.figures import FIGURES_KEY, character_figures, rolled_by
from bot.lca.panel.buttons import direct_button
from bot.messages.controls import Button, Prompt, Reply, Row, in_rows
from bot.messages.text import pages
from bot.tables.buttons import TableButton
from engine.core import Decision
from engine.core.phrases import Text, phrase, plural, sentences
from engine.lca.checks import Roll
from engine.lca.state import Character
from renders.lca import draw_tracker

_MOST_FAME_BUTTONS = 3


def prompt(table: TableView, decision: Decision) -> Prompt:
    film, say = table.view.film, table.say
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
    lines = [say(_fame_offer(table, character)) for character in named]
    labels = {
        character.id: say("Fame check: {character}", character=plain_name(table, character.id))
        for character in named
    }
    if failed and not named:
        labels = {0: say("Fame check")}
    ref = table.single_use_ref()
    fame_buttons = (
        Button(label, checks.spend_fame.custom_id(ref, character_id), "success", "⭐")
        for character_id, label in labels.items()
    )
    extras = (*in_rows([*_story_buttons(table), *fame_buttons]), _standing_buttons(table))
    return replace(main, text="\n".join([*lines, main.text]), extras=extras)


def _fame_offer(table: TableView, character: Character) -> Text:
    return plural(
        "-# {character} may try a Fame check: {fame} or under, {count} left.",
        "-# {character} may try a Fame check: {fame} or under, {count} left.",
        character.fame_left,
        character=bold_names(table, character.id),
        fame=character.sheet.fame,
    )


def _story_buttons(table: TableView) -> list[Button]:
    film, ref, say = table.view.film, table.ref(), table.say
    custom_id = posts.ask_post.custom_id(ref)
    buttons = [Button(say("Say or do…"), custom_id, "secondary" if film.fight else "primary", "💬")]
    if film.spotlight:
        label = say("Pass", context="rather than post in a scene")
        buttons.append(Button(label, posts.let_pass.custom_id(ref), seats=film.spotlight))
    if authors := tuple(sorted(post.seat for post in film.latest_posts)):
        custom_id = own_post.show_latest.custom_id(ref)
        buttons.append(Button(say("My last post…"), custom_id, seats=authors))
    return buttons if film.scenes or film.cast else []


def _standing_buttons(table: TableView) -> Row:
    """The buttons on the film's prompt: four at most, to leave room for the table's own."""
    ref, say = table.ref(), table.say
    check = checks.check_panel.custom_id(ref, 0, 0, 0, 0)
    return (
        Button(say("Check…", context="roll the dice"), check, emoji="🎲"),
        direct_button(table),
        Button(say("Join"), TableButton.JOIN_LATE.custom_id(ref), seats=()),
        Button(say("New actor"), actors.new_actor.custom_id(ref)),
    )


def _default_prompt(table: TableView) -> Prompt:
    film, say = table.view.film, table.say
    gm, awaited = table.name(film.gm), film.spotlight
    if awaited == (film.gm,):
        gm = table.mention(film.gm)
        return Prompt(say("🔦 {gm}, the scene is back with you. What happens next?", gm=gm))
    if awaited:
        players = table.mention(*awaited)
        return Prompt(
            say("🔦 The scene waits for {players}. What do you say or do?", players=players)
        )
    if film.scenes:
        return Prompt(say("-# 🎬 {gm} is directing. Anyone in the cast may post.", gm=gm))
    return Prompt(
        say(
            "**Players:** press **New actor** if you have none. {gm}: press "
            "**Direct** to give the film a title, cast the actors and call the first scene.",
            gm=gm,
        )
    )


def character_line(table: TableView, character: Character) -> str:
    who, figures = bold_names(table, character.id), character_figures(character)
    return table.say("{label}: {value}", label=who, value=figures)


def film_heading(table: TableView) -> str:
    film, say = table.view.film, table.say
    title = say("An untitled film") if film.title is None else table.text(film.title)
    if not film.scenes:
        return f"**{title}**"
    return say(
        "{title}, scene {number}: {name}",
        title=f"**{title}**",
        number=len(film.scenes),
        name=table.text(film.scenes[-1]),
    )


def summary(table: TableView) -> str:
    film, say = table.view.film, table.say
    credit = say("Directed by {gm}.", gm=table.name(film.gm))
    lines = [f"{film_heading(table)}. {credit}"]
    own = [
        character
        for character in film.cast
        if character.actor and character.actor.seat == table.view.seat
    ]
    lines += (character_line(table, character) for character in own[:3])
    lines += (
        f"🤫 {say(rolled_by(bold_names(table, roll.character), roll))}"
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
    film, say = table.view.film, table.say
    lines = [
        character_line(table, character)
        for character in sorted(film.cast, key=lambda character: bool(character.actor))
    ]
    *cut, text = pages(lines or [say("Nobody has been cast yet.")], 1800)
    key = f"-# {say(FIGURES_KEY)}."
    if cut:
        key = say(sentences(key, phrase("There are too many to list them all.")))
    pictures = (
        [await asyncio.to_thread(draw_tracker, say, film, film.fight, table.words.text)]
        if film.fight
        else []
    )
    return Reply(f"{text}\n{key}", files=pictures)
