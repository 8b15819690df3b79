"""Practice tables: private, at once, and counting for nothing."""

import asyncio
from random import Random

import pytest

from bot.clock import DAY
from bot.store import Status
from bot.store.summary import summary_of
from bot.tables.buttons import PracticeButton
from tests.bot.movie_maker.learners import STRAIGHT_PATH
from tests.bot.practice.learner import Learner
from tests.bot.sim_server import labels, press, private, private_text, text_of

LEAVING = (PracticeButton.MORE, PracticeButton.FIND, PracticeButton.AGAIN)


@pytest.fixture
async def learner(server):
    """Ann, with no rights, at a game of 1825 in which she is to buy or pass."""
    return await Learner(server, server.ann).type(game="1825", start="game")


async def position(learner):
    return (await learner.table()).snapshot


@pytest.mark.parametrize("game", ["movie-maker", "1825"])
async def test_a_member_plays_by_buttons_and_no_channel_hears_of_it(server, game):
    learner, random = await Learner(server, server.ann).type(game=game, start="game"), Random(1)
    assert learner.panel.ephemeral
    assert learner.panel.attachments
    for _ in range(12):
        await learner.press_at_random(random, but_not=LEAVING)
    await server.wait(days=6)
    assert (await learner.table()).members[0].last_move
    assert server.public() == []
    assert server.dms(server.ann) == []


async def test_the_panel_tells_of_a_move_and_of_the_replies(learner):
    await learner.press("Pass")
    assert "**Ann** passes.\n🤖" in learner.text


async def test_the_game_goes_on_after_a_restart_and_from_the_command(server, learner):
    await server.restart()
    await learner.press("Pass")
    shown = learner.text
    assert (await learner.type()).text == shown


async def test_a_person_has_one_table_for_each_game(server, learner):
    old_panel, first = learner.panel, await learner.table()
    await learner.type(game="movie-maker")
    assert await learner.table("1825") == first
    await learner.type(game="1825", start="game")
    assert await server.bot.services.lookup.get(first.id) is None
    assert "deleted or replaced" in private_text(await press(server.ann, old_panel, "Pass"))


async def test_two_starts_at_once_leave_one_table(server):
    await server.at_once(*(server.slash(server.ann, "practice", start="game") for _ in range(2)))
    assert "in 1 practice game." in private_text(await server.slash(server.ann, "privacy"))


async def test_undo_goes_back_past_the_computers_as_often_as_is_wanted(learner):
    start = await position(learner)
    await learner.press("Pass", "Pass", "Undo", "Undo")
    assert await position(learner) == start
    assert "Undo" not in learner.labels


async def test_even_resigning_can_be_undone(learner):
    start = await position(learner)
    await learner.type("game resign", confirm=True)
    assert "You are out" in learner.text
    await learner.press("Undo")
    assert await position(learner) == start


async def test_a_finished_game_counts_for_nothing_and_can_be_taken_back(server):
    learner = await Learner(server, server.ann).type(start="game")
    while (loaded := await learner.loaded()).table.live:
        decision = next(one for one in loaded.decisions() if 0 in one.seats)
        action, number = loaded.rules.default(loaded.view(0), decision.id), server.interaction_ids
        with server.bot_scope():
            await server.bot.services.tables.play(
                loaded, loaded.ref, server.ann.id, action, next(number)
            )
    await learner.type()
    assert "The computer wins" in learner.text
    assert "Ann" not in private_text(await server.slash(server.ann, "game history"))
    assert "Ann" not in private_text(await server.slash(server.bob, "stats"))
    assert (await learner.table()).result is None
    await learner.open_from(learner.panel, "Review")
    assert "chance" in learner.text
    assert learner.panel.attachments
    await learner.press("My choices")
    assert "Ann" not in learner.said
    await learner.press("Back to the game", "Undo")
    assert (await learner.table()).status is Status.PLAYING


async def test_no_list_or_count_has_a_practice_game(server, learner):
    await learner.press("Pass")
    for person, command in (
        (server.ann, "mygames"),
        (server.ann, "games"),
        (server.mod, "mod games"),
    ):
        assert "Practice" not in private_text(await server.slash(person, command))
    number = str((await learner.table()).id)
    assert "no game" in private_text(await server.slash(server.mod, "mod end", table=number))
    async with server.bot.store.transaction() as db:
        assert await db.monitoring.tables_by_status() == {}
        assert await db.monitoring.moves_since(0) == 0
        assert await db.removed_servers.stored_guild_ids() == {server.guild.id}
        assert await db.tables.live_ids() == []
        assert await db.tables.live_counts() == {}
    assert summary_of(server.database).games == frozenset()


async def test_a_quiet_week_deletes_it_even_across_a_restart(server, learner):
    await server.wait(days=5)
    await learner.press("Pass")
    await server.restart(down_for=DAY)
    await server.wait(days=5, hours=23)
    assert await learner.table()
    await server.wait(hours=2)
    assert await learner.table() is None


async def test_erasure_deletes_it(server, learner):
    table, page = await learner.table(), private(await server.slash(server.ann, "privacy"))
    assert "in 1 practice game." in page.content
    assert "Your seat" not in page.content
    await press(server.ann, page, "Erase it all")
    await press(server.ann, page, "Erase everything")
    assert await server.bot.services.lookup.get(table.id) is None


async def test_it_starts_in_a_dm(server):
    panel = (await server.ann.user.slash("practice", game="1825", start="game")).response
    await press(server.ann.user, panel, "Pass")
    assert "**Ann** passes." in text_of(panel)


async def test_it_moves_to_a_dm_that_stays(server, learner):
    await learner.press("More…", "Move to DMs")
    inbox = server.ann.user.dm_channel
    await press(server.ann.user, inbox.last_message, "Pass")
    (message,) = inbox.history()
    assert "**Ann** passes." in text_of(message)


async def test_a_panel_that_moves_to_a_dm_is_reworded_for_a_screen_reader(server):
    await server.slash(server.ann, "notify", pictures="described")
    learner = await Learner(server, server.ann).type()
    await learner.press(*STRAIGHT_PATH)
    shown = learner.text
    await learner.press("More…", "Move to DMs")
    moved = server.ann.user.dm_channel.last_message
    assert text_of(moved) == shown
    await press(server.ann.user, moved, "Find a real game")
    assert "On your server" in text_of(server.ann.user.dm_channel.last_message)


async def test_only_a_member_with_no_rights_is_told_that_a_moderator_must_start(server):
    for person in (server.ann, server.mod):
        learner = await Learner(server, person).type(game="casting")
        await learner.press("My face", "Mars", "1 right", "Find a real game")
        assert "You are in the queue" in learner.text
        assert ("a moderator then presses" in learner.text) == (person is server.ann)
        assert "Back to the game" in learner.labels


async def test_a_command_that_does_not_reach_practice_points_to_it(server, learner):
    assert "your practice game" in private_text(await server.slash(server.ann, "roll"))
    assert "practice" not in private_text(await server.slash(server.bob, "roll"))


async def test_it_stays_in_its_panel_when_dms_are_closed(server, learner):
    inbox = server.ann.user.dm_channel.id
    server.env.inject_error("POST", f"/channels/{inbox}/messages", status=403, code=50007)
    await learner.press("More…", "Move to DMs")
    assert "I cannot DM you" in learner.text
    assert "Pass" in learner.labels


async def test_a_typed_command_goes_to_practice_only_where_it_could_mean_nothing_else(
    server, learner
):
    await learner.type("1825 pass")
    assert "**Ann** passes." in learner.text
    before, elsewhere = await position(learner), server.guild.create_text_channel("other")
    await server.start(3, elsewhere, game="1825")
    assert "your practice game" in private_text(await server.slash(server.ann, "1825 pass"))
    assert await position(learner) == before


async def test_standing_orders_can_be_typed_but_not_in_a_lesson(server):
    learner = await Learner(server, server.ann).type()
    assert "after the lesson" in (await learner.type("orders", preset="routine")).text
    await learner.type(start="game")
    await learner.type("orders", preset="auto-roll")
    assert (await learner.table()).members[0].orders


async def test_replies_that_are_made_in_the_background_reach_the_panel(server, learner):
    tables = server.bot.services.tables
    tables.patience = 0
    await learner.press("Pass")
    await asyncio.wait_for(tables.until_idle((await learner.table()).id), 30)
    await server.env.settle()
    assert "**Ann** passes.\n🤖" in learner.text


async def test_a_lobby_and_help_and_a_refusal_each_offer_it(server):
    lobby = await server.lobby(game="1825")
    assert "1825" in (await Learner(server, server.ann).open_from(lobby)).text
    help_page = private(await server.slash(server.bob, "help", game="movie-maker"))
    await press(server.bob, help_page, "Learn to play")
    assert await Learner(server, server.bob).table("movie-maker")
    refusal = private(await server.slash(server.cleo, "game new", game="1825"))
    assert "Moderators start the games here" in refusal.content
    assert "1825" in (await Learner(server, server.cleo).open_from(refusal)).text


async def test_a_game_with_no_computers_says_so(server):
    assert "no computer" in private_text(await server.slash(server.ann, "practice", game="lca"))
    assert "Learn to play" not in labels(await server.lobby(game="lca"))


async def test_a_game_that_the_server_does_without_is_not_taught(server):
    await server.bot.services.servers.update(
        server.guild.id, lambda settings: settings.model_copy(update={"games": ("1825",)})
    )
    refusal = private_text(await server.slash(server.ann, "practice", game="movie-maker"))
    assert "not on offer" in refusal
    assert "1825" in (await Learner(server, server.ann).type()).text


async def test_a_host_can_turn_it_off(server, learner):
    await server.restart(practice=False)
    await learner.press("Pass")
    assert "turned practice off" in learner.said
    assert "turned practice off" in private_text(await server.slash(server.bob, "practice"))
    assert "Learn to play" not in labels(await server.lobby())
    assert "Learn to play" not in labels(private(await server.slash(server.bob, "help")))


@pytest.mark.parametrize("game", ["movie-maker", "1825"])
async def test_hints_alone_play_the_game(server, game):
    learner = await Learner(server, server.ann).type(game=game, start="game")
    for _ in range(6):
        before = await position(learner)
        await learner.press("Hint", "Do it")
        assert await position(learner) != before
        assert learner.said == ""


async def test_a_screen_reader_is_told_the_board(server):
    await server.slash(server.ann, "notify", pictures="described")
    learner = await Learner(server, server.ann).type(start="game")
    assert "Within your roll" in learner.text
    assert not learner.panel.attachments
