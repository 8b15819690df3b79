"""The panel's page for one character: harm, their part in a fight, a new name, the way out."""

from collections.abc import Iterator

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.lca import cast, fights, narration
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
from engine.core.words import count
from engine.lca import actions as do
from engine.lca.renaming import renamed_together
from engine.lca.sheets import Attribute
from engine.lca.state import Character, Harm

_TURN_LABELS: dict[fights.Choice, str] = {
    "done": "End their turn",
    "flee": "They flee",
    "surrender": "They surrender",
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
    film, ref = table.view.film, table.ref()
    character = film[film.latest(character_id)]
    if character.dropped:
        return overview(table, f"> {bold_names(table, character.id)} has left the film.")
    options = page_showing(
        table.say, character_options(table, actors_first(table), character.id), page
    )
    # The argument keeps the page on this character while the list is turned.
    select = Select("Somebody else…", open_character.custom_id(ref, character.id), options)
    changes = (
        Button("Rename…", ask_name.custom_id(ref, character.id)),
        Button("Heal or wake…", PanelButton.CONDITION.custom_id(ref, character.id)),
        Button("Figures…", PanelButton.FIGURES.custom_id(ref, character.id)),
        Button("Write out…", ask_to_drop.custom_id(ref, character.id)),
        back_button(table),
    )
    harms = tuple(
        Button(
            harm.capitalize(),
            do_harm.custom_id(table.single_use_ref(), character.id, place),
            "danger",
        )
        for place, harm in enumerate(Harm)
        if fights.is_worth_ruling(table, character, harm)
    )
    rolls, turns = tuple(_rolls(table, character)), tuple(_turns(table, character))
    rows: list[Row] = [(select,), rolls, harms, turns, changes]
    text = paragraphs(notice, "\n".join(_description(table, character)))
    return Reply(text, [row for row in rows if row])


def _description(table: TableContext, character: Character) -> Iterator[str]:
    film, sheet, actor = table.view.film, character.sheet, character.actor
    who = "supporting cast"
    if actor:
        player = f"{table.text(actor.name)} ({table.name(actor.seat)})"
        who = f"played by {player}, billed as {character.status}"
    yield f"{bold_names(table, character.id)}: {who}."
    bonuses = {attribute: sheet.bonus(character.status, attribute) for attribute in Attribute}
    figures = ", ".join(
        f"{attribute} {sheet[attribute]}{f' (+{bonus})' if bonus else ''}"
        for attribute, bonus in bonuses.items()
    )
    yield f"{figures}. Fame {sheet.fame}, with {count(character.fame_left, 'Fame check')} left."
    if character.occupation is not None:
        yield f"Job: {table.text(character.occupation)}."
    fighting = ", and in the fight" if film.fight and character.id in film.fight.fighters else ""
    yield f"Now **{narration.full_condition(character)}**{fighting}."
    if fights.awaits_ruling(table, character):
        yield "A blow on them awaits your word: the red buttons say what it did."
    else:
        yield "-# The red buttons do that harm at once."


def _rolls(table: TableContext, character: Character) -> Iterator[Button]:
    yield Button("Call a check…", PanelButton.CALL.custom_id(table.ref(), character.id), emoji="🎲")
    yield Button("Opposed check…", PanelButton.OPPOSE.custom_id(table.ref(), character.id))
    if character.fame_left:
        custom_id = spend_fame.custom_id(table.single_use_ref(), character.id)
        yield Button("Roll a Fame check", custom_id, emoji="⭐")


def _turns(table: TableContext, character: Character) -> Iterator[Button]:
    """The buttons with which the GM takes a fighter's turn for its player."""
    fight = table.view.film.fight
    if fight and character.id in fight.fighters:
        ref = table.single_use_ref(fight.id)  # so that it cannot end a later turn of theirs
        for place, (choice, label) in enumerate(_TURN_LABELS.items()):
            if choice != "done" or character.id in fight.acting:
                yield Button(label, take_turn.custom_id(ref, character.id, place))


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
    name, old = plain_name(table, character.id), table.words.text(character.name)
    fields: list[TextField | SelectField] = [
        TextField("name", "The new name", "Like: Captain Storm", old, longest=LONGEST_NAME)
    ]
    if (size := len(renamed_together(table.view.film, character, whole_group=True))) > 1:
        whom = [f"Only {name}, who leaves the group", f"All {size}, who keep their numbers"]
        fields.append(SelectField("whole_group", "Whom to rename", numbered_options(whom)))
    return Form(f"Rename {name}", rename.custom_id(table.single_use_ref(), character.id), fields)


@routes.add("lca.rename")
async def rename(ctx: Context, character_id: int) -> Reply:
    table, whole_group = await as_gm(ctx), bool(picked_number(ctx, "whole_group"))
    character = character_with_id(table, character_id)
    reply = await cast.rename(table, character, ctx.field("name"), whole_group=whole_group)
    return await after_move_on(table, character, reply)


@routes.add("lca.drop-ask")
async def ask_to_drop(ctx: Context, character_id: int) -> Reply:
    table = await as_gm(ctx)
    character, ref = character_with_id(table, character_id), table.ref()
    cost = " Unless cast again, their actor gets no credit or Fame." if character.actor else ""
    buttons = (
        Button("Write out", drop.custom_id(ref, character.id), "danger"),
        Button("Keep them", open_character.custom_id(ref, character.id)),
    )
    return Reply(f"Write {bold_names(table, character.id)} out of the film?{cost}", [buttons])


@routes.add("lca.drop")
async def drop(ctx: Context, character_id: int) -> Reply:
    table, character = await as_gm_with(ctx, character_id)
    return await after_move(table, await table.play(do.Drop(character.id)))
