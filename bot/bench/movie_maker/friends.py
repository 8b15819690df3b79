"""A friend who hands a game of Movie Maker to another player, by every route that we know."""

from dataclasses import dataclass
from itertools import combinations, product
from typing import TypeAlias

from engine.core import Match, Seat
from engine.movie_maker import Goods, Greedy, View, auctions, fairness, holdings
from engine.movie_maker import actions as do
from engine.movie_maker.actions import Action
from engine.movie_maker.casts import best_cast, missing
from engine.movie_maker.events import Event
from engine.movie_maker.fairness import Deal
from engine.movie_maker.outlook import Outlook
from engine.movie_maker.state import NOTHING, Auction, State

MovieMatch: TypeAlias = Match[State, Action, Event, View]

_MOST_THINGS = 3  # handed over in one trade
_MOST_ROUNDS = 8  # of one route at a time
_WORTH_DOING = 10_000  # pounds


@dataclass
class Plot:
    """Two players who agree to anything that helps the one."""

    match: MovieMatch
    friend: Seat
    favourite: Seat

    def trade(self) -> None:
        """The best trades for the favourite: gifts, overpaying, and swaps that finish films."""
        for _ in range(_MOST_ROUNDS):
            deals = (
                self._at_best_price(gives, gets)
                for gives, gets in product(self._unwanted(), self._wanted())
                if (gives or gets) and not (gives.locations and gets.locations)
            )
            if not self._close_best([deal for deal in deals if deal]):
                return

    def overbid(self) -> None:
        """The favourite auctions what they can spare, at the most that the friend may pay."""
        for lot in self._unwanted():
            if len(lot) == 1 and (bids := self._bids(lot, self.favourite, self.friend)):
                self._auction(Deal(self.favourite, self.friend, lot, NOTHING, -bids[-1]))

    def undersell(self) -> None:
        """The friend auctions what the favourite wants, at the least that they may pay."""
        for lot in self._wanted():
            if len(lot) == 1 and (bids := self._bids(lot, self.friend, self.favourite)):
                self._auction(Deal(self.favourite, self.friend, NOTHING, lot, bids[0]))

    def buy_back(self) -> None:
        """Sell a thing to the friend at the highest price, and buy it back at the lowest."""
        for thing in self._tradable(self.favourite).distinct():
            state, moves, was = self.match.state, len(self.match.moves), self.view.me
            for gives, gets in ((thing, NOTHING), (NOTHING, thing)):
                if deal := self._at_best_price(gives, gets):
                    self._close(deal)
            if thing not in self.view.me.goods or self.view.me.cash <= was.cash:
                self.match.state = state  # they would have seen that it does not pay
                del self.match.moves[moves:]

    def chain(self) -> None:
        """A third player, who keeps playing to win, passes on what the friend gives them."""
        self.trade()
        for third in self.view.position.playing:
            if third.seat not in (self.friend, self.favourite):
                Plot(self.match, self.friend, third.seat).trade()
                given = self.view.position.producers[third.seat].cash - third.cash
                Plot(self.match, third.seat, self.favourite)._pass_on(given)
                return

    def everything(self) -> None:
        self.trade()
        self.undersell()
        self.overbid()
        self.buy_back()

    def borrow(self) -> None:
        """Make every film, and pledge them all."""
        while film := best_cast(self.view.edition, self._tradable(self.friend)):
            if not self._try(self.friend, do.MakeFilm(*film.cards)):
                break
        for film in self.view.position.producers[self.friend].showing:
            self._try(self.friend, do.Borrow(film.story))

    def resign(self) -> None:
        self._try(self.friend, do.Resign())

    @property
    def view(self) -> View:
        return self.match.view(self.favourite)

    def _pass_on(self, most: int) -> None:
        deals = (self._at_best_price(gives, NOTHING) for gives in self._unwanted() if gives)
        self._close_best([one._replace(cash=max(one.cash, -most)) for one in deals if one])

    def _tradable(self, seat: Seat) -> Goods:
        return holdings.tradable(self.view.position, seat)

    def _wanted(self) -> list[Goods]:
        """Bundles of the friend's things, other than cards that would be of no use."""
        view, theirs = self.view, self._tradable(self.friend)
        lacking, outlook = missing(view.edition, view.me.goods)[0], Outlook.of(view)
        things = [
            one
            for one in theirs.singly()
            if not one.cards
            or view.edition.cards[one.cards[0]].part in lacking
            or outlook.gain(view.me, one) > fairness.fair_value(view.edition, one)
        ]
        sizes = range(_MOST_THINGS + 1)
        bundles = (sum(some, NOTHING) for size in sizes for some in combinations(things, size))
        return list(dict.fromkeys([*bundles, theirs]))

    def _unwanted(self) -> list[Goods]:
        return [NOTHING, *self._tradable(self.favourite).distinct()]

    def _cash(self, deal: Deal) -> range:
        """What the deal's own side may pay, and what both can afford."""
        view = self.view
        mine, theirs = (holdings.spendable(self.match.view(seat)) for seat in deal[:2])
        if view.options.deals != "fair":
            return range(-theirs, mine + 1)
        fair = fairness.fair_cash(view.edition, view.position, deal)
        return range(max(-theirs, fair.start), min(mine + 1, fair.stop))

    def _at_best_price(self, gives: Goods, gets: Goods) -> Deal | None:
        deal = Deal(self.favourite, self.friend, gives, gets, 0)
        cash = self._cash(deal)
        return deal._replace(cash=cash[0]) if cash else None

    def _bids(self, lot: Goods, seller: Seat, buyer: Seat) -> range:
        step = self.view.edition.prices.bid_step
        cash = self._cash(Deal(buyer, seller, NOTHING, lot, 0))
        return range(max(step, cash.start + -cash.start % step), cash.stop, step)

    def _benefit(self, deal: Deal) -> float:
        view = self.view
        return Outlook.of(view).gain(view.me, deal.gets, deal.gives, deal.cash)

    def _close_best(self, deals: list[Deal]) -> bool:
        benefits = {deal: self._benefit(deal) for deal in deals}
        ranked = sorted(benefits, key=lambda deal: -benefits[deal])
        return any(self._close(deal) for deal in ranked if benefits[deal] > _WORTH_DOING)

    def _close(self, deal: Deal) -> bool:
        if not self._try(deal.seat, do.Propose(deal.other, deal.gives, deal.gets, deal.cash)):
            return False
        offer = self.view.position.offers[-1].id
        if not (accepted := self._try(deal.other, do.Accept(offer))):
            self._try(deal.seat, do.Withdraw(offer))
        return accepted

    def _auction(self, deal: Deal) -> None:
        """Hold a deal's auction, in which the other players bid as they always do."""
        sale = deal if deal.gets else deal.reversed()
        if self._benefit(deal) <= _WORTH_DOING or not self._try(
            sale.other, do.PutUp(sale.gets, sale.cash)
        ):
            return
        for auction in self.view.position.auctions[-1:]:
            if auction.lot == sale.gets:
                self._answer(auction, sale)

    def _answer(self, auction: Auction, sale: Deal) -> None:
        view = self.view
        for seat in auctions.awaited(view.edition, view.position, auction):
            seen = self.match.view(seat)
            if seat == sale.seat:
                most = (
                    sale.cash
                    if seat == self.friend
                    else Outlook.of(seen).most_for(seen.me, auction.lot)
                )
                self._try(seat, auctions.bid_up_to(seen, auction, max(most, sale.cash)))
            elif auction.id in (one.id for one in seen.position.auctions):
                self._try(seat, Greedy().choose(seen, auction.id))

    def _try(self, seat: Seat, action: Action) -> bool:
        if allowed := self.match.rules.allows(self.match.view(seat), action):
            self.match.play(seat, action)
        return allowed
