"""The players as a forecast has them: they buy what looks best, in turn, and never sell."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from engine.core import Seat
from engine.railway_1825 import shares
from engine.railway_1825.magnate.outlook import Outlook
from engine.railway_1825.state import StockTurn, View

_RISE = 10  # what a share is expected to gain in a round, beside its dividend


class Bought(NamedTuple):
    seat: Seat
    company: str
    percent: int
    price: int
    played: int  # operating rounds before it


class Market:
    def __init__(self, view: View, outlooks: Mapping[str, Outlook]) -> None:
        position = view.position
        self._setup, self._outlooks = view.setup, outlooks
        self._seats = position.round_from(position.priority)
        self._open_bands = position.open_bands
        self._room = {
            seat: position.certificate_limit - shares.certificates(view, seat)
            for seat in self._seats
        }
        self.cash = [float(player.cash) for player in position.players]
        self.bought: list[Bought] = []

    def stock_round(self, played: int) -> None:
        self._trade(played, 0, 0, (), [])

    def finish_round(self, turn: StockTurn, passes: int) -> None:
        """Go on from the end of this turn. Its player passes so many times, counting this one."""
        following = (self._seats.index(turn.seat) + 1) % len(self._seats)
        in_a_row = turn.passes + 1 if passes else 0
        self._trade(0, following, in_a_row, turn.sold, [turn.seat] * (passes - 1))

    def _trade(
        self,
        played: int,
        index: int,
        passes: int,
        sold: Collection[tuple[Seat, str]],
        passing: list[Seat],
    ) -> None:
        seats, priority, on_sale = self._seats, index if not passes else 0, self._on_sale()
        while passes < len(seats):
            seat, index, passes = seats[index], (index + 1) % len(seats), passes + 1
            if seat in passing:
                passing.remove(seat)
                continue
            if self._room[seat] <= 0:
                continue
            for one in on_sale:
                percent, price = self._next_certificate(one)
                if price <= self.cash[seat] and (seat, one.name) not in sold:
                    self._buy(Bought(seat, one.name, percent, price, played))
                    if percent > one.charter.share or not (one.unsold or one.pool):
                        on_sale = self._on_sale()
                    passes, priority = 0, index
                    break
        self._seats = seats[priority:] + seats[:priority]

    def _on_sale(self) -> list[Outlook]:
        """What is worth buying, best first. Only one new company is started at a time."""
        band, worthwhile, fresh = self._setup.band, [], []
        for one in self._outlooks.values():
            if one.unsold == 100 and band[one.name] < self._open_bands:
                fresh.append(one)
            elif one.unsold < 100 and one.unsold + one.pool and _can_earn(one):
                worthwhile.append(one)
        worthwhile.sort(key=self._appeal, reverse=True)
        return worthwhile + fresh[:1]

    def _appeal(self, one: Outlook) -> float:
        percent, price = self._next_certificate(one)
        return (one.earnings.revenue / 10 + _RISE) * percent / price

    def _next_certificate(self, one: Outlook) -> tuple[int, int]:
        percent = one.charter.share * (2 if one.unsold == 100 else 1)
        return percent, (one.par if one.unsold else self._setup.ladder[one.rung]) * percent // 10

    def _buy(self, bought: Bought) -> None:
        one = self._outlooks[bought.company]
        self.bought.append(bought)
        self.cash[bought.seat] -= bought.price
        self._room[bought.seat] -= 1
        one.holdings[bought.seat] += bought.percent
        to_beat = one.charter.share if one.director is None else one.holdings[one.director]
        if one.holdings[bought.seat] > to_beat:
            one.director = bought.seat
        if not one.unsold:
            one.pool -= bought.percent
            return
        one.unsold -= bought.percent
        if not one.unsold:
            self._open_bands = max(self._open_bands, self._setup.band[one.name] + 2)
        if train := one.charter.train:
            one.cash += bought.price
            if not one.active and one.cash >= self._setup.trains[train].price:
                one.cash -= self._setup.trains[train].price
                one.active, one.trains = True, (train,)
        elif not one.active and 100 - one.unsold >= shares.FLOAT_PERCENT:
            one.active, one.cash = True, 10 * one.par


def _can_earn(one: Outlook) -> bool:
    """Whether a company has a train, or is likely to get one."""
    return one.rung > 0 and (bool(one.trains) or not one.active or one.cash >= 3 * one.par)
