"""Checking an edition file beyond its fields: that all of it counts, and can be played and drawn.

A game or an export that has pinned an edition is not held to these checks.
"""

from pydantic import JsonValue

from data.editions import fault
from data.movie_maker import default_edition, read_edition
from engine.core import Match
from engine.core.phrases import ENGLISH, Language, joined, phrase, plural
from engine.movie_maker import Edition, Greedy, MovieMaker, View
from engine.movie_maker.ignored_fields import ignored_fields
from renders.lettering import printable, printable_names
from renders.movie_maker import draw_board
from renders.picture import Picture

_LONGEST_GAME = 5000  # moves; the bundled edition takes about 270
_PRODUCERS = 4
_MOST_NAMED = 5  # ignored fields in one refusal


def read_and_check(text: str) -> JsonValue:
    edition = read_edition(text)
    if ignored := list(ignored_fields(edition, default_edition())):
        left = len(ignored) - _MOST_NAMED
        more = plural("and {count} more", "and {count} more", left) if left > 0 else None
        raise fault(joined("; ", [*ignored[:_MOST_NAMED], more]))
    for field in ("board", "genres", "stories", "directors", "stars"):
        for number, entry in enumerate(getattr(edition, field)):
            for key in ("name", "short", "billing"):
                if not printable(getattr(entry, key, "-"), ""):
                    raise fault(phrase("no font here can draw it"), f"{field}.{number}.{key}")
    match = Match(MovieMaker(edition), _PRODUCERS, "trial")
    match.play_out([Greedy()] * _PRODUCERS, _LONGEST_GAME)
    if match.outcome() is None:
        raise fault(phrase("a trial game did not end; add production-card squares"), "board")
    _draw(ENGLISH, match.view())
    return edition.model_dump(mode="json")


def preview(content: JsonValue, say: Language) -> Picture:
    match = Match(MovieMaker(Edition.read(content)), _PRODUCERS, "trial")
    return _draw(say, match.view())


def _draw(say: Language, view: View) -> Picture:
    return draw_board(say, view, printable_names(say, [""] * _PRODUCERS))
