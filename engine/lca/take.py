"""The working copy of a state while one move is played out."""

from dataclasses import replace

from engine.core import Step
from engine.lca.checks import Roll, Sum
from engine.lca.events import Event
from engine.lca.sheets import Dice
from engine.lca.state import Attempt, Character, State


class Take:
    def __init__(self, state: State) -> None:
        self.film = state.film
        self.chance = state.chance
        self.secret = state.secret
        self.events: list[Event] = []

    def step(self) -> Step[State, Event]:
        return Step(State(self.film, self.chance, self.secret), tuple(self.events))

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def new_id(self) -> int:
        self.film = replace(self.film, last_id=self.film.last_id + 1)
        return self.film.last_id

    def put(self, character: Character) -> None:
        characters = tuple(
            character if old.id == character.id else old for old in self.film.characters
        )
        self.film = replace(self.film, characters=characters)

    def dice(self, stream: str = "dice") -> Dice:
        dice, self.chance = self.chance.two_dice(stream)
        return dice

    def roll(self, character: int, target: Sum) -> Roll:
        """A roll in the open. Failing one is what a Fame check is offered for."""
        roll = Roll(character, target, self.dice())
        failed = target.attribute is not None and not roll.succeeded
        self.put(replace(self.film[character], just_failed=failed))
        return roll

    def attempt(self, attempt: Attempt, modifier: int) -> Roll:
        return self.roll(attempt.character, self.sum(attempt, modifier))

    def sum(self, attempt: Attempt, modifier: int) -> Sum:
        character = self.film[attempt.character]
        return character.sum(attempt.attribute, occupation=attempt.occupation, modifier=modifier)
