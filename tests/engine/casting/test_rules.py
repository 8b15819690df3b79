"""Each rule and ruling of docs/casting.md."""

import pytest

from data.casting import default_edition
from engine.casting import Phase
from engine.casting import actions as do
from engine.casting import events as ev
from engine.core import Refused
from tests.engine.casting.table import CastingTable


def refusal(table, seat, action):
    before = table.state
    with pytest.raises(Refused) as refused:
        table.play(seat, action)
    assert table.state == before
    return str(refused.value)


@pytest.mark.parametrize("players", [3, 9])
def test_it_takes_four_to_eight(players):
    with pytest.raises(Refused, match="4 to 8"):
        CastingTable(players)


def test_the_first_director_is_named_or_drawn():
    assert CastingTable(director="3").director == 2
    assert {CastingTable(seed=str(n), director="random").director for n in range(30)} == {
        0,
        1,
        2,
        3,
    }
    with pytest.raises(Refused, match="only 4 players"):
        CastingTable(director="5")


def test_everyone_directs_once_in_seat_order():
    table, directors = CastingTable(5, director="4"), []
    while not table.outcome():
        directors.append(table.director)
        table.round()
    assert directors == [3, 4, 0, 1, 2]
    assert refusal(table, 0, do.Resign()) == "The game is over."


@pytest.mark.parametrize("seed", "abcde")
def test_odd_rounds_draw_new_tiles_with_no_look_alikes_and_even_rounds_turn_them_over(seed):
    table, seen = CastingTable(8, seed), set()
    for _ in range(4):
        numbers = table.position.tiles
        tiles = [default_edition().tiles[number] for number in numbers]
        assert seen.isdisjoint(numbers)
        assert len({tile.family for tile in tiles}) == 7
        for side in ([tile.actress for tile in tiles], [tile.actor for tile in tiles]):
            assert table.view().line_up == side
            assert len({candidate.costume for candidate in side}) == 7
            table.round()
        seen.update(numbers)


def test_the_smallest_edition_lasts_eight_players_even_if_all_dress_alike():
    edition = default_edition()
    first = edition.tiles[0]
    tiles = tuple(first.model_copy(update={"family": str(n % 7)}) for n in range(28))
    table = CastingTable(8, edition=edition.model_copy(update={"tiles": tiles}))
    for _ in range(8):
        table.round()
    assert sorted(table.position.used) == list(range(28))


@pytest.mark.parametrize("players", [4, 8])
def test_each_agent_draws_a_different_letter_and_the_director_none(players):
    table = CastingTable(players)
    tickets = {table.ticket(agent) for agent in range(1, players)}
    assert (len(tickets), tickets <= set(range(7))) == (players - 1, True)
    assert table.ticket(0) is None


def test_any_face_may_be_drawn():
    assert {CastingTable(seed=str(n)).ticket(1) for n in range(50)} == set(range(7))


def test_the_director_picks_one_of_a_cards_three_questions():
    table = CastingTable()
    first, second, third = table.view(0).card
    assert (first % 3, second, third) == (0, first + 1, first + 2)
    assert "not on your card" in refusal(table, 0, do.Ask(third + 1))
    assert "for the Director" in refusal(table, 1, do.Ask(first))
    assert "still choosing" in refusal(table, 1, do.Answer(0))
    assert table.play(0, do.Ask(second)) == (ev.Asked(0, second, at_random=False),)


def test_a_card_goes_back_in_the_deck_but_no_question_is_offered_twice():
    edition = default_edition()
    table, sizes = (
        CastingTable(8, edition=edition.model_copy(update={"cards": edition.cards[:3]})),
        set(),
    )
    for _ in range(8):
        card = table.view(table.director).card
        assert set(card).isdisjoint(table.position.asked)
        sizes.add(len(card))
        table.round()
    assert sizes == {1, 2, 3}


def test_answers_are_public_as_they_arrive_and_final():
    table = CastingTable().ask()
    assert table.play(2, do.Answer(7)) == (ev.Answered(2, 7),)
    assert (table.position.answers, table.decisions()[0].seats) == ({2: 7}, (1, 3))
    assert "final" in refusal(table, 2, do.Answer(8))
    assert "only agents answer" in refusal(table, 0, do.Answer(8))
    assert "still answering" in refusal(table, 0, do.Place(2, 0))


def test_the_director_rearranges_unseen_with_one_answer_a_face():
    table = CastingTable().ask().answer()
    public = table.view()
    for agent, face, draft in (
        (1, 4, {1: 4}),
        (2, 4, {2: 4}),  # the first is put out
        (1, 0, {1: 0, 2: 4}),
        (1, 4, {1: 4, 2: 0}),  # the two change places
        (1, 4, {1: 4, 2: 0}),
        (2, 6, {1: 4, 2: 6}),
    ):
        assert table.play(0, do.Place(agent, face)) == ()
        assert (table.view(0).draft, table.view()) == (draft, public)
    assert "1 answer still to place" in refusal(table, 0, do.Box())
    assert "no such answer" in refusal(table, 0, do.Place(0, 1))
    assert "The faces are" in refusal(table, 0, do.Place(3, 7))
    assert "for the Director" in refusal(table, 3, do.Place(3, 1))
    table.play(0, do.Place(3, 1))
    (boxed,) = table.play(0, do.Box())
    assert boxed.placed == ((1, 3, 103), (4, 1, 101), (6, 2, 102))
    assert "final" in refusal(table, 0, do.Place(3, 2))


def test_only_agents_bet_up_to_the_count_of_answers_and_may_think_again():
    table = CastingTable().ask().answer().cast()
    assert table.rules.legal(table.view(1)) == [do.Bet(n) for n in range(4)]
    assert "0 to 3" in refusal(table, 1, do.Bet(4))
    assert "0 to 3" in refusal(table, 1, do.Bet(-1))
    assert "only agents bet" in refusal(table, 0, do.Bet(1))
    assert table.play(1, do.Bet(0)) == (ev.BetMade(1),)
    assert table.play(1, do.Bet(3)) == ()
    assert table.bet().position.money == (3, 3, 2, 2)


@pytest.mark.parametrize(("players", "prize"), [(4, 1), (5, 2), (6, 2), (7, 3), (8, 3)])
def test_contracts(players, prize):
    table = CastingTable(players).ask().answer().cast(right={1} if players == 4 else {1, 4})
    correct = 1 if players == 4 else 2
    table.bet(correct, correct, 3)
    assert table.position.money[:5] == (correct, 2 + prize, prize, 0, 2)[:players]


def test_a_bet_on_none_can_win():
    assert CastingTable().ask().answer().cast(right=()).bet(0, 1, 0).position.money == (0, 1, 0, 1)


def test_most_money_wins_and_ties_share():
    level, ahead = CastingTable().round().round().round(), CastingTable().round().round().round()
    assert level.round().outcome().winners == (0, 1, 2, 3)
    outcome = ahead.ask().answer().cast().bet(0, 3, 0).outcome()
    assert (outcome.winners, outcome.scores) == ((1,), (9, 10, 9, 9))


def test_an_absent_agent_gives_no_answer_but_may_bet():
    table = CastingTable().ask()
    assert table.play(1, do.Miss()) == (ev.Missed(1, "answer"),)
    assert "ran out" in refusal(table, 1, do.Answer(0))
    assert "not waiting" in refusal(table, 1, do.Miss())
    table.answer().cast()
    assert "0 to 2" in refusal(table, 1, do.Bet(3))
    assert table.bet(2).position.money == (2, 1, 2, 2)


def test_an_absent_agent_makes_no_bet_which_is_not_a_bet_on_none():
    table = CastingTable().ask().answer().cast(right=())
    table.play(1, do.Miss())
    assert "ran out" in refusal(table, 1, do.Bet(0))
    assert table.bet(0, 0).position.money == (0, 0, 1, 1)


def test_a_round_with_no_answers_pays_nothing():
    table = CastingTable().ask()
    for agent in (1, 2, 3):
        events = table.play(agent, do.Miss())
    assert ev.Scrapped("no-answers") in events
    assert (table.director, table.position.money) == (1, (0, 0, 0, 0))


def test_an_absent_director_gets_a_random_question_from_the_card():
    lines = set()
    for seed in range(20):
        table = CastingTable(seed=str(seed))
        card = table.view(0).card
        (asked,) = table.play(0, do.Miss())
        lines.add(card.index(asked.question))
    assert lines == {0, 1, 2}


def test_an_absent_director_has_only_the_remaining_answers_placed_at_random():
    faces = set()
    for seed in range(40):
        table = CastingTable(8, str(seed)).ask().answer()
        table.play(0, do.Place(3, 5))
        (boxed,) = table.play(0, do.Miss())
        placement = table.position.placement
        assert (boxed.at_random, placement[3], len(set(placement.values()))) == (6, 5, 7)
        faces.add(placement[1])
    assert faces == {0, 1, 2, 3, 4, 6}


def test_a_leaver_loses_their_round_and_the_prize_stays():
    table = CastingTable(5)
    table.play(1, do.Resign())
    assert "not playing" in refusal(table, 1, do.Resign())
    table.ask().answer().cast().bet(3)
    assert (table.director, table.position.rounds) == (2, 4)
    assert table.position.money == (3, 0, 4, 2, 2)


def test_a_leavers_answer_counts_for_the_others_only():
    table = CastingTable().ask().answer().cast()
    table.play(1, do.Bet(3))
    table.play(1, do.Resign())
    assert table.bet(3).position.money == (3, 0, 3, 2)


def test_play_moves_on_when_the_last_one_awaited_leaves():
    table = CastingTable().ask()
    table.play(1, do.Answer(0))
    table.play(2, do.Answer(1))
    table.play(3, do.Resign())
    assert table.position.phase is Phase.CASTING


def test_a_director_who_leaves_scraps_the_round_unless_it_is_in_the_box():
    early, late = CastingTable().ask().answer(), CastingTable().ask().answer().cast()
    assert ev.Scrapped("no-director") in early.play(0, do.Resign())
    assert (early.director, early.position.round, early.position.money) == (1, 2, (0, 0, 0, 0))
    late.play(0, do.Resign())
    assert late.bet(3).position.money == (0, 3, 2, 2)


def test_below_three_the_game_is_scored_and_a_leaver_cannot_win():
    table = CastingTable().ask().answer().cast().bet(0, 3).ask().answer().cast()
    table.play(0, do.Resign())
    assert table.outcome() is None
    table.play(2, do.Resign())
    assert (table.outcome().winners, table.outcome().scores) == ((1, 3), (3, 2, 3, 2))
