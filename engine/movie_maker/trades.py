"""Offers between producers, and the first right to deal."""

from dataclasses import replace
from typing import Literal

from engine.core import Refused, Seat
from engine.core.frozen import copy_with
from engine.core.money import money
from engine.core.rules import passes
from engine.movie_maker import fairness, holdings
from engine.movie_maker.actions import Accept, Propose, Reject, Withdraw
from engine.movie_maker.events import DealClosed, DealWaits, Offered, OfferEnded
from engine.movie_maker.fairness import Deal
from engine.movie_maker.play import Play
from engine.movie_maker.state import Offer, Position, View
from engine.movie_maker.worth import bank_price

MOST_OFFERS = 10  # made by one producer and still open


def check_propose(view: View, action: Propose) -> None:
    position, me = view.position, view.me
    holdings.check_free_to_deal(view)
    if action.to == me.seat or not 0 <= action.to < len(position.producers):
        raise Refused("Make your offer to one of the other producers.")
    if position.producers[action.to].out:
        raise Refused("{player} is out of the game.", about=action.to)
    if action.counters is not None and _sent_to_me(view, action.counters).maker != action.to:
        raise Refused("A counter-offer goes to the producer who made the offer.")
    holdings.check_holds(view, me.seat, action.give, holdings.tradable(position, me.seat))
    holdings.check_holds(view, action.to, action.get, holdings.tradable(position, action.to))
    if not action.give and not action.get:
        raise Refused("Producers may not lend, so a deal must move a card, location or company.")
    if action.give.locations and action.get.locations:
        raise Refused("Locations are all alike. Put them on one side of the deal only.")
    holdings.check_cash(view, action.cash)
    if -action.cash > (theirs := position.producers[action.to].cash):
        raise Refused("{player} has only {cash}.", about=action.to, cash=money(theirs))
    offer = _offer(position, 0, me.seat, action)
    _check_debtor(view, offer)
    fairness.check(view, Deal.of_offer(offer))
    mine = [old for old in position.offers if old.maker == me.seat]
    if any(old.sides() == offer.sides() for old in mine):
        raise Refused("You have already made that offer, and it is still open.")
    if len(mine) >= MOST_OFFERS:
        raise Refused("You have {most} offers open. Withdraw one first.", most=MOST_OFFERS)


def propose(play: Play, seat: Seat, action: Propose) -> None:
    if action.counters is not None:
        _turn_down(play, play.position.offer(action.counters))
    offer = _offer(play.position, play.new_id(), seat, action)
    play.position = copy_with(play.position, offers=(*play.position.offers, offer))
    play.put(copy_with(play[seat], last_offered_on=offer.made_on))
    play.tell(Offered(offer, counter=action.counters is not None))


def check_accept(view: View, action: Accept) -> None:
    offer = _sent_to_me(view, action.offer)
    holdings.check_free_to_deal(view)
    holdings.check_cash(view, -offer.cash)
    _check_debtor(view, offer)
    fairness.check(view, Deal.of_offer(offer).reversed())


def accept(play: Play, action: Accept) -> None:
    offer = replace(play.position.offer(action.offer), accepted=True)
    offers = tuple(offer if old.id == offer.id else old for old in play.position.offers)
    play.position = copy_with(play.position, offers=offers)
    if must_wait(play.position, offer):
        play.tell(DealWaits(offer))


def check_reject(view: View, action: Reject) -> None:
    _sent_to_me(view, action.offer)


def reject(play: Play, action: Reject) -> None:
    offer = play.position.offer(action.offer)
    _turn_down(play, offer)
    play.tell(OfferEnded(offer, "declined"))


def check_withdraw(view: View, action: Withdraw) -> None:
    offer = _unanswered(view, action.offer)
    if offer.maker != view.seat:
        raise Refused("Only {player}, who made this offer, can withdraw it.", about=offer.maker)


def end(play: Play, offer: Offer, how: Literal["withdrawn", "void", "unfair", "cancelled"]) -> None:
    _remove(play, offer)
    play.tell(OfferEnded(offer, how))


def must_wait(position: Position, offer: Offer) -> bool:
    """Whether an accepted deal is held up by the player on turn."""
    if position.turn in (offer.maker, offer.recipient):
        return holdings.must_give_up(position, position.turn)
    in_turn = position.question is not None or position.rolls_left > 0
    return in_turn and any(
        other.maker == position.turn and other.made_on == position.turn_number
        for other in position.offers
    )


def settle(play: Play) -> bool:
    """Void or close one offer. False if there is none to void or close."""
    position = play.position
    for offer in position.offers:
        if not _backed(position, offer):
            end(play, offer, "void")
            return True
    for offer in position.offers:
        if offer.accepted and not must_wait(position, offer):
            _close(play, offer)
            return True
    return False


def _close(play: Play, offer: Offer) -> None:
    try:
        for seat, _, cash in offer.sides():
            holdings.check_cash(play.view(seat), cash)
        _check_debtor(play.view(offer.maker), offer)
    except Refused:
        end(play, offer, "void")
        return
    if not passes(fairness.check, play.view(offer.maker), Deal.of_offer(offer)):
        end(play, offer, "unfair")
        return
    _remove(play, offer)
    fairness.record(play, Deal.of_offer(offer))
    play.take(offer.maker, offer.give)
    play.take(offer.recipient, offer.get)
    play.give(offer.maker, offer.get)
    play.give(offer.recipient, offer.give)
    play.pay(offer.maker, offer.recipient, offer.cash)
    play.tell(DealClosed(offer))


def _backed(position: Position, offer: Offer) -> bool:
    """Judged by whole cash, so that an offer's fate says nothing about a secret bid."""
    return all(
        not position.producers[seat].out
        and cash <= position.producers[seat].cash
        and goods in holdings.tradable(position, seat)
        for seat, goods, cash in offer.sides()
    )


def _check_debtor(view: View, offer: Offer) -> None:
    for seat, goods, cash in offer.sides():
        if holdings.owed(view.position, seat) and -cash < (
            least := bank_price(view.edition, goods)
        ):
            raise _too_little(seat, least, is_own=seat == view.seat)


def _too_little(debtor: Seat, least: int, *, is_own: bool) -> Refused:
    if is_own and least:
        return Refused(
            "You owe money, so this deal must bring in {cash} in cash, as the bank would.",
            cash=money(least),
        )
    if is_own:
        return Refused("You owe money, so this deal must cost nothing.")
    if least:
        return Refused(
            "{player} owes money, so this deal must bring in {cash} in cash, as the bank would.",
            about=debtor,
            cash=money(least),
        )
    return Refused("{player} owes money, so this deal must cost nothing.", about=debtor)


def _offer(position: Position, offer_id: int, maker: Seat, action: Propose) -> Offer:
    terms = action.to, action.give, action.get, action.cash
    return Offer(offer_id, maker, *terms, position.turn_number, note=action.note)


def _unanswered(view: View, offer_id: int) -> Offer:
    offer = view.position.offer(offer_id)
    if offer.accepted:
        raise Refused("That deal is already agreed, and closes as soon as it may.")
    return offer


def _sent_to_me(view: View, offer_id: int) -> Offer:
    offer = _unanswered(view, offer_id)
    if offer.recipient != view.seat:
        raise Refused("That offer is for {player} to answer.", about=offer.recipient)
    return offer


def _turn_down(play: Play, offer: Offer) -> None:
    _remove(play, offer)
    play.deny(offer.maker, offer.get)


def _remove(play: Play, offer: Offer) -> None:
    offers = tuple(old for old in play.position.offers if old.id != offer.id)
    play.position = copy_with(play.position, offers=offers)
