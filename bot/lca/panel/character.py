"""The panel's page for one character: harm, their part in a fight, a new name, the way out."""

from collections.abc import Iterator

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.lca import cast, fights
from bot.lca.context import (
    LONGEST_NAME,
    TableContext,
    as_gm,
    as_gm_with,
    bold_names,
    character_with_id,
    plain_name,
)
from bot.lca.panel.buttons import PanelButton, back_button
from bot.lca.panel.choices import actors_first, character_options, numbered_options, picked_number
from bot.lca.panel.overview import after_move, overview
from bot.messages.controls import Button, Form, Reply, Row, Select, SelectField, TextField
from bot.messages.matching import nth
from bot.messages.paging import page_showing, turned_to
from bot.messages.text import paragraphs
from engine.core.phrases import Phrase, Text, joined, lines, phrase, plural, sentences
from engine.lca import actions as do
from engine.lca.names import STATUSES, figure, full_condition
from engine.lca.renaming import renamed_together
from engine.lca.sheets import Attribute
from engine.lca.state import Character, Harm

_TURN_LABELS: dict[fights.Choice, Phrase] = {
    "done": phrase("End their turn"),
    "flee": phrase("They flee"),
    "surrender": phrase("They surrender"),
}

routes = Routes()


@routes.add(PanelButton.CHARACTER)
async def open_character(ctx: Context, character: int) -> Reply:
    table, page = await as_gm(ctx), turned_to(ctx.selected)
    if page is not None and not character:
        return overview(table, cast_page=page)
    return _character_page(table, sum(ctx.selected_numbers) or character, page=page)


async def after_move_on(before: TableContext, character: Character, reply: Reply | None) -> Reply:
    """The character's page as it is after the GM's move."""
    return await after_move(
        before, reply, lambda table, notice: _character_page(table, character.id, notice)
    )


def _character_page(
    table: TableContext, character_id: int, notice: str = "", page: int | None = None
) -> Reply:
    film, ref, say = table.view.film, table.ref(), table.say
    character = film[film.latest(character_id)]
    if character.dropped:
        who = bold_names(table, character.id)
        return overview(table, say("> {character} has left the film.", character=who))
    options = page_showing(say, character_options(table, actors_first(table), character.id), page)
    # The argument keeps the page on this character while the list is turned.
    select = Select(say("Somebody else…"), open_character.custom_id(ref, character.id), options)
    changes = (
        Button(say("Rename…"), ask_name.custom_id(ref, character.id)),
        Button(say("Heal or wake…"), PanelButton.CONDITION.custom_id(ref, character.id)),
        Button(
            say("Figures…", context="a character's numbers"),
            PanelButton.FIGURES.custom_id(ref, character.id),
        ),
        Button(say("Write out…"), ask_to_drop.custom_id(ref, character.id)),
        back_button(table),
    )
    harms = tuple(
        Button(
            say(fights.HARM_LABELS[harm]),
            do_harm.custom_id(table.single_use_ref(), character.id, place),
            "danger",
        )
        for place, harm in enumerate(Harm)
        if fights.is_worth_ruling(table, character, harm)
    )
    rolls, turns = tuple(_rolls(table, character)), tuple(_turns(table, character))
    rows: list[Row] = [(select,), rolls, harms, turns, changes]
    text = paragraphs(notice, say(lines(*_description(table, character))))
    return Reply(text, [row for row in rows if row])


def _description(table: TableContext, character: Character) -> Iterator[Text]:
    fight, who = table.view.film.fight, bold_names(table, character.id)
    if actor := character.actor:
        yield phrase(
            "{character}: played by {actor} ({player}), billed as {status}.",
            character=who,
            actor=table.text(actor.name),
            player=table.name(actor.seat),
            status=STATUSES[character.status],
        )
    else:
        yield phrase("{character}: supporting cast.", character=who)
    yield plural(
        "{figures}. Fame {fame}, with {count} Fame check left.",
        "{figures}. Fame {fame}, with {count} Fame checks left.",
        character.fame_left,
        figures=joined(", ", (_with_bonus(character, attribute) for attribute in Attribute)),
        fame=character.sheet.fame,
    )
    if character.occupation is not None:
        yield phrase("Job: {job}.", job=table.text(character.occupation))
    condition = full_condition(character)
    if fight and character.id in fight.fighters:
        yield phrase("Now **{condition}**, and in the fight.", condition=condition)
    else:
        yield phrase("Now **{condition}**.", condition=condition)
    if fights.awaits_ruling(table, character):
        yield phrase("A blow on them awaits your word: the red buttons say what it did.")
    else:
        yield phrase("-# The red buttons do that harm at once.")


def _with_bonus(character: Character, attribute: Attribute) -> Text:
    bonus = character.sheet.bonus(character.status, attribute)
    own = figure(attribute, character.sheet[attribute])
    return joined(" ", [own, f"(+{bonus})" if bonus else None])


def _rolls(table: TableContext, character: Character) -> Iterator[Button]:
    ref, say = table.ref(), table.say
    yield Button(say("Call a check…"), PanelButton.CALL.custom_id(ref, character.id), emoji="🎲")
    yield Button(say("Opposed check…"), PanelButton.OPPOSE.custom_id(ref, character.id))
    if character.fame_left:
        custom_id = spend_fame.custom_id(table.single_use_ref(), character.id)
        yield Button(say("Roll a Fame check"), custom_id, emoji="⭐")


def _turns(table: TableContext, character: Character) -> Iterator[Button]:
    """The buttons with which the GM takes a fighter's turn for its player."""
    fight = table.view.film.fight
    if fight and character.id in fight.fighters:
        ref = table.single_use_ref(fight.id)  # so that it cannot end a later turn of theirs
        for place, (choice, label) in enumerate(_TURN_LABELS.items()):
            if choice != "done" or character.id in fight.acting:
                yield Button(table.say(label), take_turn.custom_id(ref, character.id, place))


@routes.add("lca.harm")
async def do_harm(ctx: Context, character_id: int, harm: int) -> Reply:
    table, character = await as_gm_with(ctx, character_id)
    reply = await fights.rule(table, character, nth(list(Harm), harm))
    return await after_move_on(table, character, reply)


@routes.add("lca.turn-for")
async def take_turn(ctx: Context, character_id: int, choice: int) -> Reply:
    table, character = await as_gm_with(ctx, character_id)
    reply = await table.play(do.Turn((character.id,), nth(list(_TURN_LABELS), choice)))
    return await after_move_on(table, character, reply)


@routes.add("lca.fame-for")
async def spend_fame(ctx: Context, character_id: int) -> Reply:
    table, character = await as_gm_with(ctx, character_id)
    return await after_move_on(table, character, await table.play(do.FameCheck(character.id)))


@routes.add("lca.rename-form", FirstResponse.MODAL)
async def ask_name(ctx: Context, character_id: int) -> Form:
    table, character = await as_gm_with(ctx, character_id)
    name, old, say = plain_name(table, character.id), table.words.text(character.name), ctx.say
    fields: list[TextField | SelectField] = [
        TextField(
            "name", say("The new name"), say("Like: Captain Storm"), old, longest=LONGEST_NAME
        )
    ]
    if (size := len(renamed_together(table.view.film, character, whole_group=True))) > 1:
        whom = [
            phrase("Only {character}, who leaves the group", character=name),
            phrase("All {number}, who keep their numbers", number=size),
        ]
        fields.append(
            SelectField("whole_group", say("Whom to rename"), numbered_options(say, whom))
        )
    custom_id = rename.custom_id(table.single_use_ref(), character.id)
    return Form(say("Rename {character}", character=name), custom_id, fields)


@routes.add("lca.rename")
async def rename(ctx: Context, character_id: int) -> Reply:
    table, whole_group = await as_gm(ctx), bool(picked_number(ctx, "whole_group"))
    character = character_with_id(table, character_id)
    reply = await cast.rename(table, character, ctx.field("name"), whole_group=whole_group)
    return await after_move_on(table, character, reply)


@routes.add("lca.drop-ask")
async def ask_to_drop(ctx: Context, character_id: int) -> Reply:
    table = await as_gm(ctx)
    character, ref, say = character_with_id(table, character_id), table.ref(), ctx.say
    question = sentences(
        phrase("Write {character} out of the film?", character=bold_names(table, character.id)),
        phrase("Unless cast again, their actor gets no credit or Fame.")
        if character.actor
        else None,
    )
    buttons = (
        Button(say("Write out"), drop.custom_id(ref, character.id), "danger"),
        Button(say("Keep them"), open_character.custom_id(ref, character.id)),
    )
    return Reply(say(question), [buttons])


@routes.add("lca.drop")
async def drop(ctx: Context, character_id: int) -> Reply:
    table, character = await as_gm_with(ctx, character_id)
    return await after_move(table, await table.play(do.Drop(character.id)))
