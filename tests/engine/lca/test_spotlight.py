import pytest

from engine.lca import actions as do
from engine.lca.state import Harm
from tests.engine.lca.table import ANN, BOB, GM, Set


@pytest.fixture
def scene():
    scene = Set()
    scene.ann, scene.bob = scene.cast(ANN), scene.cast(BOB)
    scene.play(GM, do.Scene(0, spotlight=True))
    return scene


def test_the_spotlight_goes_from_the_players_to_the_gm_and_back(scene):
    assert scene.awaited() == [(ANN, BOB)]
    scene.play(BOB, do.Say(0, scene.bob))
    scene.play(BOB, do.Say(0, scene.bob))
    assert scene.awaited() == [(ANN,)]
    scene.refuses(BOB, do.Pass(), "not waiting for you")
    scene.play(ANN, do.Pass())
    assert scene.awaited() == [(GM,)]
    scene.play(GM, do.Say(0))
    assert scene.awaited() == [(ANN, BOB)]


def test_defaults_come_to_rest_and_a_post_wakes_the_gm(scene):
    for seat in (ANN, BOB, GM):
        scene.play(seat, scene.default(seat))
    assert (scene.awaited(), scene.film.latest_posts) == ([()], ())
    scene.play(ANN, do.Say(0, scene.ann))
    assert scene.awaited() == [(GM,)]


@pytest.mark.parametrize("seats", [(BOB,), ()])
def test_the_gms_choice_lasts_for_the_scene(scene, seats):
    scene.refuses(ANN, do.Spotlight(seats), "for the GM")
    scene.play(GM, do.Spotlight(seats))
    scene.play(ANN, do.Say(0, scene.ann))
    assert scene.awaited() == [seats]
    scene.play(GM, do.Say(0))
    assert scene.awaited() == [seats]
    scene.play(GM, do.Scene(0, spotlight=True))
    assert scene.awaited() == [(ANN, BOB)]


def test_nobody_is_awaited_who_cannot_act_and_a_fight_has_its_own_order(scene):
    scene.play(GM, do.StartFight((scene.ann, scene.bob)))
    assert scene.film.spotlight == ()
    scene.play(GM, do.EndFight())
    scene.play(GM, do.Rule(scene.bob, Harm.UNCONSCIOUS))
    assert scene.awaited() == [(ANN,)]
    scene.refuses(GM, do.Spotlight((BOB,)), "awake")
    scene.play(ANN, do.Resign())
    scene.play(GM, do.HandOver(BOB))
    assert scene.awaited() == [(BOB,)]


def test_everyone_speaks_only_for_their_own(scene):
    (guard,) = scene.support()
    scene.play(GM, do.Say(0, guard))
    scene.refuses(GM, do.Say(0, scene.ann), "played by")
    scene.refuses(ANN, do.Say(0, guard), "played by")
    scene.refuses(ANN, do.Say(0), "for the GM")
