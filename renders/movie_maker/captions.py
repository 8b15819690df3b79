"""A move in the few words that fit on the cinema screen."""

from collections.abc import Sequence

from engine.core import Seat
from engine.core.words import brief, count
from engine.movie_maker import events as ev
from engine.movie_maker.edition import SquareKind
from engine.movie_maker.holdings import describe
from engine.movie_maker.state import (
    Debt,
    Film,
    ToBuy,
    ToGiveUp,
    ToPlaceOscar,
    ToRetake,
    UnderAuction,
    View,
)
from engine.movie_maker.turns import missed
from engine.movie_maker.worth import film_value


def happenings(
    view: View, seat: Seat, events: Sequence[ev.Event], names: Sequence[str]
) -> list[str]:
    """What the events since a producer's last roll did to them, and what is still open."""
    own = (event for event in events if getattr(event, "seat", None) == seat)
    captions = [_caption(view, event, names) for event in own]
    captions += (
        f"Sold to {names[event.seat]} for {brief(event.price)}"
        for event in events
        if isinstance(event, ev.AuctionWon) and event.auction.lot.cards == (card_at_stake(events),)
    )
    if view.position.turn == seat and not isinstance(view.position.question, UnderAuction):
        captions.append(open_question(view))
    return [caption for caption in captions if caption]


def card_at_stake(events: Sequence[ev.Event]) -> str | None:
    """The card that was drawn, bought or declined, if one was."""
    for event in events:
        match event:
            case ev.Drew(card=card):
                return card
            case ev.Bought(goods=goods) | ev.Declined(goods=goods) if goods.cards:
                return goods.cards[0]
            case _:
                pass
    return None


def open_question(view: View) -> str | None:
    """The open question as a fact, since a picture stays in the channel after it is answered."""
    match view.position.question:
        case ToBuy(goods, price) if len(goods) > 1:
            return f"The price is {brief(price)} each"
        case ToBuy(_, price):
            return f"The price is {brief(price)}"
        case UnderAuction():
            return "Up for auction"
        case ToRetake(price):
            return f"It costs {brief(price)} or {count(2, missed(view.options))}"
        case ToGiveUp():
            return "Must give up a card"
        case ToPlaceOscar():
            return "Wins it for a film"
        case Debt(amount):
            return f"Must raise {brief(amount)}"
        case _:
            return None


def _caption(view: View, event: ev.Event, names: Sequence[str]) -> str | None:
    match event:
        case ev.Received(amount=amount, cause=SquareKind.BOX_OFFICE):
            return f"Box Office pays {brief(amount)}"
        case ev.Received(amount=amount):
            return f"Collects {brief(amount)}"
        case ev.Paid(debt=Debt(amount, creditor)):
            return f"Pays {brief(amount)}" + ("" if creditor is None else f" to {names[creditor]}")
        case ev.Spared():
            return "Nothing happens"
        case ev.GivenLocation():
            return "Is given a location"
        case ev.Bought(goods=goods, price=price) if len(goods) > 1:
            return f"Buys {len(goods)} for {brief(price)}"
        case ev.Bought(goods=goods, price=price):
            return f"Buys {'1' if goods.locations else 'it'} for {brief(price)}"
        case ev.Declined(unaffordable=True):
            return "Cannot afford it"
        case ev.Declined(goods=goods):
            return "Sends it to auction" if goods.cards else "Does not buy"
        case ev.Lost(goods=goods):
            return f"Loses {describe(view.edition, goods)}"
        case ev.WonOscar(film=film):
            return f"For {_film(view, film)}"
        case ev.Flopped(film=film):
            return f"Loses {_film(view, film)}"
        case ev.TookCharityCard():
            return "Takes a charity card"
        case ev.SitsOut(turns=turns):
            return f"Misses {count(turns, missed(view.options))}"
        case ev.WentOut():
            return "Bankrupt!"
        case _:
            return None


def _film(view: View, film: Film) -> str:
    """A film that has its producer's own title must not be called by its story's."""
    if film.title is None:
        return view.edition.cards[film.story].name
    return f"a film worth {brief(film_value(view.edition, film))}"
