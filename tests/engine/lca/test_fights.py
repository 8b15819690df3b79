from dataclasses import replace
from random import Random

import pytest

from engine.core import Refused
from engine.lca import actions as do
from engine.lca import events as ev
from engine.lca.state import Attempt, Harm, Intent
from tests.engine.lca.table import ANN, BOB, GM, Set


def brawl():
    """Ann's hero, then Bob's sidekick, then the GM's villain."""
    film = Set()
    fighters = (film.cast(ANN, fame=5), film.cast(BOB, fame=4), *film.support())
    film.play(GM, do.StartFight(fighters))
    return film, *fighters


def attack(attacker, defender, intent=Intent.WOUND, modifier=0):
    return do.Attack(Attempt(attacker), Attempt(defender), intent, modifier)


def done(film, turns=1):
    for _ in range(turns):
        film.play(GM, do.Turn(film.fight.acting, "done"))


def test_the_highest_fame_goes_first_and_rounds_repeat():
    film, _, sidekick, villain = brawl()
    film.refuses(BOB, attack(sidekick, villain), "not that character's turn")
    awaited = []
    for _ in range(4):
        awaited.append(film.awaited()[0])
        film.play(awaited[-1][0], film.default(awaited[-1][0]))
    assert (awaited, film.fight.round) == ([(ANN,), (BOB,), (GM,), (ANN,)], 2)


@pytest.mark.parametrize(("totals", "order"), [((6, 8), [[1], [0]]), ((7, 7), [[0, 1]])])
def test_ties_roll_and_act_at_once_if_they_tie_again(totals, order):
    film = Set()
    pair = (film.cast(ANN), film.cast(BOB))
    film.play(GM, do.StartFight(pair), *totals)
    assert film.events[1].order == tuple(tuple(pair[n] for n in slot) for slot in order)


@pytest.mark.parametrize(("by_group", "rolls"), [(True, 2), (False, 4)])
def test_the_gm_may_order_by_dice_and_roll_once_for_a_group(by_group, rolls):
    film = Set()
    hero, goons = film.cast(ANN, fame=11), film.support(3)
    film.play(GM, do.StartFight((hero, *goons), "dice", by_group), 3, 10)
    assert (len(film.events[1].rolls), film.fight.acting[0] in goons) == (rolls, True)


def test_one_who_waits_may_cut_in_or_acts_last_and_waits_only_once():
    film, hero, _, villain = brawl()
    film.play(ANN, do.Turn((hero,), "wait"))
    film.play(ANN, attack(hero, villain), 11)
    film.refuses(ANN, attack(hero, villain), "not that character's turn")
    done(film, 2)
    film.play(ANN, do.Turn((hero,), "wait"))
    done(film, 2)
    assert (film.fight.round, film.fight.acting) == (2, (hero,))
    film.refuses(ANN, do.Turn((hero,), "wait"), "only once")


def test_goals_last_for_the_round():
    film, _, sidekick, _ = brawl()
    film.play(BOB, do.Goal(sidekick, 7))
    assert film.fight.goals == ((sidekick, 7),)
    done(film, 3)
    assert film.fight.goals == ()


def test_on_a_miss_the_defender_does_not_roll():
    film, hero, _, villain = brawl()
    assert film.play(ANN, attack(hero, villain), 8).defence is None
    assert film.awaited()[0] == (BOB,)


@pytest.mark.parametrize(
    ("intent", "defence", "harm"),
    [
        (Intent.KILL, 5, Harm.NONE),
        (Intent.KILL, 6, Harm.BADLY_WOUNDED),
        (Intent.WOUND, 6, Harm.WOUNDED),
        (Intent.SCRATCH, 6, Harm.NONE),
    ],
)
def test_on_a_hit_the_defender_checks_with_the_modifier_reversed_and_the_gm_rules(
    intent, defence, harm
):
    film, hero, _, villain = brawl()
    assert film.play(ANN, attack(hero, villain, intent, 2), 9, defence).defence.sum.target == 5
    assert (film.awaited()[0], film.default(GM)) == ((GM,), do.Rule(villain, harm))
    film.play(GM, do.Rule(villain, Harm.BADLY_WOUNDED))
    assert film.awaited()[0] == (BOB,)
    assert film.play(GM, do.Check(Attempt(villain))).roll.sum.wounds == -4


def test_those_who_act_at_once_both_strike_before_either_is_hurt():
    film = Set()
    hero, rival = film.cast(ANN), film.cast(BOB)
    film.play(GM, do.StartFight((hero, rival)), 7, 7)
    film.play(ANN, attack(hero, rival), 7, 8)
    assert film.awaited()[0] == (BOB,)
    film.play(BOB, attack(rival, hero), 7, 8)
    film.play(GM, do.Rule(rival, Harm.UNCONSCIOUS))
    assert film.default(GM) == do.Rule(hero, Harm.WOUNDED)


def test_a_stun_costs_a_dies_worth_of_turns_and_counts_down():
    film, _, sidekick, villain = brawl()
    rounds = film.play(GM, do.Rule(sidekick, Harm.STUNNED)).rounds
    film.refuses(BOB, attack(sidekick, villain), "stunned")
    left = []
    while film.fight.acting != (sidekick,):
        done(film)
        left += [event.rounds_left for event in film.events if isinstance(event, ev.StillStunned)]
    assert (left, film.fight.round) == (list(range(rounds))[::-1], rounds + 1)
    assert {film.play(GM, do.Rule(villain, Harm.STUNNED)).rounds for _ in range(60)} == {
        1,
        2,
        3,
        4,
        5,
        6,
    }


def test_the_unconscious_lose_their_turns_and_their_defence_until_the_gm_wakes_them():
    film, hero, sidekick, _ = brawl()
    film.play(GM, do.Rule(sidekick, Harm.UNCONSCIOUS))
    assert film.play(ANN, attack(hero, sidekick), 5).defence is None
    film.play(GM, do.Rule(sidekick, Harm.NONE))
    assert film.awaited()[0] == (GM,)
    out = film.film[sidekick]
    film.play(
        GM, do.Correct(sidekick, out.sheet, out.status, 0, 0, unconscious=False, fame_spent=0)
    )
    done(film, 2)
    assert film.awaited()[0] == (BOB,)


def test_anyone_may_flee_or_surrender_and_the_fight_ends_with_one_left():
    film, _, sidekick, villain = brawl()
    film.play(BOB, do.Turn((sidekick,), "flee"))
    assert film.fight
    film.play(GM, do.Turn((villain,), "surrender"))
    assert film.fight is None


def test_a_latecomer_fights_from_the_next_round():
    film, *_ = brawl()
    (boss,) = film.support(fame=9)
    film.play(GM, do.StartFight((boss,)))
    done(film, 3)
    assert film.fight.acting == (boss,)


@pytest.mark.parametrize("seed", range(12))
def test_random_play_never_sticks_and_no_view_holds_the_dice_or_anothers_secret(seed):
    film, random, secrets = Set(), Random(seed), 0
    rules, everyone = film.rules, [film.cast(ANN), film.cast(BOB), *film.support(3)]
    for _ in range(250):
        seat, one = random.choice([GM, GM, ANN, BOB]), random.choice(everyone)
        whims = [
            do.StartFight(
                tuple(random.sample(everyone, 3)),
                random.choice(["fame", "dice"]),
                random.random() < 0.5,
            ),
            do.Check(Attempt(one), secret=True),
            do.CallFor(Attempt(one)),
            do.Rule(one, Harm.STUNNED),
            do.HandOver(random.randrange(3)),
            do.Drop(one) if random.random() < 0.1 else do.Goal(one, 0),
        ]
        legal = rules.legal(film.view(seat), rules.decisions(film.view(None))[0].id)
        action = random.choice(legal if legal and random.random() < 0.7 else whims)
        before = film.state
        try:
            film.play(seat, action)
        except Refused:
            assert action not in legal
            continue
        if film.events == (ev.RolledInSecret(),):
            secrets += 1
            assert (film.film, film.state.chance.drawn.get("dice")) == (
                before.film,
                before.chance.drawn.get("dice"),
            )
        assert rules.states.validate_json(rules.states.dump_json(film.state)) == film.state
        for viewer in (None, GM, ANN, BOB):
            own = tuple(secret for secret in film.state.secret if secret[0] == viewer)
            assert rules.view(replace(film.state, chance=None, secret=own), viewer) == film.view(
                viewer
            )
        for decision in rules.decisions(film.view(None)):
            assert decision.seats or not film.fight
            for awaited in decision.seats:
                assert rules.allows(
                    film.view(awaited), rules.default(film.view(awaited), decision.id)
                )
    assert secrets


def test_a_hit_by_one_who_cuts_in_is_ruled_on_before_the_turn_goes_on():
    film, hero, sidekick, _ = brawl()
    film.play(ANN, do.Turn((hero,), "wait"))
    film.play(ANN, attack(hero, sidekick), 5, 9)
    assert film.awaited()[0] == (GM,)
    film.play(GM, do.Rule(sidekick, Harm.WOUNDED))
    assert film.fight.acting == (sidekick,)


def test_a_ruling_is_a_new_decision_even_after_the_gms_own_attack():
    film, hero, _, villain = brawl()
    done(film, 2)
    turn = film.fight.id
    film.play(GM, attack(villain, hero), 5, 9)
    assert (film.awaited()[0], film.fight.id == turn) == ((GM,), False)
