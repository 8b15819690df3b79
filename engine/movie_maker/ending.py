"""The end of the game, played as well as it can be for everyone, asleep or not."""

from dataclasses import replace
from itertools import combinations
from typing import Literal

from engine.core.frozen import copy_with
from engine.movie_maker import auctions, films, trades
from engine.movie_maker.edition import Edition
from engine.movie_maker.events import Wrapped
from engine.movie_maker.play import Play
from engine.movie_maker.slates import best_slate
from engine.movie_maker.state import NOTHING, Film, Over, Producer, ToBuy
from engine.movie_maker.worth import goods_in, repayment, worth


def wrap(play: Play, why: Literal["last card", "last producer"]) -> None:
    play.tell(Wrapped(why))
    if isinstance(question := play.position.question, ToBuy) and question.goods.cards:
        play.box(question.goods)
    for offer in play.position.offers:
        trades.end(play, offer, "cancelled")
    for auction in play.position.auctions:
        auctions.cancel(play, auction)
    for producer in play.position.playing:
        redeemed, made = _best_finish(play.edition, producer)
        for film in redeemed:
            films.repay(play, producer.seat, film)
        for film in made:
            films.make(play, producer.seat, film)
    play.ask(Over())


def as_wrapped(edition: Edition, producer: Producer) -> Producer:
    """A producer as they would be scored if the game ended now."""
    return _finished(edition, producer, *_best_finish(edition, producer))


def _best_finish(edition: Edition, producer: Producer) -> tuple[tuple[Film, ...], list[Film]]:
    """The films to redeem and to make. They are weighed together: both can wake a company."""
    pledged = [film for film in producer.films if film.pledged]
    slates: tuple[list[Film], ...] = ([], best_slate(edition, producer.goods))
    plans = (
        (redeemed, made)
        for size in range(len(pledged) + 1)
        for redeemed in combinations(pledged, size)
        if _cost(edition, redeemed) <= producer.cash
        for made in slates
    )
    return max(plans, key=lambda plan: worth(edition, _finished(edition, producer, *plan)).total)


def _finished(
    edition: Edition, producer: Producer, redeemed: tuple[Film, ...], made: list[Film]
) -> Producer:
    return copy_with(
        producer,
        cash=producer.cash - _cost(edition, redeemed),
        goods=producer.goods - sum((goods_in(edition, film) for film in made), NOTHING),
        films=(*producer.showing, *(replace(film, pledged=False) for film in redeemed), *made),
    )


def _cost(edition: Edition, redeemed: tuple[Film, ...]) -> int:
    return sum(repayment(edition, film) for film in redeemed)
