"""What a move asks of Discord, against a `FakeDiscord` that keeps its rate limits."""

import math
from dataclasses import replace

import pytest

from bot.bench.fake_discord import NetworkFault, RateLimits, Refusal
from bot.store import Post
from bot.tables import table_options
from tests.bot.network_harness import first_roll, sealed_auction, seeded_harness

SEND = r"POST /channels/\d+/messages"
OPEN_DM = "POST /users/@me/channels"
EDIT = r"PATCH /channels/\d+/messages/\d+"
EDIT_BY_CLICK = r"PATCH /webhooks/.*"
ANY_EDIT = r"PATCH .*"


async def take_the_next_turn(harness):
    """Press the newest prompt's first button as whoever was pinged last, and await the answer."""
    table = harness.tables[0]
    messages = table.channel.messages
    *_, prompt = messages.values()
    pinged = [user for one in messages.values() for user in table.users if user.id in one.mentions]
    await harness.discord.press([*table.awaited, *pinged][-1], prompt, prompt.controls[0])
    await harness.until(lambda: max(messages) > prompt.id)
    return prompt


async def test_a_move_by_button_is_one_counted_request(tmp_path):
    limits = RateLimits()
    async with seeded_harness(tmp_path, [first_roll()], limits) as harness, harness.running_bot():
        await harness.roll()
        await harness.moves_made_after(harness.pictures)
        before = limits.counted
        prompt = await take_the_next_turn(harness)
        assert await harness.moves_made_after(lambda: not prompt.controls) == 2
    assert limits.counted - before == 1


async def test_old_buttons_still_come_off_when_the_clicks_token_is_refused(tmp_path):
    async with seeded_harness(tmp_path, [first_roll()]) as harness, harness.running_bot():
        await harness.roll()
        await harness.moves_made_after(harness.pictures)
        fault = harness.discord.inject(EDIT_BY_CLICK, Refusal(401, 50027), math.inf)
        prompt = await take_the_next_turn(harness)
        assert await harness.moves_made_after(lambda: not prompt.controls) == 2
    assert fault.struck == 1


@pytest.mark.parametrize(
    "effect",
    [Refusal(429, 30046, retry_after=3600), Refusal(429, retry_after=3600), NetworkFault.SILENCE],
    ids=["30046", "429", "silence"],
)
async def test_tidying_an_old_message_never_delays_a_new_one(tmp_path, effect):
    async with seeded_harness(tmp_path, [first_roll()]) as harness, harness.running_bot():
        await harness.roll()
        await harness.moves_made_after(harness.pictures)
        fault = harness.discord.inject(ANY_EDIT, effect, math.inf)
        untidied = await take_the_next_turn(harness)
        await harness.until(lambda: fault.struck)
        await take_the_next_turn(harness)
        assert untidied.controls


@pytest.mark.parametrize("effect", [Refusal(429, retry_after=3600), NetworkFault.SILENCE])
async def test_tidying_an_old_message_never_delays_a_live_prompts_edit(tmp_path, effect):
    played, moves = sealed_auction()
    async with seeded_harness(tmp_path, [(played, moves - 1)]) as harness, harness.running_bot():
        table = harness.tables[0]
        fault = harness.discord.inject(rf"DELETE .*/{table.prompt.id}", effect, math.inf)
        await harness.discord.command(table.awaited[0], table.channel, "auction")
        await harness.until(lambda: fault.struck)
        *_, auction = table.channel.messages.values()
        bidder, before = next(u for u in table.users if u.id in auction.mentions), auction.content
        await harness.discord.command(bidder, table.channel, "pass")
        await harness.until(lambda: auction.content != before)
        assert table.prompt.id in table.channel.messages


async def test_a_prompt_that_closes_during_its_edit_is_tidied_only_afterwards(tmp_path):
    async with seeded_harness(tmp_path, [sealed_auction()]) as harness, harness.running_bot():
        table = harness.tables[0]
        slow = harness.discord.inject(EDIT, Refusal(429, retry_after=1))
        first, *others = table.awaited
        await harness.discord.command(first, table.channel, "pass")
        await harness.until(lambda: slow.struck)
        for bidder in others:
            await harness.discord.command(bidder, table.channel, "pass")
        await harness.until(lambda: table.prompt.id not in table.channel.messages)
        await harness.discord.until_quiet(1.2)
    own = [one for one in harness.discord.requests if one.endswith(f"/{table.prompt.id}")]
    *edits, last = (request.split()[0] for request in own)
    assert (set(edits), last) == ({"PATCH"}, "DELETE")


async def test_a_live_prompt_that_can_be_edited_no_more_is_posted_again(tmp_path):
    async with seeded_harness(tmp_path, [sealed_auction()]) as harness, harness.running_bot():
        table = harness.tables[0]
        refusal = Refusal(429, 30046, retry_after=3600)
        fault = harness.discord.inject(EDIT, refusal, math.inf)
        await harness.discord.command(table.awaited[0], table.channel, "pass")
        await harness.until(lambda: max(table.channel.messages) > table.prompt.id)
    *_, again = table.channel.messages.values()
    assert fault.struck == 1
    assert again.controls[-3:] == table.prompt.controls[-3:]  # the ready bids suit whoever is left
    assert again.content != table.prompt.content


@pytest.mark.parametrize("by_button", [True, False])
async def test_an_edited_prompt_still_mentions_those_whom_it_awaits(tmp_path, by_button):
    played, moves = sealed_auction()
    async with seeded_harness(tmp_path, [(played, moves - 1)]) as harness, harness.running_bot():
        table = harness.tables[0]
        await harness.discord.command(table.awaited[0], table.channel, "auction")
        await harness.moves_made_after(lambda: max(table.channel.messages) > table.prompt.id)
        *_, auction = table.channel.messages.values()
        first, *others = (user for user in table.users if user.id in auction.mentions)
        before = auction.content
        if by_button:
            (button,) = (one for one in auction.controls if one["label"] == "Pass")
            await harness.discord.press(first, auction, button)
        else:
            await harness.discord.command(first, table.channel, "pass")
        await harness.until(lambda: auction.content != before)
    assert set() < {user.id for user in others} <= auction.mentions


async def test_a_run_of_automatic_moves_is_told_whole_within_the_channels_limit(tmp_path):
    limits = RateLimits(messages=2, seconds=0.5)
    async with seeded_harness(tmp_path, [first_roll()], limits) as harness, harness.running_bot():
        table = harness.tables[0]
        async with harness.bot.store.transaction() as db:
            row = await db.tables.get(table.id)
            options = table_options.with_choice(row, "automatic", "separate")
            await db.tables.save(replace(row, table_options=options))
        for user in sorted(table.users, key=lambda user: user in table.awaited):
            click = await harness.discord.command(user, table.channel, "orders", preset="routine")
            await harness.until(lambda click=click: click.replies)
        moves = await harness.moves_made_after(harness.pictures)
    assert limits.refused == 0
    assert moves >= 3 * len(table.channel.messages) >= 6


async def say(harness, *stories):
    table = harness.tables[0]
    async with harness.bot.store.transaction() as db:
        for story in stories:
            await db.posts.add(Post(table_id=table.id, channel_id=table.channel.id, story=story))
    harness.bot.outbox.wake(table.id)


async def test_no_story_is_joined_to_one_that_may_have_arrived(tmp_path):
    limits = RateLimits(messages=3, seconds=0.5)
    async with seeded_harness(tmp_path, [first_roll()], limits) as harness, harness.running_bot():
        table = harness.tables[0]

        def told():
            return [m.content for m in table.channel.messages.values() if m is not table.prompt]

        await say(harness, "A")
        await harness.until(told)
        harness.discord.inject(SEND, NetworkFault.REPLY_LOST)
        down = harness.discord.inject(r"(POST|PATCH) /channels/.*", Refusal(503), math.inf)
        await say(harness, "B")
        await harness.until(lambda: down.struck)
        await say(harness, *"CDEF")
        struck = down.struck
        await harness.until(lambda: down.struck > struck + 1)
        down.pattern = EDIT
        struck = down.struck
        await harness.until(lambda: "F" in told()[-1] or down.struck > struck)
    assert "\n".join(told()).split() == [*"ABCDEF"]


async def test_a_block_that_both_queues_meet_is_reported_once(tmp_path):
    async with seeded_harness(tmp_path, [sealed_auction()]) as harness, harness.running_bot():
        table = harness.tables[0]
        slow = harness.discord.inject(OPEN_DM, Refusal(429, retry_after=0.3))
        closed = harness.discord.inject(OPEN_DM, Refusal(403, 50007), math.inf)
        harness.discord.inject(r".* /channels/.*", Refusal(403, 50013), math.inf)
        await harness.discord.command(table.awaited[0], table.channel, "pass")
        await harness.until(lambda: slow.struck)
        await say(harness, "A")
        await harness.until(lambda: closed.struck >= 3)
        await harness.discord.until_quiet(0.2)
    assert closed.struck == 3  # the people who are tried in turn


async def test_many_tables_at_once_keep_under_the_global_limit(tmp_path):
    limits = RateLimits(global_limit=4)
    async with seeded_harness(tmp_path, [first_roll()] * 6, limits) as harness:
        async with harness.running_bot(requests_a_second=4):
            for table in range(6):
                await harness.roll(table)
            made = await harness.moves_made_after(lambda: all(map(harness.pictures, range(6))))
        assert (made, limits.refused) == (6, 0)
