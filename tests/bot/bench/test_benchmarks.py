"""Tiny runs of the benchmarks that start real bots, and proof that their checks can fail."""

import json
import shutil
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from copy import deepcopy
from dataclasses import replace

import pytest

from bot.bench import busy, hints, tips
from bot.bench.crash.audit import audit
from bot.bench.crash.findings import COMMAND_FAULTS, FAULTS
from bot.bench.fake_discord import Channel, Click, Message, User
from bot.bench.fake_discord.records import Update
from bot.bench.load.traffic import Timed, Traffic
from bot.bench.movie_maker import tips as movie_maker_tips
from bot.bench.railway_1825 import tips as railway_tips
from bot.cli import main
from bot.movie_maker import topics as movie_maker_topics
from bot.railway_1825 import topics as railway_topics
from bot.registry import GAMES
from tests.bot.network_harness import first_roll, sealed_auction, seeded_harness


def bench(capsys, arguments):
    if sys.platform != "linux":
        pytest.skip("these benchmarks need Linux")
    assert main(["bench", *arguments.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_kill_in_the_middle_of_everything_loses_nothing(capsys):
    figures = bench(capsys, "crash --kills 1")
    assert figures["kills"] == 1
    for activity in ("move", "lobby", "undo", "deadline", "long_turn", "season"):
        assert figures[f"kills_during_{activity}"] == 1
    assert figures["moves"] > 0
    assert {name: figures[name] for name in FAULTS} == dict.fromkeys(FAULTS, 0)
    assert [figures[name] for name in COMMAND_FAULTS] == [0, 0, 0]


def test_a_few_games_on_the_calendar_are_quickest_over_days(capsys):
    figures = bench(capsys, "days --games 2")
    assert figures["players_4_days"] < figures["printed_days"] / 3
    assert sum(figures[f"players_6_place_{place}_win_percent"] for place in range(1, 7)) == 100
    assert figures["players_2_estimate_days"] < figures["players_6_estimate_days"]


@pytest.mark.parametrize(
    ("topics", "players"), [(movie_maker_topics, movie_maker_tips), (railway_topics, railway_tips)]
)
def test_every_tip_of_the_rules_has_a_player_who_ignores_it(topics, players):
    assert topics.TIPS.keys() == players.HABITS.keys()


def test_a_tip_is_unproven_unless_its_ignorer_surely_wins_under_a_quarter():
    figures = tips.tips(games=1) | {"1825_trains_high_95": 25.0, "1825_shares_high_95": 24.9}
    unproven = " ".join(tips.unproven(figures))
    assert "1825_trains" in unproven
    assert "1825_shares" not in unproven


def test_a_hint_that_costs_too_much_is_named():
    figures = {"1825_ratio": 1.51, "movie_maker_ratio": 1.5, "1825_hint_ms": 20}
    assert list(hints.shortfalls(figures)) == ["1825_ratio is 1.51, which is over 1.5"]


def test_a_small_load_is_all_rolled_and_posted(capsys):
    # With fewer moves, a request of the start-up that came late would spoil the count for each.
    figures = bench(capsys, "load --games 20 --rate 8 --seconds 1 --no-mix")
    assert (figures["games"], figures["moves"], figures["unanswered"]) == (20, 8, 0)
    assert figures["roll_percent"] == 100
    assert 0 < figures["ack_p99_ms"] < figures["post_p99_ms"]
    assert (figures["deadlines"], figures["deadlines_unanswered"]) == (20, 0)
    assert figures["deadlines_served_meanwhile"] > 0
    for name in ("rss_mb", "startup_seconds", "games_cost_ratio", "late_cost_ratio"):
        assert figures[name] > 0


def test_a_load_of_all_the_games_is_posted(capsys):
    figures = bench(capsys, "load --games 30 --rate 20 --seconds 1 --brief --mix")
    assert (figures["moves"], figures["unanswered"], figures["channels_behind"]) == (20, 0, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmark needs Linux")
async def test_other_tables_play_on_beside_practice_play_outs_and_long_searches(tmp_path):
    plan = busy.BusyPlan(play_outs=2, searches=2, learners=2, rate=4, seconds=1)
    figures = await busy.measure(plan, tmp_path)
    assert [figure for name, figure in figures.items() if "unposted" in name] == [0] * 4
    assert figures["learners_throughout"] == 2
    assert figures["play_outs_throughout"] == 2
    assert figures["fewest_searches_running"] == 2
    assert figures["searches_refused"] == 0


@pytest.mark.parametrize(
    ("worse", "shortfall"),
    [
        ({"busy_p99_ms": 501}, "may take 500"),
        ({"quiet_p99_ms": 80, "busy_p99_ms": 801}, "may take 800"),
        ({"resignation_unposted": 1}, "never posted"),
        ({"beside_practice_p99_ms": 501}, "may take 500"),
        ({"learners_throughout": 99}, "practising"),
        ({"rss_mb": 513}, "memory"),
        ({"play_outs_throughout": 39}, "played out"),
        ({"play_out_moves": 0}, "played out"),
        ({"fewest_searches_running": 33}, "searches"),
    ],
)
def test_the_busy_benchmark_names_the_target_that_was_missed(worse, shortfall):
    figures = Counter(
        busy_p99_ms=500, play_outs_throughout=40, play_out_moves=1, fewest_searches_running=34
    )
    figures.update(learners_throughout=100, practice_taps=1)
    (missed,) = busy.shortfalls(busy.BusyPlan(), Counter({**figures, **worse}))
    assert shortfall in missed


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [("load --games 10", "games or fewer moves"), ("load --kills 3", "bench crash")],
)
def test_options_that_cannot_work_are_refused(capsys, arguments, advice):
    assert main(["bench", *arguments.split()]) == 1
    assert advice in capsys.readouterr().err


def test_latency_counts_from_when_a_click_was_due_and_includes_the_unanswered():
    def timed(due, sent, posted, files=1):
        channel = Channel(1, 1, updates=[Update(posted, files)])
        return Timed(due, Click(1, channel, User(1, "Ann"), 3, {}, None, sent, sent + 0.01))

    moves = [timed(10, sent=12, posted=12.5), timed(11, sent=12, posted=12.5, files=0)]
    figures = Traffic(moves, seconds=2, gave_up_at=41).figures()
    assert (figures["moves"], figures["unanswered"], figures["moves_per_second"]) == (1, 1, 0.4)
    assert (figures["ack_p99_ms"], figures["post_p50_ms"]) == (2010, 2500)
    assert figures["post_p99_ms"] == 30_000


def sql(statement):
    def damage(database, channel):
        with closing(sqlite3.connect(database)) as connection, connection:
            assert connection.execute(statement).rowcount

    return damage


def newest(channel):
    return list(channel.messages.values())[-1]


def drop_a_message(database, channel):
    channel.messages.popitem()


def double_a_message(database, channel):
    channel.messages[0] = replace(newest(channel), id=0)


def post_a_move_never_made(database, channel):
    channel.messages[0] = Message(0, channel.id, "**Ann** rolls a 13.")


def leave_a_prompt_out_of_date(database, channel):
    newest(channel).content += " Or so it was."


# Table 1 has rolled, 2 and 3 have passed in a sealed auction, and a moderator has skipped at 4.
LAST = "number = (SELECT moves FROM tables WHERE id = table_id)"
ANOTHER = "SELECT snapshot, checksum FROM tables WHERE id = 2"
DAMAGES = [
    ("lost", sql(f"DELETE FROM log WHERE table_id = 1 AND {LAST}")),
    ("lost", sql("UPDATE log SET interaction_id = NULL WHERE table_id = 2")),
    ("lost", sql("UPDATE noted SET user_id = 1 WHERE table_id = 4")),
    ("lost", post_a_move_never_made),
    ("duplicated", sql(f"UPDATE log SET interaction_id = 1 WHERE table_id = 1 AND {LAST}")),
    ("doubled_messages", double_a_message),
    ("channels_behind", drop_a_message),
    ("channels_behind", leave_a_prompt_out_of_date),
    ("channels_behind", sql("UPDATE posts SET revision = revision + 1 WHERE table_id = 1")),
    ("snapshots_wrong", sql("UPDATE tables SET snapshot = 'torn' WHERE id = 1")),
    ("snapshots_wrong", sql(f"UPDATE tables SET (snapshot, checksum) = ({ANOTHER}) WHERE id = 1")),
]


async def test_the_audit_finds_each_kind_of_damage(tmp_path):
    positions = [first_roll(), *[sealed_auction()] * 2, first_roll()]
    async with seeded_harness(tmp_path, positions) as harness:
        async with harness.running_bot():
            await harness.roll()
            clicks = [
                await harness.pass_(1),
                await harness.pass_(2),
                await harness.moderate("skip", 3),
            ]
            made = await harness.moves_made_after(
                lambda: harness.pictures() and all(click.replies for click in clicks)
            )
        assert made == 4

        game = GAMES["movie-maker"]  # shared, not copied
        for number, (fault, damage) in enumerate(DAMAGES):
            database = shutil.copy(harness.database, tmp_path / f"{number}.db")
            rest, tables = deepcopy((harness.discord.rest, harness.tables), {id(game): game})
            damage(database, tables[0].channel)
            found = await audit(database, rest.clicks.values(), tables)
            assert getattr(found, fault), (number, found)


def test_the_odds_beat_worth_alone_and_guessing_even_in_a_few_games(capsys):
    figures = bench(capsys, "odds --games 20")
    assert figures["brier"] < figures["worth_brier"] < figures["guess_brier"]
    assert 0 < figures["worst_tenth"] < 0.5
