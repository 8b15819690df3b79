"""How each round ended, and how long the bank may last."""

from random import Random

import pytest

from engine.core import Match
from engine.railway_1825 import Financier, bank_outlook
from engine.railway_1825 import actions as do
from engine.railway_1825.events import RoundBegan
from engine.railway_1825.round_ends import round_ends
from tests.engine.railway_1825.table import ANN, CY, Table, rules_for


def last_to_pass():
    table = Table().found("LNWR", (20, 60), tokens="").arrange(returned=())
    return table.give(ANN, privates=("S&M",)).play(do.EndTurn(), do.EndTurn())


def test_a_stock_round_ends_before_privates_pay_and_home_tokens_go_down():
    table = last_to_pass()
    (end,) = round_ends(table.view(CY), do.EndTurn())
    after = table.play(do.EndTurn()).state
    assert (end.round, end.players[ANN].cash, len(end.board.tokens)) == ("SR2", 1000, 0)
    assert (after.round, after.players[ANN].cash, len(after.board.tokens)) == ("OR2.1", 1005, 1)


def test_one_move_can_end_several_rounds():
    table = Table().give(ANN, privates=("S&M",)).play(do.EndTurn(), do.EndTurn())
    ends = round_ends(table.view(CY), do.EndTurn())
    assert [(end.round, end.players[ANN].cash) for end in ends] == [("SR2", 1000), ("OR2.1", 1005)]


def test_every_round_of_a_game_ends_once_with_all_its_tiles_laid():
    match, player, rounds = Match(rules_for(), 3, "ends"), Financier(Random(0)), ["SR1"]
    while decisions := match.decisions():
        view = match.view(decisions[0].seats[0])
        ends = round_ends(view, move := player.choose(view, 0))
        began = [one.round for one in match.play(view.seat, move) if isinstance(one, RoundBegan)]
        assert [end.round for end in ends] == [rounds[-1], *began][:-1]
        assert all(end.board.tiles == match.state.board.tiles for end in ends)
        rounds += began
    assert len(rounds) > 10


def paying(bank):
    """Players draw £120 from LNWR and £80 from GWR, and £5 from a private."""
    table = Table().found("LNWR", (60,), "2", last_revenue=200).give(ANN, privates=("S&M",))
    return table.found("GWR", (20, 60), "2", last_revenue=100).arrange(bank_size=3000 + bank)


@pytest.mark.parametrize(("bank", "rounds"), [(0, 1), (204, 1), (205, 2), (1000, 5)])
def test_the_bank_breaks_only_below_nothing(bank, rounds):
    assert bank_outlook.rounds_left(paying(bank).view()) == rounds


@pytest.mark.parametrize(("step", "rounds"), [("build", 0), ("trains", 1)])
def test_only_companies_yet_to_pay_count_in_the_round_under_way(step, rounds):
    table = paying(150).operate("LNWR", step, then=("GWR",))
    assert bank_outlook.rounds_left(table.view()) == rounds


def test_receivers_and_companies_without_trains_take_nothing_from_the_bank():
    table = Table().found("LNWR", (60,), last_revenue=200)
    table.found("GWR", (10,), "2", last_revenue=100, director=None)
    assert bank_outlook.rounds_left(table.view()) is None
