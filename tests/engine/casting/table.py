"""A game of Casting in memory, in which seat 0 directs first."""

from data.casting import default_edition
from engine.casting import Casting, Options
from engine.casting import actions as do
from engine.core import Match


class CastingTable(Match):
    def __init__(self, players=4, seed="seed", director="1", edition=None):
        rules = Casting(edition or default_edition(), Options(director=director))
        super().__init__(rules, players, seed)

    @property
    def position(self):
        return self.view().position

    @property
    def director(self):
        return self.position.director

    def ticket(self, agent):
        return self.view(agent).ticket

    def ask(self):
        self.play(self.director, do.Ask(self.view(self.director).card[0]))
        return self

    def answer(self):
        for agent in self.position.waiting:
            self.play(agent, do.Answer(100 + agent))
        return self

    def cast(self, right=None):
        """Place these agents' answers correctly, everyone's unless told, and the rest wrongly."""
        agents = list(self.position.answers)
        faces = {one: self.ticket(one) for one in agents if right is None or one in right}
        wrong = [one for one in agents if one not in faces]
        spare = [face for face in range(7) if face not in map(self.ticket, agents)]
        # Each of the rest gets the next one's face.
        ring = [*map(self.ticket, wrong), *spare]
        others = ring[1:] + ring[:1]
        for agent, face in (faces | dict(zip(wrong, others, strict=False))).items():
            self.play(self.director, do.Place(agent, face))
        self.play(self.director, do.Box())
        return self

    def bet(self, *bets):
        """The agents' bets in seat order; 0 for any not given."""
        for at, agent in enumerate(self.position.waiting):
            self.play(agent, do.Bet(bets[at] if at < len(bets) else 0))
        return self

    def round(self):
        return self.ask().answer().cast().bet()
