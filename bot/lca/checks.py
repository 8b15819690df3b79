"""Checks: one's own, called for, opposed, secret, and for Fame."""

from bot.lca import narration
from bot.lca.table import (
    AttributeName,
    Line,
    Sitting,
    Stage,
    anyone,
    bare,
    called,
    character_named,
    command,
    direct,
    mine,
    playable,
    sit,
    written,
)
from bot.tables.change import Change
from bot.ui.choices import Suggestions, Typed, suggest
from bot.ui.controls import Button, Option, Prompt, Reply, Row, Select
from bot.ui.paging import page_showing, turned_to
from bot.ui.routes import Routes
from bot.ui.text import quoted
from bot.ui.visit import Interaction, Visit
from engine.core import Refused
from engine.lca import actions as do
from engine.lca.checks import DIFFICULTIES
from engine.lca.sheets import Attribute
from engine.lca.state import Attempt, Call

_ATTRIBUTE = "The attribute"
_CHARACTER = "Who, if not your only character"
_MODIFIER = "Like easy, hard or -3"
_OCCUPATION = "Their job helps: +1"

routes = Routes()


def read_modifier(typed: str | None) -> int:
    """
    >>> read_modifier("Very hard"), read_modifier("+3"), read_modifier("- 1"), read_modifier(None)
    (-4, 3, -1, 0)
    """
    text = (typed or "0").partition("(")[0].strip().lower().replace("−", "-").replace("–", "-")
    try:
        return DIFFICULTIES[text] if text in DIFFICULTIES else int(text.replace(" ", ""))
    except ValueError:
        raise Refused(f"{quoted(typed or '')} is not a modifier. {_MODIFIER}.") from None


async def modifiers(interaction: Interaction, typed: str) -> Suggestions:
    return suggest(typed, {name: f"{name} ({value:+})" for name, value in DIFFICULTIES.items()})


def occupation_switch(stage: Stage, occupation: int, custom_id: str, *, helps: bool) -> Button:
    label = f"{stage.words.text(occupation)}: {'helps, +1' if helps else 'does not help'}"
    return Button(label, custom_id, "success" if helps else "secondary")


def call_prompt(stage: Stage, call: Call) -> Prompt:
    film, attempt, anchor = stage.view.film, call.attempt, stage.anchor(call.id)
    target = film[attempt.character].sum(
        attempt.attribute, occupation=attempt.occupation, modifier=call.modifier
    )
    text = (
        f"{stage.call(film.player_of(attempt.character))}, roll for "
        f"{called(stage, attempt.character)}: {narration.worked(target)}."
    )
    row = (
        Button("Roll", answer.at(anchor, call.id), "primary", "🎲"),
        Button("Call it off", call_off.at(anchor, call.id)),
    )
    return Prompt(text, (row,))


@routes.add("lca.answer")
async def answer(visit: Visit, call: int) -> Reply | None:
    return await (await sit(visit)).play(do.Answer(call))


@routes.add("lca.call-off")
async def call_off(visit: Visit, call: int) -> Reply | None:
    return await (await sit(visit)).play(do.CallOff(call))


@routes.add("lca.fame")
async def spend_fame(visit: Visit, character: int) -> Reply | None:
    """With no character, it is for whichever of the visitor's has just failed."""
    at = await sit(visit)
    failed = (one for one in mine(at) if one.just_failed)
    return await at.play(do.FameCheck(character or character_named(at, None, failed).id))


@routes.add("lca.check-panel")
async def panel(
    visit: Visit, character: int, occupation: int, modifier: int, choosing: int
) -> Reply:
    """A check by taps. `choosing` says which select was used: 1 the character, 2 the difficulty."""
    at = await sit(visit)
    own = mine(at)
    if not own:
        raise Refused("You have no character yet. The GM casts your actor in a role.")
    page = turned_to(visit)
    character = sum(visit.numbers) if choosing == 1 and page is None else character
    modifier = read_modifier("".join(visit.chosen)) if choosing == 2 else modifier
    who = next((one for one in own if one.id == character), own[0])
    helped, anchor = bool(occupation) and who.occupation is not None, at.anchor()
    rows: list[Row] = []
    if len(own) > 1:
        options = tuple(Option(bare(at, one.id), str(one.id), selected=one is who) for one in own)
        options = page_showing(options, page)
        rows.append((Select("Who…", panel.at(anchor, who.id, helped, modifier, 1), options),))
    levels = tuple(
        Option(f"{name.capitalize()} ({value:+})", name, selected=value == modifier)
        for name, value in DIFFICULTIES.items()
    )
    rows.append((Select("How hard…", panel.at(anchor, who.id, helped, modifier, 2), levels),))
    rows.append(
        tuple(
            Button(
                f"{one} {who.sum(one, occupation=helped, modifier=modifier).target}",
                roll.at(at.once(), who.id, n, helped, modifier),
                "primary",
                "🎲",
            )
            for n, one in enumerate(Attribute)
        )
    )
    if who.occupation is not None:
        toggled = panel.at(anchor, who.id, not helped, modifier, 0)
        rows.append((occupation_switch(at, who.occupation, toggled, helps=helped),))
    return Reply(f"A check for {called(at, who.id)}: roll two dice, at or under the number.", rows)


@routes.add("lca.check")
async def roll(
    visit: Visit, character: int, attribute: int, occupation: int, modifier: int
) -> Reply | None:
    attempt = Attempt(character, list(Attribute)[attribute % 3], bool(occupation))
    return await (await sit(visit)).play(do.Check(attempt, modifier))


def _reason(change: Change, typed: str | None) -> int | None:
    return change.keep(written(typed)) if typed else None


def _attempt(at: Sitting, character: str | None, attribute: str, occupation: bool) -> Attempt:
    return Attempt(character_named(at, character).id, Attribute(attribute), occupation)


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
    visit: Visit,
    attribute: AttributeName,
    modifier: Typed | None = None,
    occupation: bool = False,
    reason: Line | None = None,
    character: Typed | None = None,
    secret: bool = False,
) -> Reply | None:
    at = await sit(visit)
    attempt, by = _attempt(at, character, attribute, occupation), read_modifier(modifier)
    # Stored words are public, so a secret roll keeps none.
    return await at.play(
        lambda change: do.Check(attempt, by, None if secret else _reason(change, reason), secret)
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
    visit: Visit,
    character: Typed,
    attribute: AttributeName,
    modifier: Typed | None = None,
    occupation: bool = False,
    reason: Line | None = None,
) -> Reply | None:
    at = await direct(visit)
    attempt, by = _attempt(at, character, attribute, occupation), read_modifier(modifier)
    return await at.play(lambda change: do.CallFor(attempt, by, _reason(change, reason)))


@command("answer", "roll the oldest check that the GM has asked of you")
async def answer_command(visit: Visit) -> Reply | None:
    at = await sit(visit)
    film = at.view.film
    for call in film.calls:
        if film.player_of(call.attempt.character) == at.seat:
            return await at.play(do.Answer(call.id))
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
    visit: Visit,
    against: Typed,
    attribute: AttributeName,
    their_attribute: AttributeName | None = None,
    modifier: Typed | None = None,
    occupation: bool = False,
    their_occupation: bool = False,
    character: Typed | None = None,
) -> Reply | None:
    at = await sit(visit)
    theirs = _attempt(at, against, their_attribute or attribute, their_occupation)
    return await at.play(
        do.Oppose(_attempt(at, character, attribute, occupation), theirs, read_modifier(modifier))
    )


@command("fame", "spend a Fame check on the impossible", character=_CHARACTER)
async def fame_command(visit: Visit, character: Typed | None = None) -> Reply | None:
    at = await sit(visit)
    return await at.play(do.FameCheck(character_named(at, character).id))


for _command in (check_command, oppose_command, fame_command):
    _command.autocomplete("character")(playable)
for _command in (check_command, call_command, oppose_command):
    _command.autocomplete("modifier")(modifiers)
call_command.autocomplete("character")(anyone)
oppose_command.autocomplete("against")(anyone)
