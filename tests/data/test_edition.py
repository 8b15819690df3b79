import re
from pathlib import Path

import pytest

import data.movie_maker
from data.movie_maker import default_edition, portrait, read_edition
from engine.core import Unreadable
from engine.movie_maker import MovieMaker

TEXT = (Path(data.movie_maker.__file__).parent / "edition.toml").read_text(encoding="utf-8")
RULES = Path(__file__).parents[3] / "shared" / "rules" / "movie-maker.md"


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("oscars = 6", "oscars = six", "line"),
        ("rent = 50_000", "rent = -1", "prices.rent"),
        ("rent = 50_000", "rnet = 50_000", "prices.rent"),
        ('genre = "epic"', 'genre = "opera"', "unknown genre opera"),
        ('id = "turk-logan"', 'id = "rosa-lee"', "rosa-lee appears twice"),
        ("epic = 500_000, ", "", "a worth for each genre"),
        ('"production-card"', '"oscar"', "cannot end"),
        ("amount = 2 ", "amount = 3 ", "board.2"),
    ],
)
def test_a_faulty_edition_is_refused_by_field(old, new, named):
    with pytest.raises(Unreadable, match=named):
        read_edition(TEXT.replace(old, new))


def test_every_director_and_star_has_a_portrait():
    edition = default_edition()
    assert all(portrait(person.id) for person in (*edition.directors, *edition.stars))


@pytest.mark.skipif(not RULES.exists(), reason="the rules page is not beside this checkout")
def test_the_cards_and_board_match_the_rules_page():
    edition = MovieMaker(default_edition()).edition_for(4)
    rows = [
        [cell.strip(" *†") for cell in line.strip("|").split("|")]
        for line in RULES.read_text(encoding="utf-8").splitlines()
        if line.startswith("|")
    ]

    def figures(name, *, among):
        row = next(row for row in rows if len(row) == among and name in " ".join(row[:3]))
        return [int(cell.replace(",", "")) for cell in row if re.fullmatch(r"[\d,]+", cell)]

    for genre in edition.genres:
        assert figures(genre.name, among=4) == [
            genre.worth / 1000,
            genre.locations,
            genre.face / 1000,
        ]
    for director in edition.directors:
        assert figures(director.name, among=3) == [director.worth / 1000, director.face / 1000]
    for star in edition.stars:
        assert figures(star.name, among=10) == [n / 1000 for n in (*star.worth.values(), star.face)]
    board = (row for row in rows if row[0].isdigit() and len(row) == 8)
    page = {int(row[at]): row[at + 1] for row in board for at in range(0, 8, 2)}
    shortened = {"bearer": "Bearer {0.amount:,}", "charity": "Sponsor Charity"}
    assert page == {
        number: shortened.get(square.kind, square.name).format(square)
        for number, square in enumerate(edition.board)
    }
