"""More work than the bot can do at once: nothing is lost, and nothing piles up in memory."""

import gc
import io
import time

import pytest

from bot.bench.fake_discord import NetworkFault
from bot.bench.load import LoadPlan, shortfalls
from bot.bench.seeding import leave_seconds
from bot.delivery import table_queue
from bot.handlers import admission
from engine.core.phrases import ENGLISH
from tests.bot.network_harness import first_roll, seeded_harness


async def test_clicks_past_the_limit_are_told_so_and_the_rest_are_played(tmp_path, monkeypatch):
    monkeypatch.setattr(admission, "MOST_IN_HAND", 2)
    async with seeded_harness(tmp_path, [first_roll()] * 4) as harness, harness.running_bot():
        clicks = []
        async with harness.bot.store.transaction():  # as a slow disk would, it holds up every move
            for table in range(4):
                clicks.append(await harness.roll(table))
                await harness.until(lambda: clicks[-1].acknowledged_at)
            await harness.until(lambda: clicks[-1].replies)
        assert (
            await harness.moves_made_after(lambda: harness.pictures(0) and harness.pictures(1)) == 2
        )
        assert [click.replies[0].content for click in clicks[2:]] == [ENGLISH(admission.BUSY)] * 2

        await harness.roll(3)
        assert await harness.moves_made_after(lambda: harness.pictures(3)) == 3


async def test_few_tables_are_drawn_at_once_and_a_deadline_keeps_its_share(tmp_path, monkeypatch):
    monkeypatch.setattr(table_queue, "AT_ONCE", 2)
    async with seeded_harness(tmp_path, [first_roll()] * 5) as harness, harness.running_bot():
        *clicked, late = harness.tables
        channels = "|".join(str(table.channel.id) for table in clicked)
        hanging = harness.discord.inject(f"POST /channels/({channels})/.*", NetworkFault.SILENCE, 4)
        for table in range(4):
            await harness.roll(table)
        await harness.until(lambda: hanging.struck == 2)
        async with harness.bot.store.transaction() as db:
            await leave_seconds(db, late.id, 0, int(time.time()))
        harness.bot.scheduler.wake_by(0)
        await harness.until(lambda: harness.pictures(4))
        assert hanging.struck == 2


def open_pictures():
    buffers = (one for one in gc.get_objects() if type(one) is io.BytesIO and not one.closed)
    return sum(buffer.getvalue().startswith(b"\x89PNG") for buffer in buffers)


async def test_a_sent_picture_is_freed_without_the_garbage_collector(tmp_path):
    async with seeded_harness(tmp_path, [first_roll()]) as harness, harness.running_bot():
        gc.disable()
        try:
            before = open_pictures()
            await harness.roll()
            await harness.moves_made_after(harness.pictures)
            assert open_pictures() == before
        finally:
            gc.enable()


TRAFFIC = {"unacknowledged": 0, "unanswered": 0, "turned_away": 0, "post_p99_ms": 400}
GOOD_RUN = {
    **TRAFFIC,
    **{f"deadlines_{name}": value for name, value in TRAFFIC.items()},
    "channels_behind": 0,
    "rss_mb": 330,
    "requests_per_move": 1.0,
    "rate_limited": 0,
    "deadlines": 10_000,
    "deadlines_seconds": 15,
    "deadlines_served_meanwhile": 150,
}


@pytest.mark.parametrize(
    ("figure", "value", "complaint"),
    [
        ("unacknowledged", 1, "not acknowledged"),
        ("unanswered", 1, "neither posted"),
        ("turned_away", 1, "turned away"),
        ("post_p99_ms", 26_000, "26.0 s behind"),
        ("channels_behind", 1, "never caught up"),
        ("rss_mb", 545, "545 MB"),
        ("requests_per_move", 2, "2 counted requests"),
        ("rate_limited", 5000, "broke a rate limit"),
        ("deadlines_served_meanwhile", 11, "only 11 of 10000 deadlines"),
        ("deadlines_unanswered", 1, "beside the deadlines"),
    ],
)
def test_the_load_benchmark_names_each_way_of_falling_short(figure, value, complaint):
    assert list(shortfalls(LoadPlan(), GOOD_RUN)) == []
    (found,) = shortfalls(LoadPlan(), {**GOOD_RUN, figure: value})
    assert complaint in found
