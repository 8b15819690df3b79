"""The estimate by which computers, standing orders and hints value a hand."""

from engine.movie_maker.outlook import Outlook
from tests.engine.movie_maker.table import (
    ANN,
    EPIC,
    HORROR,
    WESTERN,
    MovieMakerTable,
    cards,
    with_cards_left,
)


def test_a_ready_film_keeps_its_worth_beside_a_cheaper_and_a_dearer_story():
    table = MovieMakerTable().give(ANN, cards=WESTERN.cards, locations=2)
    table.state = with_cards_left(table.state, 0)
    assert Outlook.of(table.view(ANN)).gain(table[ANN], cards(EPIC.story, HORROR.story)) > 0
