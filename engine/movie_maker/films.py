"""Making films, losing them, and borrowing on them."""

from dataclasses import replace

from engine.core import Refused, Seat
from engine.core.frozen import copy_with
from engine.movie_maker import holdings
from engine.movie_maker.actions import Borrow, MakeFilm, Repay
from engine.movie_maker.edition import Part
from engine.movie_maker.events import Borrowed, MadeFilm, Repaid
from engine.movie_maker.play import Play
from engine.movie_maker.state import Film, Goods, Producer, View
from engine.movie_maker.worth import goods_in, loan, repayment


def film_of(producer: Producer, story: str) -> Film:
    for film in producer.films:
        if film.story == story:
            return film
    raise Refused("You have no such film.")


def cast(action: MakeFilm) -> Film:
    return Film(action.story, action.director, action.male_star, action.female_star)


def check_make(view: View, action: MakeFilm) -> None:
    holdings.check_free_to_deal(view)
    film = cast(action)
    holdings.check_real(view.edition, Goods(cards=film.cards))
    if [view.edition.cards[card].part for card in film.cards] != list(Part):
        raise Refused("A film takes one story, one director, one male star and one female star.")
    seat = view.me.seat
    available = holdings.usable(view.position, seat)
    holdings.check_holds(view, seat, goods_in(view.edition, film), available)


def make(play: Play, seat: Seat, film: Film) -> None:
    play.take(seat, goods_in(play.edition, film))
    play.put(copy_with(play[seat], films=(*play[seat].films, film)))
    play.tell(MadeFilm(seat, film))


def change(play: Play, seat: Seat, film: Film) -> None:
    films = tuple(film if old.story == film.story else old for old in play[seat].films)
    play.put(copy_with(play[seat], films=films))


def scrap(play: Play, seat: Seat, film: Film) -> None:
    """Box a film with its locations, and return its Oscar."""
    play.put(copy_with(play[seat], films=tuple(old for old in play[seat].films if old != film)))
    play.box(goods_in(play.edition, film))
    play.restock(oscars=film.oscar)


def check_borrow(view: View, action: Borrow) -> None:
    if film_of(view.me, action.film).pledged:
        raise Refused("That film is already pledged to the bank.")


def borrow(play: Play, seat: Seat, film: Film) -> None:
    amount = loan(play.edition, film)
    change(play, seat, replace(film, pledged=True))
    play.pay(None, seat, amount)
    play.tell(Borrowed(seat, film, amount))


def check_repay(view: View, action: Repay) -> None:
    film = film_of(view.me, action.film)
    if not film.pledged:
        raise Refused("There is no loan on that film.")
    holdings.check_cash(view, repayment(view.edition, film))


def repay(play: Play, seat: Seat, film: Film) -> None:
    amount = repayment(play.edition, film)
    change(play, seat, replace(film, pledged=False))
    play.pay(seat, None, amount)
    play.tell(Repaid(seat, film, amount))
