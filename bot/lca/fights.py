"""Fights: the tracker's prompt, turns, attacks and the GM's rulings."""

import re
from functools import partial
from typing import Literal, TypeAlias, get_args

from discord import app_commands

from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.slash_commands import CommandDecorator, Typed, TypedList
from bot.lca.checks import occupation_toggle, read_modifier, suggest_modifiers
from bot.lca.context import (
    LONGEST_LINE,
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
from bot.lca.narration import full_condition
from bot.messages.controls import Button, Form, Option, Prompt, Reply, Row, Select, TextField
from bot.messages.matching import pick
from bot.messages.paging import page_showing, turned_to
from engine.core import Decision, Refused
from engine.core.phrases import phrase
from engine.lca import actions as do
from engine.lca.fights import likely_harm, resulting_harm
from engine.lca.legality import fight_in
from engine.lca.sheets import Attribute
from engine.lca.state import Attempt, Character, Fight, Harm, Intent, Ordering
from renders.lca.people import condition

Choice: TypeAlias = Literal["done", "wait", "flee", "surrender"]

_CHOICES: tuple[Choice, ...] = get_args(Choice)
_GOALS_SHOWN = 1
NO_FIGHT = Fight(0, (), "fame", by_group=True)  # how a fight is ordered unless the GM says

routes = Routes()
fight_group = app_commands.Group(name="fight", description=f"{TITLE}: run a fight", parent=group)
fight_command = CommandDecorator(TITLE, fight_group)


def fight_prompt(table: TableView, fight: Fight, decision: Decision) -> Prompt:
    film, ref = table.view.film, table.ref(fight.id)
    if not fight.acting:
        blow = fight.blows[0]
        outcome = "who turned the worst of it" if blow.defended else "who takes it in full"
        text = (
            f"{table.mention(film.gm)}, what does it do? "
            f"{bold_names(table, blow.attacker)} meant to "
            f"{blow.intent} {bold_names(table, blow.defender)}, {outcome}."
        )
        rulings = (
            Button(
                harm.capitalize(),
                rule_on_harm.custom_id(ref, blow.defender, n),
                "primary" if harm is likely_harm(blow) else "secondary",
            )
            for n, harm in enumerate(Harm)
        )
        return Prompt(text, (tuple(rulings),))
    lines = [
        f"⚔️ **Round {fight.round}.** {table.mention(*decision.seats)}: "
        f"{clipped_names(table, fight.acting)} to act."
    ]
    goals = [(fighter, goal) for fighter, goal in fight.goals if fighter in fight.acting]
    lines += (
        f"-# {bold_names(table, fighter)} wants to: {table.text(goal)}"
        for fighter, goal in goals[:_GOALS_SHOWN]
    )
    if later := [fighter for slot in fight.to_come for fighter in slot]:
        lines.append(f"-# Then {clipped_names(table, later)}.")
    if fight.waiting:
        lines.append(f"-# Waiting, and free to cut in: {clipped_names(table, fight.waiting)}.")
    first = (
        Button("Attack…", attack_panel.custom_id(ref, 0, 0, 0, 0), "danger", "⚔️"),
        Button("Goal…", ask_goal.custom_id(table.ref())),
        Button("Done", turn.custom_id(table.single_use_ref(fight.id), 0), "primary"),
        *([] if fight.last_call else [Button("Wait", turn.custom_id(ref, 1))]),
    )
    quits = tuple(Button(_CHOICES[n].capitalize(), ask_to_quit.custom_id(ref, n)) for n in (2, 3))
    return Prompt("\n".join(lines), (first, quits))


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
    verb, ref = _CHOICES[choice % len(_CHOICES)].capitalize(), table.ref(fight_in(table.view).id)
    names = clipped_names(table, [character.id for character in _own_fighters(table)])
    question = f"{verb}? That takes {names} out of the fight."
    return confirmation(table.say, question, verb, turn.custom_id(ref, choice), ref, danger=True)


@routes.add("lca.aim")
async def attack_panel(
    ctx: Context, attacker: int, defender: int, occupation: int, select_used: int
) -> Reply:
    """The panel for an attack. `select_used` is 1 for the attacker, 2 for the target, or 0."""
    table = await as_player(ctx)
    film, fight, own = table.view.film, fight_in(table.view), _own_fighters(table)
    page = turned_to(ctx.selected)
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
    selects = (("Who attacks…", own, striker), ("Whom…", opponents, victim))
    for number, (placeholder, among, chosen) in enumerate(selects, 1):
        if len(among) > 1:
            options = [_fighter_option(table, fighter, fighter is chosen) for fighter in among]
            shown = page_showing(table.say, options, page if select_used == number else None)
            rows.append((Select(placeholder, panel_id(helped, number), shown),))
    ref = table.single_use_ref(fight.id)
    attack_id = partial(submit_attack.custom_id, ref, striker.id, victim.id, helped)
    buttons = [
        Button(intent.capitalize(), attack_id(n), "danger") for n, intent in enumerate(Intent)
    ]
    if striker.occupation is not None:
        toggled = panel_id(not helped, 0)
        buttons.append(occupation_toggle(table, striker.occupation, toggled, helps=helped))
    target = striker.sum(Attribute.BODY, occupation=helped, modifier=0).target
    text = (
        f"{bold_names(table, striker.id)} attacks {bold_names(table, victim.id)}, and "
        f"hits on {target} or under. To do what?"
    )
    return Reply(text, [*rows, tuple(buttons)])


def _fighter_option(table: TableView, fighter: Character, selected: bool) -> Option:
    name = plain_name(table, fighter.id)
    return Option(name, str(fighter.id), condition(fighter) or None, selected)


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
            f"That would change nothing: {bold_names(table, character.id)} is "
            f"{full_condition(character)}, and no blow on them awaits your word. "
            "`/lca harm` only adds harm. To heal or wake them, use `/lca correct`."
        )
    return await table.play(do.Rule(character.id, resulting_harm(character, harm)))


@routes.add("lca.goal-form", FirstResponse.MODAL)
async def ask_goal(ctx: Context) -> Form:
    table = await as_player(ctx)
    fighter = _own_fighters(table)[0].id
    text_field = TextField(
        "goal", "What do they want this round?", "Like: reach the detonator", longest=LONGEST_LINE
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
        dict.fromkeys(
            fighter
            for piece in pieces
            for fighter in pick(piece, named, phrase("{typed} is not in this film."))
        )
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
        do.Attack(attack, defence_attempt, Intent(intent), read_modifier(modifier))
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
