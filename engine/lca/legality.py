"""What is legal, written once. The GM may act for anyone, and out of turn."""

from collections.abc import Iterator, Sequence

from engine.core import Refused, Seat
from engine.lca import actions as do
from engine.lca.production import corrected
from engine.lca.sheets import MOST_FAME, Attribute, Sheet
from engine.lca.state import THE_SET, Attempt, Call, Character, Fight, Harm, Intent, View

SEATS = range(1, 31)
MOST_CHARACTERS = 60
MOST_FIGHTERS = 40
MOST_CALLS = 30
LARGEST_FIGURE = 20  # for an attribute, a modifier or a stun

_FOR_THE_GM = (
    do.Title | do.Scene | do.Narrate | do.Cast | do.Support | do.Drop | do.HandOver | do.Correct
) | (do.CallFor | do.CallOff | do.StartFight | do.EndFight | do.Rule | do.Rename | do.Wrap)


def check(view: View, action: do.Action) -> None:
    film = view.film
    if film.ended:
        raise Refused("That film is over.")
    if view.seat is None or view.seat in film.left:
        raise Refused("You are not in this film.")
    if isinstance(action, _FOR_THE_GM) or (isinstance(action, do.Check) and action.secret):
        check_gm(view)
    if abs(getattr(action, "modifier", 0)) > LARGEST_FIGURE:
        raise Refused("A modifier can be {most} either way at most.", most=LARGEST_FIGURE)
    match action:
        case do.Title() | do.Scene() | do.Narrate() | do.Resign():
            pass
        case do.Say(_, character):
            _check_voice(view, character)
        case do.Pass():
            if view.seat not in film.spotlight:
                raise Refused("The scene is not waiting for you.")
        case do.Spotlight(seats):
            _check_spotlight(view, seats)
        case do.Cast(actor):
            _check_seat(view, actor.seat)
            _check_room(view, actor.sheet, 1)
            if any(one.actor and one.actor.id == actor.id for one in film.cast):
                raise Refused("That actor already has a role in this film.")
        case do.Support(_, sheet, _, count):
            _check_room(view, sheet, count)
        case do.Drop(character) | do.Rename(character) | do.Rule(character):
            present(view, character)
        case do.HandOver(to):
            _check_seat(view, to)
            if to == film.gm:
                raise Refused("They are in the chair already.")
        case do.Correct():
            _check_correction(view, action)
        case do.Check(attempt):
            _check_attempt(view, attempt, mine=True)
        case do.CallFor(attempt):
            _check_attempt(view, attempt)
            if len(film.calls) >= MOST_CALLS:
                raise Refused("{most} checks are waiting. Call one off first.", most=MOST_CALLS)
        case do.Answer(call):
            _mine(view, _call(view, call).attempt.character, awake=False)
        case do.CallOff(call):
            _call(view, call)
        case do.Oppose(first, second):
            _check_pair(view, first, second)
        case do.FameCheck(character):
            if not _mine(view, character, awake=False).fame_left:
                raise Refused("No Fame checks are left for this film.")
        case do.StartFight(fighters):
            _check_fighters(view, fighters)
        case do.EndFight():
            fight_in(view)
        case do.Goal(character):
            _fighting(view, [_mine(view, character).id])
        case do.Attack(attack, defence):
            _check_pair(view, attack, defence)
            _fighting(view, [attack.character, defence.character])
            _check_turn(view, attack.character)
        case do.Turn():
            _check_choice(view, action)
        case do.Wrap(awards):
            if any(present(view, one).actor is None for one in awards):
                raise Refused("Only actors can be given an award.")


def check_gm(view: View) -> None:
    if not view.is_gm:
        raise Refused("That is for the GM, {player}.", about=view.film.gm)


def check_spotlight_can_move(view: View) -> None:
    check_gm(view)
    if view.film.fight:
        raise Refused("A fight has its own order. The spotlight comes back when it ends.")
    if not view.film.players:
        raise Refused("No player has a character who is awake. **Cast** an actor first.")


def fight_in(view: View) -> Fight:
    if view.film.fight is None:
        raise Refused("There is no fight. The GM starts one with `/lca fight start`.")
    return view.film.fight


def candidates(view: View, decision: int | None) -> Iterator[do.Action]:
    """A sample of what might be done. Whatever needs words is left out."""
    film = view.film
    if decision in (None, THE_SET):
        yield do.Pass()
    yield from (do.Answer(call.id) for call in film.calls if decision in (None, call.id))
    if (fight := film.fight) and decision in (None, fight.id):
        for one in fight.acting:
            yield from (do.Turn((one,), "done"), do.Turn((one,), "wait"), do.Turn((one,), "flee"))
            yield from (
                do.Attack(Attempt(one), Attempt(foe), Intent.WOUND) for foe in fight.fighters
            )
        yield from (do.Rule(blow.defender, harm) for blow in fight.blows for harm in Harm)
    for character in film.cast if decision is None else ():
        yield do.FameCheck(character.id)
        yield from (do.Check(Attempt(character.id, attribute)) for attribute in Attribute)


def present(view: View, character: int) -> Character:
    if view.film.latest(character) != character:
        raise Refused("That character has a new name. Choose them again.")
    if view.film[character].dropped:
        raise Refused("That character has left the film.")
    return view.film[character]


def _mine(view: View, character: int, *, awake: bool = True) -> Character:
    found, player = present(view, character), view.film.player_of(character)
    if not view.is_gm and player != view.seat:
        raise Refused("That character is played by {player}.", about=player)
    if awake and found.unconscious and not view.is_gm:
        raise Refused("That character is unconscious, for as long as the GM likes.")
    return found


def _check_voice(view: View, character: int | None) -> None:
    """Not even the GM puts words in the mouth of a player's character."""
    if character is None:
        check_gm(view)
    elif (player := view.film.player_of(present(view, character).id)) != view.seat:
        raise Refused("That character is played by {player}.", about=player)


def _check_spotlight(view: View, seats: Sequence[Seat]) -> None:
    check_spotlight_can_move(view)
    if len(set(seats)) < len(seats) or not set(seats) <= set(view.film.players):
        raise Refused("The scene can wait only for players with a character who is awake.")


def _call(view: View, call_id: int) -> Call:
    for call in view.film.calls:
        if call.id == call_id:
            return call
    raise Refused("That check is no longer called for.")


def _check_seat(view: View, seat: Seat) -> None:
    if seat in view.film.left or not 0 <= seat < SEATS[-1]:
        raise Refused("They are not in this film.")


def _check_sheet(sheet: Sheet) -> None:
    if (
        not all(1 <= sheet[one] <= LARGEST_FIGURE for one in Attribute)
        or not 0 <= sheet.fame <= MOST_FAME
    ):
        raise Refused(
            "Attributes go from 1 to {most}, and Fame up to {most_fame}.",
            most=LARGEST_FIGURE,
            most_fame=MOST_FAME,
        )


def _check_room(view: View, sheet: Sheet, count: int) -> None:
    _check_sheet(sheet)
    if not 1 <= count <= MOST_CHARACTERS - len(view.film.cast):
        raise Refused(
            "A film holds {most} characters at a time. Drop some first.", most=MOST_CHARACTERS
        )


def _check_correction(view: View, action: do.Correct) -> None:
    character = present(view, action.character)
    _check_sheet(action.sheet)
    if not 0 <= action.stunned <= LARGEST_FIGURE or action.fame_spent < 0:
        raise Refused("Nobody has more Fame checks than Fame, or a stun of less than no rounds.")
    if corrected(character, action) == character:
        raise Refused("That changes nothing. Give at least one new figure.")


def _check_attempt(view: View, attempt: Attempt, *, mine: bool = False) -> None:
    character = _mine(view, attempt.character) if mine else present(view, attempt.character)
    if attempt.occupation and character.occupation is None:
        raise Refused("That character has no occupation to help them.")


def _check_pair(view: View, first: Attempt, second: Attempt) -> None:
    _check_attempt(view, first, mine=True)
    _check_attempt(view, second)
    if first.character == second.character:
        raise Refused("It takes two different characters.")


def _check_fighters(view: View, fighters: Sequence[int]) -> None:
    everyone = {*(view.film.fight.fighters if view.film.fight else ()), *fighters}
    if len(set(fighters)) < len(fighters) or len(everyone) > MOST_FIGHTERS:
        raise Refused("Name each fighter once, and {most} at most.", most=MOST_FIGHTERS)
    if sum(not present(view, one).unconscious for one in everyone) < 2:
        raise Refused("A fight takes two characters who are on their feet.")


def _fighting(view: View, characters: Sequence[int]) -> Fight:
    fight = fight_in(view)
    if any(one not in fight.fighters for one in characters):
        raise Refused("That character is not in the fight.")
    return fight


def _check_turn(view: View, character: int) -> None:
    fight = fight_in(view)
    if not view.is_gm and view.film[character].stunned:
        raise Refused("That character is stunned.")
    if not view.is_gm and character not in (*fight.acting, *fight.waiting):
        raise Refused("It is not that character's turn. You will be pinged when it is.")


def _check_choice(view: View, action: do.Turn) -> None:
    fight = _fighting(view, action.characters)
    if not action.characters or len(set(action.characters)) < len(action.characters):
        raise Refused("Name each character once.")
    for character in action.characters:
        _mine(view, character)
        if action.choice == "done":
            _check_turn(view, character)
        if action.choice == "wait" and (character not in fight.acting or fight.last_call):
            raise Refused("One can wait only on one's turn, and only once in a round.")
