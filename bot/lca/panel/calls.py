"""The panel's controls for checks: called for, called off, secret and opposed."""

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
from engine.lca import actions as do
from engine.lca.checks import DIFFICULTIES
from engine.lca.sheets import Attribute
from engine.lca.state import Attempt

_COVERS = {
    Attribute.BODY: "anything physical",
    Attribute.SMARTS: "thinking and noticing",
    Attribute.STYLE: "looks and charm",
}
_MODIFIERS = range(max(DIFFICULTIES.values()), min(DIFFICULTIES.values()) - 1, -1)
_JOB_HELPS = Option("Their job helps: +1", "occupation")
_SECRET = Option("Roll it now, in secret", "secret", "Only you see who rolled, and how it went")

routes = Routes()


def _attribute_field(name: str, label: str, *, needed: bool = True) -> SelectField:
    options = numbered_options(f"{attribute}: {covers}" for attribute, covers in _COVERS.items())
    return SelectField(name, label, options, required=needed)


def _modifier_field(label: str) -> SelectField:
    names = {value: name.capitalize() for name, value in DIFFICULTIES.items()}
    levels = (f"{names[n]} ({n:+})" if n in names else f"{n:+}" for n in _MODIFIERS)
    options = numbered_options(levels, _MODIFIERS.index(0))
    return SelectField("modifier", label, options, required=False)


@routes.add(PanelButton.CALL, FirstResponse.MODAL)
async def ask_check(ctx: Context, character: int) -> Form:
    table = await as_gm(ctx)
    cast = [character_with_id(table, character)] if character else actors_first(table)
    if not cast:
        raise Refused("There is nobody to roll yet. **Cast** an actor first.")
    has_job = any(one.occupation is not None for one in cast)
    extras = (_JOB_HELPS, _SECRET) if has_job else (_SECRET,)
    reason = "Like: to leap the gap"
    fields: list[TextField | SelectField] = [
        _attribute_field("attribute", "With which attribute"),
        _modifier_field("How hard it is"),
        TextField("reason", "What it is for", reason, required=False, longest=LONGEST_LINE),
        SelectField("extras", "Anything else", extras, several=True, required=False),
    ]
    if len(cast) == 1:
        title, character = f"A check for {plain_name(table, cast[0].id)}", cast[0].id
    else:
        title, fits = "Call a check", len(cast) <= MOST_OPTIONS
        label = "Who rolls" if fits else "Who rolls (pick any others on the panel)"
        fields.insert(0, SelectField("who", label, character_options(table, cast[:MOST_OPTIONS])))
    return Form(title, call_for.custom_id(table.single_use_ref(), character), fields)


@routes.add("lca.call")
async def call_for(ctx: Context, character: int) -> Reply:
    table, extras = await as_gm(ctx), ctx.picked("extras")
    roller = character_with_id(table, required(character or picked_number(ctx, "who"), "who rolls"))
    attribute = required(picked_from(ctx, "attribute", list(_COVERS)), "an attribute")
    attempt = Attempt(roller.id, attribute, _JOB_HELPS.value in extras)
    modifier = picked_from(ctx, "modifier", _MODIFIERS) or 0
    roll = _roll_in_secret if _SECRET.value in extras else checks.call_for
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
    return receipt and Reply(f"> {who}: {receipt.text}")


@routes.add(PanelButton.OPPOSE, FirstResponse.MODAL)
async def ask_opponent(ctx: Context, character: int) -> Form:
    table, first = await as_gm_with(ctx, character)
    name = plain_name(table, first.id)
    if not (others := [other for other in actors_first(table) if other is not first]):
        raise Refused("There is nobody else in the film to oppose them.")
    label = "Against whom" if len(others) <= MOST_OPTIONS else "Against whom (or start from them)"
    jobs = (Option(name, "first"), Option("Their opponent", "second"))
    fields = [
        SelectField("against", label, character_options(table, others[:MOST_OPTIONS])),
        _attribute_field("attribute", "With which attribute"),
        _attribute_field("their_attribute", "The opponent's, if different", needed=False),
        _modifier_field("How hard it is (reversed for the opponent)"),
        SelectField("jobs", "Whose job helps: +1", jobs, several=True, required=False),
    ]
    return Form(f"Opposed: {name}", oppose.custom_id(table.single_use_ref(), first.id), fields)


@routes.add("lca.oppose")
async def oppose(ctx: Context, character: int) -> Reply:
    table, jobs = await as_gm(ctx), ctx.picked("jobs")
    first = character_with_id(table, character)
    second = character_with_id(table, required(picked_number(ctx, "against"), "an opponent"))
    attribute = required(picked_from(ctx, "attribute", list(_COVERS)), "an attribute")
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
        return overview(table, "> That check has been rolled or called off already.")
    return await after_move(table, await table.play(do.CallOff(call)))
