"""The random player judges only some candidates, and must still pick as if it had judged all."""

from collections import Counter
from random import Random

import pytest

from engine.core import Match, Refused
from engine.core.match import RandomPlayer
from engine.movie_maker import MovieMaker, Options
from tests.engine.movie_maker.table import (
    ANN,
    BOB,
    CLEO,
    EDITION,
    EPIC,
    HORROR,
    MovieMakerTable,
    cards,
)


def odds(legal):
    """Each kind is as likely as any other, and so is each action within its kind."""
    kinds = Counter(map(type, legal))
    return {action: 1 / len(kinds) / kinds[type(action)] for action in legal}


def test_it_picks_evenly_among_legal_kinds_and_then_within_the_kind():
    table = MovieMakerTable().give(ANN, cards=EPIC.cards[:2]).give(CLEO, cards=HORROR.cards[:2])
    table.give(BOB, cash=150_000, cards=HORROR.cards[2:], locations=1)
    table.offer(ANN, BOB, give=cards(EPIC.story), cash=-100_000)
    auction = table.auction("turk-logan")
    rules, view, draws = table.rules, table.view(BOB), 20_000
    for decision in (auction, None):
        offered = [action for kind in rules.candidates(view, decision) for action in kind]
        assert len(offered) > len(rules.legal(view, decision)), "some must be refused"
    expected = Counter()
    for decision, share in ((auction, 1 - RandomPlayer.WHIM), (None, RandomPlayer.WHIM)):
        for action, chance in odds(rules.legal(view, decision)).items():
            expected[action] += draws * share * chance

    player = RandomPlayer(rules, Random(1))
    seen = Counter(player.choose(view, auction) for _ in range(draws))

    assert seen.keys() == expected.keys()
    for action, mean in expected.items():
        assert seen[action] == pytest.approx(mean, abs=4 * mean**0.5)


@pytest.mark.parametrize("auction", ["sealed", "open"])
def test_candidates_come_in_one_group_for_each_kind(auction):
    rules = MovieMaker(EDITION, Options(variant="short", auction=auction))
    match, player = Match(rules, 4, auction), RandomPlayer(rules, Random(auction))
    while not match.outcome():
        match.play_out([player] * 4, limit=len(match.moves) + 1)
        for seat in range(4):
            groups = [set(map(type, group)) for group in rules.candidates(match.view(seat))]
            assert all(len(group) <= 1 for group in groups)
            assert sum(map(len, groups)) == len(set().union(*groups))


def test_it_refuses_to_choose_for_a_spectator():
    table = MovieMakerTable()
    with pytest.raises(Refused, match="nothing"):
        RandomPlayer(table.rules, Random(1)).choose(table.view(None), table.position.question_id)
