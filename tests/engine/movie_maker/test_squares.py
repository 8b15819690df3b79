from dataclasses import replace

import pytest

from engine.core import Chance, Refused
from engine.movie_maker import Goods, MovieMaker, Options
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.state import ToBuy, ToGiveUp, ToRoll, UnderAuction
from tests.engine.movie_maker.table import (
    ANN,
    BOB,
    CLEO,
    EDITION,
    EPIC,
    HORROR,
    WESTERN,
    MovieMakerTable,
)


def start(players, seed, **options):
    return MovieMaker(EDITION, Options(**options)).start(players, Chance.seeded(str(seed)))


def test_everyone_starts_on_box_office_with_750k_and_a_full_box():
    position = start(6, 0).state.position
    assert {(one.square, one.cash, len(one.goods)) for one in position.producers} == {
        (0, 750_000, 0)
    }
    assert (position.cards_left, position.oscars_left, position.locations_left) == (48, 6, 28)


@pytest.mark.parametrize("players", [1, 7])
def test_it_is_for_two_to_six(players):
    with pytest.raises(Refused, match="2 to 6"):
        start(players, 0)


def test_the_highest_roll_starts_and_only_those_tied_roll_again():
    ties = 0
    for seed in range(30):
        step = start(6, seed)
        left = list(range(6))
        for event in step.events:
            totals = dict(event.totals)
            assert list(totals) == left
            left = [seat for seat in totals if totals[seat] == max(totals.values())]
        assert left == [step.state.position.turn]
        ties += len(step.events) > 1
    assert ties


def test_the_deck_is_shuffled_by_the_seed():
    assert start(2, 1).state.deck == start(2, 1).state.deck != start(2, 2).state.deck


def test_the_short_variant_deals_four_free_cards_each():
    position = start(5, 0, variant="short").state.position
    assert {(one.cash, len(one.goods.cards)) for one in position.producers} == {(750_000, 4)}
    assert position.cards_left == 28


def test_play_follows_seat_order_and_doubles_give_no_extra_turn():
    table = MovieMakerTable()
    assert [table.quiet_turn().position.turn for _ in range(3)] == [BOB, CLEO, ANN]
    assert table.events[0].dice == (1, 1)


def test_only_the_player_on_turn_rolls_and_only_once():
    table = MovieMakerTable()
    table.refuses(BOB, do.Roll(), "Player 1's turn")
    table.refuses(5, do.Roll(), "not playing")
    table.refuses(ANN, do.Buy(), "your turn to roll")
    table.land("Odeon").refuses(ANN, do.Roll(), "whether to buy")


def test_passing_box_office_pays_a_tenth_of_each_film_with_its_companies():
    table = MovieMakerTable().give(ANN, square=38, films=[EPIC, HORROR], companies=["Rank", "ABC"])
    assert table.roll(4)[ANN].cash == 750_000 + 750_000 + 310_000


def test_landing_on_box_office_counts_as_passing_it_but_leaving_does_not():
    table = MovieMakerTable(2).give(ANN, films=[EPIC]).land("Box Office")
    assert table[ANN].cash == 1_400_000
    assert table.quiet_turn().roll(2)[ANN].cash == 1_400_000


def test_box_office_pays_before_the_square_is_resolved():
    table = (
        MovieMakerTable().give(ANN, square=39, cash=0, films=[EPIC]).give(BOB, companies=["Odeon"])
    )
    table.roll(5)
    assert (table[ANN].cash, table.position.turn) == (500_000, BOB)


def test_box_office_pays_nothing_without_a_film():
    assert MovieMakerTable().give(ANN, companies=["Rank"]).land("Box Office")[ANN].cash == 750_000


def test_a_drawn_card_is_bought_at_face_value():
    table = MovieMakerTable().land("Production Card", "turk-logan")
    table.refuses(ANN, do.Buy(2), "buy 1 here")
    table.play(ANN, do.Buy())
    assert (table[ANN].goods.cards, table[ANN].cash) == (("turk-logan",), 650_000)
    assert (table.position.cards_left, table.position.turn) == (47, BOB)


def test_a_card_that_cannot_be_afforded_by_any_means_goes_straight_to_auction():
    table = (
        MovieMakerTable().give(ANN, cash=40_000, locations=2).land("Production Card", "turk-logan")
    )
    assert table.question == UnderAuction()
    table = (
        MovieMakerTable().give(ANN, cash=50_000, locations=2).land("Production Card", "turk-logan")
    )
    assert isinstance(table.question, ToBuy)


@pytest.mark.parametrize(("square", "count"), [("2 Locations", 2), ("2 Locations", 1)])
def test_locations_cost_50k_each(square, count):
    table = MovieMakerTable().land(square).play(ANN, do.Buy(count))
    assert (table[ANN].goods.locations, table[ANN].cash) == (count, 750_000 - 50_000 * count)
    assert table.position.locations_left == 28 - count


def test_locations_are_limited_by_the_square_and_the_supply():
    MovieMakerTable().land("1 Location").refuses(ANN, do.Buy(2), "buy 1 here")
    MovieMakerTable().land("2 Locations").refuses(ANN, do.Buy(0), "buy 1 or 2 here")
    MovieMakerTable().arrange(locations_left=1).land("2 Locations").refuses(
        ANN, do.Buy(2), "buy 1 here"
    )
    assert MovieMakerTable().arrange(locations_left=0).land("2 Locations").position.turn == BOB


@pytest.mark.parametrize("square", ["2 Locations", "Odeon"])
def test_declined_locations_and_companies_are_not_auctioned(square):
    table = MovieMakerTable().land(square).play(ANN, do.Decline())
    assert (table.position.auctions, table.position.turn) == ((), BOB)


def test_a_company_costs_300k_and_stays_put_until_its_buyers_next_turn():
    table = MovieMakerTable(2).land("Odeon").play(ANN, do.Buy())
    odeon = Goods(companies=("Odeon",))
    assert (table[ANN].goods, table[ANN].cash) == (odeon, 450_000)
    table.refuses(ANN, do.Propose(BOB, give=odeon), "only just bought")
    table.refuses(BOB, do.Propose(ANN, get=odeon), "only just bought")
    table.refuses(ANN, do.PutUp(odeon, 10_000), "only just bought")
    assert table.quiet_turn().offer(ANN, BOB, give=odeon)


def test_rent_counts_the_films_of_the_player_who_landed():
    table = (
        MovieMakerTable()
        .give(ANN, films=[EPIC, HORROR])
        .give(BOB, companies=["Rank"], films=[WESTERN])
    )
    table.land("Rank")
    assert (table[ANN].cash, table[BOB].cash) == (500_000, 1_000_000)


def test_ones_own_company_and_a_boxed_one_do_nothing():
    for table in (
        MovieMakerTable().give(ANN, companies=["Rank"]),
        MovieMakerTable().arrange(box=Goods(companies=("Rank",))),
    ):
        assert (table.land("Rank")[ANN].cash, table.position.turn) == (750_000, BOB)


def test_an_oscar_goes_by_itself_to_the_only_film_without_one():
    table = (
        MovieMakerTable().give(ANN, films=[replace(EPIC, oscar=True), HORROR]).land("Win an Oscar")
    )
    assert [film.oscar for film in table[ANN].films] == [True, True]
    assert (table.position.oscars_left, table.position.turn) == (5, BOB)


def test_an_oscar_goes_to_the_chosen_film():
    table = MovieMakerTable().give(ANN, films=[EPIC, HORROR, replace(WESTERN, oscar=True)])
    table.land("Win an Oscar").refuses(ANN, do.PlaceOscar(WESTERN.story), "has no Oscar")
    table.play(ANN, do.PlaceOscar(HORROR.story))
    assert [film.oscar for film in table[ANN].films] == [False, True, True]


def test_no_oscar_without_a_film_or_with_none_left():
    assert MovieMakerTable().land("Win an Oscar").position.oscars_left == 6
    table = MovieMakerTable().give(ANN, films=[EPIC]).arrange(oscars_left=0).land("Win an Oscar")
    assert table[ANN].films == (EPIC,)


@pytest.mark.parametrize(("total", "origin", "paid"), [(6, 10, 300_000), (6, 20, 200_000)])
def test_the_bank_pays_the_bearer(total, origin, paid):
    assert MovieMakerTable().give(ANN, square=origin).roll(total)[ANN].cash == 750_000 + paid


def test_a_flop_boxes_the_newest_film_with_its_locations_and_returns_its_oscar():
    table = (
        MovieMakerTable()
        .give(ANN, films=[HORROR, replace(EPIC, oscar=True)])
        .arrange(oscars_left=5)
    )
    position = table.land("Box Office Flop").position
    assert table[ANN].films == (HORROR,)
    assert (position.box, position.oscars_left) == (Goods(EPIC.cards, locations=4), 6)
    assert position.locations_left == 28


def test_star_trouble_costs_50k_and_a_turn_even_without_a_star():
    table = MovieMakerTable(2).land("Star Trouble").quiet_turn()
    assert (table[ANN].cash, table.position.turn) == (700_000, BOB)
    assert ev.MissedTurn(ANN) in table.events
    assert table.quiet_turn().position.turn == ANN


def test_a_walkout_takes_the_chosen_unused_star():
    table = MovieMakerTable().give(
        ANN, cards=["rosa-lee", "rupert-jago", "l-p-bailey"], films=[EPIC]
    )
    assert table.land("Star Walkout").question == ToGiveUp(("rosa-lee", "rupert-jago"))
    table.refuses(ANN, do.GiveUp("l-p-bailey"), "Rosa Lee or Rupert Jago")
    table.play(ANN, do.GiveUp("rupert-jago"))
    assert (table[ANN].goods.cards, table.position.box.cards) == (
        ("rosa-lee", "l-p-bailey"),
        ("rupert-jago",),
    )


def test_an_only_director_is_lost_without_asking():
    table = MovieMakerTable().give(ANN, cards=["rosa-lee", "l-p-bailey"]).land("Director Loss")
    assert (table.position.box.cards, table.position.turn) == (("l-p-bailey",), BOB)


def test_one_who_must_give_up_a_card_makes_no_film_and_no_deal():
    table = MovieMakerTable().give(ANN, cards=[*HORROR.cards, "l-p-bailey"], locations=1)
    director = Goods(("l-p-bailey",))
    offer = table.offer(BOB, ANN, get=director, cash=10_000)
    table.land("Director Loss")
    for action in (
        do.MakeFilm(*HORROR.cards),
        do.Propose(BOB, give=director),
        do.Accept(offer),
        do.PutUp(director, 10_000),
    ):
        table.refuses(ANN, action, "give up first")


def test_a_retake_costs_100k_or_two_turns():
    paid = MovieMakerTable(2).land("Retake Required").play(ANN, do.Retake(pay=True))
    assert (paid[ANN].cash, paid.quiet_turn().position.turn) == (650_000, ANN)
    sat = MovieMakerTable(2).land("Retake Required").play(ANN, do.Retake(pay=False))
    assert [sat.quiet_turn().position.turn for _ in range(3)] == [BOB, BOB, ANN]
    assert sat[ANN].cash == 750_000


def test_a_retake_that_cannot_be_paid_for_is_sat_out_without_asking():
    table = MovieMakerTable().give(ANN, cash=90_000).land("Retake Required")
    assert (table[ANN].turns_to_miss, table.question, table.position.turn) == (2, ToRoll(), BOB)


def test_a_charity_card_costs_50k_and_is_handed_in_for_200k():
    table = MovieMakerTable().give(ANN, charity_cards=1).land("Charity Performance")
    assert (table[ANN].cash, table[ANN].charity_cards) == (700_000, 2)
    table.arrange(turn=ANN).land("Publicity Break")
    assert (table[ANN].cash, table[ANN].charity_cards) == (900_000, 1)


def test_a_lost_licence_returns_one_location_to_the_supply():
    table = MovieMakerTable().give(ANN, locations=3).land("Licence Lost")
    assert (table[ANN].goods.locations, table.position.locations_left) == (2, 26)


def test_bad_publicity_costs_500k_a_film():
    table = MovieMakerTable().give(ANN, cash=1_200_000, films=[EPIC, HORROR]).land("Bad Publicity")
    assert table[ANN].cash == 200_000


def test_bad_weather_costs_100k_for_each_story_not_yet_filmed():
    table = MovieMakerTable().give(
        ANN, cards=["mind-the-vicar", "pharaohs-gold", "rosa-lee"], films=[EPIC]
    )
    assert table.land("Bad Weather")[ANN].cash == 550_000


@pytest.mark.parametrize(
    "square",
    [
        "Box Office Flop",
        "Star Walkout",
        "Director Loss",
        "Publicity Break",
        "Licence Lost",
        "Bad Publicity",
        "Bad Weather",
    ],
)
def test_squares_spare_a_producer_who_has_nothing(square):
    table = MovieMakerTable().land(square)
    assert isinstance(table.events[-1], ev.Spared)
    assert (table[ANN].cash, table.position.turn) == (750_000, BOB)
