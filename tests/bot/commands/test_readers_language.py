"""The shared commands answer in their reader's language, at a table that has another.

`made_up` fails a test on any word that is in the wrong language, or in none.
"""

import pytest

from bot.registry import GAMES
from tests.bot.casting.driver import CastingDriver
from tests.bot.language_check import PRIVATE, PUBLIC
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.sim_server import controls, labels, private, text_of, use
from tests.made_up_language import in_english


@pytest.fixture
async def game(server, made_up):
    return await MovieMakerDriver(server).start()


async def answer(server, person, command, **options):
    return private(await server.slash(person, command, **options))


async def in_both_languages(server, person, command):
    """The answers to a person who reads the table's language, and then another."""
    server.set_locale(person, PUBLIC.code)
    first = await answer(server, person, command)
    server.set_locale(person, PRIVATE.code)
    return first, await answer(server, person, command)


async def end(server):
    await use(server.mod, await answer(server, server.mod, "mod end"), "mod.end")


async def test_my_move_has_the_posted_prompt_and_its_deadline_in_another_language(server, made_up):
    casting = await CastingDriver(server).start(timing="daily")
    await casting.ask(server.ann)
    as_posted, as_read = await in_both_languages(server, server.bob, "game status")
    made_up.faults()  # the first was in the table's language, as it should be
    assert PUBLIC.padding not in text_of(as_read)
    assert "Deadline: <t:" in in_english(text_of(as_read))
    assert in_english(text_of(as_read)) == in_english(text_of(as_posted))
    assert [*map(in_english, labels(as_read))] == [*map(in_english, labels(as_posted))]


async def test_a_lobby(server, made_up):
    await server.lobby([server.ann])
    assert "Start" in map(in_english, labels(await answer(server, server.ann, "game status")))
    await answer(server, server.ann, "mygames")


async def test_a_game_under_way(server, game):
    await game.land("Production Card", "turk-logan")
    for command in ("game status", "game log", "game notes", "game export", "mygames", "privacy"):
        await answer(server, server.bob, command)
    await use(server.ann, await answer(server, server.ann, "game status"), "game.hint")
    await use(server.dev, await answer(server, server.dev, "game status"), "follow.start")
    await use(server.cleo, await answer(server, server.cleo, "game resign"), "game.resign")


async def test_a_vote_on_an_undo(server, game):
    await game.land("Production Card", "turk-logan")
    await server.slash(server.ann, "game undo")
    panel = await answer(server, server.bob, "game status")
    assert "Allow the undo" in map(in_english, labels(panel))


async def test_a_vote_to_finish(server, game):
    await server.play_one_round()
    await answer(server, server.ann, "game finish")
    panel = await answer(server, server.bob, "game status")
    assert "Agree to finish" in map(in_english, labels(panel))


async def test_a_refused_form(server, made_up, game):
    made_up.allow("plenty")
    orders = await answer(server, server.bob, "orders")
    button = next(one for one in controls(orders) if "Bids" in in_english(one.get("label", "")))
    form = await server.bob.click(orders, custom_id=button["custom_id"])
    typed = {"MALE_STAR": "plenty", "floor": "plenty"}
    refusal = private(await server.bob.submit_modal(form, typed))
    assert in_english(refusal.content).endswith("> Cash that orders never spend: plenty")


async def test_moderating(server, made_up, game):
    made_up.allow(server.channel.name)
    await server.play_by_default(2)
    await server.suggestions(server.mod, "mod pause", "table")
    await answer(server, server.mod, "mod kick", player=server.bob)
    await answer(server, server.mod, "mod replace", player=server.bob, newcomer=server.mod)
    for command in ("rewind", "deals", "skip", "pause", "games", "resume"):
        await answer(server, server.mod, f"mod {command}")
    for command in ("list", "download"):
        await answer(server, server.mod, f"mod edition {command}", game="movie-maker")


async def test_a_past_game(server, game):
    await server.play_by_default(2)
    await end(server)
    history = await answer(server, server.dev, "game history", player=server.ann)
    opened = await use(server.dev, history, "history.open", values=[(await server.table()).id])
    for route in ("past.log", "past.export", "past.review"):
        await use(server.dev, private(opened), route)


@pytest.mark.parametrize("command", ["game replay", "game review"])
async def test_a_picture_that_is_kept_is_drawn_again_for_another_language(
    server, made_up, game, command
):
    await server.play_by_default(2)
    await end(server)
    first, second = await in_both_languages(server, server.dev, command)
    made_up.faults()
    assert await first.attachments[0].read() != await second.attachments[0].read()


@pytest.mark.parametrize("game_id", GAMES)
async def test_help_and_rules(server, made_up, game_id):
    made_up.allow("Backlot")
    await answer(server, server.ann, "help", game=game_id)
    await answer(server, server.ann, "rules", game=game_id)


async def test_refusals(server, made_up, game):
    await server.ann.slash(server.guild.create_text_channel("chat"), "game log")
    await answer(server, server.ann, "casting face")
    await answer(server, server.dev, "game resign")
    await answer(server, server.mod, "mod pause", table="999")


async def test_being_erased(server, game):
    question = await use(server.bob, await answer(server, server.bob, "privacy"), "privacy.ask")
    await use(server.bob, private(question), "privacy.erase")
    await answer(server, server.bob, "privacy")
    await answer(server, server.ann, "game log")
