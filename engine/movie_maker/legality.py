"""What is legal, written once. It is judged from a view, so a refusal cannot tell a secret."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeAlias

from engine.core import Refused, Seat
from engine.core.rules import passes
from engine.movie_maker import actions as do
from engine.movie_maker import auctions, debts, films, holdings, questions, trades
from engine.movie_maker.casts import every_cast
from engine.movie_maker.state import (
    Auction,
    Goods,
    Over,
    ToBuy,
    ToGiveUp,
    ToPlaceOscar,
    ToRetake,
    ToRoll,
    View,
)
from engine.movie_maker.worth import face_value

Kind: TypeAlias = Iterable[do.Action]
"""Actions of one class, to be read once."""

_ROLL, _DECLINE = do.Roll(), do.Decline()


def check(view: View, action: do.Action) -> None:
    if isinstance(view.position.question, Over):
        raise Refused("The game is over.")
    if view.me.out:
        raise Refused("You are out of this game.")
    match action:
        case do.Roll():
            questions.check_roll(view)
        case do.Bid():
            auctions.check_bid(view, action)
        case do.Pass():
            auctions.check_pass(view, action)
        case do.Decline():
            questions.check_asked(view, ToBuy)
        case do.Buy():
            questions.check_buy(view, action)
        case do.Retake():
            questions.check_retake(view, action)
        case do.GiveUp():
            questions.check_give_up(view, action)
        case do.PlaceOscar():
            questions.check_place_oscar(view, action)
        case do.PutUp():
            auctions.check_put_up(view, action)
        case do.Propose():
            trades.check_propose(view, action)
        case do.Accept():
            trades.check_accept(view, action)
        case do.Reject():
            trades.check_reject(view, action)
        case do.Withdraw():
            trades.check_withdraw(view, action)
        case do.MakeFilm():
            films.check_make(view, action)
        case do.NameFilm():
            films.check_name(view, action)
        case do.Sell():
            debts.check_sell(view, action)
        case do.Borrow():
            films.check_borrow(view, action)
        case do.Repay():
            films.check_repay(view, action)
        case do.Resign():
            pass


def allowed(view: View, action: do.Action) -> bool:
    return passes(check, view, action)


def legal(view: View, decision: int | None = None) -> list[do.Action]:
    return [one for kind in candidates(view, decision) for one in kind if allowed(view, one)]


def candidates(view: View, decision: int | None = None) -> list[Kind]:
    """The actions worth putting to `check`. Most kinds are only made once they are read."""
    if view.seat is None:
        return []
    position, decision = view.position, decision and auctions.first_to_answer(view, decision)
    kinds = _answers(view) if decision in (None, position.question_id) else []
    if position.auctions:
        kinds += _bidding(view, [a.id for a in position.auctions if decision in (None, a.id)])
    if position.offers:
        kinds += _replies([one.id for one in position.offers if decision in (None, one.id)])
    if decision is None:
        kinds += _put_ups(view), _proposals(view), *_studio_work(view)
    elif decision == position.question_id and holdings.owed(position, view.seat):
        kinds += _studio_work(view)
    return kinds


def answers(view: View) -> Iterator[do.Action]:
    """The possible answers to the turn's question, whether or not they can be afforded."""
    return chain.from_iterable(_answers(view))


def sample_bids(view: View, auction_id: int) -> list[int]:
    """The lowest bid, and those of half, once and twice face value that are higher."""
    auction = view.position.auction(auction_id)
    step, lowest = view.edition.prices.bid_step, auctions.lowest_bid(view.edition, auction)
    face = face_value(view.edition, auction.lot)
    bids = {max(lowest, bid - bid % step) for bid in (0, face // 2, face, face * 2)}
    if auctions.is_limited(view, auction):
        fair = _open_to_all(view, auction)
        bids = {min(max(bid, fair[0]), fair[-1]) for bid in bids if fair}
    return sorted(bids)


def _open_to_all(view: View, auction: Auction) -> range:
    """The viewer's fair bids. For a spectator, those that suit everyone who has any."""
    if view.seat is not None and view.seat != auction.host:
        return auctions.open_bids(view, auction)
    bidders = auctions.awaited(view.edition, view.position, auction)
    each = [bids for seat in bidders if (bids := auctions.open_bids(view.as_seat(seat), auction))]
    start = max((bids.start for bids in each), default=0)
    return range(start, min((bids.stop for bids in each), default=0), view.edition.prices.bid_step)


def _answers(view: View) -> list[Kind]:
    match view.position.asked(view.me.seat):
        case ToRoll():
            return [[_ROLL]]
        case ToBuy(goods):
            return [map(do.Buy, range(len(goods), 0, -1)), [_DECLINE]]
        case ToRetake():
            return [[do.Retake(pay=True), do.Retake(pay=False)]]
        case ToGiveUp(cards):
            return [map(do.GiveUp, cards)]
        case ToPlaceOscar():
            return [[do.PlaceOscar(film.story) for film in questions.oscar_nominees(view.me)]]
        case _:
            return []


def _bidding(view: View, ids: list[int]) -> list[Kind]:
    bids = (do.Bid(one, amount) for one in ids for amount in sample_bids(view, one))
    return [map(do.Pass, ids), bids] if ids else []


def _replies(ids: list[int]) -> list[Kind]:
    return [map(do.Accept, ids), map(do.Reject, ids), map(do.Withdraw, ids)] if ids else []


def _put_ups(view: View) -> Iterator[do.PutUp]:
    for item in holdings.tradable(view.position, view.me.seat).distinct():
        yield do.PutUp(item, auctions.lowest_reserve(view, item))


def _proposals(view: View) -> Iterator[do.Propose]:
    """The sale or purchase of each single thing, at its face value."""
    mine = _price_list(view, view.me.seat)
    for other in view.position.after(view.me.seat):
        for item, price in mine:
            yield do.Propose(other.seat, give=item, cash=-price)
        for item, price in _price_list(view, other.seat):
            yield do.Propose(other.seat, get=item, cash=price)


def _price_list(view: View, seat: Seat) -> list[tuple[Goods, int]]:
    goods = holdings.tradable(view.position, seat)
    return [(item, face_value(view.edition, item)) for item in goods.distinct()]


def _studio_work(view: View) -> Iterator[Kind]:
    position, me = view.position, view.me
    yield _new_films(view)
    if me.films:
        yield (do.Borrow(film.story) for film in me.showing)
        yield (do.Repay(film.story) for film in me.films if film.pledged)
    if debts.shortfall(position, me.seat):
        yield map(do.Sell, debts.saleable(position, me.seat).distinct())


def _new_films(view: View) -> Iterator[do.MakeFilm]:
    for film in every_cast(view.edition, holdings.usable(view.position, view.me.seat)):
        yield do.MakeFilm(*film.cards)
