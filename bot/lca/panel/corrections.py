"""The panel's forms for correcting a character. There are two, as a form holds five fields."""

from collections.abc import Iterable
from functools import partial

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.lca import cast
from bot.lca.context import as_gm_with, plain_name
from bot.lca.fights import HARM_LABELS
from bot.lca.panel.buttons import PanelButton
from bot.lca.panel.character import after_move_on
from bot.lca.panel.choices import picked_from
from bot.messages.controls import Form, Option, Reply, SelectField
from engine.core.phrases import Language, Phrase, Text, phrase
from engine.lca.legality import LARGEST_FIGURE
from engine.lca.names import ATTRIBUTES, STATUSES, WOUNDS
from engine.lca.sheets import MOST_FAME
from engine.lca.state import Harm

_ATTRIBUTE_VALUES = range(1, LARGEST_FIGURE + 1)
_FAME_VALUES = range(MOST_FAME + 1)
_STUNS = range(LARGEST_FIGURE + 1)
_UNCONSCIOUS = {
    False: phrase("Awake", context="condition of a character of any gender"),
    True: HARM_LABELS[Harm.UNCONSCIOUS],
}

routes = Routes()


def _field(
    say: Language, name: str, label: Phrase, choices: Iterable[Text], now: Text
) -> SelectField:
    """The present value reads back as no choice, so that play while the form is open stands."""
    options = tuple(
        Option(say(choice), "same" if choice == now else str(place), selected=choice == now)
        for place, choice in enumerate(choices)
    )
    return SelectField(name, say(label), options, required=False)


@routes.add(PanelButton.CONDITION, FirstResponse.MODAL)
async def ask_condition(ctx: Context, character_id: int) -> Form:
    table, character = await as_gm_with(ctx, character_id)
    field, checks = partial(_field, ctx.say), range(character.sheet.fame + 1)
    awake = _UNCONSCIOUS[character.unconscious]
    fields = [
        field("wounds", phrase("Wounds"), WOUNDS, WOUNDS[character.wounds]),
        field("unconscious", phrase("Awake or not"), _UNCONSCIOUS.values(), awake),
        field("stunned", phrase("Turns still to lose to a stun"), _STUNS, character.stunned),
        field("fame_checks", phrase("Fame checks left"), checks, character.fame_left),
    ]
    custom_id = correct.custom_id(table.single_use_ref(), character.id)
    name = plain_name(table, character.id)
    return Form(ctx.say("Condition: {character}", character=name), custom_id, fields)


@routes.add(PanelButton.FIGURES, FirstResponse.MODAL)
async def ask_figures(ctx: Context, character_id: int) -> Form:
    table, character = await as_gm_with(ctx, character_id)
    field, status = partial(_field, ctx.say), STATUSES[character.status]
    fields = [
        *(
            field(attribute.lower(), label, _ATTRIBUTE_VALUES, character.sheet[attribute])
            for attribute, label in ATTRIBUTES.items()
        ),
        field("fame", phrase("Fame, in this film"), _FAME_VALUES, character.sheet.fame),
        field("status", phrase("The size of the role"), STATUSES.values(), status),
    ]
    custom_id = correct.custom_id(table.single_use_ref(), character.id)
    name = plain_name(table, character.id)
    return Form(ctx.say("Figures: {character}", character=name), custom_id, fields)


@routes.add("lca.correct")
async def correct(ctx: Context, character_id: int) -> Reply:
    table, character = await as_gm_with(ctx, character_id)
    correction = cast.correction(
        character,
        wounds=picked_from(ctx, "wounds", list(cast.WOUNDS)),
        stunned=picked_from(ctx, "stunned", _STUNS),
        unconscious=picked_from(ctx, "unconscious", list(_UNCONSCIOUS)),
        status=picked_from(ctx, "status", list(STATUSES)),
        fame_checks=picked_from(ctx, "fame_checks", _FAME_VALUES),
        body=picked_from(ctx, "body", _ATTRIBUTE_VALUES),
        smarts=picked_from(ctx, "smarts", _ATTRIBUTE_VALUES),
        style=picked_from(ctx, "style", _ATTRIBUTE_VALUES),
        fame=picked_from(ctx, "fame", _FAME_VALUES),
    )
    return await after_move_on(table, character, await table.play(correction))
