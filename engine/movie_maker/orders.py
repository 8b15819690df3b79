"""Standing orders. Whatever they do not cover is put to the player."""

from dataclasses import dataclass, field, replace
from typing import Self

from engine.movie_maker import actions as do
from engine.movie_maker import holdings
from engine.movie_maker.auctions import bid_up_to
from engine.movie_maker.casts import best_cast
from engine.movie_maker.edition import Edition, Part
from engine.movie_maker.state import Auction, Goods, ToBuy, ToRetake, ToRoll, View


@dataclass(frozen=True, slots=True)
class Orders:
    """None, or a missing kind of card, means "ask me"."""

    roll: bool = False
    locations: int | None = None  # buy until this many are held, and no more
    buy_lacking: bool = False
    bids: dict[Part, int] = field(default_factory=dict)  # 0 passes
    bid_only_lacking: bool = False
    companies: bool | None = None
    pay_retake: bool | None = None
    make_films: bool = False
    floor: int = 0
    # The roll at which the player was shown a film that they could make, and their films by then.
    paused: tuple[int, int] | None = field(default=None, compare=False)

    def follow(self, view: View, decision: int | None) -> tuple[do.Action | None, Self]:
        position, me = view.position, view.me
        film = best_cast(view.edition, holdings.usable(position, me.seat))
        if decision is None:
            if film is None:
                return None, replace(self, paused=None) if self.paused else self
            return (do.MakeFilm(*film.cards) if self.make_films else None), self
        for auction in position.auctions:
            if auction.id == decision:
                return self._bid(view, auction), self
        match position.question if decision == position.question_id else None:
            case ToRoll() if self.roll:
                if film and (self.paused is None or self.paused[1] != len(me.films)):
                    return None, replace(self, paused=(decision, len(me.films)))
                return (
                    None if self.paused == (decision, len(me.films)) and film else do.Roll()
                ), self
            case ToBuy() as question:
                return self._buy(view, question), self
            case ToRetake(price) if self.pay_retake is not None:
                affordable = not self.pay_retake or price <= self._budget(view)
                return (do.Retake(self.pay_retake) if affordable else None), self
            case _:
                return None, self

    def after_undo(self) -> Self:
        return replace(self, paused=None)

    def is_choice(self, action: do.Action) -> bool:
        return False

    def _budget(self, view: View, auction: int | None = None) -> int:
        return max(0, holdings.spendable(view, auction) - self.floor)

    def _buy(self, view: View, question: ToBuy) -> do.Action | None:
        goods, affordable = question.goods, self._budget(view) // question.price
        if goods.locations and self.locations is not None:
            count = min(goods.locations, self.locations - view.me.goods.locations, affordable)
            return do.Buy(count) if count > 0 else do.Decline()
        if goods.companies and self.companies is False:
            return do.Decline()
        wanted = self.companies if goods.companies else self.buy_lacking and _lacks(view, goods)
        return do.Buy() if wanted and affordable else None

    def _bid(self, view: View, auction: Auction) -> do.Action | None:
        limits = [self.bids.get(view.edition.cards[card].part) for card in auction.lot.cards]
        if not limits or limits[0] is None:
            return None
        if self.bid_only_lacking and not _lacks(view, auction.lot):
            return do.Pass(auction.id)
        return bid_up_to(view, auction, min(limits[0], self._budget(view, auction.id)))


def _lacks(view: View, goods: Goods) -> bool:
    held = holdings.by_part(view.edition, view.me.goods)
    return any(not held[view.edition.cards[card].part] for card in goods.cards)


def auto_roll(edition: Edition) -> Orders:
    return Orders(roll=True)


def routine(edition: Edition) -> Orders:
    """Bids twice the middling face value of a kind that is lacking."""
    faces = {
        part: sorted(card.face for card in edition.cards.values() if card.part is part)
        for part in Part
    }
    return Orders(
        roll=True,
        locations=max(genre.locations for genre in edition.genres),
        buy_lacking=True,
        bids={part: 2 * values[len(values) // 2] for part, values in faces.items()},
        bid_only_lacking=True,
        pay_retake=True,
    )
