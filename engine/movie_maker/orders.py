"""Standing orders. Whatever they do not cover is put to the player."""

from dataclasses import dataclass, field, replace
from typing import Self

from engine.movie_maker import actions as do
from engine.movie_maker import deals, holdings, judgement, next_films
from engine.movie_maker.auctions import bid_up_to, lowest_bid
from engine.movie_maker.casts import best_cast, missing
from engine.movie_maker.edition import Edition, Part
from engine.movie_maker.state import (
    NOTHING,
    Auction,
    Goods,
    ToBuy,
    ToGiveUp,
    ToPlaceOscar,
    ToRetake,
    ToRoll,
    View,
)

MOST_LOCATIONS = 10  # that orders may keep


@dataclass(frozen=True, slots=True)
class Orders:
    """A producer's standing orders. None, or a missing kind of card, means "ask me"."""

    roll: bool = False
    locations: int | None = None  # buy until this many are held, and no more
    buy_lacking: bool = False
    bids: dict[Part, int] = field(default_factory=dict)  # 0 passes
    bid_only_lacking: bool = False
    companies: bool | None = None
    pay_retake: bool | None = None
    make_films: bool = False
    floor: int = 0
    pass_unhelpful: bool = False  # in an auction whose lot does nothing for the next two films
    # These come after the orders above, and settle only what those leave open.
    by_worth: bool = False  # buy and bid by what a thing is worth to the player
    pass_poor_companies: bool = False
    small_choices: bool = False  # a card to give up, and where an Oscar goes
    stop_for_deals: bool = False  # do not roll past a new chance to trade for a film's last part
    # The roll at which the player was shown a film that they could make, and their films by then.
    paused: tuple[int, int] | None = field(default=None, compare=False)
    # Likewise for a deal, and what it was for.
    paused_for_deal: tuple[int, Goods] | None = field(default=None, compare=False)

    def follow(self, view: View, decision: int | None) -> tuple[do.Action | None, Self]:
        position = view.position
        film = best_cast(view.edition, holdings.usable(position, view.me.seat))
        if decision is None:
            if film is None:
                return None, replace(self, paused=None) if self.paused else self
            makes = self.make_films and not _promised(view)[0]
            return (do.MakeFilm(*film.cards) if makes else None), self
        for auction in position.auctions:
            if auction.id == decision:
                return self._bid(view, auction), self
        match position.question if decision == position.question_id else None:
            case ToRoll() if self.roll:
                return self._roll_with_film(view) if film else self._roll_without_film(view)
            case ToBuy() as question:
                return self._buy(view, question), self
            case ToRetake(price) if self.pay_retake is not None:
                affordable = not self.pay_retake or price <= self._budget(view)
                return (do.Retake(self.pay_retake) if affordable else None), self
            case ToGiveUp(cards) if self.small_choices:
                return judgement.give_up(view, cards), self
            case ToPlaceOscar() if self.small_choices:
                return judgement.place_oscar(view), self
            case _:
                return None, self

    def after_undo(self, view: View) -> Self:
        return replace(self, paused=None, paused_for_deal=None)

    def is_choice(self, action: do.Action) -> bool:
        return False

    def _roll_with_film(self, view: View) -> tuple[do.Roll | None, Self]:
        here = view.position.question_id, len(view.me.films)
        if self.paused is None or self.paused[1] != here[1]:
            return None, replace(self, paused=here)
        return (None if self.paused == here else do.Roll()), self

    def _roll_without_film(self, view: View) -> tuple[do.Roll | None, Self]:
        parts, locations = missing(view.edition, view.me.goods)
        if not self.stop_for_deals or len(parts) + bool(locations) != 1:
            return do.Roll(), self
        spares = [deal.spare for deal in deals.suggestions(view, to_finish_a_film=True)]
        roll, shown = self.paused_for_deal or (None, None)
        if spares and shown not in spares:
            return None, replace(self, paused_for_deal=(view.position.question_id, spares[0]))
        return (None if spares and roll == view.position.question_id else do.Roll()), self

    def _budget(self, view: View, auction: int | None = None) -> int:
        own = (offer for offer in view.position.offers if offer.maker == view.me.seat)
        offered = max((offer.cash for offer in own), default=0) if self.by_worth else 0
        kept = self.floor + max(offered, _promised(view)[1])
        return max(0, holdings.spendable(view, auction) - kept)

    def _buy(self, view: View, question: ToBuy) -> do.Action | None:
        goods, affordable = question.goods, self._budget(view) // question.price
        if goods.locations and self.locations is not None:
            count = min(goods.locations, self.locations - view.me.goods.locations, affordable)
            if count > 0:
                return do.Buy(count)
            asks = self.by_worth and self.locations and judgement.is_worth_asking(view, question)
            return None if asks else do.Decline()
        if goods.companies and self.companies is False:
            return do.Decline()
        wanted = self.companies if goods.companies else self.buy_lacking and _lacks(view, goods)
        if wanted:
            return do.Buy() if affordable else None
        if goods.cards and self.by_worth:
            return judgement.buy_card(view, question, self._budget(view))
        if goods.companies and self.pass_poor_companies:
            return None if judgement.is_worth_asking(view, question) else do.Decline()
        return None

    def _bid(self, view: View, auction: Auction) -> do.Action | None:
        if self.pass_unhelpful:
            # Only public facts count, or the speed of the answer would tell of the player's bids.
            kept = holdings.usable(view.position, view.me.seat) - _promised(view)[0]
            if not next_films.helps(view.edition, kept, auction.lot):
                return do.Pass(auction.id)
        limits = [self.bids.get(view.edition.cards[card].part) for card in auction.lot.cards]
        limit, budget = next(iter(limits), None), self._budget(view, auction.id)
        if limit is None and not self.by_worth:
            return None
        if self.bid_only_lacking and limits and not _lacks(view, auction.lot):
            return do.Pass(auction.id)
        if not auction.lot.cards:
            return self._bid_as_on_its_square(view, auction)
        if limit is None:
            return judgement.bid(view, auction, budget)
        return bid_up_to(view, auction, min(limit, budget))

    def _bid_as_on_its_square(self, view: View, auction: Auction) -> do.Action | None:
        """A company or a location is bought only if these orders would buy it from the bank."""
        match self._buy(view, ToBuy(auction.lot, lowest_bid(view.edition, auction))):
            case do.Buy():
                return judgement.bid(view, auction, self._budget(view, auction.id))
            case do.Decline():
                return do.Pass(auction.id)
            case _:
                return None


def _promised(view: View) -> tuple[Goods, int]:
    """What the player must hand over in deals that are accepted and wait to close."""
    goods, cash = NOTHING, 0
    for offer in view.position.offers:
        for seat, things, paid in offer.sides() if offer.accepted else ():
            if seat == view.seat:
                goods, cash = goods + things, cash + max(0, paid)
    return goods, cash


def _lacks(view: View, goods: Goods) -> bool:
    held = holdings.by_part(view.edition, view.me.goods)
    return any(not held[view.edition.cards[card].part] for card in goods.cards)


def auto_roll(edition: Edition) -> Orders:
    return Orders(roll=True)


def routine(edition: Edition) -> Orders:
    """The Routine orders.

    They keep locations for the largest film and a middling one, and cash for small charges.
    """
    needs = sorted(genre.locations for genre in edition.genres)
    return Orders(
        roll=True,
        locations=min(needs[-1] + needs[len(needs) // 2], MOST_LOCATIONS),
        pay_retake=True,
        floor=edition.prices.bad_weather,
        by_worth=True,
        pass_poor_companies=True,
        small_choices=True,
        stop_for_deals=True,
    )
