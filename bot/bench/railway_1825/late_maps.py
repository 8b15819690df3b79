"""The hardest positions for the finder: each company of a finished game, given five long trains."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from engine.core import Match
from engine.railway_1825 import Financier, Railway1825, View
from engine.railway_1825.play import Play
from engine.railway_1825.state import CompanyTurn, Position
from engine.railway_1825.steps import waiting

LONG_TRAINS = ("7", "7", "6", "6", "5")
WITH_AN_EXPRESS = ("7", "6", "6", "5", "4+4E")

_PHASE_4_KIT = "K3"
_CASH = 500  # enough for any tile


@dataclass(frozen=True, slots=True)
class Case:
    """A company at the start of its turn."""

    game: str  # whose last map this is
    rules: Railway1825
    position: Position

    @property
    def view(self) -> View:
        company = self.rules.view(self.position, None).turn.company
        return self.rules.view(self.position, self.position.operator(company))

    def with_trains(self, trains: tuple[str, ...]) -> "Case":
        return self._with_company(trains=trains)

    def in_receivership(self) -> "Case":
        """The case with no director or cash, so spending is checked against what it could earn."""
        return self._with_company(director=None, cash=0)

    def _with_company(self, **changes: object) -> "Case":
        play = Play(self.rules.setup, self.position)
        play.update_company(play.view.turn.company, **changes)
        return replace(self, position=play.position)


def cases(game: str, last: View) -> Iterator[Case]:
    """Yield a case for each company with a token, in phase 4, which has no limit on trains."""
    options = last.setup.options
    kits = tuple(sorted({*options.kits, _PHASE_4_KIT}))
    rules = Railway1825(last.setup.edition, replace(options, kits=kits))
    for company in last.position.active:
        if last.position.board.tokens_of(company):
            play = Play(rules.setup, last.position)
            play.update(
                turn=CompanyTurn(company, ()),
                phase=len(rules.setup.phases) - 1,
                bank_trains={"7": 1},
                pool_trains=(),
                bank_broken=False,
                bank_size=2 * last.position.bank_size,
            )
            director = last.position.operator(company)
            par = last.position.companies[company].par  # from which no dividend ends the game
            play.update_company(
                company, director=director, price=par, cash=_CASH, trains=LONG_TRAINS
            )
            yield Case(game, rules, play.position)


def runs_of_a_game(rules: Railway1825, seats: int, random: Random) -> Iterator[View]:
    """Play a computer game, and yield each position in which a company has trains to run."""
    match, player = Match(rules, seats, "bench"), Financier(random)
    while wait := waiting(match.view()):
        view = match.view(seat := wait.seats[0])
        if wait.step == "run":
            yield view
        match.play(seat, player.step(view))
