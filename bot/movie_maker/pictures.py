"""Which pictures go with a move."""

from collections.abc import Sequence

from engine.core import Unreadable
from engine.movie_maker import View
from engine.movie_maker import events as ev
from engine.movie_maker.worth import film_value
from renders.movie_maker import draw_board, draw_hand, draw_lot, draw_poster, draw_standings
from renders.picture import Picture

_MOST_PICTURES = 10  # in one message


def illustrated(events: Sequence[ev.Event]) -> bool:
    kinds = ev.Rolled | ev.RolledForStart | ev.MadeFilm | ev.AuctionOpened | ev.Wrapped
    return any(isinstance(event, kinds) for event in events)


def illustrate(view: View, names: Sequence[str], events: Sequence[ev.Event]) -> list[Picture]:
    pictures = []
    if any(isinstance(event, ev.Wrapped) for event in events):
        pictures.append(draw_standings(view, names))
    on_board = any(isinstance(event, ev.Rolled | ev.RolledForStart) for event in events)
    if on_board:
        pictures.append(draw_board(view, names, events))
    for event in events:
        match event:
            case ev.MadeFilm(seat, film) if len(pictures) < _MOST_PICTURES:
                pictures.append(
                    draw_poster(view.edition, view.position.producers[seat], film, names)
                )
            case ev.AuctionOpened(auction) if auction.lot.cards and not on_board:
                pictures.append(draw_lot(view.edition, auction.lot.cards[0], auction.minimum))
            case _:
                pass
    return pictures


def _standings(view: View, names: Sequence[str], events: Sequence[ev.Event]) -> Picture:
    if not any(isinstance(event, ev.Wrapped) for event in events):
        raise Unreadable("standings are drawn for the last move of a finished game")
    return draw_standings(view, names)


def _hand_on_turn(view: View, names: Sequence[str], events: Sequence[ev.Event]) -> Picture:
    return draw_hand(view.edition, view.position.producers[view.position.turn], names)


def _best_poster(view: View, names: Sequence[str], events: Sequence[ev.Event]) -> Picture:
    films = [(owner, film) for owner in view.position.producers for film in owner.films]
    if not films:
        raise Unreadable("nobody holds a film at that move")
    owner, film = max(films, key=lambda held: film_value(view.edition, held[1]))
    return draw_poster(view.edition, owner, film, names)


BY_NAME = {
    "board": draw_board,
    "standings": _standings,
    "hand": _hand_on_turn,
    "poster": _best_poster,
}
