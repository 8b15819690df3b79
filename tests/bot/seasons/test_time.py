"""A season's round runs on its tables' clocks, and waits for nobody who is gone."""

import pytest

from bot.tables.clocks import storage
from tests.bot.seasons.test_seasons import Cup
from tests.bot.sim_server import labels, press
from tests.bot.tables.clocks.test_allowances import shown_times
from tests.bot.tables.results.views import final_picture, last_result, ratings
from tests.engine.movie_maker.table import about_to_land, with_producer


async def leader_on_turn(server, **options):
    """Start a round of seven days at one table, which the player on turn leads."""
    cup = await Cup(server).open(3, rounds=1, final=False, days=7, **options)
    await cup.start()
    home, (server.channel,) = server.channel, cup.threads()
    await server.play_one_round()
    leader = await server.awaited_player()
    seat = (await server.table()).seat_of(leader.id)
    await server.arrange(lambda state: with_producer(state, seat, cash=10**8))
    thread, server.channel = server.channel, home
    return cup, thread, leader


async def test_an_absence_extends_the_round_and_its_player_is_called_on_their_return(server):
    cup, thread, leader = await leader_on_turn(server)
    (ends,) = shown_times(cup.message)
    await server.slash(leader, "notify", away=10)
    assert shown_times(cup.message) == [ends + 10 * 86400]
    await server.wait(days=10, hours=12)
    assert (await server.table(thread)).halt is None
    assert server.pinged(server.last(thread)) == {leader.id}
    assert "champion" not in cup.announced()


async def test_a_relaxed_table_still_has_deadlines(server):
    _, thread, leader = await leader_on_turn(server, options="timing relaxed")
    await server.wait(days=2)
    assert any(f"Time is up for **{leader.name}**" in one.content for one in server.public(thread))


async def test_a_table_that_runs_out_of_time_is_rated_as_it_is_placed(server):
    cup, thread, leader = await leader_on_turn(server)
    home, server.channel = server.channel, thread
    for _ in range(14):
        await server.play_by_default(1)
        await server.wait(hours=12)
    server.channel = home
    assert f"**{leader.name}** is the champion" in cup.announced()
    awards = final_picture(last_result(server, thread))
    assert awards.startswith(f"Awards night. {leader.name} wins!")
    assert next(iter(await ratings(server, "movie-maker"))) == leader.name


async def test_a_round_does_not_wait_for_a_table_whose_players_have_all_been_removed(server):
    cup = await Cup(server).open(4, rounds=2, final=False, table_size=2)
    await cup.start()
    deserted, played = cup.threads()
    for person in await cup.players(deserted):
        await server.slash(server.mod, "season remove", player=person)
    await cup.finish(played)
    assert len(cup.threads("round 2")) == 1


@pytest.mark.parametrize("leaves", ["before the start", "in round 1"])
async def test_somebody_who_has_left_the_server_is_drawn_no_more(server, leaves):
    cup = await Cup(server).open(4, rounds=1)
    if leaves == "in round 1":
        await cup.start()
    server.env.backend.remove_member(server.guild.id, server.dev.id)
    await server.env.settle()
    if leaves == "before the start":
        await cup.start()
    await cup.finish(*cup.threads())
    assert "Dev" not in (await server.table(*cup.threads("final"))).names


async def test_an_open_seat_offers_nothing_that_would_be_refused(server):
    cup = await Cup(server).open(3)
    await cup.start()
    (thread,) = cup.threads()
    await server.mod.slash(thread, "mod kick", player=server.bob, confirm=True)
    (notice,) = (one for one in server.public(thread) if "minding seat" in one.content)
    assert labels(notice) == ["My move"]


async def moderator_leads(server):
    """Start a round of seven days, with the moderator far ahead, and leave a rival on turn."""
    cup = await Cup(server).open(2, rounds=1, final=False, days=7)
    await press(server.mod, cup.message, "Sign up")
    await cup.start()
    (server.channel,) = cup.threads()
    await server.play_one_round()
    seat = (await server.table()).seat_of(server.mod.id)
    while (await server.awaited_player()).id == server.mod.id:
        await server.play_by_default(1)
    await server.arrange(lambda state: with_producer(state, seat, cash=10**8))


async def time_left_in_round(server):
    table = await server.table()
    async with server.bot.store.transaction() as db:
        return table.time_limit - (await storage.last_saved(db, table.id)).ran


async def test_a_moderator_who_plays_cannot_renew_allowances_by_changing_the_timing(server):
    await moderator_leads(server)
    change = server.slash(server.mod, "mod timing", timing="relaxed")
    assert "only to `daily`" in await server.unchanged_by(change)


async def test_a_moderator_cannot_step_out_and_back_during_a_pause(server):
    await moderator_leads(server)
    await server.slash(server.mod, "mod pause")
    step_out = server.slash(server.mod, "mod replace", player=server.mod)
    assert "paused" in await server.unchanged_by(step_out)


async def test_a_moderator_who_plays_cannot_pause_once_their_week_is_spent(server):
    await moderator_leads(server)
    await server.slash(server.mod, "mod pause")
    await server.wait(days=7, minutes=1)
    await server.slash(server.ann, "game wake")
    assert "a week in all" in await server.unchanged_by(server.slash(server.mod, "mod pause"))


async def test_time_that_a_pause_gives_back_is_not_taken_from_the_round(server):
    await moderator_leads(server)
    await server.wait(hours=20)
    for _ in range(5):
        await server.wait(hours=3)
        await server.slash(server.mod, "mod pause")
        await server.slash(server.mod, "mod resume")
    assert round(await time_left_in_round(server) / 3600) == 7 * 24 - 20


async def test_a_round_that_a_pause_holds_names_the_table_and_no_time(server):
    cup, thread, _ = await leader_on_turn(server)
    (ends,) = shown_times(cup.message)
    await server.mod.slash(thread, "mod pause")
    await server.wait(days=12)
    assert not shown_times(cup.message)
    assert f"cannot end while <#{thread.id}> is paused" in cup.message.content
    await server.mod.slash(thread, "mod resume")
    assert shown_times(cup.message) == [pytest.approx(ends + 12 * 86400, abs=60)]


async def test_players_are_warned_again_when_an_absence_moves_the_rounds_end(server):
    cup = await Cup(server).open(3, rounds=1, final=False, days=2, options="timing relaxed")
    await cup.start()
    home, (server.channel,) = server.channel, cup.threads()
    await server.wait(days=1, hours=1)
    await server.slash(await server.awaited_player(), "notify", away=10)
    warnings = [one for one in server.public() if "scores then will decide" in one.content]
    server.channel = home
    assert set(shown_times(warnings[-1])) == set(shown_times(cup.message))


async def test_a_round_does_not_wait_for_a_table_whose_players_have_all_left_the_server(server):
    cup = await Cup(server).open(4, rounds=2, final=False, table_size=2, days=40)
    await cup.start()
    deserted, played = cup.threads()
    for person in await cup.players(deserted):
        server.env.backend.remove_member(server.guild.id, person.id)
    await cup.finish(played)
    await server.wait(days=5)
    assert len(cup.threads("round 2")) == 1


async def test_a_table_paused_by_a_fault_keeps_the_time_that_its_round_has_had(server):
    _, server.channel, _ = await leader_on_turn(server)
    await server.wait(hours=10)
    await server.play_by_default(1)
    left = await time_left_in_round(server)
    await server.bot.services.tables.force_halt((await server.table()).id, "A fault.")
    await server.wait(days=2)
    await server.slash(server.mod, "mod resume")
    assert (await server.table()).halt is None
    assert await time_left_in_round(server) == left


async def test_players_are_warned_again_when_an_early_return_brings_the_rounds_end_forward(server):
    cup = await Cup(server).open(3, rounds=1, final=False, days=2, options="timing relaxed")
    await cup.start()
    (thread,) = cup.threads()
    await server.wait(days=1, hours=1)
    for days in (10, 0):
        await server.slash(await server.awaited_player(thread), "notify", away=days)
    warnings = [one for one in server.public(thread) if "scores then will decide" in one.content]
    assert set(shown_times(warnings[-1])) == set(shown_times(cup.message))


async def test_a_moderator_who_steps_out_after_an_undo_is_moved_for_at_once(server):
    await moderator_leads(server)
    server.people.append(server.mod)
    while await server.awaited_player() is not server.mod:
        await server.play_by_default(1)
    await server.arrange(lambda state: about_to_land(state, "2 Locations"))
    await server.slash(server.mod, "roll")
    await press(server.mod, server.last(), "No thanks")
    await server.slash(server.mod, "game undo")
    await server.slash(server.mod, "mod replace", player=server.mod)
    await server.slash(server.mod, "game join")
    assert await server.awaited_player() is not server.mod


async def test_a_leaders_quiet_hours_use_up_none_of_the_round(server):
    _, server.channel, leader = await leader_on_turn(server, options="timing relaxed")
    await server.slash(leader, "notify", zone="Etc/UTC", quiet="12-0")
    left = await time_left_in_round(server)
    await server.wait(days=3)
    await server.play_by_default(1)
    assert left - await time_left_in_round(server) == pytest.approx(36 * 3600, abs=60)
