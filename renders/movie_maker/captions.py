"""A move in the few words that fit on the cinema screen."""

from collections.abc import Sequence

from engine.core.words import brief, count
from engine.movie_maker import events as ev
from engine.movie_maker.edition import SquareKind
from engine.movie_maker.holdings import describe
from engine.movie_maker.state import (
    Debt,
    ToBuy,
    ToGiveUp,
    ToPlaceOscar,
    ToRetake,
    UnderAuction,
    View,
)
from engine.movie_maker.turns import missed


def happenings(view: View, events: Sequence[ev.Event], names: Sequence[str]) -> list[str]:
    """What the roll among these events did to its roller, and what it still asks of them."""
    seat = next(event.seat for event in events if isinstance(event, ev.Rolled))
    captions = [_caption(view, event, names) for event in events]
    if view.position.turn == seat:
        captions.append(question(view))
    return [caption for caption in captions if caption]


def question(view: View) -> str | None:
    match view.position.question:
        case ToBuy(goods, price) if goods.locations:
            return f"For sale at {brief(price)} each"
        case ToBuy(goods, price):
            return f"Buy for {brief(price)}{', or auction' if goods.cards else ''}?"
        case UnderAuction():
            return "Up for auction"
        case ToRetake(price):
            return f"Pay {brief(price)} or miss 2 {missed(view.options)}s?"
        case ToGiveUp():
            return "Must give up a card"
        case ToPlaceOscar():
            return "Which film wins it?"
        case Debt(amount):
            return f"Must raise {brief(amount)}"
        case _:
            return None


def _caption(view: View, event: ev.Event, names: Sequence[str]) -> str | None:
    cards = view.edition.cards
    match event:
        case ev.Received(amount=amount, cause=SquareKind.BOX_OFFICE):
            return f"Box Office pays {brief(amount)}"
        case ev.Received(amount=amount):
            return f"Collects {brief(amount)}"
        case ev.Paid(debt=Debt(amount, creditor)):
            return f"Pays {brief(amount)}" + ("" if creditor is None else f" to {names[creditor]}")
        case ev.Spared():
            return "Nothing happens"
        case ev.Declined():
            return "Cannot afford it"
        case ev.Lost(goods=goods):
            return f"Loses {describe(view.edition, goods)}"
        case ev.WonOscar(film=film):
            return f"For {cards[film.story].name}"
        case ev.Flopped(film=film):
            return f"Loses {cards[film.story].name}"
        case ev.TookCharityCard():
            return "Takes a charity card"
        case ev.SitsOut(turns=turns):
            return f"Misses {count(turns, missed(view.options))}"
        case ev.WentOut():
            return "Bankrupt!"
        case _:
            return None
