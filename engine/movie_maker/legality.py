"""What is legal, written once. It is judged from a view, so a refusal cannot tell a secret."""

from collections.abc import Iterator

from engine.core import Refused
from engine.core.rules import passes
from engine.movie_maker import actions as do
from engine.movie_maker import auctions, debts, films, holdings, questions, trades
from engine.movie_maker.casts import every_cast
from engine.movie_maker.state import (
    Over,
    ToBuy,
    ToGiveUp,
    ToPlaceOscar,
    ToRetake,
    ToRoll,
    View,
)
from engine.movie_maker.worth import face_value


def check(view: View, action: do.Action) -> None:
    if isinstance(view.position.question, Over):
        raise Refused("The game is over.")
    if view.me.out:
        raise Refused("You are out of this game.")
    match action:
        case do.Roll():
            questions.check_asked(view, ToRoll)
        case do.Buy():
            questions.check_buy(view, action)
        case do.Decline():
            questions.check_asked(view, ToBuy)
        case do.Retake():
            questions.check_retake(view, action)
        case do.GiveUp():
            questions.check_give_up(view, action)
        case do.PlaceOscar():
            questions.check_place_oscar(view, action)
        case do.Bid():
            auctions.check_bid(view, action)
        case do.Pass():
            auctions.check_pass(view, action)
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
    if view.seat is None:
        return []
    position = view.position
    candidates: list[do.Action] = []
    if decision in (None, position.question_id):
        candidates += answers(view)
    for auction in position.auctions:
        if decision in (None, auction.id):
            candidates.append(do.Pass(auction.id))
            candidates += (do.Bid(auction.id, bid) for bid in sample_bids(view, auction.id))
    for offer in position.offers:
        if decision in (None, offer.id):
            candidates += (do.Accept(offer.id), do.Reject(offer.id), do.Withdraw(offer.id))
    if decision is None:
        candidates += _deals(view)
    if decision is None or (
        decision == position.question_id and holdings.owed(position, view.seat)
    ):
        candidates += _studio_work(view)
    return [action for action in candidates if allowed(view, action)]


def answers(view: View) -> Iterator[do.Action]:
    """The possible answers to the turn's question, whether or not they can be afforded."""
    match view.position.asked(view.me.seat):
        case ToRoll():
            yield do.Roll()
        case ToBuy(goods):
            yield from (do.Buy(count) for count in range(len(goods), 0, -1))
            yield do.Decline()
        case ToRetake():
            yield from (do.Retake(pay=True), do.Retake(pay=False))
        case ToGiveUp(cards):
            yield from map(do.GiveUp, cards)
        case ToPlaceOscar():
            yield from (do.PlaceOscar(film.story) for film in questions.oscar_nominees(view.me))
        case _:
            pass


def sample_bids(view: View, auction_id: int) -> list[int]:
    """The lowest bid, and those of half, once and twice face value that are higher."""
    auction = view.position.auction(auction_id)
    step, lowest = view.edition.prices.bid_step, auctions.lowest_bid(view.edition, auction)
    face = face_value(view.edition, auction.lot)
    return sorted({max(lowest, bid - bid % step) for bid in (0, face // 2, face, face * 2)})


def _deals(view: View) -> Iterator[do.Action]:
    """The auction, sale or purchase of each single thing."""
    position, seat = view.position, view.me.seat
    mine = dict.fromkeys(holdings.tradable(position, seat).singly())
    yield from (do.PutUp(item, auctions.lowest_reserve(view, item)) for item in mine)
    for other in position.after(seat):
        for item in mine:
            yield do.Propose(other.seat, give=item, cash=-face_value(view.edition, item))
        for item in dict.fromkeys(holdings.tradable(position, other.seat).singly()):
            yield do.Propose(other.seat, get=item, cash=face_value(view.edition, item))


def _studio_work(view: View) -> Iterator[do.Action]:
    position, me = view.position, view.me
    for film in every_cast(view.edition, holdings.usable(position, me.seat)):
        yield do.MakeFilm(*film.cards)
    for film in me.films:
        yield do.Repay(film.story) if film.pledged else do.Borrow(film.story)
    if debts.shortfall(position, me.seat):
        yield from map(do.Sell, dict.fromkeys(debts.saleable(position, me.seat).singly()))
