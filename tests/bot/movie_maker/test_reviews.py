from collections import defaultdict
from dataclasses import replace

import pytest

from bot.movie_maker import reviews
from data.movie_maker import default_edition
from engine.core.phrases import ENGLISH
from engine.movie_maker import Edition, Goods
from engine.movie_maker.casts import every_cast
from tests.engine.movie_maker.table import EDITION, EPIC

EPICS = list(every_cast(EDITION, Goods((EPIC.story, *list(EDITION.cards)[12:]), locations=4)))


def review(edition, film):
    return reviews.review(edition, film, ENGLISH)


def told(lines, director="Solomon Galt", lead="", support=""):
    return [ENGLISH(line(director=director, lead=lead, support=support)) for line in lines]


def test_a_miscast_star_is_the_one_who_is_blamed():
    said = review(EDITION, replace(EPIC, male_star="count-vampire"))
    fitting = (*reviews._CARRIED, *reviews._SCORN["epic"])
    assert said in told(fitting, lead="Caron Myers", support="Count Vampire")


def test_a_poor_director_is_blamed_and_a_perfect_cast_is_not():
    said = review(EDITION, replace(EPIC, director="sultan-spokes"))
    stars = {"lead": "Caron Myers", "support": "Turk Logan"}
    assert said in told(reviews._SAVED_BY_ITS_STARS, "Sultan Spokes", **stars)


def test_two_films_that_could_be_in_one_game_never_share_a_line():
    edition = default_edition()
    stars = ("turk-logan", "count-vampire", "lou-cumins", "caron-myers", "rosa-lee", "bila-bliss")
    cards = (*(one.id for one in (*edition.stories, *edition.directors)), *stars)
    films = defaultdict(list)
    for film in every_cast(edition, Goods(cards, locations=4)):
        line = review(edition, film)
        for card in film.cards:
            line = line.replace(edition.cards[card].name, "")
        films[line].append({film.story, film.director})
    assert [line for line, casts in films.items() if not set.intersection(*casts)] == []


def test_a_title_or_an_oscar_does_not_change_the_review():
    assert review(EDITION, replace(EPIC, title=3, oscar=True)) == review(EDITION, EPIC)


def test_every_cast_has_one_short_sentence_or_two():
    said = {review(EDITION, film) for film in EPICS}
    assert [line for line in said if "{" in line or ".." in line or len(line.split()) > 20] == []


@pytest.mark.parametrize(("name", "mentions_extras"), [("Epic", True), ("Space Opera", False)])
def test_a_genres_own_jokes_go_by_its_name(name, mentions_extras):
    content = default_edition().model_dump(mode="json")
    content["genres"][0]["name"] = name
    edition = Edition.read(content)
    assert any("extras" in review(edition, film) for film in EPICS) == mentions_extras
