"""Making films, naming them, losing them, and borrowing on them."""

from dataclasses import replace

from engine.core import Refused, Seat
from engine.core.frozen import copy_with
from engine.movie_maker import holdings
from engine.movie_maker.actions import Borrow, MakeFilm, NameFilm, Repay
from engine.movie_maker.edition import Edition, Part
from engine.movie_maker.events import Borrowed, MadeFilm, NamedFilm, NamedStory, Repaid
from engine.movie_maker.play import Play
from engine.movie_maker.state import Film, Goods, Producer, View, WorkingTitle
from engine.movie_maker.worth import goods_in, loan, repayment


def film_of(producer: Producer, story: str) -> Film:
    for film in producer.films:
        if film.story == story:
            return film
    raise Refused("You have no such film.")


def cast(action: MakeFilm) -> Film:
    cards = action.story, action.director, action.male_star, action.female_star
    return Film(*cards, title=action.title, tagline=action.tagline)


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
    """A film that comes with no words of its own takes its story's working title."""
    if working := working_title(play[seat], film.story):
        _drop_working_title(play, seat, film.story)
        if film.title is None and film.tagline is None:
            film = replace(film, title=working.title, tagline=working.tagline)
    play.take(seat, goods_in(play.edition, film))
    play.put(copy_with(play[seat], films=(*play[seat].films, film)))
    play.tell(MadeFilm(seat, film))


def working_title(producer: Producer, story: str) -> WorkingTitle | None:
    return next((one for one in producer.working_titles if one.story == story), None)


def can_be_named(edition: Edition, producer: Producer) -> list[Film | WorkingTitle]:
    """A producer's films, the newest first, and then their stories, each as it is named now."""
    stories = (card for card in producer.goods.cards if edition.cards[card].part is Part.STORY)
    unmade = (working_title(producer, story) or WorkingTitle(story) for story in stories)
    return [*reversed(producer.films), *unmade]


def check_name(view: View, action: NameFilm) -> None:
    named = {one.story: one for one in can_be_named(view.edition, view.me)}
    if (now := named.get(action.story)) is None:
        raise Refused("You can name only your own films, and the stories that you hold.")
    if (now.title, now.tagline) == (action.title, action.tagline):
        raise Refused("That is its title and tagline already.")


def name(play: Play, seat: Seat, action: NameFilm) -> None:
    if action.story in play[seat].goods.cards:
        working = WorkingTitle(action.story, action.title, action.tagline)
        _drop_working_title(play, seat, action.story)
        play.put(copy_with(play[seat], working_titles=(*play[seat].working_titles, working)))
        play.tell(NamedStory(seat, working))
    else:
        film = film_of(play[seat], action.story)
        change(play, seat, film := replace(film, title=action.title, tagline=action.tagline))
        play.tell(NamedFilm(seat, film))


def _drop_working_title(play: Play, seat: Seat, story: str) -> None:
    others = tuple(one for one in play[seat].working_titles if one.story != story)
    play.put(copy_with(play[seat], working_titles=others))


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
