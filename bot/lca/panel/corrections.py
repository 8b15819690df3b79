"""The panel's forms for correcting a character. There are two, as a form holds five fields."""

from collections.abc import Sequence

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.lca import cast
from bot.lca.context import as_gm, as_gm_with, character_with_id, plain_name
from bot.lca.panel.buttons import PanelButton
from bot.lca.panel.character import after_move_on
from bot.lca.panel.choices import picked_from
from bot.messages.controls import Form, Option, Reply, SelectField
from engine.lca.legality import LARGEST_FIGURE
from engine.lca.sheets import MOST_FAME, Attribute, Status

_ATTRIBUTE_VALUES = range(1, LARGEST_FIGURE + 1)
_FAME_VALUES = range(MOST_FAME + 1)
_STUNS = range(LARGEST_FIGURE + 1)
_UNCONSCIOUS = {False: "Awake", True: "Unconscious"}

routes = Routes()


def _field(name: str, label: str, choices: Sequence[object], now: object) -> SelectField:
    """The present value reads back as no choice, so that play while the form is open stands."""
    options = tuple(
        Option(str(choice), "same" if choice == now else str(place), selected=choice == now)
        for place, choice in enumerate(choices)
    )
    return SelectField(name, label, options, required=False)


@routes.add(PanelButton.CONDITION, FirstResponse.MODAL)
async def ask_condition(ctx: Context, character_id: int) -> Form:
    table = await as_gm(ctx)
    character, wounds = character_with_id(table, character_id), list(cast.WOUNDS)
    awake, checks = list(_UNCONSCIOUS.values()), range(character.sheet.fame + 1)
    fields = [
        _field("wounds", "Wounds", wounds, wounds[character.wounds]),
        _field("unconscious", "Awake or not", awake, _UNCONSCIOUS[character.unconscious]),
        _field("stunned", "Turns still to lose to a stun", _STUNS, character.stunned),
        _field("fame_checks", "Fame checks left", checks, character.fame_left),
    ]
    custom_id = correct.custom_id(table.single_use_ref(), character.id)
    return Form(f"Condition: {plain_name(table, character.id)}", custom_id, fields)


@routes.add(PanelButton.FIGURES, FirstResponse.MODAL)
async def ask_figures(ctx: Context, character_id: int) -> Form:
    table, character = await as_gm_with(ctx, character_id)
    fields = [
        *(
            _field(attribute.lower(), str(attribute), _ATTRIBUTE_VALUES, character.sheet[attribute])
            for attribute in Attribute
        ),
        _field("fame", "Fame, in this film", _FAME_VALUES, character.sheet.fame),
        _field("status", "The size of the role", list(Status), character.status),
    ]
    custom_id = correct.custom_id(table.single_use_ref(), character.id)
    return Form(f"Figures: {plain_name(table, character.id)}", custom_id, fields)


@routes.add("lca.correct")
async def correct(ctx: Context, character_id: int) -> Reply:
    table, character = await as_gm_with(ctx, character_id)
    correction = cast.correction(
        character,
        wounds=picked_from(ctx, "wounds", list(cast.WOUNDS)),
        stunned=picked_from(ctx, "stunned", _STUNS),
        unconscious=picked_from(ctx, "unconscious", list(_UNCONSCIOUS)),
        status=picked_from(ctx, "status", list(Status)),
        fame_checks=picked_from(ctx, "fame_checks", _FAME_VALUES),
        body=picked_from(ctx, "body", _ATTRIBUTE_VALUES),
        smarts=picked_from(ctx, "smarts", _ATTRIBUTE_VALUES),
        style=picked_from(ctx, "style", _ATTRIBUTE_VALUES),
        fame=picked_from(ctx, "fame", _FAME_VALUES),
    )
    return await after_move_on(table, character, await table.play(correction))
