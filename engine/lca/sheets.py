"""Attributes, status, and making an actor or one of the supporting cast."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeAlias

from engine.core import Chance

FIRST_FAME, MOST_FAME = 3, 11

Dice: TypeAlias = tuple[int, int]
Stock: TypeAlias = Literal["5-6-7", "ordinary", "goons"]


class Attribute(StrEnum):
    BODY = "Body"
    SMARTS = "Smarts"
    STYLE = "Style"


class Status(StrEnum):
    EXTRA = "Extra"
    CO_STAR = "Co-Star"
    STAR = "Star"
    SUPERSTAR = "Superstar"


_LEAST_FAME = {Status.SUPERSTAR: 11, Status.STAR: 7, Status.CO_STAR: 5}
# To the best attribute, and to the other two.
_BONUS = {
    Status.EXTRA: (0, 0),
    Status.CO_STAR: (1, 0),
    Status.STAR: (1, 1),
    Status.SUPERSTAR: (2, 1),
}
_STOCK: dict[Stock, tuple[int, int, int]] = {
    "5-6-7": (7, 6, 5),
    "ordinary": (6, 6, 6),
    "goons": (5, 4, 3),
}


@dataclass(frozen=True, slots=True)
class Sheet:
    body: int
    smarts: int
    style: int
    best: Attribute
    fame: int = FIRST_FAME

    def __getitem__(self, attribute: Attribute) -> int:
        return (self.body, self.smarts, self.style)[list(Attribute).index(attribute)]

    @property
    def status(self) -> Status:
        return next((one for one, least in _LEAST_FAME.items() if self.fame >= least), Status.EXTRA)

    @property
    def highest(self) -> list[Attribute]:
        """The highest attributes. If several tie, the player names the best."""
        return [one for one in Attribute if self[one] == max(self.body, self.smarts, self.style)]

    @property
    def may_reroll(self) -> bool:
        return max(self.body, self.smarts, self.style) < 7

    def bonus(self, role: Status, attribute: Attribute) -> int:
        return _BONUS[role][attribute is not self.best]


def roll_actor(chance: Chance) -> tuple[Sheet, list[list[Dice]]]:
    """A new actor, and each attribute's rolls: a 2 or a 12 is rolled again."""
    rolls: list[list[Dice]] = [[] for _ in Attribute]
    for tries in rolls:
        while not tries or sum(tries[-1]) in (2, 12):
            dice, chance = chance.two_dice("actor")
            tries.append(dice)
    body, smarts, style = totals = [sum(tries[-1]) for tries in rolls]
    return Sheet(body, smarts, style, list(Attribute)[totals.index(max(totals))]), rolls


def stock(kind: Stock, best: Attribute) -> Sheet:
    highest, *others = _STOCK[kind]
    body, smarts, style = (highest if one is best else others.pop(0) for one in Attribute)
    return Sheet(body, smarts, style, best)


def fame_after(fame: int, gain: int) -> int:
    return min(MOST_FAME, fame + gain)
