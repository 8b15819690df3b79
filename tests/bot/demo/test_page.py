"""The demo in a real browser. `scripts/demo_taps.py` is the long run."""

import asyncio
import os
from contextlib import asynccontextmanager
from random import Random

import pytest

from bot.demo.running import running
from bot.registry import GAMES
from data.languages import language
from tests.bot.demo.browser import CHROMIUM, visiting
from tests.bot.demo.tapping import Lost, Tapper
from tests.bot.demo.whole_games import play_casting_round
from tests.bot.movie_maker.learners import STRAIGHT_PATH


@asynccontextmanager
async def visit(game):
    if CHROMIUM is None:
        give_up = pytest.fail if os.environ.get("BACKLOT_TEST_BROWSER") else pytest.skip
        give_up("the demo's page is tested in Chromium, and no `chromium` is on the PATH")
    async with running(GAMES[game]) as demo, visiting(demo.address) as visitor:
        yield demo, visitor
        demo.simulation.env.raise_errors()


async def test_a_first_sitting_of_movie_maker():
    async with visit("movie-maker") as (demo, visitor):
        await a_member_takes_the_lesson(visitor)
        await a_select_shows_what_the_last_edit_gave_it(visitor)
        await a_typed_command_is_never_posted(visitor)
        await chat_stays_text(visitor)
        await a_member_switches_language(visitor)
        await a_press_outlasts_an_edit_of_its_message(demo, visitor)
        await visitor.press("Start")
        await the_board_is_shown(visitor)
        await time_moves_on_to_a_reminder(visitor)
        await no_tap_is_lost_while_the_clock_ticks(demo, visitor)


async def a_member_switches_language(visitor):
    await visitor.switch_to("Cleo")
    await visitor.speak("Deutsch")
    await visitor.type("/notify")
    assert language("de")("Quiet hours: **none**.").replace("**", "") in await visitor.newest()
    await visitor.switch_to("Ann")


async def a_member_takes_the_lesson(visitor):
    await visitor.switch_to("Bob")
    for label in ("Learn to play", *STRAIGHT_PATH):
        await visitor.press(label)
    assert "Play on" in await visitor.newest()
    await visitor.switch_to("Ann")


async def a_select_shows_what_the_last_edit_gave_it(visitor):
    async def ticked():
        await visitor.tap(visitor.messages.last.locator(".select").first)
        return set(await visitor.dialog.locator("label:has(:checked)").all_inner_texts())

    await visitor.type("/orders")
    assert await ticked() == set()
    await visitor.pick("Cancel")
    await visitor.press("Routine")
    routine = await ticked()
    assert "Roll for me" in routine
    one_more = await visitor.dialog.locator("label:not(:has(:checked))").first.inner_text()
    await visitor.pick(one_more)
    await visitor.pick("Done")
    assert await ticked() == routine | {one_more}
    await visitor.pick("Cancel")
    await visitor.press("Clear")


async def the_board_is_shown(visitor):
    await visitor.type("/board")
    board = visitor.messages.last.get_by_role("img")
    assert await board.evaluate("picture => picture.decode().then(() => picture.naturalWidth)")
    assert await visitor.page.evaluate("document.querySelector('main').scrollWidth") == 390


async def a_typed_command_is_never_posted(visitor):
    await visitor.type("/bid 90k")
    assert "Only you can see this" in await visitor.newest()
    await visitor.type("/bd 90k")
    assert "Try /bid." in await visitor.notice.inner_text()
    assert await visitor.box.input_value() == "/bd 90k"
    assert not await visitor.messages.filter(has_text="d 90k").count()
    await visitor.box.fill("/game sta")
    await visitor.tap(visitor.page.get_by_role("button", name="/game status"))
    assert await visitor.box.input_value() == "/game status "


async def chat_stays_text(visitor):
    text = '<img src=x onerror="alert(1)"> [a](javascript:alert(1)) <t:١٢:R> &lt;'
    await visitor.type(text)
    assert text in await visitor.newest()
    assert await visitor.page.locator("#trouble").is_hidden()


async def a_press_outlasts_an_edit_of_its_message(demo, visitor):
    page, channel = visitor.page, demo.simulation.channel
    await visitor.messages.get_by_role("button", name="Add a computer").hover()
    # The page's next look at the channel is answered while the button is held down.
    looks = asyncio.Queue()
    await page.route("**/api/screen*", looks.put, times=1)
    look = await looks.get()
    await demo.clients["Bob"].send(channel, "/game join")
    edited = await look.fetch()
    await page.mouse.down()
    async with page.expect_request_finished():
        await look.fulfill(response=edited)
    await page.evaluate("new Promise(requestAnimationFrame)")
    await page.mouse.up()
    await visitor.settle()
    assert await visitor.messages.filter(has_text="Computer C").count()
    await demo.clients["Bob"].send(channel, "/game leave")


async def time_moves_on_to_a_reminder(visitor):
    await visitor.type("/mygames")
    games = visitor.page.locator(f"#message-{await visitor.newest_id()}")
    clock = await visitor.page.locator("#clock").inner_text()
    await visitor.skip("next reminder")
    assert await visitor.page.locator("#clock").inner_text() != clock
    assert await visitor.messages.filter(has_text="a gentle reminder").count()
    assert "since 12 hours ago" in await games.inner_text()


async def no_tap_is_lost_while_the_clock_ticks(demo, visitor):
    simulation = demo.simulation

    async def tick():  # far more often than the demo does, so that most taps meet a tick
        while True:
            await simulation.skip(0)
            await asyncio.sleep(0.01)

    tapper = Tapper(visitor, demo, Random(1))
    async with asyncio.TaskGroup() as tasks:
        ticking = tasks.create_task(tick())
        for _ in range(20):
            await tapper.step()
        ticking.cancel()


async def test_a_lost_tap_or_switch_is_noticed():
    async with visit("1825") as (demo, visitor):
        await visitor.press("Start")
        tapper = Tapper(visitor, demo, Random(1))
        await tapper.tap()
        await visitor.page.route("**/api/action*", lambda route: route.fulfill(json={}))
        with pytest.raises(Lost, match="never reached the bot"):
            await tapper.tap()
        await visitor.page.route("**/api/screen*", lambda route: route.abort())
        tapper.polls = 1
        with pytest.raises(Lost, match="behind"):
            await tapper.switch()
        assert "not answering" in await visitor.page.locator("#trouble").inner_text()


async def test_a_round_of_casting_is_played_by_switching_between_members():
    async with visit("casting") as (_, visitor):
        await visitor.press("Start")
        await play_casting_round(visitor)
        assert await visitor.messages.filter(has_text="Round 2 of 4").count()
        assert await visitor.messages.filter(has_text="<b>Never</b> on a *Sunday*").count()


async def test_a_form_with_selects_is_filled_in():
    async with visit("lca") as (_, visitor):
        await visitor.press("Start")
        await visitor.type("/lca support name:Henchman occupation:Driver")
        await visitor.press("Direct (GM)")
        await visitor.press("Call a check")
        await visitor.dialog.get_by_label("With which attribute").select_option(index=1)
        await visitor.dialog.get_by_label("What it is for").fill("to leap the gap")
        await visitor.pick("Roll it now, in secret")
        await visitor.pick("Submit")
        assert not await visitor.dialog.count()
        (rolled,) = await visitor.messages.filter(has_text="to leap the gap").all_inner_texts()
        assert "Only you can see this" in rolled
