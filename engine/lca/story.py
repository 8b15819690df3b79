"""Posts, and the spotlight: whom the scene waits for.

The GM's post turns it on the players who are in the scene, and the last of theirs turns it back.
"""

from dataclasses import replace

from engine.core import Seat
from engine.lca import actions as do
from engine.lca import events as ev
from engine.lca.state import Post
from engine.lca.take import Take


def say(take: Take, seat: Seat, action: do.Say) -> None:
    post = Post(seat, action.character, action.words)
    others = (one for one in take.film.latest_posts if one.seat != seat)
    take.film = replace(take.film, latest_posts=(*others, post))
    take.tell(ev.Posted(post))
    if seat == take.film.gm:
        _wait_for_players(take)
    elif take.film.in_scene != ():
        _stop_waiting_for(take, seat)


def let_pass(take: Take, seat: Seat) -> None:
    """Once the GM passes nobody is awaited, so that a film which has gone quiet calls no more."""
    if seat == take.film.gm:
        take.film = replace(take.film, yet_to_post=None)
    else:
        _stop_waiting_for(take, seat)
    take.tell(ev.Passed(seat))


def point_spotlight(take: Take, action: do.Spotlight) -> None:
    everyone = set(action.seats) == set(take.film.players)
    take.film = replace(take.film, in_scene=None if everyone else action.seats)
    _wait_for_players(take)
    take.tell(ev.SpotlightMoved(action.seats))


def open_scene(take: Take) -> None:
    take.film = replace(take.film, in_scene=None)
    _wait_for_players(take)


def _wait_for_players(take: Take) -> None:
    film = take.film
    seats = tuple(seat for seat in film.players if film.in_scene is None or seat in film.in_scene)
    take.film = replace(film, yet_to_post=seats or None)


def _stop_waiting_for(take: Take, seat: Seat) -> None:
    others = tuple(other for other in take.film.yet_to_post or () if other != seat)
    take.film = replace(take.film, yet_to_post=others)
