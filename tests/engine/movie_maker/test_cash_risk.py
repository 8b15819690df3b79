"""Whether spending leaves too little for the squares within one roll."""

from copy import copy

import pytest

from engine.movie_maker import actions as do
from engine.movie_maker.cash_risk import cash_risk
from engine.movie_maker.events import Owes
from engine.movie_maker.state import ToRoll
from tests.engine.movie_maker.table import ANN, BOB, EDITION, EPIC, MovieMakerTable


def about_to_buy(square, cash, films=()):
    """Ann may buy a story. Bob owns every company."""
    table = MovieMakerTable().give(BOB, companies=EDITION.companies)
    table.give(ANN, cash=cash, films=films, cards=["rosa-lee", "harold-foy"], locations=1)
    return table.land("Production Card", "a-crown-for-anne").give(ANN, square=square)


def rolls_into_debt(table):
    """The rolls that would bring Ann a charge that she cannot pay."""
    table = copy(table)
    state, rolls = table.arrange(turn=ANN, question=ToRoll()).state, set()
    for total in range(2, 13):
        table.state = state
        if any(isinstance(event, Owes) for event in table.roll(total).events):
            rolls.add(total)
    return rolls


@pytest.mark.parametrize("films", [(), (EPIC,)])
def test_there_is_a_risk_just_where_buying_lets_a_roll_bring_a_debt(films):
    price, found = EDITION.cards["a-crown-for-anne"].face, set()
    for square in range(len(EDITION.board)):
        for left in (0, 50_000, 400_000):
            table = about_to_buy(square, price + left, films)
            found.add(is_risky := cash_risk(table.view(ANN), do.Buy()) is not None)
            before, after = rolls_into_debt(table), rolls_into_debt(table.play(ANN, do.Buy()))
            assert is_risky == bool(after - before), (square, left)
    assert found == {True, False}


def test_the_last_card_carries_no_risk_since_nobody_rolls_again():
    table = about_to_buy(0, EDITION.cards["a-crown-for-anne"].face)
    assert cash_risk(table.view(ANN), do.Buy())
    assert cash_risk(table.deck().view(ANN), do.Buy()) is None
