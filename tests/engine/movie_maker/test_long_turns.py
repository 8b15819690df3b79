import pytest

from engine.movie_maker import Goods, Greedy, Strong
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.state import ONE_LOCATION, Over, ToRoll, UnderAuction
from tests.engine.movie_maker.table import ANN, BOB, CLEO, DEV, MovieMakerTable, cards


def long_table(players=3, **options):
    return MovieMakerTable(players, turns="long", **options)


def finish_turn(table):
    number = table.position.turn_number
    while table.position.turn_number == number:
        table.quiet_turn()
    return table


def draw_and_decline(table, card="turk-logan"):
    table.land("Production Card", card).play(table.position.turn, do.Decline())
    return table.position.auctions[-1].id


def test_a_turn_is_six_rolls_and_the_order_snakes():
    table, rollers = long_table(), []
    for _ in range(8 * 6):
        rollers.append(table.position.turn)
        table.quiet_turn()
    order = [ANN, BOB, CLEO, CLEO, BOB, ANN, ANN, BOB]
    assert rollers == [seat for seat in order for _ in range(6)]


def test_the_order_snakes_from_whoever_starts_and_passes_over_those_who_are_out():
    table = long_table(4).arrange(turn=CLEO).play(BOB, do.Resign())
    turns = [finish_turn(table).position.turn for _ in range(6)]
    assert turns == [DEV, ANN, ANN, DEV, CLEO, CLEO]


def test_a_missed_turn_is_a_missed_roll_and_may_fall_in_the_next_turn():
    table = long_table().land("Star Trouble")
    assert (table.events[-1], table.position.rolls_left) == (ev.MissedTurn(ANN), 3)
    table.quiet_turn().quiet_turn().land("Retake Required").play(ANN, do.Retake(pay=False))
    assert (table.position.turn, table[ANN].turns_to_miss) == (BOB, 1)


def test_companies_can_be_passed_on_once_their_buyers_turn_has_ended():
    table = long_table().land("ABC").play(ANN, do.Buy()).land("Rank").play(ANN, do.Buy())
    for company in ("ABC", "Rank"):
        table.refuses(ANN, do.Propose(BOB, Goods(companies=(company,))), "owner's turn ends")
    finish_turn(table).offer(ANN, BOB, give=Goods(companies=("ABC", "Rank")))


def test_an_auction_runs_beside_play_and_is_answered_before_a_bidders_own_roll():
    table = long_table()
    auction = draw_and_decline(table)
    assert (table.question, table.awaited()) == (ToRoll(), [(ANN,), (BOB, CLEO)])
    finish_turn(table).refuses(BOB, do.Roll(), "Before you roll, bid or pass for Turk Logan")
    assert table.default(BOB) == do.Pass(auction)
    table.play(BOB, do.Bid(auction, 50_000)).quiet_turn().land("2 Locations")
    question = table.question
    table.play(CLEO, do.Pass(auction))
    assert (table[BOB].goods, table.question) == (cards("turk-logan"), question)


@pytest.mark.parametrize("player", [Greedy(), Strong()])
def test_a_computer_that_is_asked_to_roll_bids_first(player):
    table = long_table()
    draw_and_decline(table)
    finish_turn(table)
    assert isinstance(player.choose(table.view(BOB), table.position.question_id), do.Bid)


def test_one_who_is_outbid_in_mid_turn_answers_again_before_rolling():
    table = long_table(auction="open")
    auction = draw_and_decline(table)
    finish_turn(table).play(BOB, do.Bid(auction, 10_000)).quiet_turn()
    table.play(CLEO, do.Bid(auction, 20_000)).refuses(BOB, do.Roll(), "Before you roll")


def test_a_drawn_cards_auction_closes_while_its_drawer_chooses_a_card_to_give_up():
    table = long_table().give(ANN, cards=["rosa-lee", "dan-thacker"])
    auction = draw_and_decline(table)
    table.land("Star Walkout").play(BOB, do.Pass(auction)).play(CLEO, do.Pass(auction))
    assert table.position.auctions == ()


def test_the_first_right_to_deal_lasts_the_whole_turn():
    table = long_table().give(ANN, locations=1).give(BOB, locations=1)
    table.offer(ANN, CLEO, give=ONE_LOCATION)
    table.play(CLEO, do.Accept(table.offer(BOB, CLEO, give=ONE_LOCATION))).quiet_turn()
    assert table[CLEO].goods.locations == 0
    assert finish_turn(table)[CLEO].goods.locations == 1


def test_the_game_ends_when_the_last_card_is_settled_and_its_auctions_have_closed():
    table = long_table().deck("turk-logan", "rosa-lee")
    auction = draw_and_decline(table)
    table.land("Production Card").play(ANN, do.Buy())
    assert (table.question, table.awaited()) == (UnderAuction(), [(BOB, CLEO)])
    table.play(BOB, do.Bid(auction, 10_000)).play(CLEO, do.Pass(auction))
    assert (table.question, table[BOB].goods) == (Over(), cards("turk-logan"))


def test_an_extended_game_waits_for_the_last_auction_if_nothing_else_is_boxed():
    table = long_table(variant="extended").deck("turk-logan")
    auction = draw_and_decline(table)
    table.play(BOB, do.Pass(auction)).play(CLEO, do.Pass(auction))
    assert (table.state.deck, table.position.turn) == (("turk-logan",), BOB)


def test_single_turns_are_stored_with_no_trace_of_long_ones():
    table = MovieMakerTable().land("ABC").play(ANN, do.Buy())
    assert table.rules.publish(table.state).keys().isdisjoint(["rolls_left", "new_companies"])
