"""Checking an edition file beyond its fields: that all of it counts, and can be played and drawn.

A game or an export that has pinned an edition is not held to these checks.
"""

from pydantic import JsonValue

from data.movie_maker import default_edition, read_edition
from engine.core import Match, Unreadable
from engine.core.phrases import ENGLISH, Language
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
        more = f"; and {len(ignored) - _MOST_NAMED} more" if ignored[_MOST_NAMED:] else ""
        raise Unreadable(f"edition: {'; '.join(ignored[:_MOST_NAMED])}{more}")
    for field in ("board", "genres", "stories", "directors", "stars"):
        for number, entry in enumerate(getattr(edition, field)):
            for key in ("name", "short", "billing"):
                if not printable(getattr(entry, key, "-"), ""):
                    raise Unreadable(f"edition: {field}.{number}.{key}: no font here can draw it")
    match = Match(MovieMaker(edition), _PRODUCERS, "trial")
    match.play_out([Greedy()] * _PRODUCERS, _LONGEST_GAME)
    if match.outcome() is None:
        raise Unreadable("edition: board: a trial game did not end; add production-card squares")
    _draw(ENGLISH, match.view())
    return edition.model_dump(mode="json")


def preview(content: JsonValue, say: Language) -> Picture:
    match = Match(MovieMaker(Edition.read(content)), _PRODUCERS, "trial")
    return _draw(say, match.view())


def _draw(say: Language, view: View) -> Picture:
    return draw_board(say, view, printable_names(say, [""] * _PRODUCERS))
