"""A check: two dice, at or under a target."""

from dataclasses import dataclass
from enum import StrEnum

from engine.lca.sheets import Attribute, Dice

DIFFICULTIES = {"trivial": 4, "easy": 2, "normal": 0, "hard": -2, "very hard": -4}


class Result(StrEnum):
    CRITICAL = "critical success"
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"


def judge(total: int, target: int) -> Result:
    if total == 2:
        return Result.SUCCESS if target < 3 else Result.CRITICAL
    if total == 12:
        return Result.FAILURE if target > 11 else Result.FUMBLE
    return Result.SUCCESS if total <= target else Result.FAILURE


@dataclass(frozen=True, slots=True)
class Sum:
    """What a target is made of. With no attribute, `base` is Fame."""

    attribute: Attribute | None
    base: int
    role: int = 0
    occupation: int = 0
    modifier: int = 0
    wounds: int = 0

    @property
    def target(self) -> int:
        return self.base + self.role + self.occupation + self.modifier + self.wounds


@dataclass(frozen=True, slots=True)
class Roll:
    character: int
    sum: Sum
    dice: Dice

    @property
    def result(self) -> Result:
        return judge(sum(self.dice), self.sum.target)

    @property
    def succeeded(self) -> bool:
        return self.result in (Result.CRITICAL, Result.SUCCESS)
