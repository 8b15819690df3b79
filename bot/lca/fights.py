"""Fights: the tracker's prompt, turns, attacks and the GM's rulings."""

import re
from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

from discord import app_commands

from bot.lca.checks import modifiers, occupation_switch, read_modifier
from bot.lca.table import (
    LONGEST_LINE,
    TITLE,
    AttributeName,
    Line,
    Sitting,
    Stage,
    anyone,
    bare,
    by_name,
    called,
    character_named,
    command,
    direct,
    group,
    mine,
    playable,
    sit,
    written,
)
from bot.ui.choices import Typed, TypedList, pick
from bot.ui.confirm import confirmation
from bot.ui.controls import Blank, Button, Form, Option, Prompt, Reply, Row, Select
from bot.ui.paging import page_showing, turned_to
from bot.ui.routes import Routes
from bot.ui.visit import First, Visit
from engine.core import Decision, Refused
from engine.lca import actions as do
from engine.lca.fights import likely_harm
from engine.lca.legality import fight_in
from engine.lca.sheets import Attribute
from engine.lca.state import Attempt, Character, Fight, Harm, Intent, Ordering
from renders.lca.people import condition

Choice: TypeAlias = Literal["done", "wait", "flee", "surrender"]

_CHOICES: tuple[Choice, ...] = get_args(Choice)
_GOALS_SHOWN = 1
_NAMES_ROOM = 250  # characters for one list of fighters; the tracker's picture has them all

routes = Routes()
fight_group = app_commands.Group(name="fight", description=f"{TITLE}: run a fight", parent=group)


def fight_prompt(stage: Stage, fight: Fight, decision: Decision) -> Prompt:
    film, anchor = stage.view.film, stage.anchor(fight.id)
    if not fight.acting:
        blow = fight.blows[0]
        outcome = "who turned the worst of it" if blow.defended else "who takes it in full"
        text = (
            f"{stage.call(film.gm)}, what does it do? {called(stage, blow.attacker)} meant to "
            f"{blow.intent} {called(stage, blow.defender)}, {outcome}."
        )
        rulings = (
            Button(
                harm.capitalize(),
                rule.at(anchor, blow.defender, n),
                "primary" if harm is likely_harm(blow) else "secondary",
            )
            for n, harm in enumerate(Harm)
        )
        return Prompt(text, (tuple(rulings),))
    lines = [
        f"⚔️ **Round {fight.round}.** {stage.call(*decision.seats)}: "
        f"{_few(stage, fight.acting)} to act."
    ]
    goals = [(one, goal) for one, goal in fight.goals if one in fight.acting][:_GOALS_SHOWN]
    lines += (f"-# {called(stage, one)} wants to: {stage.text(goal)}" for one, goal in goals)
    if later := [one for slot in fight.to_come for one in slot]:
        lines.append(f"-# Then {_few(stage, later)}.")
    if fight.waiting:
        lines.append(f"-# Waiting, and free to cut in: {_few(stage, fight.waiting)}.")
    first = (
        Button("Attack…", aim.at(anchor, 0, 0, 0, 0), "danger", "⚔️"),
        Button("Goal…", ask_goal.at(stage.anchor())),
        Button("Done", turn.at(stage.once(fight.id), 0), "primary"),
        *([] if fight.last_call else [Button("Wait", turn.at(anchor, 1))]),
    )
    return Prompt(
        "\n".join(lines),
        (first, tuple(Button(_CHOICES[n].capitalize(), ask_to_quit.at(anchor, n)) for n in (2, 3))),
    )


def _few(stage: Stage, characters: Sequence[int]) -> str:
    shown = len(characters)
    while shown > 1 and len(called(stage, *characters[:shown])) > _NAMES_ROOM:
        shown -= 1
    return called(stage, *characters[:shown]) + (
        f", and {len(characters) - shown} more" if shown < len(characters) else ""
    )


def _up(at: Sitting) -> list[Character]:
    """The visitor's fighters whose turn it is, or else those who wait, or else all of them."""
    fight = fight_in(at.view)
    for among in (fight.acting, fight.waiting, fight.fighters):
        if own := [one for one in mine(at) if one.id in among]:
            return own
    raise Refused("You have no character in this fight.")


@routes.add("lca.turn")
async def turn(visit: Visit, choice: int) -> Reply | None:
    at = await sit(visit)
    own = tuple(one.id for one in _up(at))
    if choice == 0 and not {*own} & {*fight_in(at.view).acting, *fight_in(at.view).waiting}:
        raise Refused("It is not your turn. The GM can end anybody's with `/lca turn`.")
    return await at.play(do.Turn(own, _CHOICES[choice % len(_CHOICES)]))


@routes.add("lca.quit-ask")
async def ask_to_quit(visit: Visit, choice: int) -> Reply:
    at = await sit(visit)
    verb, anchor = _CHOICES[choice % len(_CHOICES)].capitalize(), at.anchor(fight_in(at.view).id)
    question = f"{verb}? That takes {_few(at, [one.id for one in _up(at)])} out of the fight."
    return confirmation(question, verb, turn.at(anchor, choice), anchor, grave=True)


@routes.add("lca.aim")
async def aim(visit: Visit, attacker: int, defender: int, occupation: int, choosing: int) -> Reply:
    """An attack by taps. `choosing` says which select was used: 1 the attacker, 2 the target."""
    at = await sit(visit)
    film, fight, own = at.view.film, fight_in(at.view), _up(at)
    page = turned_to(visit)
    attacker, defender = (
        sum(visit.numbers) if choosing == n and page is None else old
        for n, old in enumerate((attacker, defender), 1)
    )
    who = next((one for one in own if one.id == attacker), own[0])
    # Those whom somebody else plays come first, as a select holds only so many.
    foes = sorted(
        (film[one] for one in fight.fighters if one != who.id),
        key=lambda one: (one.unconscious, bool(one.actor) == bool(who.actor)),
    )
    foe = next((one for one in foes if one.id == defender), foes[0])
    at.check(do.Attack(Attempt(who.id), Attempt(foe.id), Intent.WOUND))
    helped, anchor = bool(occupation) and who.occupation is not None, at.anchor(fight.id)
    rows: list[Row] = []
    for number, (placeholder, among, chosen) in enumerate(
        (("Who attacks…", own, who), ("Whom…", foes, foe)), 1
    ):
        if len(among) > 1:
            options = tuple(
                Option(bare(at, one.id), str(one.id), condition(one) or None, one is chosen)
                for one in among
            )
            options = page_showing(options, page if choosing == number else None)
            rows.append(
                (Select(placeholder, aim.at(anchor, who.id, foe.id, helped, number), options),)
            )
    buttons = [
        Button(
            intent.capitalize(), strike.at(at.once(fight.id), who.id, foe.id, helped, n), "danger"
        )
        for n, intent in enumerate(Intent)
    ]
    if who.occupation is not None:
        toggled = aim.at(anchor, who.id, foe.id, not helped, 0)
        buttons.append(occupation_switch(at, who.occupation, toggled, helps=helped))
    target = who.sum(Attribute.BODY, occupation=helped, modifier=0).target
    text = (
        f"{called(at, who.id)} attacks {called(at, foe.id)}, and "
        f"hits on {target} or under. To do what?"
    )
    return Reply(text, [*rows, tuple(buttons)])


@routes.add("lca.strike")
async def strike(
    visit: Visit, attacker: int, defender: int, occupation: int, intent: int
) -> Reply | None:
    attack = do.Attack(
        Attempt(attacker, occupation=bool(occupation)), Attempt(defender), list(Intent)[intent % 3]
    )
    return await (await sit(visit)).play(attack)


@routes.add("lca.rule")
async def rule(visit: Visit, character: int, harm: int) -> Reply | None:
    return await (await sit(visit)).play(do.Rule(character, list(Harm)[harm % len(Harm)]))


@routes.add("lca.goal-form", First.MODAL)
async def ask_goal(visit: Visit) -> Form:
    at = await sit(visit)
    who = _up(at)[0].id
    blank = Blank(
        "goal", "What do they want this round?", "Like: reach the detonator", longest=LONGEST_LINE
    )
    return Form(bare(at, who), set_goal.at(at.anchor(), who), [blank])


@routes.add("lca.goal")
async def set_goal(visit: Visit, character: int) -> Reply | None:
    goal = written(visit.written("goal"), LONGEST_LINE)
    return await (await sit(visit)).play(lambda change: do.Goal(character, change.keep(goal)))


def _fighters(at: Sitting, typed: str | None) -> tuple[int, ...]:
    """The characters named, a group by its name, or else everyone who is on their feet."""
    cast = at.view.film.cast
    if not typed:
        return tuple(one.id for one in cast if not one.unconscious)
    named = {name: [one.id] for name, one in by_name(at, cast).items()}
    for one in (goon for goon in cast if goon.group):
        named.setdefault(at.words.text(one.name), []).append(one.id)
    pieces = [typed] if typed in named else filter(str.strip, re.split("[+,]", typed))
    return tuple(
        dict.fromkeys(one for piece in pieces for one in pick(piece, named, "in this film"))
    )


@command(
    "start",
    "start a fight, or add to it (GM)",
    fight_group,
    fighters="Names joined with +; everyone if left out",
    order="By Fame, or by a roll of the dice",
    by_group="Goons roll once and act together",
)
async def start_command(
    visit: Visit,
    fighters: TypedList | None = None,
    order: Ordering | None = None,
    by_group: bool | None = None,
) -> Reply | None:
    at = await direct(visit)
    old = at.view.film.fight or Fight(0, (), "fame", by_group=True)
    joining = () if old.fighters and not fighters else _fighters(at, fighters)
    return await at.play(
        do.StartFight(
            joining, order or old.ordering, old.by_group if by_group is None else by_group
        )
    )


@command("end", "end the fight (GM)", fight_group)
async def end_command(visit: Visit) -> Reply | None:
    return await (await direct(visit)).play(do.EndFight())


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
    visit: Visit,
    target: Typed,
    intent: Literal["scratch", "wound", "kill"] = "wound",
    attribute: AttributeName = "Body",
    defence: AttributeName = "Body",
    modifier: Typed | None = None,
    occupation: bool = False,
    their_occupation: bool = False,
    character: Typed | None = None,
) -> Reply | None:
    at = await sit(visit)
    attack = Attempt(_acting(at, character), Attribute(attribute), occupation)
    parry = Attempt(character_named(at, target).id, Attribute(defence), their_occupation)
    return await at.play(do.Attack(attack, parry, Intent(intent), read_modifier(modifier)))


def _acting(at: Sitting, typed: str | None) -> int:
    return (character_named(at, typed) if typed else _up(at)[0]).id


@command(
    "goal", "say what your character wants this round", goal="Their goal", character="Whose goal"
)
async def goal_command(visit: Visit, goal: Line, character: Typed | None = None) -> Reply | None:
    at = await sit(visit)
    return await at.play(lambda change: do.Goal(_acting(at, character), change.keep(written(goal))))


@command(
    "turn", "end your turn, wait, flee or surrender", choice="What to do", character="Who does it"
)
async def turn_command(
    visit: Visit, choice: Choice, character: Typed | None = None
) -> Reply | None:
    at = await sit(visit)
    if character is None:
        return await turn(visit, _CHOICES.index(choice))
    return await at.play(do.Turn((character_named(at, character).id,), choice))


@command(
    "harm", "say what a blow did, or hurt anyone (GM)", character="Who is hurt", harm="How badly"
)
async def harm_command(
    visit: Visit,
    character: Typed,
    harm: Literal["unharmed", "wounded", "badly wounded", "stunned", "unconscious"],
) -> Reply | None:
    at = await direct(visit)
    return await at.play(do.Rule(character_named(at, character).id, Harm(harm)))


for _command in (attack_command, goal_command, turn_command):
    _command.autocomplete("character")(playable)
attack_command.autocomplete("target")(anyone)
attack_command.autocomplete("modifier")(modifiers)
harm_command.autocomplete("character")(anyone)
