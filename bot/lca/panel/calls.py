"""The panel's controls for calling a check, rolling one in secret, and calling one off."""

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.lca import checks
from bot.lca.context import (
    LONGEST_LINE,
    TableContext,
    as_gm,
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


@routes.add(PanelButton.CALL, FirstResponse.MODAL)
async def ask_check(ctx: Context, character: int) -> Form:
    table = await as_gm(ctx)
    cast = [character_with_id(table, character)] if character else actors_first(table)
    if not cast:
        raise Refused("There is nobody to roll yet. **Cast** an actor first.")
    attributes = numbered_options(f"{name}: {covers}" for name, covers in _COVERS.items())
    names = {value: name.capitalize() for name, value in DIFFICULTIES.items()}
    levels = numbered_options(
        (f"{names[n]} ({n:+})" if n in names else f"{n:+}" for n in _MODIFIERS), _MODIFIERS.index(0)
    )
    has_job = any(one.occupation is not None for one in cast)
    extras = (_JOB_HELPS, _SECRET) if has_job else (_SECRET,)
    reason = "Like: to leap the gap"
    fields: list[TextField | SelectField] = [
        SelectField("attribute", "With which attribute", attributes),
        SelectField("modifier", "How hard it is", levels, required=False),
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
    who = bold_names(table, attempt.character) + (f" ({quoted(reason)})" if reason else "")
    return receipt and Reply(f"> {who}: {receipt.text}")


@routes.add(PanelButton.CALL_OFF)
async def call_off(ctx: Context) -> Reply:
    table = await as_gm(ctx)
    if (page := turned_to(ctx.selected)) is not None:
        return overview(table, calls_page=page)
    call = sum(ctx.selected_numbers)
    if all(call != waiting.id for waiting in table.view.film.calls):
        return overview(table, "> That check has been rolled or called off already.")
    return await after_move(table, await table.play(do.CallOff(call)))
