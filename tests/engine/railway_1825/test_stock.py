import pytest

from engine.railway_1825 import actions as do
from engine.railway_1825.shares import certificates
from tests.engine.railway_1825.table import ANN, BO, CY, Table

PASS = do.EndTurn()


def test_only_the_player_whose_turn_it_is_may_act_and_only_to_trade():
    table = Table()
    table.refuses(PASS, "for Player 1 to buy or sell", seat=BO)
    table.refuses(PASS, "not playing", seat=7)
    table.refuses(do.EndBuild(), "time to buy or sell")


def test_privates_go_cheapest_first_and_before_any_company():
    table = Table().arrange(undealt=("C&W", "L&M"), returned=())
    table.refuses(do.BuyPrivate("L&M"), "cheapest first")
    table.refuses(do.Start("LNWR", 100), "until every private")
    assert table.legal() == [PASS, do.BuyPrivate("C&W")]


def test_a_private_sells_for_thirty_pounds_less_and_is_not_bought_back_that_round():
    table = Table().give(ANN, privates=("C&W", "L&M")).arrange(returned=("S&M",))
    table.refuses(do.SellPrivate("S&M"), "do not own")
    table.refuses(do.BuyPrivate("C&HP"), "does not have")
    table.play(do.SellPrivate("C&W"))
    assert table.cash(ANN) == 1100
    table.refuses(do.BuyPrivate("C&W"), "sold C&W in this stock round")
    table.found("GWR").play(do.BuyPrivate("S&M"))
    table.refuses(do.SellPrivate("L&M"), "after the turn's purchase")


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (do.Start("MR", 82), "companies in this game"),
        (do.Start("LNWR", 100), "started already"),
        (do.Start("GER", 76), "opens once GWR"),
        (do.Start("GWR", 100), "can be £90"),
        (do.Start("GWR", 90), "costs £180, and you have only £150"),
        (do.Buy("GWR"), "not been started"),
        (do.Buy("LNWR"), "no unsold"),
        (do.Buy("LNWR", "pool"), "pool has no"),
        (do.Sell("LNWR", 15), "steps of 10%"),
        (do.Sell("LNWR", -10), "steps of 10%"),
        (do.Sell("LNWR", 70), "only 60%"),
    ],
)
def test_a_trade_against_the_rules_is_refused(action, reason):
    Table().found("LNWR", (60, 40)).give(ANN, cash=150).arrange(open_bands=2).refuses(
        action, reason
    )


def test_nothing_is_sold_in_the_first_round():
    Table().found("LNWR").arrange(stock_round=1).refuses(do.Sell("LNWR", 10), "first stock round")


def test_a_turn_has_one_purchase_which_may_not_be_sold_again():
    table = Table().found("LNWR").found("GWR").play(do.Buy("LNWR"))
    table.refuses(do.Buy("GWR"), "one purchase")
    table.refuses(do.Sell("LNWR", 10), "turn in which you bought")


def test_unsold_shares_cost_par_and_pool_shares_the_market_price():
    table = Table().found("LNWR", (20, 0, 0), price=142, pool=40)
    table.play(do.Buy("LNWR"), do.Buy("LNWR", "pool"))
    assert (table.cash(ANN), table.cash(BO), table["LNWR"].price) == (900, 858, 142)


def test_a_major_floats_at_sixty_percent_wherever_the_shares_are():
    table = Table().found("LNWR", (30,), pool=20, cash=0, active=False).play(do.Buy("LNWR"))
    assert (table.state.active, table["LNWR"].cash) == (("LNWR",), 1000)


def test_a_minor_floats_once_its_certificates_have_paid_for_its_train():
    table = Table("3", players=2).arrange(open_bands=2)
    table.refuses(do.Start("GNoS", 49), "can be £55, .* or £320")
    table.play(do.Start("GNoS", 100))
    assert (table["GNoS"].cash, table.state.active) == (400, ())
    table.play(do.Buy("GNoS"))
    assert (table["GNoS"].cash, table["GNoS"].trains, table.view().phase.name) == (50, ("5",), "1")


def test_selling_out_opens_the_next_band():
    table = Table().found("LNWR", (60, 30)).play(do.Buy("LNWR"))
    assert table.legal(do.Start) == [do.Start("GWR", 90)]


def test_at_the_limit_only_cheap_shares_may_be_bought():
    table = Table().found("LNWR").found("GWR", price=49).arrange(certificate_limit=5)
    assert certificates(table.view(), ANN) == 5
    table.refuses(do.Buy("LNWR"), "at the limit of 5")
    assert table.legal(do.Buy) == [do.Buy("GWR")]


def test_over_the_limit_a_player_sells_down_first():
    table = Table().found("LNWR").found("GWR", price=49).arrange(certificate_limit=4)
    table.refuses(PASS, "Sell down first")
    table.refuses(do.Buy("GWR"), "Sell down first")
    assert table.rules.default(table.view(), 1).actions[0] == do.Sell("LNWR", 10)


def test_a_tie_for_director_goes_to_the_next_in_seat_order():
    table = Table().found("LNWR", (30, 40, 30)).trade(BO).play(do.Sell("LNWR", 10))
    assert table["LNWR"].director == BO
    assert table.play(do.Sell("LNWR", 10))["LNWR"].director == CY


def test_half_a_directors_certificate_is_sold_only_for_an_ordinary_one():
    Table().found("LNWR", (20, 10)).refuses(do.Sell("LNWR", 10), "ordinary one in exchange")
    assert Table().found("LNWR", (20, 20)).play(do.Sell("LNWR", 10))["LNWR"].director == BO
    assert Table().found("LNWR", (20,), pool=10).play(do.Sell("LNWR", 10))["LNWR"].director is None


def test_the_directors_certificate_leaves_the_pool_only_by_a_swap():
    table = Table().found("LNWR", (20, 0, 10)).play(do.Sell("LNWR", 20), PASS)
    table.refuses(do.Buy("LNWR", "pool"), "ordinary one to swap")
    table.play(PASS, do.Buy("LNWR", "pool"))
    assert (table["LNWR"].director, table["LNWR"].pool) == (CY, 10)


def test_selling_alone_is_a_pass_and_priority_follows_the_last_buyer():
    table = Table().found("LNWR").give(CY, privates=("L&M",))
    table.play(PASS, do.Buy("LNWR"), PASS, do.Sell("LNWR", 10), PASS, PASS)
    assert (table.state.round, table.state.priority, table.cash(CY)) == ("OR2.1", CY, 1030)


def test_a_sale_that_breaks_the_bank_leaves_one_operating_round():
    table = Table().found("LNWR").phase("2").arrange(bank_size=3050)
    table.play(do.Sell("LNWR", 10), PASS, PASS, PASS, do.EndBuild(), PASS)
    assert (table.state.round, table.state.turn.ending) == ("OR2.1", "bank")
    assert table.rules.outcome(table.view()).scores == (1100 + 5 * 90, 1000, 1000)
    table.refuses(PASS, "game is over", seat=ANN)


def test_a_game_in_which_nobody_can_do_anything_still_waits_for_somebody():
    table = Table()
    for seat in (BO, CY):
        table.give(seat, cash=0)
    table.give(ANN, cash=0).play(PASS)
    assert table.legal() == [PASS]


def test_a_resigning_player_leaves_their_shares_to_the_pool():
    table = Table().found("LNWR", (40, 20)).play(do.Resign())
    assert (table["LNWR"].director, table["LNWR"].pool, table.waiting.seats) == (BO, 40, (BO,))
    table.refuses(do.Resign(), "not playing", seat=ANN)
    assert table.play(do.Resign(), seat=CY).rules.outcome(table.view()).winners == (BO,)
