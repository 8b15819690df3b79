"""The deals worth suggesting: where another producer can spare what the next film lacks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import median_low

from engine.core import Seat
from engine.movie_maker import fairness, holdings, next_films
from engine.movie_maker.actions import Propose
from engine.movie_maker.casts import best_cast, missing
from engine.movie_maker.edition import Part
from engine.movie_maker.legality import allowed
from engine.movie_maker.outlook import Outlook
from engine.movie_maker.state import Goods, View, one_card
from engine.movie_maker.worth import face_value, film_value

TIMES_FACE = 3  # a fair opening price: a spare is worth far more in a film than at the end


@dataclass(frozen=True, slots=True)
class Deal:
    """Goods that another producer can spare, and the ways in which the viewer may ask for them."""

    owner: Seat
    spare: Goods
    for_cash: Propose | None
    swap: Propose | None
    completes_film: bool


def suggestions(view: View, *, to_finish_a_film: bool = False) -> Iterator[Deal]:
    """The best spare of each kind from each producer, the most useful first.

    What the viewer has asked for, or has been refused, is left out. Every prompt asks, so nothing
    is weighed until it must be.
    """
    position, me = view.position, view.me
    asked = [offer.get for offer in position.offers if offer.maker == me.seat]
    found = []
    for owner in position.after(me.seat):
        for choices in _spares(view, owner.seat, me.seat):
            fresh = [one for one in choices if not set(one.cards) & set(me.denied)]
            of_use = not to_finish_a_film or any(_completes_film(view, one) for one in fresh)
            if fresh and of_use and not any(one in goods for one in choices for goods in asked):
                found.append((owner.seat, _best(view, fresh, owner.seat)))
    if len(found) > 1:
        outlook = Outlook.of(view)
        found.sort(key=lambda owned: -outlook.gain(me, owned[1]))
    for deal in (_deal(view, seat, spare) for seat, spare in found):
        if (deal.for_cash or deal.swap) and (deal.completes_film or not to_finish_a_film):
            yield deal


def _completes_film(view: View, spare: Goods) -> bool:
    return best_cast(view.edition, holdings.usable(view.position, view.me.seat) + spare) is not None


def _spares(view: View, owner: Seat, needer: Seat) -> Iterator[list[Goods]]:
    """The goods that `owner` can spare, in a list for each kind that `needer` lacks."""
    edition, goods = view.edition, holdings.tradable(view.position, owner)
    parts, locations = missing(edition, holdings.usable(view.position, needer))
    held = holdings.by_part(edition, goods)
    for part in parts:
        if len(held[part]) > 1:
            yield [one_card(card) for card in held[part]]
    usual = median_low(genre.locations for genre in edition.genres)
    kept = min((edition.genre(story).locations for story in held[Part.STORY]), default=usual)
    if locations and goods.locations > kept:
        yield [Goods(locations=min(locations, goods.locations - kept))]


def _best(view: View, choices: list[Goods], owner: Seat) -> Goods:
    """The choice of goods that does most for `owner` and the viewer together."""
    if len(choices) == 1:
        return choices[0]
    outlook, producers = Outlook.of(view), view.position.producers
    return max(
        choices,
        key=lambda one: outlook.gain(view.me, one) + outlook.gain(producers[owner], give=one),
    )


def _deal(view: View, owner: Seat, spare: Goods) -> Deal:
    edition, face = view.edition, face_value(view.edition, spare)
    # It leaves enough for a small charge, as Routine does.
    price = min(TIMES_FACE * face, holdings.spendable(view) - edition.prices.bad_weather)
    for_cash = _made_fair(
        view, Propose(owner, get=spare, cash=price - price % edition.prices.bid_step)
    )
    swaps = (Propose(owner, give, spare) for give in _cheapest_first(view, owner, spare))
    return Deal(
        owner,
        spare,
        for_cash if min(price, for_cash.cash) > face and allowed(view, for_cash) else None,
        next((swap for swap in swaps if allowed(view, swap)), None),
        _completes_film(view, spare),
    )


def _cheapest_first(view: View, owner: Seat, spare: Goods) -> list[Goods]:
    """What the viewer could swap for a spare, starting with what their own films would miss least.

    Nothing is listed that would undo the film which the spare finishes.
    """
    edition, held = view.edition, holdings.usable(view.position, view.me.seat) + spare

    def cost(give: Goods) -> tuple[int, int, int, int]:
        film = best_cast(edition, held - give)
        return (
            -film_value(edition, film) if film else 0,
            -sum(next_films.stakes(edition, held - give)[1].values()),
            -next_films.worth_of_next_two(edition, held - give),
            face_value(edition, give),
        )

    gives = [give for choices in _spares(view, view.me.seat, owner) for give in choices]
    if gives and best_cast(edition, held):
        gives = [give for give in gives if best_cast(edition, held - give)]
    return sorted(gives, key=cost)


def _made_fair(view: View, offer: Propose) -> Propose:
    """The offer with the nearest cash that fair deals allow, or unchanged if there is none."""
    if view.options.deals != "fair":
        return offer
    deal = fairness.Deal(view.me.seat, offer.to, offer.give, offer.get, offer.cash)
    cash = fairness.fair_cash(view.edition, view.position, deal)
    return replace(offer, cash=min(max(offer.cash, cash[0]), cash[-1])) if cash else offer
