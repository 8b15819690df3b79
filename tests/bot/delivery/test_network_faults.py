"""The real bot and discord.py's HTTP and gateway code, against a `FakeDiscord` with faults."""

import asyncio
import logging
import math
import time

import pytest

from bot.bench.bot_process import BotProcess
from bot.bench.fake_discord import NetworkFault, Refusal
from bot.bench.seeding import leave_seconds
from bot.delivery import sender
from tests.bot.network_harness import MODERATOR, first_roll, sealed_auction, seeded_harness

SEND = r"POST /channels/\d+/messages"


@pytest.fixture
async def harness_without_bot(tmp_path):
    """Two games that wait for their first roll, and no bot."""
    async with seeded_harness(tmp_path, [first_roll()] * 2) as harness:
        yield harness


@pytest.fixture
async def harness(harness_without_bot, caplog):
    async with harness_without_bot.running_bot():
        yield harness_without_bot
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.mark.parametrize(
    ("refusal", "times"),
    # discord.py gives a 503 up at once, and a 429 after five tries.
    [(Refusal(503), 3), (Refusal(429, retry_after=0.01), 7)],
    ids=["503", "429"],
)
async def test_a_transient_error_is_retried_until_it_clears(harness, refusal, times):
    fault = harness.discord.inject(SEND, refusal, times)
    await harness.roll()
    assert await harness.moves_made_after(lambda: fault.struck) == 1
    assert fault.struck == times
    assert harness.pictures() == 1


async def test_a_prompt_that_could_not_be_deleted_is_harmless(harness):
    fault = harness.discord.inject(r"DELETE .*", Refusal(503), math.inf)
    await harness.roll()
    await harness.until(lambda: fault.struck)
    again = await harness.roll()
    await harness.until(lambda: again.replies)
    assert "nothing changed" in again.replies[0].content
    assert harness.pictures() == 1


async def test_a_send_that_is_never_answered_is_tried_again(harness, monkeypatch):
    monkeypatch.setattr(sender, "_LONGEST_TRY", 0.3)
    fault = harness.discord.inject(SEND, NetworkFault.SILENCE)
    await harness.moderate("pause")
    await harness.moves_made_after(lambda: fault.struck)
    told = [message.content for message in harness.tables[0].channel.messages.values()]
    assert sum("paused the game" in text for text in told) == 1


async def test_a_global_rate_limit_that_outlasts_a_try_is_waited_out(harness, monkeypatch):
    await harness.roll(0)
    await harness.until(lambda: harness.pictures(0))
    monkeypatch.setattr(sender, "_LONGEST_TRY", 0.5)
    fault = harness.discord.inject(SEND, Refusal(429, retry_after=0.8, everywhere=True))
    await harness.moderate("pause")
    await harness.until(lambda: fault.struck)
    await harness.roll(1)
    assert await harness.moves_made_after(lambda: harness.pictures(1)) == 2


async def test_a_channel_that_hangs_holds_up_no_other(harness):
    fault = harness.discord.inject(SEND, NetworkFault.SILENCE)
    await harness.roll(0)
    await harness.until(lambda: fault.struck)
    await harness.roll(1)
    await harness.until(lambda: harness.pictures(1))
    assert not harness.pictures(0)


async def test_a_send_whose_reply_is_lost_makes_one_message(harness):
    fault = harness.discord.inject(SEND, NetworkFault.REPLY_LOST)
    await harness.roll()
    assert await harness.moves_made_after(lambda: fault.struck) == 1
    assert harness.discord.rest.repeated_sends == 1
    assert harness.pictures() == 1


async def test_a_prompt_that_was_sent_but_not_recorded_is_deleted_when_it_closes(tmp_path):
    async with seeded_harness(tmp_path, [sealed_auction()]) as harness:
        async with harness.running_bot():
            # With its message deleted, the prompt is sent again by itself.
            harness.tables[0].channel.messages.clear()
            fault = harness.discord.inject(SEND, NetworkFault.REPLY_WITHHELD)
            await harness.pass_(0)
            await harness.until(lambda: fault.struck)
            skip = await harness.moderate("skip")
            await harness.until(lambda: skip.replies)
        async with harness.running_bot():
            assert await harness.moves_made_after(lambda: True) > 1


async def test_a_click_that_expired_before_it_was_acknowledged_is_not_played(harness):
    fault = harness.discord.inject(r"POST /interactions/.*", Refusal(404, 10062))
    expired = await harness.roll()
    await harness.until(lambda: fault.struck)
    again = await harness.roll()
    assert await harness.moves_made_after(harness.pictures) == 1
    async with harness.bot.store.transaction() as db:
        assert (await db.log.entries(harness.tables[0].id))[-1].interaction_id == again.id
    assert not expired.replies


async def test_a_move_stands_when_its_interaction_token_has_expired(harness):
    fault = harness.discord.inject(r"\w+ /webhooks/.*", Refusal(404, 10015), math.inf)
    await harness.moderate("skip")
    assert await harness.moves_made_after(lambda: fault.struck) >= 1
    assert fault.struck == 1


async def test_a_click_delivered_twice_is_played_once(harness):
    click = await harness.roll()
    await harness.until(harness.pictures)
    await harness.discord.redeliver(click, forget=True)
    assert await harness.moves_made_after(lambda: click.replies) == 1


async def test_a_click_made_during_a_reconnect_arrives_with_the_resume(harness):
    gateway = harness.discord.gateway
    await gateway.ask_to_reconnect()
    await harness.roll()
    assert await harness.moves_made_after(harness.pictures) == 1
    assert (gateway.sessions, gateway.resumes) == (1, 1)
    await harness.until(lambda: harness.bot.scheduler.running)


async def test_no_time_runs_until_the_gateway_first_answers(harness_without_bot):
    fault = harness_without_bot.discord.inject("GET /gateway", NetworkFault.SILENCE)
    async with harness_without_bot.running_bot(wait=False) as harness:
        await harness.until(lambda: fault.struck)
        assert not harness.bot.scheduler.running


async def test_a_reconnect_that_cuts_off_a_timers_commit_leaves_no_channel_behind(harness):
    loop, reconnects = asyncio.get_running_loop(), []

    def slow_disk(statement):
        if statement == "COMMIT" and not reconnects:
            asking = harness.discord.gateway.ask_to_reconnect()
            reconnects.append(asyncio.run_coroutine_threadsafe(asking, loop))
            time.sleep(0.3)

    await harness.discord.until_quiet(0.2)
    async with harness.bot.store.transaction() as db:
        await leave_seconds(db, 1, 0, int(time.time()))
    await harness.bot.store._connection.set_trace_callback(slow_disk)
    harness.bot.scheduler.wake_by(0)
    assert await harness.moves_made_after(harness.pictures) >= 1
    assert harness.discord.gateway.resumes == 1


async def test_a_forbidden_channel_is_left_alone_until_somebody_acts_there(harness):
    sends = f"POST /channels/{harness.tables[0].channel.id}/messages"
    fault = harness.discord.inject(sends, Refusal(403, 50013), math.inf)
    await harness.roll(0)
    await harness.until(lambda: harness.discord.rest.inboxes)
    await harness.bot.outbox.catch_up()
    await harness.roll(1)
    await harness.until(lambda: harness.pictures(1))
    await harness.discord.until_quiet(0.1)  # ten of the clock's pauses
    assert fault.struck == 1
    assert list(harness.discord.rest.inboxes) == [harness.tables[0].users[0].id]

    harness.discord.faults.clear()
    await harness.moderate("pause")
    assert await harness.moves_made_after(harness.pictures) == 2


async def test_sigterm_in_mid_move_loses_and_doubles_nothing(harness_without_bot):
    harness = harness_without_bot
    async with BotProcess(harness.discord, harness.database) as bot:
        fault = harness.discord.inject(SEND, NetworkFault.REPLY_WITHHELD)
        await harness.roll(0)
        await harness.until(lambda: fault.struck)
        click = await harness.roll(1)
        await harness.until(lambda: click.acknowledged_at)
        assert await bot.stop() == 0
    assert "Traceback" not in bot.log.read_text()

    async with BotProcess(harness.discord, harness.database):
        # The second click was cut short or was played. Either way, pressing again leaves one roll.
        await harness.roll(1)
        assert await harness.moves_made_after(lambda: harness.pictures(1)) == 2
    assert harness.discord.rest.repeated_sends >= 1
    assert harness.pictures(0) == harness.pictures(1) == 1


async def test_a_sign_up_is_shown_on_a_season_message_that_arrived_unknown(harness_without_bot):
    harness = harness_without_bot
    home, entrant = harness.tables[0].channel, harness.tables[0].users[0]
    async with harness.running_bot():
        fault = harness.discord.inject(SEND, NetworkFault.REPLY_WITHHELD)
        await harness.discord.command(MODERATOR, home, "season", "new", name="Cup")
        await harness.until(lambda: fault.struck)
    *_, message = home.messages.values()

    async with harness.running_bot():
        await harness.discord.press(entrant, message, message.controls[0])
        assert await harness.discord.until(lambda: entrant.name in message.content, 10)
    assert list(home.messages.values())[-1] is message
