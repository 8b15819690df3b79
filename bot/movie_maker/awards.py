"""A different award for each producer, for something that the log shows they did."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.movie_maker.recap import Recap, Sentence
from engine.core import Seat
from engine.core.phrases import Phrase, Template, Text, phrase
from engine.movie_maker import events as ev
from engine.movie_maker.edition import Part, SquareKind
from engine.movie_maker.names import card_name, describe
from engine.movie_maker.race import next_film
from engine.movie_maker.state import Film, Goods
from engine.movie_maker.worth import face_value, film_value
from renders.movie_maker import icons


class Feat(NamedTuple):
    """What one producer has done towards an award."""

    size: int = 0
    film: Film | None = None
    thing: Text = ""


@dataclass(frozen=True, slots=True)
class Award:
    title: Phrase
    citation: Template
    icon: icons.Drawing
    feat: Callable[[Recap, Seat], Feat]
    least: int = 1  # the smallest feat that earns it
    is_contested: bool = True  # only whoever has outdone all the others can have it

    def is_earned(self, recap: Recap, seat: Seat) -> bool:
        sizes = [self.feat(recap, one.seat).size for one in recap.view.position.producers]
        own = sizes.pop(seat)
        return own >= self.least and not (self.is_contested and own <= max(sizes))

    def cite(self, recap: Recap, seat: Seat) -> Sentence:
        size, film, thing = self.feat(recap, seat)
        return Sentence(
            self.citation, size, film and recap.as_last_seen(seat, film), thing, count=size
        )


def awards(recap: Recap) -> dict[Seat, Award]:
    """Each producer has the best award left that they have earned, and the poorest picks first.

    They go by the play and not by the places, so a corrected result leaves them as they were.
    """
    given: dict[Seat, Award] = {}
    for seat in sorted(range(len(recap.scores)), key=recap.scores.__getitem__):
        left = (award for award in _AWARDS if award not in given.values())
        given[seat] = next(award for award in left if award.is_earned(recap, seat))
    return given


def _greatest(feats: Iterable[Feat]) -> Feat:
    return max(feats, key=lambda feat: feat.size, default=Feat())


def _richest(recap: Recap, films: Iterable[Film]) -> Feat:
    return _greatest(Feat(film_value(recap.view.edition, film), film) for film in films)


def _best_film(recap: Recap, seat: Seat) -> Feat:
    return _richest(recap, recap.view.position.producers[seat].films)


def _best_made(recap: Recap, seat: Seat) -> Feat:
    return _richest(recap, (made.film for made in recap.every(ev.MadeFilm) if made.seat == seat))


def _flop(recap: Recap, seat: Seat) -> Feat:
    return _richest(recap, (flop.film for flop in recap.every(ev.Flopped) if flop.seat == seat))


def _first_film(recap: Recap, seat: Seat) -> Feat:
    first = next(recap.every(ev.MadeFilm), None)
    return Feat(1, first.film) if first and first.seat == seat else Feat()


def _one_short(recap: Recap, seat: Seat, *, locations: int) -> Feat:
    """A story that lacked only one thing: a location, or else a card."""
    edition = recap.view.edition
    film = next_film(edition, recap.view.position.producers[seat].goods)
    if film.story and (film.lacking, film.locations_lacking) == (1, locations):
        return Feat(1, thing=card_name(edition.cards[film.story]))
    return Feat()


def _times(
    kind: type[ev.MadeFilm | ev.WonOscar | ev.AuctionWon | ev.TookCharityCard],
    recap: Recap,
    seat: Seat,
) -> Feat:
    return Feat(sum(isinstance(event, kind) and event.seat == seat for event in recap.events))


def _deals(recap: Recap, seat: Seat) -> Feat:
    offers = (deal.offer for deal in recap.every(ev.DealClosed))
    return Feat(sum(seat in (offer.maker, offer.recipient) for offer in offers))


def _bargain(recap: Recap, seat: Seat) -> Feat:
    edition, won = recap.view.edition, recap.every(ev.AuctionWon)
    lots = ((sale.auction.lot, sale.price) for sale in won if sale.seat == seat)
    return _greatest(
        Feat(face_value(edition, lot) - price, thing=describe(edition, lot)) for lot, price in lots
    )


def _rent_collected(recap: Recap, seat: Seat) -> Feat:
    paid = sum(paid.debt.amount for paid in recap.every(ev.Paid) if paid.debt.creditor == seat)
    return Feat(paid + sum(out.paid for out in recap.every(ev.WentOut) if out.creditor == seat))


def _paid(causes: tuple[SquareKind, ...], recap: Recap, seat: Seat) -> Feat:
    debts = (paid.debt for paid in recap.every(ev.Paid) if paid.seat == seat)
    return Feat(sum(debt.amount for debt in debts if debt.cause in causes))


def _received(cause: SquareKind, recap: Recap, seat: Seat) -> Feat:
    received = recap.every(ev.Received)
    return Feat(sum(one.amount for one in received if (one.seat, one.cause) == (seat, cause)))


def _bought(recap: Recap, seat: Seat) -> Goods:
    """All that a producer bought, on a square or at auction."""
    lots = [sale.auction.lot for sale in recap.every(ev.AuctionWon) if sale.seat == seat]
    return sum((*lots, *(one.goods for one in recap.every(ev.Bought) if one.seat == seat)), Goods())


def _people_signed(recap: Recap, seat: Seat) -> Feat:
    cards = recap.view.edition.cards
    return Feat(sum(cards[card].part is not Part.STORY for card in {*_bought(recap, seat).cards}))


def _locations_bought(recap: Recap, seat: Seat) -> Feat:
    return Feat(_bought(recap, seat).locations)


def _dearest_card(recap: Recap, seat: Seat) -> Feat:
    cards = (recap.view.edition.cards[card] for card in _bought(recap, seat).cards)
    return _greatest(Feat(card.face, thing=card_name(card)) for card in cards)


def _doubles(recap: Recap, seat: Seat) -> Feat:
    dice = (roll.dice for roll in recap.every(ev.Rolled) if roll.seat == seat)
    return Feat(sum(first == second for first, second in dice))


def _starting_cash(recap: Recap, seat: Seat) -> Feat:
    return Feat(recap.view.edition.prices.starting_cash)


_MISFORTUNES = (
    SquareKind.STAR_TROUBLE,
    SquareKind.RETAKE,
    SquareKind.BAD_WEATHER,
    SquareKind.BAD_PUBLICITY,
)
# Enough for a full table at which nobody did anything.
_HONORARY = (
    # Translators: this file has the titles of awards, which must suit any winner, and citations.
    phrase("Spirit of Cinema"),
    phrase("Friend of the Industry"),
    phrase("The Independent"),
    phrase("One to Watch"),
    phrase("Most Promising Newcomer"),
    phrase("Toast of Wardour Street"),
)
_uncontested = partial(Award, is_contested=False)

# The best first.
_AWARDS = (
    Award(
        phrase("Best Picture"), Template("Made {film}, worth {amount}."), icons.crown, _best_film
    ),
    Award(
        phrase("Hardest-Working Studio"),
        Template("Made {count} film, more than anyone.", "Made {count} films, more than anyone."),
        icons.clapperboard,
        partial(_times, ev.MadeFilm),
        least=2,
    ),
    Award(
        phrase("First Night"),
        Template("Opened the first film of all, {film}."),
        icons.ticket,
        _first_film,
    ),
    Award(
        phrase("Darling of the Academy"),
        Template("Won {count} Oscar, more than anyone.", "Won {count} Oscars, more than anyone."),
        icons.oscar,
        partial(_times, ev.WonOscar),
        least=2,
    ),
    Award(
        phrase("The Dealmaker"),
        Template(
            "Closed {count} deal, more than anyone.", "Closed {count} deals, more than anyone."
        ),
        icons.heart,
        _deals,
        least=2,
    ),
    Award(
        phrase("The Golden Gavel"),
        Template(
            "Won {count} auction, more than anyone.", "Won {count} auctions, more than anyone."
        ),
        icons.megaphone,
        partial(_times, ev.AuctionWon),
        least=2,
    ),
    Award(
        phrase("Picture Palace Tycoon"),
        Template("Collected {amount} in rent."),
        icons.cinema,
        _rent_collected,
    ),
    Award(
        phrase("Box Office Gold"),
        Template("Took {amount} at the Box Office."),
        icons.ticket,
        partial(_received, SquareKind.BOX_OFFICE),
    ),
    Award(
        phrase("The Show Must Go On"),
        Template("Paid {amount} for bad luck, more than anyone."),
        icons.storm,
        partial(_paid, _MISFORTUNES),
    ),
    Award(
        phrase("Bargain of the Year"),
        Template("Won {thing} for {amount} under face value."),
        icons.banknotes,
        _bargain,
    ),
    _uncontested(
        phrase("Coming Attraction"),
        Template("Ended one location short of “{thing}”."),
        icons.location,
        partial(_one_short, locations=1),
    ),
    _uncontested(
        phrase("Most Eagerly Awaited"),
        Template("Ended one signing short of “{thing}”."),
        icons.empty_chair,
        partial(_one_short, locations=0),
    ),
    _uncontested(
        phrase("Cult Classic"),
        Template("Made {film}, a flop ahead of its time."),
        icons.tomato,
        _flop,
    ),
    Award(
        phrase("The Star Maker"),
        Template("Signed {count} star or director.", "Signed {count} stars and directors."),
        icons.male_star,
        _people_signed,
        least=2,
    ),
    Award(
        phrase("The Globetrotter"),
        Template(
            "Bought {count} location, more than anyone.",
            "Bought {count} locations, more than anyone.",
        ),
        icons.location,
        _locations_bought,
        least=2,
    ),
    Award(
        phrase("Heart of Gold"),
        Template("Gave {count} charity performance.", "Gave {count} charity performances."),
        icons.heart,
        partial(_times, ev.TookCharityCard),
        least=2,
    ),
    _uncontested(
        phrase("Name in Lights"), Template("Brought {film} to the screen."), icons.reel, _best_made
    ),
    Award(
        phrase("The Exhibitors’ Friend"),
        Template("Kept the cinemas open with {amount} in rent."),
        icons.cinema,
        partial(_paid, (SquareKind.COMPANY,)),
    ),
    Award(
        phrase("The Bank Manager’s Favourite"),
        Template("Was handed {amount} by the bank."),
        icons.banknotes,
        partial(_received, SquareKind.BEARER),
    ),
    Award(
        phrase("Best Double Act"),
        Template("Rolled {count} double.", "Rolled {count} doubles."),
        icons.again,
        _doubles,
        least=2,
    ),
    _uncontested(
        phrase("An Eye for Talent"),
        Template("Saw the promise in {thing}."),
        icons.book,
        _dearest_card,
    ),
    *(
        _uncontested(
            title, Template("Founded a studio with {amount}."), icons.flashbulb, _starting_cash
        )
        for title in _HONORARY
    ),
)
