"""Which pictures go with a move."""

from collections.abc import Sequence

from bot.game import Pictures, Replay, Words
from bot.movie_maker import awards_night, descriptions
from bot.movie_maker.game_review import chart
from data.movie_maker import default_edition
from engine.core import Unreadable
from engine.core.phrases import ENGLISH
from engine.movie_maker import Edition, MovieMaker, View
from engine.movie_maker import events as ev
from engine.movie_maker.state import Film, Producer
from engine.movie_maker.worth import film_value
from renders.movie_maker import (
    draw_board,
    draw_chart,
    draw_hand,
    draw_lot,
    draw_poster,
    draw_standings,
    prepare_boards,
)
from renders.picture import Picture

_LAST_POSTERS = 6  # with the other last pictures, all that one message can hold
_CHANGES_ROW = (
    ev.Bought | ev.Declined | ev.Paid | ev.SitsOut | ev.Lost | ev.WonOscar | ev.Sold | ev.Borrowed
) | (ev.Repaid | ev.AuctionWon | ev.DealClosed | ev.WentOut)


def _wanted_for(view: View, events: Sequence[ev.Event]) -> bool:
    kinds = ev.Rolled | ev.RolledForStart | ev.MadeFilm | ev.NamedFilm | ev.Wrapped
    # A long turn's message keeps to the board, whose screen has just shown the card.
    lots = view.options.turns == "single"
    return any(isinstance(event, kinds | ev.AuctionOpened if lots else kinds) for event in events)


def _is_premiere(events: Sequence[ev.Event]) -> bool:
    has_poster = any(isinstance(event, ev.MadeFilm | ev.NamedFilm) for event in events)
    return has_poster and not any(isinstance(event, ev.Wrapped) for event in events)


def _is_on_board(view: View, events: Sequence[ev.Event]) -> bool:
    """Whether moves are shown by the board: rolls, and what changes a producer's row after them."""
    if not events or _has_roll(events):
        return True
    changes_row = any(isinstance(event, _CHANGES_ROW) for event in events)
    return changes_row and not _wanted_for(view, events)


def _is_lot(events: Sequence[ev.Event]) -> bool:
    """Whether a move's picture is of a lot. That asks for bids, so it goes once play moves on."""
    opened = any(isinstance(event, ev.AuctionOpened) for event in events)
    return opened and not any(isinstance(event, ev.Rolled) for event in events)


def _has_roll(events: Sequence[ev.Event]) -> bool:
    return any(isinstance(event, ev.Rolled | ev.RolledForStart) for event in events)


def _for_move(view: View, words: Words, events: Sequence[ev.Event]) -> list[Picture]:
    over = any(isinstance(event, ev.Wrapped) for event in events)
    if _is_on_board(view, events):
        return [draw_board(words.say, view, words.names, events)]
    pictures = []
    for event in () if over else events:
        if isinstance(event, ev.MadeFilm | ev.NamedFilm):
            owner = view.position.producers[event.seat]
            pictures.append(
                draw_poster(words.say, view.edition, owner, event.film, words.names, words.written)
            )
        elif isinstance(event, ev.AuctionOpened) and event.auction.lot.cards:
            pictures.append(
                draw_lot(words.say, view.edition, event.auction.lot.cards[0], event.auction.minimum)
            )
    return pictures


def _for_ending(view: View, words: Words, scores: Sequence[Sequence[int]]) -> list[Picture]:
    posters = (
        draw_poster(words.say, view.edition, *held, words.names, words.written)
        for held in _best_films(view)[:_LAST_POSTERS]
    )
    return [draw_chart(words.say, scores, words.names), *posters]


def _warm_caches() -> None:
    edition = Edition.read(default_edition())  # the object that games share
    prepare_boards(ENGLISH, edition, MovieMaker.seats)


def _best_films(view: View) -> list[tuple[Producer, Film]]:
    films = [(owner, film) for owner in view.position.producers for film in owner.showing]
    return sorted(films, key=lambda held: -film_value(view.edition, held[1]))


def _board(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    return draw_board(words.say, view, words.names, events)


def _standings(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    if not words.standings:
        raise Unreadable("standings are drawn for the last move of a finished game")
    return draw_standings(words.say, view, words.names, words.standings)


def _hand_on_turn(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    return draw_hand(
        words.say,
        view.edition,
        view.position.producers[view.position.turn],
        words.names,
        words.written,
    )


def _best_poster(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    if not (films := _best_films(view)):
        raise Unreadable("nobody holds a film at that move")
    return draw_poster(words.say, view.edition, *films[0], words.names, words.written)


BY_NAME = {
    "board": _board,
    "standings": _standings,
    "awards": awards_night.picture,
    "hand": _hand_on_turn,
    "poster": _best_poster,
}
PICTURES = Pictures(
    _wanted_for,
    _for_move,
    _for_ending,
    fleeting=_is_lot,
    alone=_is_premiere,
    running=_is_on_board,
    warm_caches=_warm_caches,
    final=lambda view, words: _standings(view, words, ()),
    awards=awards_night.picture,
    replay=Replay(_has_roll, _board, seconds=0.6),
    in_words=descriptions.at_a_glance,
    on_request=lambda view, words, request: [chart.draw(words, request)],
)
