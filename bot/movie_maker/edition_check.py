"""Checking a host's edition beyond its fields: that it can be played, and drawn."""

from pydantic import JsonValue

from data.movie_maker import read_edition
from engine.core import Match, Unreadable
from engine.movie_maker import Greedy, MovieMaker
from renders.lettering import printable
from renders.movie_maker import draw_board

_LONGEST_GAME = 5000  # moves; the bundled edition takes about 270


def read_and_check(text: str) -> JsonValue:
    edition = read_edition(text)
    for field in ("board", "genres", "stories", "directors", "stars"):
        for number, entry in enumerate(getattr(edition, field)):
            for key in ("name", "short", "billing"):
                if not printable(getattr(entry, key, "-"), ""):
                    raise Unreadable(f"edition: {field}.{number}.{key}: no font here can draw it")
    match = Match(MovieMaker(edition), 4, "trial")
    match.play_out([Greedy()] * 4, _LONGEST_GAME)
    if match.outcome() is None:
        raise Unreadable("edition: board: a trial game did not end; add production-card squares")
    draw_board(match.view(), ["1", "2", "3", "4"])
    return edition.model_dump(mode="json")
