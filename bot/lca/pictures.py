"""Which picture goes with which move."""

from collections.abc import Sequence

from bot.game import Pictures, Replay, Words
from engine.lca import View
from engine.lca import events as ev
from renders.lca import draw_credits, draw_slate, draw_tracker
from renders.picture import Picture


def _wanted_for(view: View, events: Sequence[ev.Event]) -> bool:
    kinds = ev.Titled | ev.SceneBegan | ev.RoundBegan | ev.Reviewed
    return any(isinstance(event, kinds) for event in events)


def _has_slate(events: Sequence[ev.Event]) -> bool:
    return any(isinstance(event, ev.Titled | ev.SceneBegan) for event in events)


def _for_move(view: View, words: Words, events: Sequence[ev.Event]) -> list[Picture]:
    return [_picture(view, words, events)]


def _picture(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    film, gm = view.film, words.names[view.film.gm]
    if film.ended == "wrapped":
        return draw_credits(film, gm, words.text)
    if film.fight and not _has_slate(events):
        return draw_tracker(film, film.fight, words.text)
    return draw_slate(film, gm, words.text)


BY_NAME = {"film": _picture}
PICTURES = Pictures(
    _wanted_for,
    _for_move,
    final=lambda view, words: _picture(view, words, ()),
    replay=Replay(_has_slate, _picture, seconds=2),
)
