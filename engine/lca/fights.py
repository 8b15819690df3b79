"""Combat: the order of each round, turns, attacks and harm."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeAlias

from engine.lca import actions as do
from engine.lca import events as ev
from engine.lca.sheets import Dice
from engine.lca.state import Blow, Character, Fight, Harm, Intent
from engine.lca.take import Take

Slot: TypeAlias = tuple[int, ...]

_FULL_HARM = {
    Intent.SCRATCH: Harm.NONE,
    Intent.WOUND: Harm.WOUNDED,
    Intent.KILL: Harm.BADLY_WOUNDED,
}


def likely_harm(blow: Blow) -> Harm:
    return Harm.NONE if blow.defended else _FULL_HARM[blow.intent]


def resulting_harm(character: Character, harm: Harm) -> Harm:
    """The ruling with the same effect that names it truly: a wound never lessens a bad one."""
    return Harm.BADLY_WOUNDED if harm is Harm.WOUNDED and character.wounds == 2 else harm


def start(take: Take, action: do.StartFight) -> None:
    old = take.film.fight or Fight(take.new_id(), (), action.ordering, action.by_group)
    joining = tuple(one for one in action.fighters if one not in old.fighters)
    take.tell(ev.FightJoined(joining, began=take.film.fight is None))
    fighters = old.fighters + joining
    _set(take, replace(old, fighters=fighters, ordering=action.ordering, by_group=action.by_group))


def end(take: Take) -> None:
    for character in take.film.characters:
        if character.stunned:
            take.put(replace(character, stunned=0))
    take.film = replace(take.film, fight=None)
    take.tell(ev.FightEnded())


def state_goal(take: Take, fight: Fight, action: do.Goal) -> None:
    goals = dict(fight.goals) | {action.character: action.goal}
    _set(take, replace(fight, goals=tuple(goals.items())))
    take.tell(ev.GoalStated(action.character, action.goal))


def attack(take: Take, fight: Fight, action: do.Attack) -> None:
    attacker, defender = action.attack.character, action.defence.character
    strike, defence = take.attempt(action.attack, action.modifier), None
    cuts_in = attacker not in fight.acting
    fight = _without_turns(fight, [attacker])
    if strike.succeeded:
        if not take.film[defender].unconscious:
            defence = take.attempt(action.defence, -action.modifier)
        blow = Blow(attacker, defender, action.intent, defended=bool(defence and defence.succeeded))
        fight = replace(fight, blows=(*fight.blows, blow))
        if cuts_in and fight.acting:
            # The turn that was interrupted goes on once the blow has been ruled on.
            fight = replace(fight, acting=(), to_come=(fight.acting, *fight.to_come))
    _set(take, fight)
    take.tell(ev.Attacked(strike, defender, action.intent, defence))


def take_turn(take: Take, fight: Fight, action: do.Turn) -> None:
    fight = _without_turns(fight, action.characters)
    if action.choice == "wait":
        fight = replace(fight, waiting=fight.waiting + action.characters)
    _set(take, fight)
    if action.choice in ("flee", "surrender"):
        withdraw(take, action.characters)
    take.tell(ev.TurnTaken(action.characters, action.choice))


def withdraw(take: Take, characters: Sequence[int]) -> None:
    if fight := take.film.fight:
        fighters = tuple(one for one in fight.fighters if one not in characters)
        _set(take, replace(_without_turns(fight, characters), fighters=fighters))


def rule(take: Take, action: do.Rule) -> None:
    character, rounds = take.film[action.character], 0
    match action.harm:
        case Harm.WOUNDED:
            character = replace(character, wounds=character.wounds or 1)
        case Harm.BADLY_WOUNDED:
            character = replace(character, wounds=2)
        case Harm.STUNNED:
            (die,), take.chance = take.chance.below("dice", [6])
            rounds = die + 1
            character = replace(character, stunned=max(character.stunned, rounds))
        case Harm.UNCONSCIOUS:
            character = replace(character, unconscious=True)
        case Harm.NONE:
            pass
    take.put(character)
    take.tell(ev.Harmed(character.id, action.harm, rounds))
    fight = take.film.fight
    if fight and (blow := next((b for b in fight.blows if b.defender == character.id), None)):
        at = fight.blows.index(blow)
        _set(take, replace(fight, id=take.new_id(), blows=fight.blows[:at] + fight.blows[at + 1 :]))


def settle(take: Take) -> None:
    """Move the fight on until somebody must act or the GM must rule.

    Blows are ruled on only once all who act at once have acted, so that none is cut short.
    """
    while fight := take.film.fight:
        able = [one for one in fight.fighters if not take.film[one].unconscious]
        acting = tuple(one for one in fight.acting if one in able and not take.film[one].stunned)
        if acting != fight.acting:
            _set(take, replace(fight, acting=acting))
        elif fight.blows and not fight.acting and not fight.ruling:
            _set(take, replace(fight, id=take.new_id(), ruling=True))
        elif fight.blows:
            return
        elif len(able) < 2:
            end(take)
        elif fight.acting:
            return
        elif fight.to_come:
            _next_turn(take, replace(fight, to_come=fight.to_come[1:]), fight.to_come[0])
        elif fight.waiting:
            _next_turn(take, replace(fight, waiting=(), last_call=True), fight.waiting)
        else:
            _next_round(take, fight, able)


def _next_turn(take: Take, fight: Fight, slot: Slot) -> None:
    acting = []
    for character in (take.film[one] for one in slot):
        if character.stunned and not character.unconscious:
            take.put(replace(character, stunned=character.stunned - 1))
            take.tell(ev.StillStunned(character.id, character.stunned - 1))
        else:
            acting.append(character.id)
    _set(take, replace(fight, id=take.new_id(), acting=tuple(acting), ruling=False))


def _next_round(take: Take, fight: Fight, able: list[int]) -> None:
    units: dict[int, Slot] = {}
    for character in (take.film[one] for one in able):
        key = character.group if fight.by_group and character.group else character.id
        units[key] = (*units.get(key, ()), character.id)
    rolls: dict[Slot, Dice] = {}

    def by_dice(tied: list[Slot]) -> list[Slot]:
        if len(tied) == 1:
            return tied
        rolls.update({unit: take.dice() for unit in tied})
        return [sum(equals, ()) for equals in _ranked(tied, lambda unit: sum(rolls[unit]))]

    ranks = [list(units.values())]
    if fight.ordering == "fame":
        ranks = _ranked(ranks[0], lambda unit: take.film[unit[0]].sheet.fame)
    order = tuple(slot for tied in ranks for slot in by_dice(tied))
    # Goals stated while the last round ran were for that round.
    _set(take, replace(fight, round=fight.round + 1, to_come=order, goals=(), last_call=False))
    take.tell(ev.RoundBegan(fight.round + 1, order, tuple((u[0], d) for u, d in rolls.items())))


def _ranked(units: list[Slot], by: Callable[[Slot], int]) -> list[list[Slot]]:
    return [list(equals) for _, equals in groupby(sorted(units, key=by, reverse=True), by)]


def _without_turns(fight: Fight, characters: Sequence[int]) -> Fight:
    def others(slot: Slot) -> Slot:
        return tuple(one for one in slot if one not in characters)

    to_come = tuple(filter(None, map(others, fight.to_come)))
    return replace(
        fight, acting=others(fight.acting), to_come=to_come, waiting=others(fight.waiting)
    )


def _set(take: Take, fight: Fight) -> None:
    take.film = replace(take.film, fight=fight)
