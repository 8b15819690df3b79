from hypothesis import given
from hypothesis import strategies as st

from bot.matchmaking.matching import pick_players
from bot.store import QueueEntry

SIZES = range(2, 7)


def waiting(*fewest, leaders=()):
    same = {"guild_id": 1, "game": "any", "pace": "daily", "name": "", "channel_id": 1}
    return [
        QueueEntry(id=number, user_id=number, fewest=size, leads=number in leaders, **same)
        for number, size in enumerate(fewest)
    ]


def picked(entries, *, needs_leader=False):
    return [entry.id for entry in pick_players(entries, SIZES, needs_leader=needs_leader)]


def test_somebody_who_wants_a_big_table_holds_up_nobody():
    assert picked(waiting(5, 3, 3, 3)) == [1, 2, 3]


def test_those_who_have_waited_longest_get_the_seats():
    assert picked(waiting(*[3] * 8)) == [0, 1, 2, 3, 4, 5]


def test_a_game_that_somebody_must_run_waits_for_them_and_seats_them_first():
    assert picked(waiting(2, 2, 2), needs_leader=True) == []
    assert picked(waiting(2, 2, 2, leaders=[2]), needs_leader=True) == [2, 0, 1]


@given(st.lists(st.sampled_from(SIZES), max_size=9))
def test_a_table_is_made_whenever_one_could_be_and_suits_all_at_it(fewest):
    players = pick_players(waiting(*fewest), SIZES, needs_leader=False)
    assert all(entry.fewest <= len(players) for entry in players)
    assert bool(players) == any(wish <= place for place, wish in enumerate(sorted(fewest), 1))
