"""Each rule and ruling of docs/casting.md."""

import pytest

from data.casting import default_edition
from engine.casting import Phase
from engine.casting import actions as do
from engine.casting import events as ev
from engine.core import Refused
from tests.engine.casting.shoot import Shoot


def refusal(shoot, seat, action):
    before = shoot.state
    with pytest.raises(Refused) as refused:
        shoot.play(seat, action)
    assert shoot.state == before
    return str(refused.value)


@pytest.mark.parametrize("players", [3, 9])
def test_it_takes_four_to_eight(players):
    with pytest.raises(Refused, match="4 to 8"):
        Shoot(players)


def test_the_first_director_is_named_or_drawn():
    assert Shoot(director="3").director == 2
    assert {Shoot(seed=str(n), director="random").director for n in range(30)} == {0, 1, 2, 3}
    with pytest.raises(Refused, match="only 4 players"):
        Shoot(director="5")


def test_everyone_directs_once_in_seat_order():
    shoot, directors = Shoot(5, director="4"), []
    while not shoot.outcome():
        directors.append(shoot.director)
        shoot.round()
    assert directors == [3, 4, 0, 1, 2]
    assert refusal(shoot, 0, do.Resign()) == "The game is over."


@pytest.mark.parametrize("seed", "abcde")
def test_odd_rounds_draw_new_tiles_with_no_look_alikes_and_even_rounds_turn_them_over(seed):
    shoot, seen = Shoot(8, seed), set()
    for _ in range(4):
        numbers = shoot.position.tiles
        tiles = [default_edition().tiles[number] for number in numbers]
        assert seen.isdisjoint(numbers)
        assert len({tile.family for tile in tiles}) == 7
        for side in ([tile.actress for tile in tiles], [tile.actor for tile in tiles]):
            assert shoot.view().line_up == side
            assert len({candidate.costume for candidate in side}) == 7
            shoot.round()
        seen.update(numbers)


def test_the_smallest_edition_lasts_eight_players_even_if_all_dress_alike():
    edition = default_edition()
    first = edition.tiles[0]
    tiles = tuple(first.model_copy(update={"family": str(n % 7)}) for n in range(28))
    shoot = Shoot(8, edition=edition.model_copy(update={"tiles": tiles}))
    for _ in range(8):
        shoot.round()
    assert sorted(shoot.position.used) == list(range(28))


@pytest.mark.parametrize("players", [4, 8])
def test_each_agent_draws_a_different_letter_and_the_director_none(players):
    shoot = Shoot(players)
    tickets = {shoot.ticket(agent) for agent in range(1, players)}
    assert (len(tickets), tickets <= set(range(7))) == (players - 1, True)
    assert shoot.ticket(0) is None


def test_any_face_may_be_drawn():
    assert {Shoot(seed=str(n)).ticket(1) for n in range(50)} == set(range(7))


def test_the_director_picks_one_of_a_cards_three_questions():
    shoot = Shoot()
    first, second, third = shoot.view(0).card
    assert (first % 3, second, third) == (0, first + 1, first + 2)
    assert "not on your card" in refusal(shoot, 0, do.Ask(third + 1))
    assert "for the Director" in refusal(shoot, 1, do.Ask(first))
    assert "still choosing" in refusal(shoot, 1, do.Answer(0))
    assert shoot.play(0, do.Ask(second)) == (ev.Asked(0, second, at_random=False),)


def test_a_card_goes_back_in_the_deck_but_no_question_is_offered_twice():
    edition = default_edition()
    shoot, sizes = Shoot(8, edition=edition.model_copy(update={"cards": edition.cards[:3]})), set()
    for _ in range(8):
        card = shoot.view(shoot.director).card
        assert set(card).isdisjoint(shoot.position.asked)
        sizes.add(len(card))
        shoot.round()
    assert sizes == {1, 2, 3}


def test_answers_are_public_as_they_arrive_and_final():
    shoot = Shoot().ask()
    assert shoot.play(2, do.Answer(7)) == (ev.Answered(2, 7),)
    assert (shoot.position.answers, shoot.decisions()[0].seats) == ({2: 7}, (1, 3))
    assert "final" in refusal(shoot, 2, do.Answer(8))
    assert "only agents answer" in refusal(shoot, 0, do.Answer(8))
    assert "still answering" in refusal(shoot, 0, do.Place(2, 0))


def test_the_director_rearranges_unseen_with_one_answer_a_face():
    shoot = Shoot().ask().answer()
    public = shoot.view()
    for agent, face, draft in (
        (1, 4, {1: 4}),
        (2, 4, {2: 4}),  # the first is put out
        (1, 0, {1: 0, 2: 4}),
        (1, 4, {1: 4, 2: 0}),  # the two change places
        (1, 4, {1: 4, 2: 0}),
        (2, 6, {1: 4, 2: 6}),
    ):
        assert shoot.play(0, do.Place(agent, face)) == ()
        assert (shoot.view(0).draft, shoot.view()) == (draft, public)
    assert "1 answer still to place" in refusal(shoot, 0, do.Box())
    assert "no such answer" in refusal(shoot, 0, do.Place(0, 1))
    assert "The faces are" in refusal(shoot, 0, do.Place(3, 7))
    assert "for the Director" in refusal(shoot, 3, do.Place(3, 1))
    shoot.play(0, do.Place(3, 1))
    (boxed,) = shoot.play(0, do.Box())
    assert boxed.placed == ((1, 3, 103), (4, 1, 101), (6, 2, 102))
    assert "final" in refusal(shoot, 0, do.Place(3, 2))


def test_only_agents_bet_up_to_the_count_of_answers_and_may_think_again():
    shoot = Shoot().ask().answer().cast()
    assert shoot.rules.legal(shoot.view(1)) == [do.Bet(n) for n in range(4)]
    assert "0 to 3" in refusal(shoot, 1, do.Bet(4))
    assert "0 to 3" in refusal(shoot, 1, do.Bet(-1))
    assert "only agents bet" in refusal(shoot, 0, do.Bet(1))
    assert shoot.play(1, do.Bet(0)) == (ev.BetMade(1),)
    assert shoot.play(1, do.Bet(3)) == ()
    assert shoot.bet().position.money == (3, 3, 2, 2)


@pytest.mark.parametrize(("players", "prize"), [(4, 1), (5, 2), (6, 2), (7, 3), (8, 3)])
def test_contracts(players, prize):
    shoot = Shoot(players).ask().answer().cast(right={1} if players == 4 else {1, 4})
    correct = 1 if players == 4 else 2
    shoot.bet(correct, correct, 3)
    assert shoot.position.money[:5] == (correct, 2 + prize, prize, 0, 2)[:players]


def test_a_bet_on_none_can_win():
    assert Shoot().ask().answer().cast(right=()).bet(0, 1, 0).position.money == (0, 1, 0, 1)


def test_most_money_wins_and_ties_share():
    level, ahead = Shoot().round().round().round(), Shoot().round().round().round()
    assert level.round().outcome().winners == (0, 1, 2, 3)
    outcome = ahead.ask().answer().cast().bet(0, 3, 0).outcome()
    assert (outcome.winners, outcome.scores) == ((1,), (9, 10, 9, 9))


def test_an_absent_agent_gives_no_answer_but_may_bet():
    shoot = Shoot().ask()
    assert shoot.play(1, do.Miss()) == (ev.Missed(1, "answer"),)
    assert "ran out" in refusal(shoot, 1, do.Answer(0))
    assert "not waiting" in refusal(shoot, 1, do.Miss())
    shoot.answer().cast()
    assert "0 to 2" in refusal(shoot, 1, do.Bet(3))
    assert shoot.bet(2).position.money == (2, 1, 2, 2)


def test_an_absent_agent_makes_no_bet_which_is_not_a_bet_on_none():
    shoot = Shoot().ask().answer().cast(right=())
    shoot.play(1, do.Miss())
    assert "ran out" in refusal(shoot, 1, do.Bet(0))
    assert shoot.bet(0, 0).position.money == (0, 0, 1, 1)


def test_a_round_with_no_answers_pays_nothing():
    shoot = Shoot().ask()
    for agent in (1, 2, 3):
        events = shoot.play(agent, do.Miss())
    assert ev.Scrapped("no-answers") in events
    assert (shoot.director, shoot.position.money) == (1, (0, 0, 0, 0))


def test_an_absent_director_gets_a_random_question_from_the_card():
    lines = set()
    for seed in range(20):
        shoot = Shoot(seed=str(seed))
        card = shoot.view(0).card
        (asked,) = shoot.play(0, do.Miss())
        lines.add(card.index(asked.question))
    assert lines == {0, 1, 2}


def test_an_absent_director_has_only_the_remaining_answers_placed_at_random():
    faces = set()
    for seed in range(40):
        shoot = Shoot(8, str(seed)).ask().answer()
        shoot.play(0, do.Place(3, 5))
        (boxed,) = shoot.play(0, do.Miss())
        placement = shoot.position.placement
        assert (boxed.at_random, placement[3], len(set(placement.values()))) == (6, 5, 7)
        faces.add(placement[1])
    assert faces == {0, 1, 2, 3, 4, 6}


def test_a_leaver_loses_their_round_and_the_prize_stays():
    shoot = Shoot(5)
    shoot.play(1, do.Resign())
    assert "not playing" in refusal(shoot, 1, do.Resign())
    shoot.ask().answer().cast().bet(3)
    assert (shoot.director, shoot.position.rounds) == (2, 4)
    assert shoot.position.money == (3, 0, 4, 2, 2)


def test_a_leavers_answer_counts_for_the_others_only():
    shoot = Shoot().ask().answer().cast()
    shoot.play(1, do.Bet(3))
    shoot.play(1, do.Resign())
    assert shoot.bet(3).position.money == (3, 0, 3, 2)


def test_play_moves_on_when_the_last_one_awaited_leaves():
    shoot = Shoot().ask()
    shoot.play(1, do.Answer(0))
    shoot.play(2, do.Answer(1))
    shoot.play(3, do.Resign())
    assert shoot.position.phase is Phase.CASTING


def test_a_director_who_leaves_scraps_the_round_unless_it_is_in_the_box():
    early, late = Shoot().ask().answer(), Shoot().ask().answer().cast()
    assert ev.Scrapped("no-director") in early.play(0, do.Resign())
    assert (early.director, early.position.round, early.position.money) == (1, 2, (0, 0, 0, 0))
    late.play(0, do.Resign())
    assert late.bet(3).position.money == (0, 3, 2, 2)


def test_below_three_the_game_is_scored_and_a_leaver_cannot_win():
    shoot = Shoot().ask().answer().cast().bet(0, 3).ask().answer().cast()
    shoot.play(0, do.Resign())
    assert shoot.outcome() is None
    shoot.play(2, do.Resign())
    assert (shoot.outcome().winners, shoot.outcome().scores) == ((1, 3), (3, 2, 3, 2))
