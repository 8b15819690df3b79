"""The real bot and discord.py's own HTTP and gateway code, against a stand-in that misbehaves."""

import asyncio
import logging
import math
import time
from dataclasses import replace

import pytest

from bot.bench.loopback import Mishap, Refusal
from bot.bench.process import BotProcess
from bot.tables import courier
from tests.bot.wired import first_roll, sealed_auction, staged

SEND = r"POST /channels/\d+/messages"


@pytest.fixture
async def unattended(tmp_path):
    """Two games that wait for their first roll, and no bot."""
    async with staged(tmp_path, [first_roll()] * 2) as scene:
        yield scene


@pytest.fixture
async def scene(unattended, caplog):
    async with unattended.served():
        yield unattended
    assert not [one for one in caplog.get_records("call") if one.levelno >= logging.ERROR]


@pytest.mark.parametrize(
    ("refusal", "times"),
    # discord.py gives a 503 up at once, and a 429 after five tries.
    [(Refusal(503), 3), (Refusal(429, retry_after=0.01), 7)],
    ids=["503", "429"],
)
async def test_a_passing_refusal_is_outlasted(scene, refusal, times):
    fault = scene.discord.inject(SEND, refusal, times)
    await scene.roll()
    assert await scene.moves_made_after(lambda: fault.struck) == 1
    assert fault.struck == times
    assert scene.pictures() == 1


async def test_a_prompt_that_could_not_be_tidied_away_is_harmless(scene):
    fault = scene.discord.inject(r"DELETE /channels/.*", Refusal(503), math.inf)
    await scene.roll()
    await scene.until(lambda: fault.struck)
    again = await scene.roll()
    await scene.until(lambda: again.replies)
    assert "nothing changed" in again.replies[0].content
    assert scene.pictures() == 1


async def test_a_send_that_is_never_answered_is_tried_again(scene, monkeypatch):
    monkeypatch.setattr(courier, "_LONGEST_TRY", 0.3)
    fault = scene.discord.inject(SEND, Mishap.SILENCE)
    await scene.moderate("pause")
    await scene.moves_made_after(lambda: fault.struck)
    told = [one.content for one in scene.tables[0].channel.messages.values()]
    assert sum("paused the game" in text for text in told) == 1


async def test_a_global_rate_limit_that_outlasts_a_try_is_waited_out(scene, monkeypatch):
    await scene.roll(0)
    await scene.until(lambda: scene.pictures(0))
    monkeypatch.setattr(courier, "_LONGEST_TRY", 0.5)
    fault = scene.discord.inject(SEND, Refusal(429, retry_after=0.8, everywhere=True))
    await scene.moderate("pause")
    await scene.until(lambda: fault.struck)
    await scene.roll(1)
    assert await scene.moves_made_after(lambda: scene.pictures(1)) == 2


async def test_a_channel_that_hangs_holds_up_no_other(scene):
    fault = scene.discord.inject(SEND, Mishap.SILENCE)
    await scene.roll(0)
    await scene.until(lambda: fault.struck)
    await scene.roll(1)
    await scene.until(lambda: scene.pictures(1))
    assert not scene.pictures(0)


async def test_a_send_whose_reply_is_lost_makes_one_message(scene):
    fault = scene.discord.inject(SEND, Mishap.REPLY_LOST)
    await scene.roll()
    assert await scene.moves_made_after(lambda: fault.struck) == 1
    assert scene.discord.rest.repeated_sends == 1
    assert scene.pictures() == 1


async def test_a_bare_prompt_that_arrived_unrecorded_is_taken_down_when_it_closes(tmp_path):
    async with staged(tmp_path, [sealed_auction()]) as scene:
        async with scene.served():
            # With its message deleted, the prompt is sent again by itself.
            scene.tables[0].channel.messages.clear()
            fault = scene.discord.inject(SEND, Mishap.REPLY_WITHHELD)
            await scene.pass_(0)
            await scene.until(lambda: fault.struck)
            skip = await scene.moderate("skip")
            await scene.until(lambda: skip.replies)
        async with scene.served():
            assert await scene.moves_made_after(lambda: True) > 1


async def test_a_click_that_expired_before_it_was_acknowledged_is_not_played(scene):
    fault = scene.discord.inject(r"POST /interactions/.*", Refusal(404, 10062))
    expired = await scene.roll()
    await scene.until(lambda: fault.struck)
    again = await scene.roll()
    assert await scene.moves_made_after(scene.pictures) == 1
    async with scene.bot.store.transaction() as db:
        assert (await db.log.entries(scene.tables[0].id))[-1].interaction_id == again.id
    assert not expired.replies


async def test_a_move_stands_when_its_receipt_has_expired(scene):
    fault = scene.discord.inject(r"\w+ /webhooks/.*", Refusal(404, 10015), math.inf)
    await scene.moderate("skip")
    assert await scene.moves_made_after(lambda: fault.struck) >= 1
    assert fault.struck == 1


async def test_a_click_delivered_twice_is_played_once(scene):
    click = await scene.roll()
    await scene.until(scene.pictures)
    await scene.discord.redeliver(click, forget=True)
    assert await scene.moves_made_after(lambda: click.replies) == 1


async def test_a_click_made_during_a_reconnect_arrives_with_the_resume(scene):
    gateway = scene.discord.gateway
    await gateway.ask_to_reconnect()
    await scene.roll()
    assert await scene.moves_made_after(scene.pictures) == 1
    assert (gateway.sessions, gateway.resumes) == (1, 1)
    assert scene.bot.tables.timekeeper.running


async def test_no_time_runs_until_the_gateway_first_answers(unattended):
    fault = unattended.discord.inject("GET /gateway", Mishap.SILENCE)
    async with unattended.served(wait=False) as scene:
        await scene.until(lambda: fault.struck)
        assert not scene.bot.tables.timekeeper.running


async def test_a_reconnect_that_cuts_off_a_timers_commit_leaves_no_channel_behind(scene):
    loop, reconnects = asyncio.get_running_loop(), []

    def slow_disk(statement):
        if statement == "COMMIT" and not reconnects:
            asking = scene.discord.gateway.ask_to_reconnect()
            reconnects.append(asyncio.run_coroutine_threadsafe(asking, loop))
            time.sleep(0.3)

    await scene.discord.until_quiet(0.2)
    async with scene.bot.store.transaction() as db:
        old = await db.timers.of(1)
        due = [replace(one, step="default", due=0) for one in old if one.decision > 0]
        await db.timers.revise(old, due)
    await scene.bot.store._connection.set_trace_callback(slow_disk)
    scene.bot.tables.timekeeper.wake_by(0)
    assert await scene.moves_made_after(scene.pictures) >= 1
    assert scene.discord.gateway.resumes == 1


async def test_a_forbidden_channel_is_left_alone_until_somebody_acts_there(scene):
    sends = f"POST /channels/{scene.tables[0].channel.id}/messages"
    fault = scene.discord.inject(sends, Refusal(403, 50013), math.inf)
    await scene.roll(0)
    await scene.until(lambda: scene.discord.rest.inboxes)
    await scene.bot.outbox.catch_up()
    await scene.roll(1)
    await scene.until(lambda: scene.pictures(1))
    await scene.discord.until_quiet(0.1)  # ten of the clock's pauses
    assert fault.struck == 1
    assert list(scene.discord.rest.inboxes) == [scene.tables[0].users[0].id]

    scene.discord.faults.clear()
    await scene.moderate("pause")
    assert await scene.moves_made_after(scene.pictures) == 2


async def test_sigterm_in_mid_move_loses_and_doubles_nothing(unattended):
    scene = unattended
    async with BotProcess(scene.discord, scene.database) as bot:
        fault = scene.discord.inject(SEND, Mishap.REPLY_WITHHELD)
        await scene.roll(0)
        await scene.until(lambda: fault.struck)
        click = await scene.roll(1)
        await scene.until(lambda: click.acknowledged_at)
        assert await bot.stop() == 0
    assert "Traceback" not in bot.log.read_text()

    async with BotProcess(scene.discord, scene.database):
        # The second click was cut short or was played. Either way, pressing again leaves one roll.
        await scene.roll(1)
        assert await scene.moves_made_after(lambda: scene.pictures(1)) == 2
    assert scene.discord.rest.repeated_sends >= 1
    assert scene.pictures(0) == scene.pictures(1) == 1
