"""A film arranged for a test. Texts are numbers that nothing here looks up."""

from dataclasses import replace

import pytest

from engine.core import Chance, Refused
from engine.lca import LightsCameraAction
from engine.lca import actions as do
from engine.lca.sheets import Attribute, Sheet, Status
from engine.lca.state import Actor

GM, ANN, BOB = range(3)


def sheet(body=7, smarts=6, style=5, fame=3, best=Attribute.BODY):
    return Sheet(body, smarts, style, best, fame)


def loaded(chance, totals, stream="dice"):
    """The real stream, skipped along to where it rolls these totals."""
    while True:
        after, rolled = chance, []
        for total in totals:
            dice, after = after.two_dice(stream)
            if sum(dice) != total:
                break
            rolled.append(total)
        if rolled == list(totals):
            return chance
        _, chance = chance.below(stream, [6])


class Set:
    def __init__(self):
        self.rules = LightsCameraAction()
        self.state = self.rules.start(3, Chance.seeded("set")).state

    @property
    def film(self):
        return self.state.film

    @property
    def fight(self):
        return self.film.fight

    def view(self, seat):
        return self.rules.view(self.state, seat)

    def awaited(self):
        return [decision.seats for decision in self.rules.decisions(self.view(None))]

    def play(self, seat, action, *totals):
        step = self.rules.apply(
            replace(self.state, chance=loaded(self.state.chance, totals)), seat, action
        )
        self.state, self.events = step.state, step.events
        return self.events[0]

    def refuses(self, seat, action, reason):
        with pytest.raises(Refused, match=reason):
            self.rules.apply(self.state, seat, action)

    def cast(self, seat, status=Status.EXTRA, actor=None, **figures):
        actor = Actor(actor or 100 + self.film.last_id, seat, 0, 0, sheet(**figures))
        return self.play(GM, do.Cast(actor, 0, 0, status)).characters[0].id

    def support(self, count=1, **figures):
        return [
            one.id for one in self.play(GM, do.Support(0, sheet(**figures), count=count)).characters
        ]

    def default(self, seat):
        return self.rules.default(self.view(seat), self.rules.decisions(self.view(None))[0].id)
