"""A screenplay's stage directions: entrances, rolls and blows, without the channel's arithmetic."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.game import Words
from bot.lca.screenplay.elements import END_ISOLATE, ISOLATE
from bot.messages.text import one_line
from engine.core.words import listed
from engine.lca import events as ev
from engine.lca.checks import Roll
from engine.lca.state import Film, Harm
from renders.lca.people import name_of


def isolated(typed: str) -> str:
    """Somebody's words, to go inside a sentence."""
    return f"{ISOLATE}{one_line(typed)}{END_ISOLATE}"


@dataclass(frozen=True, slots=True)
class Directions:
    film: Film
    words: Words

    def of(self, event: ev.Event) -> Iterator[str]:
        """The sentences for an event. One that is no part of the story has none."""
        who = self._names
        match event:
            case ev.Joined(characters):
                yield f"Enter {who(*(one.id for one in characters))}."
            case ev.Dropped(character):
                yield f"Exit {who(character)}."
            case ev.Renamed(old_ids, characters):
                for old, new in zip(old_ids, characters, strict=True):
                    yield f"{who(old)} is now called {who(new.id)}."
            case ev.Checked(roll, reason):
                why = f" ({isolated(text)})" if (text := self.words.written(reason)) else ""
                yield f"{who(roll.character)} checks{why}. {_outcome(roll)}"
            case ev.Opposed(first, second, winner):
                yield f"{who(first.character)} opposes {who(second.character)}. {_outcome(first)}"
                yield f"{who(second.character)} resists. {_outcome(second)}"
                yield "Little changes." if winner is None else f"{who(winner)} prevails."
            case ev.FameChecked(roll):
                yield f"{who(roll.character)} calls on Fame. {_outcome(roll)}"
            case ev.FightJoined(fighters, began) if fighters:
                names = who(*fighters)
                yield (
                    f"A fight breaks out between {names}." if began else f"Into the fight: {names}."
                )
            case ev.GoalStated(character, goal) if text := self.words.written(goal):
                yield f"{who(character)} wants to: {isolated(text)}"
            case ev.Attacked(attack, defender, intent, defence):
                attacker = who(attack.character)
                yield f"{attacker} tries to {intent} {who(defender)}. {_outcome(attack)}"
                if defence:
                    yield f"{who(defender)} defends. {_outcome(defence)}"
            case ev.TurnTaken(characters, "flee"):
                yield from (f"{who(one)} flees." for one in characters)
            case ev.TurnTaken(characters, "surrender"):
                yield from (f"{who(one)} surrenders." for one in characters)
            case ev.Harmed(character, Harm.NONE):
                yield f"{who(character)} takes no new harm."
            case ev.Harmed(character, harm):
                yield f"{who(character)} is {harm}."
            case ev.FightEnded():
                yield "The fight is over."
            case ev.Reviewed(roll, award, gain):
                prize = " An outstanding performance!" if award else ""
                fame = f"Fame rises by {gain}." if gain else "Fame stays."
                yield f"The critics judge {who(roll.character)}. {_outcome(roll)}{prize} {fame}"
            case _:
                pass

    def _names(self, *characters: int) -> str:
        return listed(isolated(name_of(self.film[one], self.words.text)) for one in characters)


def _outcome(roll: Roll) -> str:
    first, second = roll.dice
    return (
        f"Rolls {first}+{second} on {roll.sum.attribute or 'Fame'}, "
        f"needing {roll.sum.target} or under: {roll.result}."
    )
