"""A season is announced in its own language, and answers each person in theirs."""

from dataclasses import replace
from fractions import Fraction

import pytest

from bot.seasons import scoring
from bot.seasons.messages import standing_text
from data.languages import language
from tests.bot.db_files import sql
from tests.bot.language_check import PRIVATE, PUBLIC
from tests.bot.privacy.test_names_and_erasure import on_disk
from tests.bot.seasons.test_seasons import Cup, threads_failing
from tests.bot.sim_server import private_text, use
from tests.made_up_language import in_english


async def open_cup(server, made_up, entrants, **options):
    made_up.allow("Spring Cup", "Miscounted", "No")
    cup = Cup(server)
    cup.people = server.people[:entrants]
    await server.slash(server.mod, "season new", name="Spring Cup", **options)
    cup.message_id = server.last().id
    for person in cup.people:
        await use(person, cup.message, "season.sign-up")
    return cup


async def test_a_whole_season_with_a_moderators_hand_in_it(server, made_up):
    cup = await open_cup(server, made_up, 3, rounds=1, table_size=2, options="timing relaxed")
    await cup.start()
    await server.slash(server.mod, "season extend", days=1)
    await server.slash(server.mod, "season substitute", player=server.cleo, newcomer=server.dev)
    cup.people.append(server.dev)
    await server.slash(server.ann, "season withdraw")
    await cup.finish(cup.threads()[0])
    await server.slash(
        server.mod, "season correct", player=server.ann, round=1, place=1, reason="Miscounted"
    )
    await cup.finish(cup.threads()[-1])

    assert "is the champion!" in in_english(server.last().content)
    mine = private_text(await use(server.ann, cup.message, "season.mine"))
    assert "- Round 1 in" in in_english(mine)
    await server.slash(server.ann, "season standings")
    for filters in ({}, {"season": "Spring"}, {"versus": server.bob}, {"public": True}):
        await server.slash(server.ann, "stats", **filters)


async def test_a_stored_problem_is_told_once_and_read_in_each_readers_language(server, made_up):
    cup = await open_cup(server, made_up, 3)
    with threads_failing(403, after=0):
        await cup.start()
        await server.wait(hours=3)
    standings = private_text(await server.slash(server.ann, "season standings"))
    assert PRIVATE("I could not open every table.") in standings
    assert in_english(cup.announced()).count("could not open every table") == 1


async def test_a_problem_that_was_stored_in_english_still_shows(server):
    cup = await Cup(server).open(3)
    with threads_failing(403, after=0):
        await cup.start()
    sql(server.database, "UPDATE seasons SET problem = 'Its channel is gone.'")
    assert "⚠️ Its channel is gone." in private_text(
        await server.slash(server.ann, "season standings")
    )


async def test_suggested_options_can_be_typed_as_they_are_shown(server, made_up):
    (offered,) = await server.mod.autocomplete(
        server.channel, "season new", "options", "timing rel"
    )
    assert offered["name"] == PRIVATE("Timing relaxed")
    await open_cup(server, made_up, 0, options=f"{offered['name']}, rating unrated")
    options = (await server.bot.services.seasons.get(1)).plan.options
    assert (options["timing"], options["rating"]) == ("relaxed", "unrated")


async def test_erasure_takes_an_entrant_out_of_what_has_yet_to_be_announced(server, made_up):
    server.people[0] = leaver = server.member("Zebedee")
    await (await open_cup(server, made_up, 3)).start()
    await server.bot.season_runner.close()  # so that nothing is sent
    await server.slash(server.mod, "season remove", player=leaver)
    with server.bot_scope():
        await server.bot.services.erasure.erase(leaver.id, "Zebedee")
    assert on_disk(server, "Zebedee", leaver.id) == []
    ((unsent,),) = sql(server.database, "SELECT text FROM season_posts")
    assert f"**{PUBLIC('A former player')}**" in unsent


@pytest.mark.parametrize(
    ("points", "shown"), [(1, "1 Punkt,"), (Fraction(3, 2), "1,5 Punkte,"), (60, "60 Punkte,")]
)
async def test_points_agree_with_their_number(server, points, shown):
    await Cup(server).open(1)
    (row,) = scoring.standings(await server.bot.services.seasons.get(1))
    assert language("de")(standing_text(replace(row, points=points))).startswith(shown)
