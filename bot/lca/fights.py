"""Fights: the tracker's prompt, turns, attacks and the GM's rulings."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Literal, TypeAlias, get_args

from discord import app_commands

from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.slash_commands import CommandDecorator, Typed, TypedList
from bot.lca.checks import occupation_toggle
from bot.lca.context import (
    LONGEST_LINE,
    NOT_IN_FILM,
    TITLE,
    AttributeName,
    ShortText,
    TableContext,
    TableView,
    as_gm,
    as_player,
    bold_names,
    by_name,
    character_named,
    character_with_id,
    clean_text,
    clipped_names,
    command,
    group,
    own_characters,
    plain_name,
    suggest_any_character,
    suggest_playable_character,
)
from bot.lca.modifiers import read_modifier, suggest_modifiers
from bot.lca.narration import goal_text
from bot.messages.controls import Button, Form, Option, Prompt, Reply, Row, Select, TextField
from bot.messages.matching import pick
from bot.messages.paging import page_showing, turned_to
from engine.core import Decision, Refused
from engine.core.phrases import Template, Text, joined, lines, phrase, sentences
from engine.lca import actions as do
from engine.lca.fights import likely_harm, resulting_harm
from engine.lca.legality import fight_in
from engine.lca.names import condition, full_condition
from engine.lca.sheets import Attribute
from engine.lca.state import Attempt, Blow, Character, Fight, Harm, Intent, Ordering

Choice: TypeAlias = Literal["done", "wait", "flee", "surrender"]

_CHOICES: tuple[Choice, ...] = get_args(Choice)
_GOALS_SHOWN = 1
NO_FIGHT = Fight(0, (), "fame", by_group=True)  # how a fight is ordered unless the GM says
HARM_LABELS = {
    Harm.NONE: phrase("Unharmed", context="what a blow does to anybody"),
    Harm.WOUNDED: phrase("Wounded", context="what a blow does to anybody"),
    Harm.BADLY_WOUNDED: phrase("Badly wounded", context="what a blow does to anybody"),
    Harm.STUNNED: phrase("Stunned", context="what a blow does to anybody"),
    Harm.UNCONSCIOUS: phrase("Unconscious", context="what a blow does to anybody"),
}
_CHOICE_LABELS = (
    phrase("Done", context="a fighter's choice"),
    phrase("Wait", context="a fighter's choice"),
    phrase("Flee", context="a fighter's choice"),
    phrase("Surrender", context="a fighter's choice"),
)
_INTENT_LABELS = {
    Intent.SCRATCH: phrase("Scratch", context="what an attacker means to do"),
    Intent.WOUND: phrase("Wound", context="what an attacker means to do"),
    Intent.KILL: phrase("Kill", context="what an attacker means to do"),
}
_MEANT = {
    Intent.SCRATCH: Template("{attacker} meant to scratch {defender}."),
    Intent.WOUND: Template("{attacker} meant to wound {defender}."),
    Intent.KILL: Template("{attacker} meant to kill {defender}."),
}

routes = Routes()
fight_group = app_commands.Group(name="fight", description=f"{TITLE}: run a fight", parent=group)
fight_command = CommandDecorator(TITLE, fight_group)


def fight_prompt(table: TableView, fight: Fight, decision: Decision) -> Prompt:
    if not fight.acting:
        return _ruling_prompt(table, fight, fight.blows[0])
    ref, say = table.ref(fight.id), table.say
    done, wait, flee, surrender = map(say, _CHOICE_LABELS)
    first = (
        Button(say("Attack…"), attack_panel.custom_id(ref, 0, 0, 0, 0), "danger", "⚔️"),
        Button(say("Goal…", context="of a fighter"), ask_goal.custom_id(table.ref())),
        Button(done, turn.custom_id(table.single_use_ref(fight.id), 0), "primary"),
        *([] if fight.last_call else [Button(wait, turn.custom_id(ref, 1))]),
    )
    quits = (
        Button(flee, ask_to_quit.custom_id(ref, 2)),
        Button(surrender, ask_to_quit.custom_id(ref, 3)),
    )
    return Prompt(say(lines(*_turn_lines(table, fight, decision))), (first, quits))


def _turn_lines(table: TableView, fight: Fight, decision: Decision) -> Iterator[Text]:
    yield phrase(
        "⚔️ **Round {number}.** {players}: {fighters} to act.",
        number=fight.round,
        players=table.mention(*decision.seats),
        fighters=clipped_names(table, fight.acting),
    )
    goals = [(fighter, goal) for fighter, goal in fight.goals if fighter in fight.acting]
    for fighter, goal in goals[:_GOALS_SHOWN]:
        yield joined(" ", ["-#", goal_text(table, fighter, goal)])
    if later := [fighter for slot in fight.to_come for fighter in slot]:
        yield phrase("-# Then {fighters}.", fighters=clipped_names(table, later))
    if fight.waiting:
        waiting = clipped_names(table, fight.waiting)
        yield phrase("-# Waiting, and free to cut in: {fighters}.", fighters=waiting)


def _ruling_prompt(table: TableView, fight: Fight, blow: Blow) -> Prompt:
    attacker, defender = bold_names(table, blow.attacker), bold_names(table, blow.defender)
    text = sentences(
        # Translators: "it" is a blow that has hit.
        phrase("{gm}, what does it do?", gm=table.mention(table.view.film.gm)),
        _MEANT[blow.intent](attacker=attacker, defender=defender),
        phrase("The defence turned the worst of it.")
        if blow.defended
        else phrase("The blow lands in full."),
    )
    rulings = (
        Button(
            table.say(HARM_LABELS[harm]),
            rule_on_harm.custom_id(table.ref(fight.id), blow.defender, n),
            "primary" if harm is likely_harm(blow) else "secondary",
        )
        for n, harm in enumerate(Harm)
    )
    return Prompt(table.say(text), (tuple(rulings),))


def _own_fighters(table: TableContext) -> list[Character]:
    """The user's fighters whose turn it is, or else those who are waiting, or else all of them."""
    fight = fight_in(table.view)
    for among in (fight.acting, fight.waiting, fight.fighters):
        if own := [character for character in own_characters(table) if character.id in among]:
            return own
    raise Refused("You have no character in this fight.")


@routes.add("lca.turn")
async def turn(ctx: Context, choice: int) -> Reply | None:
    table = await as_player(ctx)
    own = tuple(character.id for character in _own_fighters(table))
    if choice == 0 and not {*own} & {*fight_in(table.view).acting, *fight_in(table.view).waiting}:
        raise Refused("It is not your turn. The GM can end anybody's, from **Direct**.")
    return await table.play(do.Turn(own, _CHOICES[choice % len(_CHOICES)]), confirmed=True)


@routes.add("lca.quit-ask")
async def ask_to_quit(ctx: Context, choice: int) -> Reply:
    table = await as_player(ctx)
    place, ref, say = choice % len(_CHOICES), table.ref(fight_in(table.view).id), table.say
    names = clipped_names(table, [character.id for character in _own_fighters(table)])
    if _CHOICES[place] == "flee":
        question = say("Flee? That takes {fighters} out of the fight.", fighters=names)
    else:
        question = say("Surrender? That takes {fighters} out of the fight.", fighters=names)
    label = say(_CHOICE_LABELS[place])
    return confirmation(say, question, label, turn.custom_id(ref, choice), ref, danger=True)


@routes.add("lca.aim")
async def attack_panel(
    ctx: Context, attacker: int, defender: int, occupation: int, select_used: int
) -> Reply:
    """The panel for an attack. `select_used` is 1 for the attacker, 2 for the target, or 0."""
    table = await as_player(ctx)
    film, fight, own = table.view.film, fight_in(table.view), _own_fighters(table)
    page, say = turned_to(ctx.selected), table.say
    attacker, defender = (
        film.latest(sum(ctx.selected_numbers) if select_used == n and page is None else old)
        for n, old in enumerate((attacker, defender), 1)
    )
    striker = next((character for character in own if character.id == attacker), own[0])
    # Those whom somebody else plays come first, as a select holds only so many.
    opponents = sorted(
        (film[fighter] for fighter in fight.fighters if fighter != striker.id),
        key=lambda other: (other.unconscious, bool(other.actor) == bool(striker.actor)),
    )
    victim = next((character for character in opponents if character.id == defender), opponents[0])
    await table.check(do.Attack(Attempt(striker.id), Attempt(victim.id), Intent.WOUND))
    helped = bool(occupation) and striker.occupation is not None
    panel_id = partial(attack_panel.custom_id, table.ref(fight.id), striker.id, victim.id)
    rows: list[Row] = []
    selects = (
        (say("Who attacks…"), own, striker),
        (say("Whom…", context="to attack"), opponents, victim),
    )
    for number, (placeholder, among, chosen) in enumerate(selects, 1):
        if len(among) > 1:
            options = [_fighter_option(table, fighter, fighter is chosen) for fighter in among]
            shown = page_showing(say, options, page if select_used == number else None)
            rows.append((Select(placeholder, panel_id(helped, number), shown),))
    ref = table.single_use_ref(fight.id)
    attack_id = partial(submit_attack.custom_id, ref, striker.id, victim.id, helped)
    buttons = [
        Button(say(_INTENT_LABELS[intent]), attack_id(n), "danger")
        for n, intent in enumerate(Intent)
    ]
    if striker.occupation is not None:
        toggled = panel_id(not helped, 0)
        buttons.append(occupation_toggle(table, striker.occupation, toggled, helps=helped))
    target = striker.sum(Attribute.BODY, occupation=helped, modifier=0).target
    text = say(
        "{attacker} attacks {defender}, and hits on {target} or under. To do what?",
        attacker=bold_names(table, striker.id),
        defender=bold_names(table, victim.id),
        target=target,
    )
    return Reply(text, [*rows, tuple(buttons)])


def _fighter_option(table: TableView, fighter: Character, selected: bool) -> Option:
    name = plain_name(table, fighter.id)
    return Option(name, str(fighter.id), table.say(condition(fighter)) or None, selected)


@routes.add("lca.strike")
async def submit_attack(
    ctx: Context, attacker: int, defender: int, occupation: int, intent: int
) -> Reply | None:
    table = await as_player(ctx)
    attacker, defender = map(table.view.film.latest, (attacker, defender))
    attack = do.Attack(
        Attempt(attacker, occupation=bool(occupation)), Attempt(defender), list(Intent)[intent % 3]
    )
    return await table.play(attack)


@routes.add("lca.rule")
async def rule_on_harm(ctx: Context, character: int, harm: int) -> Reply | None:
    table = await as_gm(ctx)
    return await rule(table, character_with_id(table, character), list(Harm)[harm % len(Harm)])


def awaits_ruling(table: TableView, character: Character) -> bool:
    fight = table.view.film.fight
    return fight is not None and any(blow.defender == character.id for blow in fight.blows)


def is_worth_ruling(table: TableView, character: Character, harm: Harm) -> bool:
    """A ruling only ever adds harm. One that would add none is only worth making on a blow."""
    adds_nothing = {
        Harm.NONE: True,
        Harm.WOUNDED: character.wounds >= 1,
        Harm.BADLY_WOUNDED: character.wounds == 2,
        Harm.UNCONSCIOUS: character.unconscious,
    }
    return awaits_ruling(table, character) or not adds_nothing.get(harm)


async def rule(table: TableContext, character: Character, harm: Harm) -> Reply | None:
    if not is_worth_ruling(table, character, harm):
        raise Refused(
            "That would change nothing: {character} is {condition}, and no blow on them awaits "
            "your word. `/lca harm` only adds harm. To heal or wake them, use `/lca correct`.",
            character=bold_names(table, character.id),
            condition=full_condition(character),
        )
    return await table.play(do.Rule(character.id, resulting_harm(character, harm)))


@routes.add("lca.goal-form", FirstResponse.MODAL)
async def ask_goal(ctx: Context) -> Form:
    table = await as_player(ctx)
    fighter = _own_fighters(table)[0].id
    text_field = TextField(
        "goal",
        ctx.say("What do they want this round?"),
        ctx.say("Like: reach the detonator"),
        longest=LONGEST_LINE,
    )
    return Form(plain_name(table, fighter), set_goal.custom_id(table.ref(), fighter), [text_field])


@routes.add("lca.goal")
async def set_goal(ctx: Context, character: int) -> Reply | None:
    table, goal = await as_player(ctx), clean_text(ctx.field("goal"), LONGEST_LINE)
    fighter = character_with_id(table, character)
    return await table.play(lambda save_text: do.Goal(fighter.id, save_text(goal)))


def _read_fighters(table: TableContext, typed: str | None) -> tuple[int, ...]:
    """The characters or groups that were typed, or else everyone who is conscious."""
    cast = table.view.film.cast
    if not typed:
        return tuple(character.id for character in cast if not character.unconscious)
    named = {name: [character.id] for name, character in by_name(table, cast).items()}
    for character in (goon for goon in cast if goon.group):
        named.setdefault(table.words.text(character.name), []).append(character.id)
    pieces = [typed] if typed in named else filter(str.strip, re.split("[+,]", typed))
    return tuple(
        dict.fromkeys(fighter for piece in pieces for fighter in pick(piece, named, NOT_IN_FILM))
    )


@fight_command(
    "start",
    "start a fight, or add to it (GM)",
    fighters="Names joined with +; everyone if left out",
    order="By Fame, or by a roll of the dice",
    by_group="Goons roll once and act together",
)
async def start_command(
    ctx: Context,
    fighters: TypedList | None = None,
    order: Ordering | None = None,
    by_group: bool | None = None,
) -> Reply | None:
    table = await as_gm(ctx)
    joining = () if table.view.film.fight and not fighters else _read_fighters(table, fighters)
    return await start(table, joining, order, by_group)


async def start(
    table: TableContext, joining: tuple[int, ...], order: Ordering | None, by_group: bool | None
) -> Reply | None:
    """Start a fight, or add to it. Whatever is None stays as it is."""
    old = table.view.film.fight or NO_FIGHT
    action = do.StartFight(
        joining, order or old.ordering, old.by_group if by_group is None else by_group
    )
    same_order = (action.ordering, action.by_group) == (old.ordering, old.by_group)
    if old.fighters and same_order and {*joining} <= {*old.fighters}:
        raise Refused(
            "The fight is on already, and that would not change it. "
            "Add a fighter, or change the order or how goons act."
        )
    return await table.play(action)


@fight_command("end", "end the fight (GM)")
async def end_command(ctx: Context) -> Reply | None:
    return await (await as_gm(ctx)).play(do.EndFight())


@command(
    "attack",
    "attack somebody in the fight",
    target="Whom to attack",
    intent="What you mean to do",
    attribute="Body unless told",
    defence="What they defend with",
    modifier="For you, and reversed for them",
    occupation="Your job helps: +1",
    their_occupation="Theirs helps too",
    character="Who attacks",
)
async def attack_command(
    ctx: Context,
    target: Typed,
    intent: Literal["scratch", "wound", "kill"] = "wound",
    attribute: AttributeName = "Body",
    defence: AttributeName = "Body",
    modifier: Typed | None = None,
    occupation: bool = False,
    their_occupation: bool = False,
    character: Typed | None = None,
) -> Reply | None:
    table = await as_player(ctx)
    attack = Attempt(_acting_character(table, character), Attribute(attribute), occupation)
    defence_attempt = Attempt(
        character_named(table, target).id, Attribute(defence), their_occupation
    )
    return await table.play(
        do.Attack(attack, defence_attempt, Intent(intent), read_modifier(ctx.say, modifier))
    )


def _acting_character(table: TableContext, typed: str | None) -> int:
    return (character_named(table, typed) if typed else _own_fighters(table)[0]).id


@command(
    "goal", "say what your character wants this round", goal="Their goal", character="Whose goal"
)
async def goal_command(
    ctx: Context, goal: ShortText, character: Typed | None = None
) -> Reply | None:
    table = await as_player(ctx)
    return await table.play(
        lambda save_text: do.Goal(_acting_character(table, character), save_text(clean_text(goal)))
    )


@command(
    "turn", "end your turn, wait, flee or surrender", choice="What to do", character="Who does it"
)
async def turn_command(
    ctx: Context, choice: Choice, character: Typed | None = None
) -> Reply | None:
    table = await as_player(ctx)
    if character is None:
        return await turn(ctx, _CHOICES.index(choice))
    return await table.play(do.Turn((character_named(table, character).id,), choice))


@command(
    "harm", "say what a blow did, or hurt anyone (GM)", character="Who is hurt", harm="How badly"
)
async def harm_command(
    ctx: Context,
    character: Typed,
    harm: Literal["unharmed", "wounded", "badly wounded", "stunned", "unconscious"],
) -> Reply | None:
    table = await as_gm(ctx)
    return await rule(table, character_named(table, character), Harm(harm))


for _command in (attack_command, goal_command, turn_command):
    _command.autocomplete("character")(suggest_playable_character)
attack_command.autocomplete("target")(suggest_any_character)
attack_command.autocomplete("modifier")(suggest_modifiers)
harm_command.autocomplete("character")(suggest_any_character)
