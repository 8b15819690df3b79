"""Buying and discarding trains, and the phases that they start."""

from collections.abc import Iterator

from engine.core import Refused
from engine.core.money import money
from engine.core.phrases import either
from engine.railway_1825 import actions as do
from engine.railway_1825 import depot, receivership
from engine.railway_1825.events import (
    Discarded,
    OfferDeclined,
    Offered,
    PhaseBegan,
    Scrapped,
    TrainBought,
)
from engine.railway_1825.play import Play, without
from engine.railway_1825.state import Offer, View
from engine.railway_1825.survey import surveyed

PRICE_STEP = 10


def offers(view: View) -> Iterator[do.OfferForTrain]:
    """A sample of bids for other companies' trains: the least allowed, and face value."""
    company = view.company
    if company.director is None or company.cash < PRICE_STEP or not depot.has_room(view):
        return
    for seller in view.position.active:
        for train in dict.fromkeys(view.position.companies[seller].trains):
            for price in (PRICE_STEP, view.setup.trains[train].price):
                yield do.OfferForTrain(seller, train, price)


def discards(view: View) -> Iterator[do.Discard]:
    for name in depot.over_limit(view):
        for train in dict.fromkeys(view.position.companies[name].trains):
            yield do.Discard(name, train)


def check_buy(view: View, action: do.BuyTrain) -> None:
    receivership.check_not_idle(view)
    if action not in (on_sale := depot.on_sale(view)):
        types = either(one.train for one in on_sale if one.source == action.source)
        if action.source == "pool":
            raise Refused("That train is not on sale. The pool sells: {trains}.", trains=types)
        raise Refused("That train is not on sale. The bank sells: {trains}.", trains=types)
    _check_purchase(view, view.setup.trains[action.train].price)
    if view.turn.done_buying:
        raise Refused("A receiver that can afford only one type buys one train and stops.")
    if view.company.director is None and not _has_somewhere_to_run(view):
        raise Refused("A receiver buys a train only once its track joins two stops.")


def check_offer(view: View, action: do.OfferForTrain) -> None:
    if view.company.director is None:
        raise Refused("A company in receivership never buys from other companies.")
    seller = view.position.companies.get(action.seller)
    if seller is None or action.seller == view.turn.company or action.train not in seller.trains:
        raise Refused("An offer is for a train that another company owns.")
    if seller.director is None and view.setup.printed_rules:
        raise Refused(
            "{company} is in receivership: it has no director, "
            "and its trains cannot be bought until it has one.",
            company=action.seller,
        )
    if action.train == seller.own_train and seller.trains.count(action.train) == 1:
        raise Refused("A minor's own train can never be sold.")
    if action.price < PRICE_STEP or action.price % PRICE_STEP:
        raise Refused(
            "Between companies a train costs a multiple of {price}, at least {price}.",
            price=money(PRICE_STEP),
        )
    _check_purchase(view, action.price)


def check_discard(view: View, action: do.Discard) -> None:
    if action not in discards(view):
        raise Refused("Only a company over the train limit discards, and from its own trains.")
    if (operator := view.position.operator(action.company)) != view.seat:
        raise Refused(
            "{player} chooses what {company} discards.", company=action.company, about=operator
        )


def check_end_turn(view: View) -> None:
    if view.company.director is not None or view.turn.done_buying or receivership.idle(view):
        return
    if depot.has_room(view) and _affordable(view) and _has_somewhere_to_run(view):
        raise Refused("A receiver must buy a train while it has the room and the cash.")


def buy(play: Play, action: do.BuyTrain) -> None:
    position, train = play.position, action.train
    if play.view.company.director is None and len(_affordable(play.view)) == 1:
        play.update_turn(done_buying=True)
    _deliver(play, train, action.source, play.setup.trains[train].price)
    if action.source == "pool":
        play.update(pool_trains=without(position.pool_trains, train))
        return
    play.update(bank_trains={**position.bank_trains, train: position.bank_trains[train] - 1})
    for number, phase in enumerate(play.setup.phases):
        if phase.train == train and number > position.phase:
            play.update(phase=number)
            play.tell(PhaseBegan(phase.name))
            if phase.scraps:
                _scrap(play, phase.scraps)


def make_offer(play: Play, action: do.OfferForTrain) -> None:
    offer, buyer = Offer(action.seller, action.train, action.price), play.view.turn.company
    if play.position.operator(offer.seller) == play.position.operator(buyer):
        _sell(play, offer)
    else:
        play.update_turn(offer=offer)
        play.tell(Offered(buyer, offer))


def answer(play: Play, *, accept: bool) -> None:
    turn = play.view.turn
    assert turn.offer
    play.update_turn(offer=None)
    if accept:
        _sell(play, turn.offer)
    else:
        play.tell(OfferDeclined(turn.company, turn.offer))


def discard(play: Play, action: do.Discard) -> None:
    company = play.position.companies[action.company]
    kept = without(company.trains, action.train)
    own_train = company.own_train if company.own_train in kept else None
    play.update_company(action.company, trains=kept, own_train=own_train)
    play.update(pool_trains=(*play.position.pool_trains, action.train))
    play.tell(Discarded(action.company, action.train))


def _affordable(view: View) -> set[str]:
    types, cash = view.setup.trains, view.company.cash
    return {one.train for one in depot.on_sale(view) if types[one.train].price <= cash}


def _has_somewhere_to_run(view: View) -> bool:
    return len(surveyed(view).network(view.turn.company).stops) >= 2


def _check_purchase(view: View, price: int) -> None:
    name, cash = view.turn.company, view.company.cash
    if not depot.has_room(view):
        raise Refused(
            "{company} is at the limit of {limit} trains.",
            company=name,
            limit=view.phase.train_limit or 0,
        )
    if price > cash:
        raise Refused(
            "Trains are paid for from the treasury alone: that costs {cost}, "
            "and {company} has {cash}.",
            cost=money(price),
            company=name,
            cash=money(cash),
        )


def _sell(play: Play, offer: Offer) -> None:
    seller = play.position.companies[offer.seller]
    kept = without(seller.trains, offer.train)
    play.update_company(offer.seller, cash=seller.cash + offer.price, trains=kept)
    _deliver(play, offer.train, offer.seller, offer.price)


def _deliver(play: Play, train: str, source: str, price: int) -> None:
    name, company = play.view.turn.company, play.view.company
    play.update_company(name, cash=company.cash - price, trains=(*company.trains, train))
    play.tell(TrainBought(name, train, source, price))


def _scrap(play: Play, train: str) -> None:
    pool = play.position.pool_trains
    count = pool.count(train)
    play.update(pool_trains=tuple(other for other in pool if other != train))
    for name, company in play.position.companies.items():
        count += company.trains.count(train)
        play.update_company(name, trains=tuple(one for one in company.trains if one != train))
    play.tell(Scrapped(train, count))
