"""A screenplay's stage directions: entrances, rolls and blows, without the channel's arithmetic."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.game import Words
from bot.lca.screenplay.elements import END_ISOLATE, ISOLATE
from bot.messages.text import one_line
from engine.core.phrases import Template, Text, listed, phrase, sentences
from engine.lca import events as ev
from engine.lca.checks import Roll
from engine.lca.names import ATTRIBUTES, FAME, RESULTS
from engine.lca.state import Film, Harm, Intent
from renders.lca.people import name_of

_ATTACKS = {
    Intent.SCRATCH: Template("{attacker} tries to scratch {defender}."),
    Intent.WOUND: Template("{attacker} tries to wound {defender}."),
    Intent.KILL: Template("{attacker} tries to kill {defender}."),
}
_HARMS = {
    Harm.NONE: Template("{character} takes no new harm."),
    Harm.WOUNDED: Template("{character} is wounded."),
    Harm.BADLY_WOUNDED: Template("{character} is badly wounded."),
    Harm.STUNNED: Template("{character} is stunned."),
    Harm.UNCONSCIOUS: Template("{character} is unconscious."),
}


def isolated(typed: str) -> str:
    """Somebody's words, to go inside a sentence."""
    return f"{ISOLATE}{one_line(typed)}{END_ISOLATE}"


@dataclass(frozen=True, slots=True)
class Directions:
    film: Film
    words: Words

    def of(self, event: ev.Event) -> Iterator[Text]:
        """The sentences for an event. One that is no part of the story has none."""
        who = self._names
        match event:
            case ev.Joined(characters):
                # Translators: a stage direction, for one character or several.
                yield phrase("Enter {characters}.", characters=who(*(one.id for one in characters)))
            case ev.Dropped(character):
                # Translators: a stage direction.
                yield phrase("Exit {character}.", character=who(character))
            case ev.Renamed(old_ids, characters):
                for old, new in zip(old_ids, characters, strict=True):
                    yield phrase("{old} is now called {new}.", old=who(old), new=who(new.id))
            case ev.Checked(roll, reason) if text := self.words.written(reason):
                name, why = who(roll.character), isolated(text)
                tried = phrase("{character} checks ({reason}).", character=name, reason=why)
                yield sentences(tried, _outcome(roll))
            case ev.Checked(roll):
                yield self._rolled(Template("{character} checks."), roll)
            case ev.Opposed(first, second, winner):
                name, other = who(first.character), who(second.character)
                tried = phrase("{character} opposes {other}.", character=name, other=other)
                yield sentences(tried, _outcome(first))
                yield self._rolled(Template("{character} resists."), second)
                if winner is None:
                    yield phrase("Little changes.")
                else:
                    yield phrase("{character} prevails.", character=who(winner))
            case ev.FameChecked(roll):
                yield self._rolled(Template("{character} calls on Fame."), roll)
            case ev.FightJoined(fighters, True) if fighters:
                yield phrase("A fight breaks out between {fighters}.", fighters=who(*fighters))
            case ev.FightJoined(fighters) if fighters:
                yield phrase("Into the fight: {fighters}.", fighters=who(*fighters))
            case ev.GoalStated(character, goal) if text := self.words.written(goal):
                wish = isolated(text)
                yield phrase("{character} wants to: {goal}", character=who(character), goal=wish)
            case ev.Attacked(attack, defender, intent, defence):
                attempt = _ATTACKS[intent](attacker=who(attack.character), defender=who(defender))
                yield sentences(attempt, _outcome(attack))
                if defence:
                    yield self._rolled(Template("{character} defends."), defence)
            case ev.TurnTaken(characters, "flee"):
                for one in characters:
                    yield phrase("{character} flees.", character=who(one))
            case ev.TurnTaken(characters, "surrender"):
                for one in characters:
                    yield phrase("{character} surrenders.", character=who(one))
            case ev.Harmed(character, harm):
                yield _HARMS[harm](character=who(character))
            case ev.FightEnded():
                yield phrase("The fight is over.")
            case ev.Reviewed(roll, award, gain):
                yield sentences(
                    self._rolled(Template("The critics judge {character}."), roll),
                    phrase("An outstanding performance!") if award else None,
                    phrase("Fame rises by {gain}.", gain=gain) if gain else phrase("Fame stays."),
                )
            case _:
                pass

    def _rolled(self, attempt: Template, roll: Roll) -> Text:
        """What a character tries, and how the dice fall."""
        return sentences(attempt(character=self._names(roll.character)), _outcome(roll))

    def _names(self, *characters: int) -> Text:
        return listed(isolated(name_of(self.film[one], self.words.text)) for one in characters)


def _outcome(roll: Roll) -> Text:
    (first, second), attribute = roll.dice, roll.sum.attribute
    # Translators: this follows a sentence about whoever rolls. {figure} is like "Body".
    return phrase(
        "Rolls {dice} on {figure}, needing {target} or under: {result}.",
        dice=f"{first}+{second}",
        figure=ATTRIBUTES[attribute] if attribute else FAME,
        target=roll.sum.target,
        result=RESULTS[roll.result],
    )
