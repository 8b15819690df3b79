from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from engine.core import Chance
from engine.lca import actions as do
from engine.lca.career import Career, Credit
from engine.lca.checks import DIFFICULTIES, Result, Roll, Sum
from engine.lca.sheets import Attribute, Status, roll_actor, stock
from engine.lca.state import Actor, Attempt, Harm
from tests.engine.lca.table import ANN, BOB, GM, Set, loaded, sheet

# Of 36 rolls, those at or under 2, 3, ... 11.
AT_OR_UNDER = dict(zip(range(2, 12), (1, 3, 6, 10, 15, 21, 26, 30, 33, 35), strict=True))


@pytest.mark.parametrize("target", range(-3, 17))
def test_the_odds_of_a_check_over_all_36_rolls(target):
    rolls = [Roll(0, Sum(Attribute.BODY, target), dice) for dice in product(range(1, 7), repeat=2)]
    results = Counter(roll.result for roll in rolls)
    assert sum(roll.succeeded for roll in rolls) == AT_OR_UNDER[min(11, max(2, target))]
    assert (results[Result.CRITICAL], results[Result.FUMBLE]) == (target >= 3, target <= 11)


def test_an_actor_is_rolled_again_on_a_2_or_a_12_and_starts_with_fame_3():
    made, rolls = roll_actor(loaded(Chance.seeded("a"), [2, 6, 8], "actor"))
    assert (made.body, made.smarts, made.fame, len(rolls[0])) == (6, 8, 3, 2)
    made = [roll_actor(Chance.seeded(str(seed)))[0] for seed in range(300)]
    assert {one[attribute] for one in made for attribute in Attribute} == set(range(3, 12))
    assert all(one.best in one.highest for one in made)


def test_a_reroll_needs_all_three_under_seven_and_a_tie_leaves_a_choice():
    assert (sheet(6, 6, 3).may_reroll, sheet(7, 3, 3).may_reroll) == (True, False)
    assert sheet(8, 5, 8).highest == [Attribute.BODY, Attribute.STYLE]


def test_status_follows_fame():
    statuses = ["Extra"] * 2 + ["Co-Star"] * 2 + ["Star"] * 4 + ["Superstar"]
    assert [sheet(fame=fame).status for fame in range(3, 12)] == statuses


@pytest.mark.parametrize(
    ("status", "targets"),
    [
        (Status.EXTRA, [7, 6, 5]),
        (Status.CO_STAR, [8, 6, 5]),
        (Status.STAR, [8, 7, 6]),
        (Status.SUPERSTAR, [9, 7, 6]),
    ],
)
@pytest.mark.parametrize("fame", [3, 11])
def test_the_bonus_belongs_to_the_role_whatever_the_actors_fame(status, targets, fame):
    film = Set()
    hero = film.cast(ANN, status, fame=fame)
    assert [
        film.play(ANN, do.Check(Attempt(hero, one))).roll.sum.target for one in Attribute
    ] == targets
    assert film.film[hero].sheet == sheet(fame=fame)


def test_a_target_adds_role_occupation_modifier_and_wounds():
    film = Set()
    hero = film.cast(ANN, Status.STAR)
    film.play(GM, do.Rule(hero, Harm.WOUNDED))
    roll = film.play(ANN, do.Check(Attempt(hero, occupation=True), DIFFICULTIES["easy"]), 9).roll
    assert (roll.sum, roll.succeeded) == (Sum(Attribute.BODY, 7, 1, 1, 2, -2), True)
    assert list(DIFFICULTIES.values()) == [4, 2, 0, -2, -4]


def test_who_may_roll():
    film = Set()
    hero, (goon,) = film.cast(ANN), film.support()
    film.refuses(BOB, do.Check(Attempt(hero)), "played by Player 2")
    film.refuses(ANN, do.Check(Attempt(goon)), "played by Player 1")
    film.refuses(ANN, do.Check(Attempt(hero), secret=True), "for the GM")
    film.refuses(GM, do.Check(Attempt(goon, occupation=True)), "no occupation")
    film.refuses(GM, do.Check(Attempt(hero), 99), "either way at most")
    film.play(GM, do.Rule(hero, Harm.UNCONSCIOUS))
    film.refuses(ANN, do.Check(Attempt(hero)), "unconscious")
    assert film.play(GM, do.Check(Attempt(hero), -7)).roll.sum.target == 0


def test_a_called_check_waits_for_its_player_and_is_rolled_once():
    film = Set()
    call = film.play(GM, do.CallFor(Attempt(film.cast(ANN), Attribute.STYLE), -2)).call.id
    assert (film.awaited(), film.rules.default(film.view(ANN), call)) == (
        [(), (ANN,)],
        do.Answer(call),
    )
    film.refuses(BOB, do.Answer(call), "played by")
    assert film.play(ANN, do.Answer(call)).roll.sum.target == 3
    film.refuses(ANN, do.Answer(call), "no longer")


@pytest.mark.parametrize(
    ("totals", "winner"), [((9, 6), 0), ((10, 5), 1), ((9, 5), None), ((10, 6), None)]
)
def test_an_opposed_check_reverses_the_modifier_and_needs_one_success(totals, winner):
    film = Set()
    sides = [film.cast(ANN), film.cast(BOB)]
    opposed = film.play(ANN, do.Oppose(*map(Attempt, sides), 2), *totals)
    assert (opposed.first.sum.target, opposed.second.sum.target) == (9, 5)
    assert opposed.winner == (None if winner is None else sides[winner])


def test_fame_checks_are_unmodified_and_as_many_as_fame_even_after_being_recast():
    film = Set()
    hero = film.cast(ANN, Status.SUPERSTAR, actor=1)
    film.play(GM, do.Rule(hero, Harm.BADLY_WOUNDED))
    film.play(ANN, do.Check(Attempt(hero)), 11)
    assert film.film[hero].just_failed
    checks = [film.play(ANN, do.FameCheck(hero), total) for total in (3, 4, 9)]
    assert [(one.roll.succeeded, one.left) for one in checks] == [(True, 2), (False, 1), (False, 0)]
    assert not film.film[hero].just_failed
    film.play(GM, do.Drop(hero))
    film.refuses(ANN, do.FameCheck(film.cast(ANN, actor=1)), "No Fame checks")


def test_the_supporting_cast():
    assert stock("5-6-7", Attribute.SMARTS) == sheet(6, 7, 5, best=Attribute.SMARTS)
    assert stock("ordinary", Attribute.BODY) == sheet(6, 6, 6)
    assert stock("goons", Attribute.BODY) == sheet(5, 4, 3)


@pytest.mark.parametrize(
    ("fame", "total", "award", "gain"),
    [
        (3, 7, False, 1),
        (3, 8, False, 0),
        (3, 8, True, 1),
        (3, 7, True, 2),
        (10, 7, True, 1),
        (11, 7, True, 0),
    ],
)
def test_the_wrap_checks_the_best_attribute_unmodified_and_fame_stops_at_11(
    fame, total, award, gain
):
    film = Set()
    hero, (goon,) = film.cast(ANN, Status.SUPERSTAR, fame=fame), film.support()
    film.play(GM, do.Rule(hero, Harm.WOUNDED))
    film.refuses(GM, do.Wrap((goon,)), "Only actors")
    film.play(GM, do.Wrap((hero,) if award else ()), total)
    assert (film.film.gains, film.awaited()) == (((hero, gain),), [])
    film.refuses(GM, do.Wrap(), "over")


def test_only_fame_rises_in_a_career():
    career = Career("A", "model", sheet(fame=10), 0).after(Credit("F", "R", Status.STAR, 2))
    assert (career.sheet, career.films[0].gain) == (sheet(fame=11), 1)


def test_the_gm_alone_directs_and_can_hand_the_chair_over():
    film = Set()
    hero, (goon,) = film.cast(ANN, actor=1), film.support()
    for action in (do.Title(0), do.Scene(0), do.Drop(hero), do.HandOver(ANN), do.Wrap()):
        film.refuses(ANN, action, "for the GM")
    film.refuses(GM, do.Cast(Actor(1, ANN, 0, 0, sheet()), 0, 0, Status.STAR), "already has a role")
    film.play(GM, do.HandOver(BOB))
    film.refuses(GM, do.Check(Attempt(goon)), "played by Player 3")


def test_a_gm_who_leaves_passes_the_chair_on_or_abandons_an_empty_film():
    film = Set()
    film.cast(BOB)
    film.play(GM, do.Resign())
    assert film.film.gm == BOB
    film.play(BOB, do.Resign())
    assert (film.film.ended, film.film.gains) == ("abandoned", ())


def test_the_gm_can_correct_any_figure():
    film = Set()
    hero = film.cast(ANN)
    same = do.Correct(hero, sheet(), Status.EXTRA, 0, 0, unconscious=False, fame_spent=0)
    film.refuses(GM, same, "changes nothing")
    after = film.play(GM, replace(same, sheet=sheet(body=10), wounds=2, fame_spent=1)).after
    assert (film.play(ANN, do.Check(Attempt(hero))).roll.sum.target, after.fame_left) == (6, 2)


def test_a_correction_lasts_for_the_film_and_does_not_touch_the_wrap():
    film = Set()
    hero = film.cast(ANN)
    film.play(GM, do.Correct(hero, sheet(body=2, fame=11), Status.EXTRA, 0, 0, False, 0))
    film.play(GM, do.Wrap((hero,)), 7)
    assert film.film.gains == ((hero, 2),)


def test_a_stun_outside_a_fight_ends_with_the_scene():
    film = Set()
    hero = film.cast(ANN)
    film.play(GM, do.Rule(hero, Harm.STUNNED))
    film.play(GM, do.Scene(0))
    assert film.film[hero].stunned == 0
