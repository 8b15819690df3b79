"""Everything outside a fight: the cast, checks, the chair and the wrap."""

from dataclasses import replace

from engine.core import Seat
from engine.lca import actions as do
from engine.lca import events as ev
from engine.lca import fights, story
from engine.lca.checks import Roll, Sum
from engine.lca.sheets import fame_after
from engine.lca.state import Call, Character
from engine.lca.take import Take

SECRETS_KEPT = 5


def new_scene(take: Take, action: do.Scene) -> None:
    fighting = take.film.fight is not None
    characters = tuple(
        replace(one, just_failed=False, stunned=one.stunned if fighting else 0)
        for one in take.film.characters
    )
    take.film = replace(take.film, scenes=(*take.film.scenes, action.name), characters=characters)
    take.tell(ev.SceneBegan(len(take.film.scenes), action.name))
    if action.spotlight:
        story.open_scene(take)


def cast(take: Take, action: do.Cast) -> None:
    """An actor who was dropped and is cast again has still spent what they spent."""
    before = (one for one in take.film.roles if one.actor and one.actor.id == action.actor.id)
    spent = max((one.fame_spent for one in before), default=0)
    role = Character(
        take.new_id(),
        action.role,
        action.actor.sheet,
        action.occupation,
        action.status,
        action.actor,
    )
    _join(take, [replace(role, fame_spent=spent)])


def support(take: Take, action: do.Support) -> None:
    joining = [
        Character(take.new_id(), action.name, action.sheet, action.occupation)
        for _ in range(action.count)
    ]
    if action.count > 1 or action.after:
        joining = [
            replace(one, group=joining[0].id, number=n)
            for n, one in enumerate(joining, action.after + 1)
        ]
    _join(take, joining)


def drop(take: Take, character: int) -> None:
    take.put(replace(take.film[character], dropped=True))
    fights.withdraw(take, [character])
    film = take.film
    take.film = replace(
        film, calls=tuple(c for c in film.calls if c.attempt.character != character)
    )
    if fight := film.fight:
        blows = tuple(blow for blow in fight.blows if blow.defender != character)
        take.film = replace(take.film, fight=replace(fight, blows=blows))
    take.tell(ev.Dropped(character))


def correct(take: Take, action: do.Correct) -> None:
    before = take.film[action.character]
    after = corrected(before, action)
    take.put(after)
    take.tell(ev.Corrected(before, after))


def corrected(character: Character, action: do.Correct) -> Character:
    return replace(
        character,
        sheet=action.sheet,
        status=action.status,
        wounds=action.wounds,
        stunned=action.stunned,
        unconscious=action.unconscious,
        fame_spent=action.fame_spent,
    )


def check(take: Take, seat: Seat, action: do.Check) -> None:
    if not action.secret:
        take.tell(ev.Checked(take.attempt(action.attempt, action.modifier), action.reason))
        return
    roll = Roll(
        action.attempt.character, take.sum(action.attempt, action.modifier), take.dice("secret")
    )
    take.secret = (*take.secret, (seat, roll))[-SECRETS_KEPT:]
    take.tell(ev.RolledInSecret())


def call_for(take: Take, action: do.CallFor) -> None:
    call = Call(take.new_id(), action.attempt, action.modifier, action.reason)
    take.film = replace(take.film, calls=(*take.film.calls, call))
    take.tell(ev.Called(call))


def close_call(take: Take, call_id: int, *, roll: bool) -> None:
    call = next(one for one in take.film.calls if one.id == call_id)
    take.film = replace(take.film, calls=tuple(one for one in take.film.calls if one is not call))
    take.tell(
        ev.Checked(take.attempt(call.attempt, call.modifier), call.reason)
        if roll
        else ev.CalledOff(call)
    )


def oppose(take: Take, action: do.Oppose) -> None:
    first, second = (
        take.attempt(action.first, action.modifier),
        take.attempt(action.second, -action.modifier),
    )
    winners = [roll.character for roll in (first, second) if roll.succeeded]
    take.tell(ev.Opposed(first, second, winners[0] if len(winners) == 1 else None))


def fame_check(take: Take, character: int) -> None:
    roll = take.roll(character, Sum(None, take.film[character].sheet.fame))
    take.put(replace(take.film[character], fame_spent=take.film[character].fame_spent + 1))
    take.tell(ev.FameChecked(roll, take.film[character].fame_left))


def hand_over(take: Take, to: Seat) -> None:
    take.film = replace(take.film, gm=to)
    take.tell(ev.ChairTaken(to))


def resign(take: Take, seat: Seat) -> None:
    take.film = replace(take.film, left=(*take.film.left, seat))
    take.tell(ev.Left(seat))
    for character in take.film.cast:
        if character.actor and character.actor.seat == seat:
            drop(take, character.id)
    if seat == take.film.gm:
        if heirs := [one.actor.seat for one in take.film.cast if one.actor]:
            hand_over(take, heirs[0])
        else:
            take.film = replace(take.film, ended="abandoned", calls=(), fight=None)
            take.tell(ev.Ended("abandoned"))


def wrap(take: Take, action: do.Wrap) -> None:
    take.tell(ev.Ended("wrapped"))
    gains = []
    for character, actor in ((one, one.actor) for one in take.film.cast if one.actor):
        sheet, award = actor.sheet, character.id in action.awards
        roll = Roll(character.id, Sum(sheet.best, sheet[sheet.best]), take.dice())
        gain = fame_after(sheet.fame, roll.succeeded + award) - sheet.fame
        gains.append((character.id, gain))
        take.tell(ev.Reviewed(roll, award, gain))
    take.film = replace(take.film, ended="wrapped", gains=tuple(gains), calls=(), fight=None)


def _join(take: Take, joining: list[Character]) -> None:
    take.film = replace(take.film, characters=(*take.film.characters, *joining))
    take.tell(ev.Joined(tuple(joining)))
