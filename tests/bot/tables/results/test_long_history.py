"""What goes through past games a few at a time misses none, however many there are."""

from dataclasses import replace

import pytest

from bot.store import Rating
from bot.tables.results import placing, ratings
from bot.tables.results.skill import NEWCOMER, rate
from tests.bot.db_files import sql
from tests.bot.privacy.test_names_and_erasure import on_disk
from tests.bot.sim_server import private_text
from tests.bot.tables.players.test_absence_and_leaving import erase
from tests.bot.tables.results.test_posts_and_history import copy, history, names_in, only_for, play


async def test_history_looks_past_many_games_that_the_user_cannot_see(server):
    first, hidden = await play(server, server.ann, server.bob, "Open"), only_for(server, "hidden")
    for _ in range(70):
        await copy(server, first, name="Hidden", channel_id=hidden.id)
    await server.env.settle()
    assert names_in(await history(server, server.dev)) == ["Open"]


async def test_a_regular_is_told_of_all_their_games_and_erased_from_them(server):
    regular = server.member("Zebedee")
    first = await play(server, regular, server.bob)
    for _ in range(59):
        await copy(server, first)
    assert "in 60 games, as Zebedee" in private_text(await server.slash(regular, "privacy"))
    await erase(regular, server)
    assert on_disk(server, "Zebedee", regular.id) == []


async def test_an_erasure_cut_short_between_batches_is_finished_at_the_next_start(server, caplog):
    regular = server.member("Zebedee")
    first = await play(server, regular, server.bob)
    for _ in range(29):
        await copy(server, first)
    sql(
        server.database,
        """CREATE TRIGGER cut_short BEFORE DELETE ON seats
        WHEN old.table_id = (SELECT max(id) FROM tables) BEGIN SELECT raise(ABORT, 'cut'); END""",
    )
    erasure = server.bot.services.erasure
    assert not await erasure.erase(regular.id, "Zebedee")
    caplog.clear()  # of that fault
    assert "in 5 games" in private_text(await server.slash(regular, "privacy"))
    sql(server.database, "DROP TRIGGER cut_short")
    await server.restart()
    assert on_disk(server, "Zebedee", regular.id) == []


async def test_a_correction_reaches_every_later_game_even_one_that_ends_meanwhile(server):
    played = await play(server, server.ann, server.bob)
    store, later_games = server.bot.store, 120
    rated = tuple(replace(row, counts=True, status="finished") for row in played.result.placings)
    result = replace(played.result, placings=rated, unrated=None)

    async def finish_another():
        async with store.transaction() as db:
            table = await db.tables.add(played)
            await ratings.record(db, table, result)
            return await db.tables.get(table.id)

    async with store.transaction() as db:
        await db.ratings.save(*(Rating(played.guild_id, played.game, row.user_id) for row in rated))
    first = await finish_another()
    for _ in range(later_games - 1):
        await finish_another()
    reversed_places = {row.seat: 3 - row.place for row in rated}
    correction = ratings.Correction(first, placing.corrected(first.result, reversed_places))
    await correction.catch_up(store)
    await finish_another()
    async with store.transaction() as db:
        await correction.save(db)
        ann = await db.ratings.get(played.guild_id, played.game, server.ann.id)

    skills = rate([NEWCOMER] * 2, [2, 1])
    for _ in range(later_games):
        skills = rate(skills, [1, 2])
    assert ann.won == later_games
    assert (ann.mu, ann.sigma) == pytest.approx(skills[0])
