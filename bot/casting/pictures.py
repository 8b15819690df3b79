"""Which picture goes with which move."""

from collections.abc import Sequence

from bot.game import Pictures, Replay, Words
from engine.casting import Phase, View
from engine.casting import events as ev
from engine.core import Unreadable
from renders.casting import draw_credits, draw_line_up, draw_reveal
from renders.picture import Picture


def _wanted_for(view: View, events: Sequence[ev.Event]) -> bool:
    return any(
        isinstance(event, ev.LinedUp | ev.Asked | ev.Boxed | ev.Revealed) for event in events
    )


def _reveals(events: Sequence[ev.Event]) -> bool:
    return any(isinstance(event, ev.Revealed) for event in events)


def _for_move(view: View, words: Words, events: Sequence[ev.Event]) -> list[Picture]:
    """A reveal is posted on its own, since Discord crops pictures that share a message.

    The line-up that follows it is on the Director's card, and is posted with the question.
    """
    return [(_reveal if _reveals(events) else _line_up)(view, words, events)]


def _current_picture(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    if view.position.phase is Phase.OVER:
        return _credits(view, words, events)
    return _for_move(view, words, events)[0]


def _line_up(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    return draw_line_up(words.say, view, words.names, words.text)


def _reveal(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    if view.position.last is None:
        raise Unreadable("no round has been revealed by that move")
    return draw_reveal(words.say, view.edition, view.position.last, words.names, words.text)


def _credits(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    return draw_credits(words.say, view, words.names, words.standings)


BY_NAME = {"table": _current_picture, "line-up": _line_up, "reveal": _reveal, "credits": _credits}
PICTURES = Pictures(
    _wanted_for,
    _for_move,
    final=lambda view, words: _credits(view, words, ()),
    replay=Replay(_reveals, _reveal, seconds=3.5),
)
