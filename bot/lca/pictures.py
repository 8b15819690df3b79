"""Which picture goes with which move."""

from collections.abc import Sequence

from bot.game import Pictures, Replay, Words
from engine.lca import View
from engine.lca import events as ev
from engine.lca.state import Character
from renders.lca import draw_credits, draw_portrait, draw_slate, draw_tracker
from renders.lca.people import name_of
from renders.picture import Picture


def _wanted_for(view: View, events: Sequence[ev.Event]) -> bool:
    kinds = ev.Titled | ev.SceneBegan | ev.RoundBegan | ev.Reviewed
    return any(isinstance(event, kinds) for event in events) or bool(_speaker(view, events))


def _speaker(view: View, events: Sequence[ev.Event]) -> Character | None:
    """Whoever posts, if an actor plays them. The supporting cast have no portraits."""
    for event in events:
        if isinstance(event, ev.Posted) and event.post.character is not None:
            speaker = view.film[event.post.character]
            return speaker if speaker.actor else None
    return None


def _has_slate(events: Sequence[ev.Event]) -> bool:
    return any(isinstance(event, ev.Titled | ev.SceneBegan) for event in events)


def _for_move(view: View, words: Words, events: Sequence[ev.Event]) -> list[Picture]:
    if (speaker := _speaker(view, events)) and speaker.actor:
        return [draw_portrait(words.say, speaker.actor.portrait, name_of(speaker, words.text))]
    return [_picture(view, words, events)]


def _picture(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    film, gm = view.film, words.names[view.film.gm]
    if film.ended == "wrapped":
        return draw_credits(words.say, film, gm, words.text)
    if film.fight and not _has_slate(events):
        return draw_tracker(words.say, film, film.fight, words.text)
    return draw_slate(words.say, film, gm, words.text)


BY_NAME = {"film": _picture}
PICTURES = Pictures(
    _wanted_for,
    _for_move,
    final=lambda view, words: _picture(view, words, ()),
    replay=Replay(_has_slate, _picture, seconds=2),
)
