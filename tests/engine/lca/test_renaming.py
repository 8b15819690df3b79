from dataclasses import replace

import pytest

from engine.lca import actions as do
from engine.lca.state import Attempt, Harm, Intent
from tests.engine.lca.table import ANN, BOB, GM, Set

NEW_NAME = 77


@pytest.fixture
def table():
    return Set()


def rename(table, character, **how):
    table.play(GM, do.Rename(character, NEW_NAME, **how))
    return table.film.latest(character)


def test_only_the_name_changes_and_the_role_keeps_its_place_in_the_cast(table):
    hero, doc = table.cast(ANN), table.cast(BOB)
    table.play(GM, do.Rule(hero, Harm.WOUNDED))
    table.play(ANN, do.FameCheck(hero))
    before = table.film[hero]
    renamed = rename(table, hero)
    assert table.film.cast == [replace(before, id=renamed, name=NEW_NAME), table.film[doc]]


def test_earlier_events_still_find_each_old_name(table):
    first = table.cast(ANN)
    second = rename(table, first)
    table.play(GM, do.Rename(second, NEW_NAME + 1))
    ids = (first, second, table.film.latest(first))
    assert [table.film[one].name for one in ids] == [0, NEW_NAME, NEW_NAME + 1]
    assert [role.id for role in table.film.roles] == [ids[-1]]


def test_only_the_gm_renames_and_only_those_in_the_film(table):
    hero, doc = table.cast(ANN), table.cast(BOB)
    table.refuses(ANN, do.Rename(hero, NEW_NAME), "for the GM")
    table.play(GM, do.Drop(doc))
    table.refuses(GM, do.Rename(doc, NEW_NAME), "left the film")
    rename(table, hero)
    table.refuses(ANN, do.Check(Attempt(hero)), "new name")


def test_a_goon_renamed_alone_leaves_the_group(table):
    first, _ = table.support(2)
    rename(table, first)
    assert [(one.group, one.number) for one in table.film.cast] == [(None, None), (first, 2)]


def test_a_group_keeps_its_numbers_and_leaves_out_the_dropped(table):
    first, second, _ = table.support(3)
    table.play(GM, do.Drop(second))
    rename(table, first, whole_group=True)
    assert [(one.name, one.number) for one in table.film.cast] == [(NEW_NAME, 1), (NEW_NAME, 3)]


def test_a_called_check_stays_open(table):
    hero = table.cast(ANN)
    call = table.play(GM, do.CallFor(Attempt(hero))).call
    renamed = rename(table, hero)
    assert table.play(ANN, do.Answer(call.id)).roll.character == renamed


@pytest.mark.parametrize("moves", range(4))
def test_a_fight_goes_on_as_it_would_have(moves):
    def fight(*, renaming):
        table = Set()
        ids = [table.cast(ANN, fame=6), table.cast(BOB, fame=5), *table.support()]
        table.play(GM, do.StartFight(tuple(ids)))
        steps = [
            lambda: table.play(ANN, do.Turn((ids[0],), "wait")),
            lambda: table.play(ANN, do.Goal(ids[0], 5)),
            lambda: table.play(
                BOB, do.Attack(Attempt(ids[1]), Attempt(ids[2]), Intent.KILL), 4, 11
            ),
            lambda: table.play(GM, table.default(GM)),
        ]
        seen = []
        for number, step in enumerate(steps):
            if renaming and number == moves:
                ids[:] = [rename(table, one) for one in ids]
            step()
            places = [ids.index(one) for one in (*table.fight.acting, *table.fight.waiting)]
            goals = [ids.index(one) for one, _ in table.fight.goals]
            seen.append((table.awaited(), places, goals, [one.wounds for one in table.film.cast]))
        return seen

    assert fight(renaming=True) == fight(renaming=False)


def test_an_actor_cast_again_has_spent_what_their_renamed_role_had(table):
    hero = table.cast(ANN, actor=9)
    table.play(ANN, do.FameCheck(hero))
    rename(table, hero)
    (role,) = table.film.cast
    table.play(GM, do.Correct(role.id, role.sheet, role.status, 0, 0, False, fame_spent=0))
    table.play(GM, do.Drop(role.id))
    again = table.cast(ANN, actor=9)
    assert table.film[again].fame_spent == 0


def test_a_renamed_actor_is_reviewed_once(table):
    renamed = rename(table, table.cast(ANN))
    table.play(GM, do.Wrap((renamed,)))
    assert [character for character, _ in table.film.gains] == [renamed]
