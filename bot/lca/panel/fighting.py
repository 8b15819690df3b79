"""The panel's controls for starting a fight, adding to it and ending it."""

from dataclasses import replace

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.lca import fights
from bot.lca.context import TableContext, as_gm
from bot.lca.panel.buttons import PanelButton, back_button
from bot.lca.panel.choices import actors_first, character_options, numbered_options, picked_from
from bot.lca.panel.overview import after_move, overview
from bot.messages.controls import (
    MOST_OPTIONS,
    Button,
    Form,
    Option,
    Reply,
    SelectField,
    in_selects,
)
from engine.core.phrases import Phrase, phrase
from engine.lca import actions as do
from engine.lca.legality import MOST_CHARACTERS, MOST_FIGHTERS
from engine.lca.state import Character, Ordering

_ORDERINGS: dict[Ordering, Phrase] = {
    "fame": phrase("The highest Fame"),
    "dice": phrase("Whoever rolls highest"),
}
_BY_GROUP = {True: phrase("Act together, as a group"), False: phrase("Act one by one")}
_FIGHTER_FIELDS = [f"fighters{start}" for start in range(0, MOST_CHARACTERS, MOST_OPTIONS)]

routes = Routes()


@routes.add(PanelButton.FIGHT, FirstResponse.MODAL)
async def ask_fighters(ctx: Context) -> Form:
    table = await as_gm(ctx)
    film, fight, say = table.view.film, table.view.film.fight, ctx.say
    outside = [one for one in actors_first(table) if not fight or one.id not in fight.fighters]
    standing = [] if fight else [one.id for one in outside if not one.unconscious]
    if not fight:
        await table.check(do.StartFight(tuple(standing[:2])))
    menus = in_selects(_options(table, outside, standing if len(standing) <= MOST_FIGHTERS else []))
    label = say("Who joins, from the next round") if fight else say("Who fights")
    needed = not fight and len(menus) == 1
    fields = [
        SelectField(
            name, say("And who else") if place else label, menu, several=True, required=needed
        )
        for place, (name, menu) in enumerate(zip(_FIGHTER_FIELDS, menus, strict=False))
    ]
    old = fight or fights.NO_FIGHT
    orderings = numbered_options(say, _ORDERINGS.values(), list(_ORDERINGS).index(old.ordering))
    fields.append(SelectField("order", say("Who acts first"), orderings, required=False))
    if any(character.group for character in film.cast):
        grouping = numbered_options(say, _BY_GROUP.values(), list(_BY_GROUP).index(old.by_group))
        fields.append(SelectField("by_group", say("Goons"), grouping, required=False))
    title = say("Add to the fight, or reorder it") if fight else say("Start a fight")
    return Form(title, start.custom_id(table.single_use_ref()), fields)


def _options(table: TableContext, characters: list[Character], selected: list[int]) -> list[Option]:
    """The options for choosing fighters. In a crowd, each group of goons is one option."""
    options = character_options(table, characters, *selected)
    if len(options) <= MOST_OPTIONS:
        return list(options)
    merged: dict[str, Option] = {}
    for character, option in zip(characters, options, strict=True):
        if character.group:
            size = sum(other.group == character.group for other in characters)
            label = f"{table.words.text(character.name)} × {size}"
            # Translators: the first of a group of numbered goons, as in "From Thug 4".
            about = table.say("From {character}", character=option.label)
            option = Option(label, _group_value(character), about, option.selected)
        first = merged.setdefault(option.value, option)
        merged[option.value] = replace(first, selected=first.selected or option.selected)
    return list(merged.values())


def _group_value(character: Character) -> str:
    return f"group:{character.group}"


@routes.add("lca.fight")
async def start(ctx: Context) -> Reply:
    table = await as_gm(ctx)
    picked = {value for field in _FIGHTER_FIELDS for value in ctx.picked(field)}
    joining = tuple(
        character.id
        for character in table.view.film.cast
        if picked & {str(character.id), _group_value(character)}
    )
    order = picked_from(ctx, "order", list(_ORDERINGS))
    by_group = picked_from(ctx, "by_group", list(_BY_GROUP))
    return await after_move(table, await fights.start(table, joining, order, by_group))


@routes.add(PanelButton.END_FIGHT)
async def ask_to_end(ctx: Context) -> Reply:
    table, say = await as_gm(ctx), ctx.say
    if table.view.film.fight is None:
        return overview(table, say("> The fight is over already."))
    confirm = Button(say("End the fight"), end.custom_id(table.single_use_ref()), "danger")
    question = say(
        "End the fight? Stuns end with it, and so does any blow that you have not ruled on. "
        "Wounds stay."
    )
    return Reply(question, [(confirm, back_button(table))])


@routes.add("lca.fight-end")
async def end(ctx: Context) -> Reply:
    table = await as_gm(ctx)
    if table.view.film.fight is None:
        return await ask_to_end(ctx)
    return await after_move(table, await table.play(do.EndFight()))
