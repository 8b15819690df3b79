"""Dice checks: a player's own, called for by the GM, opposed, secret, and Fame checks."""

from functools import partial

from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.handlers.table_context import SaveText
from bot.lca.context import (
    LONGEST_LINE,
    AttributeName,
    ShortText,
    TableContext,
    TableView,
    as_gm,
    as_player,
    bold_names,
    character_named,
    clean_text,
    command,
    own_characters,
    plain_name,
    suggest_any_character,
    suggest_playable_character,
)
from bot.lca.figures import target_text
from bot.lca.modifiers import modifier_label, read_modifier, suggest_modifiers
from bot.lca.panel.buttons import direct_button
from bot.messages.controls import Button, Option, Prompt, Reply, Row, Select
from bot.messages.paging import page_showing, turned_to
from engine.core import Refused
from engine.lca import actions as do
from engine.lca.checks import DIFFICULTIES
from engine.lca.names import figure
from engine.lca.sheets import Attribute
from engine.lca.state import Attempt, Call

_ATTRIBUTE = "The attribute"
_CHARACTER = "Who, if not your only character"
_MODIFIER = "Like easy, hard or -3"
_OCCUPATION = "Their job helps: +1"

routes = Routes()


def occupation_toggle(table: TableView, occupation: int, custom_id: str, *, helps: bool) -> Button:
    job, say = table.words.text(occupation), table.say
    label = say("{job}: helps, +1", job=job) if helps else say("{job}: does not help", job=job)
    return Button(label, custom_id, "success" if helps else "secondary")


def call_prompt(table: TableView, call: Call) -> Prompt:
    film, attempt, ref = table.view.film, call.attempt, table.ref(call.id)
    target = film[attempt.character].sum(
        attempt.attribute, occupation=attempt.occupation, modifier=call.modifier
    )
    say = table.say
    # Translators: {target} is like "Body 7 or under".
    text = say(
        "{player}, roll for {character}: {target}.",
        player=table.mention(film.player_of(attempt.character)),
        character=bold_names(table, attempt.character),
        target=target_text(target),
    )
    label = say("Roll", context="the dice, on a button")
    row = (
        Button(label, answer.custom_id(ref, call.id), "primary", "🎲"),
        Button(say("Call it off"), call_off.custom_id(ref, call.id), seats=(film.gm,)),
    )
    return Prompt(text, (row,), extras=((direct_button(table),),))


@routes.add("lca.answer")
async def answer(ctx: Context, call: int) -> Reply | None:
    return await (await as_player(ctx)).play(do.Answer(call))


@routes.add("lca.call-off")
async def call_off(ctx: Context, call: int) -> Reply | None:
    return await (await as_player(ctx)).play(do.CallOff(call))


@routes.add("lca.fame")
async def spend_fame(ctx: Context, character: int) -> Reply | None:
    """Make a Fame check. If `character` is 0, it is for the user's character that just failed."""
    table = await as_player(ctx)
    failed = (candidate for candidate in own_characters(table) if candidate.just_failed)
    character = table.view.film.latest(character) or character_named(table, None, failed).id
    return await table.play(do.FameCheck(character))


@routes.add("lca.check-panel")
async def check_panel(
    ctx: Context, character: int, occupation: int, modifier: int, select_used: int
) -> Reply:
    """The panel for a check. `select_used` is 1 for the character, 2 for the difficulty, or 0."""
    table = await as_player(ctx)
    own, say = own_characters(table), table.say
    if not own:
        raise Refused("You have no character yet. The GM casts your actor in a role.")
    page = turned_to(ctx.selected)
    character = sum(ctx.selected_numbers) if select_used == 1 and page is None else character
    character = table.view.film.latest(character)
    modifier = read_modifier(ctx.say, "".join(ctx.selected)) if select_used == 2 else modifier
    roller = next((candidate for candidate in own if candidate.id == character), own[0])
    helped = bool(occupation) and roller.occupation is not None
    panel_id = partial(check_panel.custom_id, table.ref(), roller.id)
    rows: list[Row] = []
    if len(own) > 1:
        options = tuple(
            Option(plain_name(table, candidate.id), str(candidate.id), selected=candidate is roller)
            for candidate in own
        )
        options = page_showing(say, options, page)
        rows.append((Select(say("Who…"), panel_id(helped, modifier, 1), options),))
    levels = tuple(
        Option(say(modifier_label(value)), name, selected=value == modifier)
        for name, value in DIFFICULTIES.items()
    )
    rows.append((Select(say("How hard…"), panel_id(helped, modifier, 2), levels),))
    targets = {
        one: roller.sum(one, occupation=helped, modifier=modifier).target for one in Attribute
    }
    rows.append(
        tuple(
            Button(
                say(figure(attribute, targets[attribute])),
                roll.custom_id(table.single_use_ref(), roller.id, n, helped, modifier),
                "primary",
                "🎲",
            )
            for n, attribute in enumerate(Attribute)
        )
    )
    if roller.occupation is not None:
        toggled = panel_id(not helped, modifier, 0)
        rows.append((occupation_toggle(table, roller.occupation, toggled, helps=helped),))
    who = bold_names(table, roller.id)
    text = say("A check for {character}: roll two dice, at or under the number.", character=who)
    return Reply(text, rows)


@routes.add("lca.check")
async def roll(
    ctx: Context, character: int, attribute: int, occupation: int, modifier: int
) -> Reply | None:
    table = await as_player(ctx)
    character = table.view.film.latest(character)
    attempt = Attempt(character, list(Attribute)[attribute % 3], bool(occupation))
    return await table.play(do.Check(attempt, modifier))


def _save_reason(save_text: SaveText, typed: str | None) -> int | None:
    return save_text(clean_text(typed, LONGEST_LINE)) if typed else None


def _attempt(
    table: TableContext, character: str | None, attribute: str, occupation: bool
) -> Attempt:
    return Attempt(character_named(table, character).id, Attribute(attribute), occupation)


@command(
    "check",
    "roll a check",
    attribute=_ATTRIBUTE,
    modifier=_MODIFIER,
    occupation=_OCCUPATION,
    reason="What they are trying",
    character=_CHARACTER,
    secret="GM only: nobody else sees it",
)
async def check_command(
    ctx: Context,
    attribute: AttributeName,
    modifier: Typed | None = None,
    occupation: bool = False,
    reason: ShortText | None = None,
    character: Typed | None = None,
    secret: bool = False,
) -> Reply | None:
    table = await as_player(ctx)
    attempt, amount = (
        _attempt(table, character, attribute, occupation),
        read_modifier(ctx.say, modifier),
    )
    # Saved text is public, so a secret roll's reason is not saved.
    return await table.play(
        lambda save_text: do.Check(
            attempt, amount, None if secret else _save_reason(save_text, reason), secret
        )
    )


@command(
    "call",
    "ask for a check, to be rolled in one tap (GM)",
    character="Who must roll",
    attribute=_ATTRIBUTE,
    modifier=_MODIFIER,
    occupation=_OCCUPATION,
    reason="What it is for",
)
async def call_command(
    ctx: Context,
    character: Typed,
    attribute: AttributeName,
    modifier: Typed | None = None,
    occupation: bool = False,
    reason: ShortText | None = None,
) -> Reply | None:
    table = await as_gm(ctx)
    attempt = _attempt(table, character, attribute, occupation)
    return await call_for(table, attempt, read_modifier(ctx.say, modifier), reason)


async def call_for(
    table: TableContext, attempt: Attempt, modifier: int, reason: str | None
) -> Reply | None:
    return await table.play(
        lambda save_text: do.CallFor(attempt, modifier, _save_reason(save_text, reason))
    )


@command("answer", "roll the oldest check that the GM has asked of you")
async def answer_command(ctx: Context) -> Reply | None:
    table = await as_player(ctx)
    film = table.view.film
    for call in film.calls:
        if film.player_of(call.attempt.character) == table.seat:
            return await table.play(do.Answer(call.id))
    raise Refused("The GM has not called for a check from you. `/lca check` rolls one of your own.")


@command(
    "oppose",
    "roll two characters against each other",
    against="The other side",
    attribute=_ATTRIBUTE,
    their_attribute="Theirs, if different",
    modifier="For you, and reversed for them",
    occupation=_OCCUPATION,
    their_occupation="Theirs helps too",
    character=_CHARACTER,
)
async def oppose_command(
    ctx: Context,
    against: Typed,
    attribute: AttributeName,
    their_attribute: AttributeName | None = None,
    modifier: Typed | None = None,
    occupation: bool = False,
    their_occupation: bool = False,
    character: Typed | None = None,
) -> Reply | None:
    table = await as_player(ctx)
    theirs = _attempt(table, against, their_attribute or attribute, their_occupation)
    return await table.play(
        do.Oppose(
            _attempt(table, character, attribute, occupation),
            theirs,
            read_modifier(ctx.say, modifier),
        )
    )


@command("fame", "spend a Fame check on the impossible", character=_CHARACTER)
async def fame_command(ctx: Context, character: Typed | None = None) -> Reply | None:
    table = await as_player(ctx)
    return await table.play(do.FameCheck(character_named(table, character).id))


for _command in (check_command, oppose_command, fame_command):
    _command.autocomplete("character")(suggest_playable_character)
for _command in (check_command, call_command, oppose_command):
    _command.autocomplete("modifier")(suggest_modifiers)
call_command.autocomplete("character")(suggest_any_character)
oppose_command.autocomplete("against")(suggest_any_character)
