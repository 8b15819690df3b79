"""The rest of the game, played roughly and without the map, until the bank breaks.

Companies earn by the size of their fleets, buy trains when they can, and scrap each other's. The
players spend their dividends on shares, which floats more companies.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.railway_1825.earnings import price_steps
from engine.railway_1825.magnate import revenue
from engine.railway_1825.magnate.market import Market
from engine.railway_1825.magnate.outlook import Earnings, Outlook
from engine.railway_1825.rounds import operating_order
from engine.railway_1825.state import CompanyTurn, StockTurn, View

_LONGEST = 20  # operating rounds
_SAVING_TURNS = 2


class Scenario(NamedTuple):
    """What a forecast assumes about every company."""

    growth: float  # the part of the gap to the full stop value that a turn's building closes
    upkeep: int  # spent on tiles and tokens in a turn
    rounds: float | None = None  # how long the game lasts, if not until the bank breaks


@dataclass(frozen=True, slots=True)
class Intent:
    """What the seat means to do next, where that differs from what a forecast would assume."""

    saving: bool = False  # the operating company withholds until it has bought a train
    done: bool = False  # the operating company buys no more trains in this turn
    passes: int = 0  # the stock turns that it lets go by, counting this one


class Forecast:
    """A forecast of the rest of the game. In a stock round, it begins as the turn ends."""

    def __init__(
        self,
        view: View,
        earnings: Mapping[str, Earnings],
        scenario: Scenario,
        intent: Intent | None = None,
    ) -> None:
        self._view, self._scenario, self._intent = view, scenario, intent or Intent()
        self._setup = setup = view.setup
        position = view.position
        self._phase = position.phase
        self._depot = [
            name for name in setup.trains for _ in range(position.bank_trains.get(name, 0))
        ]
        self._incomes = [
            sum(setup.privates[name].income for name in player.privates)
            for player in position.players
        ]
        names = dict.fromkeys([*operating_order(view), *position.companies, *setup.band])
        self.outlooks = {name: Outlook.of(view, name, earnings[name]) for name in names}
        self.market = Market(view, self.outlooks)
        self.stock_rounds: list[int] = []  # how many operating rounds come before each
        self.rounds = self._play()

    def _play(self) -> float:
        """Returns how many operating rounds are left, counting one that has begun."""
        position, turn = self._view.position, self._view.position.turn
        left_in_set = position.operating_rounds - position.operating_round + 1
        if isinstance(turn, StockTurn):
            self.market.finish_round(turn, self._intent.passes)
            left_in_set = self._view.phase.operating_rounds
        rounds, played = 1 if position.bank_broken else self._scenario.rounds, 0
        while played < (rounds or _LONGEST):
            if not left_in_set:
                self.stock_rounds.append(played)
                self.market.stock_round(played)
                left_in_set = self._setup.phases[self._phase].operating_rounds
            bank = self._bank()
            if isinstance(turn, CompanyTurn) and not played:
                self._finish_round(turn)
            else:
                self._operating_round()
            played, left_in_set = played + 1, left_in_set - 1
            rounds = rounds or self._end(played, bank)
        return rounds or _LONGEST

    def _bank(self) -> float:
        return self._view.position.bank_size - sum(self.market.cash)

    def _end(self, played: int, bank_before: float) -> float | None:
        """The game's length, if the round just played has ended it."""
        top, bank = self._setup.ladder[-1], self._bank()
        if any(one.prices[-1] == top for one in self.outlooks.values()):
            return played
        if bank >= 0:
            return None
        # A bank that only just breaks may well last another round, and a fraction says so.
        lasted = max(bank_before, 0) / max(bank_before - bank, 1)
        return played if played == 1 else played - 0.5 + lasted

    def _finish_round(self, turn: CompanyTurn) -> None:
        for name, one in self.outlooks.items():
            paid = 0.0
            if name == turn.company:
                one.saving = self._intent.saving
            if name in turn.waiting or (name == turn.company and turn.step != "trains"):
                paid = self._run(one)
            if name in turn.waiting or (name == turn.company and not self._intent.done):
                self._shop(one)
            self._record(one, paid)

    def _operating_round(self) -> None:
        for seat, income in enumerate(self._incomes):
            self.market.cash[seat] += income
        for one in self.outlooks.values():
            paid = 0.0
            if one.active and one.rung:
                paid = self._run(one)
                self._shop(one)
            self._record(one, paid)

    def _record(self, one: Outlook, paid: float) -> None:
        one.dividends.append(paid / 10)
        one.prices.append(self._setup.ladder[one.rung])

    def _run(self, one: Outlook) -> float:
        """Build, run, and move the price. Returns what is paid out."""
        setup, scenario = self._setup, self._scenario
        if not 0 <= one.cash - self._train_price() < scenario.upkeep:
            one.cash = max(one.cash - scenario.upkeep, 0)
        paid = one.build_and_run(
            setup, setup.phases[self._phase], scenario.growth, own=one.director == self._view.seat
        )
        if one.director is None or one.saving or self._must_save(one, paid):
            one.cash, paid = one.cash + paid, 0
        cash = self.market.cash
        for seat, percent in enumerate(one.holdings):
            cash[seat] += paid * percent / 100
        steps = price_steps(round(paid), setup.ladder[one.rung])
        one.rung = min(one.rung + steps, len(setup.ladder) - 1)
        return paid

    def _train_price(self) -> float:
        return self._setup.trains[self._depot[0]].price if self._depot else float("inf")

    def _must_save(self, one: Outlook, earned: float) -> bool:
        """Whether all a company's trains face scrapping, and withholding can replace them."""
        for coming in self._setup.phases[self._phase + 1 : self._phase + 2]:
            if coming.train in self._depot[:2] and set(one.trains) == {coming.scraps}:
                return 0 < self._train_price() - one.cash <= _SAVING_TURNS * earned
        return False

    def _shop(self, one: Outlook) -> None:
        phases = self._setup.phases
        while (price := self._train_price()) <= one.cash:
            if not self._has_room(one):
                return
            train = self._depot.pop(0)
            one.cash, one.trains, one.saving = one.cash - price, (*one.trains, train), False
            for number, phase in enumerate(phases):
                if phase.train == train and number > self._phase:
                    self._phase = number
                    for other in self.outlooks.values():
                        other.trains = tuple(kept for kept in other.trains if kept != phase.scraps)
            if len(one.trains) > 1:
                return  # its track will not bear more until it has built again

    def _has_room(self, one: Outlook) -> bool:
        return len(one.trains) < (
            self._setup.phases[self._phase].train_limit or revenue.MOST_TRAINS
        )
