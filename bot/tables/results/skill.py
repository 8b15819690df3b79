"""How a result moves its players' skills, by OpenSkill's Plackett-Luce model."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.store import Placing

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def points(self) -> float:
        """A cautious estimate, on a scale where a newcomer has 1000."""
        return 1000 + 40 * (self.mu - 3 * self.sigma)


NEWCOMER = Skill(_MODEL.mu, _MODEL.sigma)


def before(placing: Placing) -> Skill:
    """Somebody who had erased their data by the end of the game counts as a newcomer."""
    if placing.mu is None or placing.sigma is None:
        return NEWCOMER
    return Skill(placing.mu, placing.sigma)


def after(placings: Sequence[Placing]) -> dict[int, Skill]:
    """The new skill of each player whom a result rates, by their index in its placings.

    It takes two people, of whom one finished. A recused moderator can only lose, and the others
    are rated as beating them.
    """
    people = {index: row for index, row in enumerate(placings) if row.is_person}
    rated = {index: row for index, row in people.items() if row.counts and row.status != "recused"}
    ranked = rated | {index: row for index, row in people.items() if row.status == "recused"}
    skills = {}
    if len(ranked) > 1 and any(row.won or row.status == "finished" for row in rated.values()):
        new = rate([before(row) for row in ranked.values()], [row.place for row in ranked.values()])
        skills = {index: skill for index, skill in zip(ranked, new, strict=True) if index in rated}
    for index, row in people.items():
        if row.counts and row.status == "recused":
            seated = (other for other in people.values() if other.seat is not None)
            field = [before(other) for other in seated if other is not row]
            skill = _in_order(field[: row.behind], before(row), field[row.behind :])
            if skill.points < before(row).points:
                skills[index] = skill
    return skills


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """The players' new skills. A tie earns the mean of all the places that it covers.

    OpenSkill's own handling of ties is not used: it can give joint winners less than the third.
    """
    order = sorted(range(len(skills)), key=lambda index: (places[index], skills[index]))
    if len(set(places)) == len(places):
        rated = _rate([skills[index] for index in order])
        return [rated[order.index(index)] for index in range(len(skills))]
    new = []
    for index, (skill, place) in enumerate(zip(skills, places, strict=True)):
        others = [skills[other] for other in order if other != index]
        first = sum(other < place for other in places)
        covered = range(first, first + places.count(place))
        each = [_in_order(others[:ahead], skill, others[ahead:]) for ahead in covered]
        new.append(Skill(*map(fmean, zip(*each, strict=True))))
    return new


def _in_order(ahead: Sequence[Skill], own: Skill, behind: Sequence[Skill]) -> Skill:
    return _rate([*ahead, own, *behind])[len(ahead)] if ahead or behind else own


def _rate(best_first: Sequence[Skill]) -> list[Skill]:
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in best_first])
    return [Skill(rating.mu, rating.sigma) for (rating,) in teams]
