"""The panel's controls for checks: called for, called off, secret and opposed."""

from collections.abc import Iterator, Sequence

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.lca import checks
from bot.lca.context import (
    LONGEST_LINE,
    TableContext,
    as_gm,
    as_gm_with,
    bold_names,
    character_with_id,
    plain_name,
)
from bot.lca.modifiers import modifier_label
from bot.lca.panel.buttons import PanelButton
from bot.lca.panel.choices import (
    actors_first,
    character_options,
    numbered_options,
    picked_from,
    picked_number,
    required,
)
from bot.lca.panel.overview import after_move, overview
from bot.messages.controls import MOST_OPTIONS, Form, Option, Reply, SelectField, TextField
from bot.messages.paging import turned_to
from bot.messages.text import quoted
from engine.core import Refused
from engine.core.phrases import Language, phrase
from engine.lca import actions as do
from engine.lca.checks import DIFFICULTIES
from engine.lca.sheets import Attribute
from engine.lca.state import Attempt, Character

_COVERS = {
    Attribute.BODY: phrase("Body: anything physical"),
    Attribute.SMARTS: phrase("Smarts: thinking and noticing"),
    Attribute.STYLE: phrase("Style: looks and charm"),
}
_MODIFIERS = range(max(DIFFICULTIES.values()), min(DIFFICULTIES.values()) - 1, -1)

routes = Routes()


def _attribute_field(say: Language) -> SelectField:
    options = numbered_options(say, _COVERS.values())
    return SelectField("attribute", say("With which attribute"), options)


def _modifier_options(say: Language) -> tuple[Option, ...]:
    return numbered_options(say, map(modifier_label, _MODIFIERS), _MODIFIERS.index(0))


def _extras(say: Language, cast: Sequence[Character]) -> Iterator[Option]:
    if any(one.occupation is not None for one in cast):
        yield Option(say("Their job helps: +1"), "occupation")
    yield Option(
        say("Roll it now, in secret"), "secret", say("Only you see who rolled, and how it went")
    )


@routes.add(PanelButton.CALL, FirstResponse.MODAL)
async def ask_check(ctx: Context, character: int) -> Form:
    table, say = await as_gm(ctx), ctx.say
    cast = [character_with_id(table, character)] if character else actors_first(table)
    if not cast:
        raise Refused("There is nobody to roll yet. **Cast** an actor first.")
    reason, extras = say("Like: to leap the gap"), tuple(_extras(say, cast))
    fields: list[TextField | SelectField] = [
        _attribute_field(say),
        SelectField("modifier", say("How hard it is"), _modifier_options(say), required=False),
        TextField("reason", say("What it is for"), reason, required=False, longest=LONGEST_LINE),
        SelectField("extras", say("Anything else"), extras, several=True, required=False),
    ]
    if len(cast) == 1:
        character = cast[0].id
        title = say("A check for {character}", character=plain_name(table, character))
    else:
        title, fits = say("Call a check"), len(cast) <= MOST_OPTIONS
        who = SelectField(
            "who",
            say("Who rolls") if fits else say("Who rolls (more on the panel)"),
            character_options(table, cast[:MOST_OPTIONS]),
        )
        fields.insert(0, who)
    return Form(title, call_for.custom_id(table.single_use_ref(), character), fields)


@routes.add("lca.call")
async def call_for(ctx: Context, character: int) -> Reply:
    table, extras = await as_gm(ctx), ctx.picked("extras")
    roller = character_with_id(table, required(character or picked_number(ctx, "who")))
    attribute = required(picked_from(ctx, "attribute", list(_COVERS)))
    attempt = Attempt(roller.id, attribute, "occupation" in extras)
    modifier = picked_from(ctx, "modifier", _MODIFIERS) or 0
    roll = _roll_in_secret if "secret" in extras else checks.call_for
    reply = await roll(table, attempt, modifier, ctx.field("reason"))
    return await after_move(table, reply)


async def _roll_in_secret(
    table: TableContext, attempt: Attempt, modifier: int, reason: str
) -> Reply | None:
    """Saved text is public, so the reason is only shown back to the GM."""
    receipt = await table.play(do.Check(attempt, modifier, secret=True))
    who = bold_names(table, attempt.character) + (
        f" ({table.say(quoted(reason))})" if reason else ""
    )
    return receipt and Reply("> " + table.say("{label}: {value}", label=who, value=receipt.text))


@routes.add(PanelButton.OPPOSE, FirstResponse.MODAL)
async def ask_opponent(ctx: Context, character: int) -> Form:
    table, first = await as_gm_with(ctx, character)
    name, say = plain_name(table, first.id), table.say
    if not (others := [other for other in actors_first(table) if other is not first]):
        raise Refused("There is nobody else in the film to oppose them.")
    jobs = (Option(name, "first"), Option(say("Their opponent"), "second"))
    attributes, modifiers = numbered_options(say, _COVERS.values()), _modifier_options(say)
    fields = [
        SelectField(
            "against",
            say("Against whom")
            if len(others) <= MOST_OPTIONS
            else say("Against whom (the first {most})", most=MOST_OPTIONS),
            character_options(table, others[:MOST_OPTIONS]),
        ),
        _attribute_field(say),
        SelectField(
            "their_attribute", say("The opponent's, if different"), attributes, required=False
        ),
        SelectField("modifier", say("How hard (reversed for the foe)"), modifiers, required=False),
        SelectField("jobs", say("Whose job helps: +1"), jobs, several=True, required=False),
    ]
    custom_id = oppose.custom_id(table.single_use_ref(), first.id)
    # Translators: the title of a form for an opposed check.
    return Form(say("Opposed: {character}", character=name), custom_id, fields)


@routes.add("lca.oppose")
async def oppose(ctx: Context, character: int) -> Reply:
    table, jobs = await as_gm(ctx), ctx.picked("jobs")
    first = character_with_id(table, character)
    second = character_with_id(table, required(picked_number(ctx, "against")))
    attribute = required(picked_from(ctx, "attribute", list(_COVERS)))
    theirs = picked_from(ctx, "their_attribute", list(_COVERS)) or attribute
    action = do.Oppose(
        Attempt(first.id, attribute, "first" in jobs),
        Attempt(second.id, theirs, "second" in jobs),
        picked_from(ctx, "modifier", _MODIFIERS) or 0,
    )
    return await after_move(table, await table.play(action))


@routes.add(PanelButton.CALL_OFF)
async def call_off(ctx: Context) -> Reply:
    table = await as_gm(ctx)
    if (page := turned_to(ctx.selected)) is not None:
        return overview(table, calls_page=page)
    call = sum(ctx.selected_numbers)
    if all(call != waiting.id for waiting in table.view.film.calls):
        return overview(table, ctx.say("> That check has been rolled or called off already."))
    return await after_move(table, await table.play(do.CallOff(call)))
