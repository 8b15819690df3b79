"""The odds of winning, the verdict on each move, and the split into luck and choices."""

import pickle
from dataclasses import astuple, replace
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.bench.movie_maker.odds import splits_by_kind
from data.movie_maker import default_edition, fitted_odds
from engine.core import Match, long_work
from engine.core.match import RandomPlayer
from engine.movie_maker import Edition, Greedy, MovieMaker, MovieMakerV1, Options, Strong, odds
from engine.movie_maker import actions as do
from engine.movie_maker.analysis import SURE, Judge, analyse
from engine.movie_maker.luck import split
from tests.engine.movie_maker.table import (
    ANN,
    BOB,
    CLEO,
    EPIC,
    MovieMakerTable,
    about_to_land,
    cards,
)

ODDS = fitted_odds()
STORY, *CREW = EPIC.cards

every_option = st.builds(
    Options,
    variant=st.sampled_from(["standard", "short", "extended"]),
    auction=st.sampled_from(["sealed", "open"]),
    turns=st.sampled_from(["single", "long"]),
    deals=st.sampled_from(["free", "fair"]),
    supply=st.sampled_from(["printed", "generous"]),
)


def judged(table, seat, action):
    return Judge(table.rules, ODDS).judge(table.state, seat, action)[0]


def one_story_short(seat, **options):
    """A table at which a seat lacks only the story of an epic."""
    return MovieMakerTable(**options).give(seat, cards=CREW, locations=4)


def greedy_game(moves):
    match = Match(MovieMaker(default_edition()), 3, "review")
    match.play_out([Greedy()] * 3, limit=moves)
    return match


def test_the_weights_are_for_exactly_the_features_and_traits():
    assert ODDS.weights.keys() == odds.features(MovieMakerTable().view(None))[ANN].keys()
    assert ODDS.fitted_to == pytest.approx(odds.traits(default_edition()), abs=1e-4)


def test_equal_producers_have_equal_chances():
    assert ODDS.chances(MovieMakerTable(4).view(None)) == pytest.approx([0.25] * 4)


def test_a_lead_counts_for_more_near_the_end():
    table = MovieMakerTable().give(ANN, films=[EPIC])
    early = ODDS.chances(table.view(None))[ANN]
    assert 1 / 3 < early < ODDS.chances(table.deck("rosa-lee").view(None))[ANN] < 1


def test_a_producer_who_is_out_has_no_chance():
    table = MovieMakerTable().play(BOB, do.Resign())
    assert ODDS.chances(table.view(None)) == pytest.approx([0.5, 0, 0.5])


def edited(change):
    edition = default_edition().model_dump(mode="json")
    change(edition)
    return Edition.read(edition)


@pytest.mark.parametrize(
    ("change", "suits"),
    [
        (lambda edition: edition.update(name="Ours"), True),
        (lambda edition: edition["prices"].update(company=350_000), True),
        (lambda edition: edition["prices"].update(starting_cash=20_000_000), False),
        (lambda edition: edition.update(stories=edition["stories"][:4]), False),
        (lambda edition: edition["board"][30].update(kind="oscar"), False),  # no flop
    ],
)
def test_the_odds_know_an_edition_that_they_do_not_suit(change, suits):
    assert ODDS.suits(edited(change)) is suits


@settings(max_examples=12)
@given(every_option, st.sampled_from([MovieMaker, MovieMakerV1]), st.integers(2, 6), st.integers())
def test_luck_and_choices_add_up_to_the_result(options, version, players, seed):
    rules = version(default_edition(), options)
    match = Match(rules, players, str(seed))
    match.play_out([RandomPlayer(rules, Random(seed))] * players, limit=40)
    for producer in match.view().position.playing[1:]:
        match.play(producer.seat, do.Resign())
    analysis = analyse(ODDS, match)
    for seat in range(players):
        assert sum(astuple(split(analysis, seat))) == SURE * (seat in match.outcome().winners)


def test_in_a_whole_game_they_add_up_too_and_a_ruling_is_kept_apart():
    match = greedy_game(1000)
    analysis, (winner,) = analyse(ODDS, match), match.outcome().winners
    played = split(analysis, winner)
    assert (sum(astuple(played)), played.rulings) == (SURE, 0)
    assert split(analysis, winner, result=0) == replace(played, rulings=-SURE)


def test_choices_cost_random_more_than_greedy_and_greedy_more_than_strong():
    costs = {
        kind: -fmean(one.own_choices for one in splits)
        for kind, splits in splits_by_kind(6).items()
    }
    assert costs["random"] > costs["greedy"] > costs["strong"]


def test_the_card_that_makes_a_film_is_luck_and_buying_it_is_no_feat():
    table = one_story_short(ANN)
    table.state = about_to_land(table.state, "Production Card", STORY)
    before, roll = Judge(table.rules, ODDS).chances(table.state), judged(table, ANN, do.Roll())
    assert roll.chances[ANN] > before[ANN] + SURE // 50
    assert roll.merit == 0
    purchase = judged(table.play(ANN, do.Roll()), ANN, do.Buy())
    assert (purchase.merit, purchase.advice, purchase.chances) == (0, None, roll.chances)


def test_turning_that_card_down_is_a_costly_choice():
    move = judged(one_story_short(ANN).land("Production Card", STORY), ANN, do.Decline())
    assert move.advice.action == do.Buy()
    assert move.advice.gain == -move.merit > SURE // 50


def test_no_verdict_on_a_choice_depends_on_the_dice_or_cards_to_come():
    table = one_story_short(ANN).land("Production Card", STORY)
    verdict = judged(table, ANN, do.Decline())
    dice = table.state.chance.two_dice("dice")[1]
    table.state = replace(table.state, deck=table.state.deck[::-1], chance=dice)
    assert judged(table, ANN, do.Decline()) == verdict


@pytest.mark.parametrize("auction", ["sealed", "open"])
def test_a_bid_is_judged_without_the_rivals_secret_maximum(auction):
    def cleos_bid(bobs_maximum):
        table = one_story_short(CLEO, auction=auction)
        number = table.auction(STORY)
        if auction == "sealed":
            table.play(BOB, do.Bid(number, bobs_maximum))
        else:
            table.play(BOB, do.Bid(number, 10_000, bobs_maximum))
        return judged(table, CLEO, do.Bid(number, 300_000))

    won, lost = cleos_bid(20_000), cleos_bid(750_000)
    assert won.chances != lost.chances
    assert (won.merit, won.advice) == (lost.merit, lost.advice)


@pytest.mark.parametrize("auction", ["sealed", "open"])
def test_a_bid_after_a_pass_is_set_against_letting_the_pass_stand(auction):
    table = MovieMakerTable(auction=auction)
    number = table.give(ANN, cards=["sultan-spokes"]).put_up(ANN, cards("sultan-spokes"), 700_000)
    move = judged(table.play(BOB, do.Pass(number)), BOB, do.Bid(number, 700_000))
    assert move.advice.action is None
    assert move.advice.gain == -move.merit > 0


def test_a_leader_who_raises_a_maximum_is_not_told_to_pass():
    table = MovieMakerTable(auction="open")
    number = table.auction("sultan-spokes")
    table.play(BOB, do.Bid(number, 600_000))
    assert judged(table, BOB, do.Bid(number, 600_000, 700_000)).advice.action is None


def test_a_change_from_the_computers_own_bid_is_not_set_against_a_pass():
    table = one_story_short(BOB)
    number = table.auction(STORY)
    table.play(BOB, Strong().choose(table.view(BOB), number))
    assert judged(table, BOB, do.Bid(number, 10_000)).advice.action is None


def test_a_gift_is_the_givers_choice_and_the_computer_would_not_have_made_it():
    table = one_story_short(BOB).give(CLEO, cards=[STORY])
    move = judged(table, CLEO, do.Propose(BOB, give=cards(STORY)))
    assert move.advice.action is None
    assert move.advice.gain == -move.merit > 0


def test_the_analysis_is_the_same_when_done_elsewhere_in_slices():
    match, results = greedy_game(110), {}
    while True:
        try:
            with long_work.deferring(results):
                analysis = analyse(ODDS, match)
            break
        except long_work.Deferred as deferred:
            results |= {
                key: pickle.loads(pickle.dumps(job))() for key, job in deferred.jobs.items()
            }
    assert len(results) >= 3
    assert analysis == analyse(ODDS, match)
