"""A move in the few words that fit on the cinema screen."""

from collections.abc import Sequence

from engine.core import Seat
from engine.core.money import brief
from engine.core.phrases import Phrase, Text, phrase, plural
from engine.movie_maker import events as ev
from engine.movie_maker.edition import SquareKind
from engine.movie_maker.names import card_name, describe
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
from engine.movie_maker.worth import film_value


def happenings(
    view: View, seat: Seat, events: Sequence[ev.Event], names: Sequence[str]
) -> list[Phrase]:
    """What the events since a producer's last roll did to them, and what is still open."""
    own = (event for event in events if getattr(event, "seat", None) == seat)
    captions = [_caption(view, event, names) for event in own]
    captions += (
        phrase("Sold to {player} for {price}", player=names[event.seat], price=brief(event.price))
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


def open_question(view: View) -> Phrase | None:
    """The open question as a fact, since a picture stays in the channel after it is answered."""
    match view.position.question:
        case ToBuy(goods, price) if len(goods) > 1:
            return phrase("The price is {price} each", price=brief(price))
        case ToBuy(_, price):
            return phrase("The price is {price}", price=brief(price))
        case UnderAuction():
            return phrase("Up for auction")
        case ToRetake(price) if view.options.turns == "long":
            return phrase("It costs {price} or 2 rolls", price=brief(price))
        case ToRetake(price):
            return phrase("It costs {price} or 2 turns", price=brief(price))
        case ToGiveUp():
            # Translators: these captions stand under a producer's name, and say what they do.
            return phrase("Must give up a card")
        case ToPlaceOscar():
            # Translators: "it" is an Oscar.
            return phrase("Wins it for a film")
        case Debt(amount):
            return phrase("Must raise {debt}", debt=brief(amount))
        case _:
            return None


def _caption(view: View, event: ev.Event, names: Sequence[str]) -> Phrase | None:
    match event:
        case ev.Received(amount=amount, cause=SquareKind.BOX_OFFICE):
            return phrase("Box Office pays {cash}", cash=brief(amount))
        case ev.Received(amount=amount):
            # Translators: these captions stand under a producer's name, and say what they do.
            return phrase("Collects {cash}", cash=brief(amount))
        case ev.Paid(debt=Debt(amount, creditor)) if creditor is not None:
            return phrase("Pays {cash} to {player}", cash=brief(amount), player=names[creditor])
        case ev.Paid(debt=Debt(amount)):
            return phrase("Pays {cash}", cash=brief(amount))
        case ev.Spared():
            return phrase("Nothing happens")
        case ev.GivenLocation():
            return phrase("Is given a location")
        case ev.Bought(goods=goods, price=price) if goods.locations:
            # Translators: a number of locations.
            return phrase("Buys {number} for {price}", number=len(goods), price=brief(price))
        case ev.Bought(price=price):
            # Translators: "it" is a card or a company, and may be left out.
            return phrase("Buys it for {price}", price=brief(price))
        case ev.Declined(unaffordable=True):
            return phrase("Cannot afford it")
        case ev.Declined(goods=goods):
            return phrase("Sends it to auction") if goods.cards else phrase("Does not buy")
        case ev.Lost(goods=goods):
            return phrase("Loses {goods}", goods=describe(view.edition, goods))
        case ev.WonOscar(film=film):
            # Translators: the film that an Oscar is won for.
            return phrase("For {film}", film=_film(view, film))
        case ev.Flopped(film=film):
            return phrase("Loses {goods}", goods=_film(view, film))
        case ev.TookCharityCard():
            return phrase("Takes a charity card")
        case ev.SitsOut(turns=turns) if view.options.turns == "long":
            return plural("Misses {count} roll", "Misses {count} rolls", turns)
        case ev.SitsOut(turns=turns):
            return plural("Misses {count} turn", "Misses {count} turns", turns)
        case ev.WentOut():
            return phrase("Bankrupt!")
        case _:
            return None


def _film(view: View, film: Film) -> Text:
    """A film that has its producer's own title must not be called by its story's."""
    if film.title is None:
        return card_name(view.edition.cards[film.story])
    # Translators: it takes the place of a title in "For {film}" and "Loses {goods}".
    return phrase("a film worth {worth}", worth=brief(film_value(view.edition, film)))
