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


def _best_finish(edition: Edition, producer: Producer) -> tuple[tuple[Film, ...], list[Film]]:
    """The films to redeem and to make. They are weighed together: both can wake a company."""
    pledged = [film for film in producer.films if film.pledged]

    def cost(redeemed: tuple[Film, ...]) -> int:
        return sum(repayment(edition, film) for film in redeemed)

    def score(plan: tuple[tuple[Film, ...], list[Film]]) -> int:
        redeemed, made = plan
        after = copy_with(
            producer,
            cash=producer.cash - cost(redeemed),
            goods=producer.goods - sum((goods_in(edition, film) for film in made), NOTHING),
            films=(*producer.showing, *(replace(f, pledged=False) for f in redeemed), *made),
        )
        return worth(edition, after).total

    slates: tuple[list[Film], ...] = ([], best_slate(edition, producer.goods))
    plans = (
        (redeemed, made)
        for size in range(len(pledged) + 1)
        for redeemed in combinations(pledged, size)
        if cost(redeemed) <= producer.cash
        for made in slates
    )
    return max(plans, key=score)
