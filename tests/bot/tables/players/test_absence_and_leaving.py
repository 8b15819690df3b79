"""An absence counts once and can be ended. Leaving asks first, is final and ranks last."""

import pytest

from bot.tables.results.ratings import points
from tests.bot.casting.driver import CastingDriver
from tests.bot.faults import run_sql, take_logged_faults, timed_out, wait_until_warned
from tests.bot.hosting.test_host_faults import read_only
from tests.bot.lca.test_films import gm, make_actor, open_film
from tests.bot.railway_1825.driver import RailwayDriver
from tests.bot.railway_1825.test_operating import great_western
from tests.bot.sim_server import assert_accepted, follow, labels, press, private, private_text
from tests.bot.tables.test_deadlines import deadline
from tests.engine.movie_maker.table import ANN, BOB


def told(server, person, words):
    return [
        message.content
        for message in server.public()
        if words in message.content and person.id in server.pinged(message)
    ]


async def misses(server):
    return [member.misses for member in (await server.table()).members]


async def leaderboard(server, game):
    """Each rated person's name, games won and games rated, best first."""
    async with server.bot.store.transaction() as db:
        leaders = await db.ratings.leaderboard(server.guild.id, game)
    names = {person.id: person.name for person in server.people}
    assert all(points(rating) for rating in leaders)
    return [(names[rating.user_id], rating.won, rating.rated) for rating in leaders]


async def erase(person, server):
    await follow(person, await server.slash(person, "privacy"), "privacy.ask", "privacy.erase")


@pytest.mark.parametrize("apart", [0, 3], ids=["together", "hours apart"])
async def test_two_auctions_are_one_miss_one_reminder_and_one_warning(server, movie_maker, apart):
    await movie_maker.give(ANN, cards=["turk-logan", "rosa-lee"])
    await server.slash(server.ann, "auction", item="turk")
    await server.wait(hours=apart)
    await server.slash(server.ann, "auction", item="rosa")
    for _ in range(25):
        await server.wait(hours=1)
    assert (await movie_maker.position()).auctions == ()
    assert (await misses(server))[1:] == [1, 1]
    assert len(told(server, server.bob, "gentle reminder")) == 1
    (warning,) = told(server, server.bob, "Then I will pass for you")
    assert ("Another deadline comes" in warning) == bool(apart)
    assert not any("Let the computer stand in" in labels(message) for message in server.public())


async def test_a_player_who_looks_in_is_warned_again_of_what_they_leave(server, movie_maker):
    await movie_maker.give(ANN, cards=["turk-logan", "rosa-lee"])
    await server.slash(server.ann, "auction", item="turk")
    await server.wait(hours=3)
    await server.slash(server.ann, "auction", item="rosa")
    await server.wait(hours=18)
    await server.slash(server.bob, "pass", lot="turk")
    await server.wait(hours=2)
    assert len(told(server, server.bob, "Then I will pass for you")) == 2


async def test_a_casting_player_who_is_passed_over_can_come_back(server):
    casting = await CastingDriver(server).start()
    for person in (server.cleo, server.dev):
        await server.slash(server.mod, "mod replace", player=person)
    await casting.ask(server.ann)
    loaded = await server.loaded()
    assert (loaded.in_play(), loaded.decisions()[0].seats) == ([0, 1, 2, 3], (1,))
    assert "Welcome back" in private_text(await server.slash(server.dev, "game join"))
    await casting.answer(server.bob, "Yes")
    await casting.cast(server.ann, "A")
    assert (await server.loaded()).decisions()[0].seats == (1, 3)


@pytest.fixture
async def film(server):
    await make_actor(server, server.ann, "Ada Vane")
    await make_actor(server, server.bob, "Rex Stone")
    await open_film(server, "Harbour Lights", {server.ann: "Captain Storm", server.bob: "Doc"})


async def test_an_actor_who_is_passed_over_keeps_their_role(server, film):
    await server.slash(server.mod, "mod replace", player=server.bob)
    await gm(server, "call", character="Doc", attribute="Body")
    assert "**Doc** checks" in server.last().content
    await press(server.bob, server.last_with_button("I'm back"), "I'm back")
    await gm(server, "call", character="Doc", attribute="Body")
    assert server.pinged(server.last()) == {server.bob.id}


async def test_a_fight_between_absent_actors_waits_for_the_gm(server, film):
    for person in (server.ann, server.bob):
        await server.slash(server.mod, "mod replace", player=person)
    await gm(server, "fight start")
    assert (await server.loaded()).view().film.fight.round == 1
    await gm(server, "fight end")


async def test_a_gm_who_is_passed_over_hands_the_chair_on_and_can_come_back(server, film):
    await server.slash(server.mod, "mod replace", player=server.mod)
    assert (await server.loaded()).view().film.gm == 1
    assert "Welcome back" in private_text(await server.slash(server.mod, "game join"))
    assert_accepted(await server.slash(server.ann, "lca chair", player=server.mod))


async def test_a_film_that_everyone_is_absent_from_waits(server):
    await server.start(0, game="lca")
    await server.slash(server.mod, "mod replace", player=server.mod)
    assert (await server.table()).live
    assert "Welcome back" in private_text(await server.slash(server.mod, "game join"))


async def test_kicking_a_gm_who_has_cast_nobody_leaves_the_film_to_the_rest(server):
    await server.start(1, game="lca")
    await server.slash(server.mod, "mod kick", player=server.mod, confirm=True)
    assert (await server.loaded()).view().film.gm == 1
    assert (await server.table()).live


async def test_a_kick_and_a_replacement_say_that_they_are_final_and_ask_first(server, movie_maker):
    for command, options, label in (
        ("mod kick", {"player": server.bob}, "Remove"),
        ("mod replace", {"player": server.cleo, "newcomer": server.dev}, "Replace"),
    ):
        asked = private(await server.slash(server.mod, command, **options))
        assert "out for good, and rank last" in asked.content
        assert (await server.table()).seat_of(options["player"].id) is not None
        await press(server.mod, asked, label)
        assert (await server.table()).seat_of(options["player"].id) is None
    assert (await server.table()).seat_of(server.dev.id) == 2


async def test_a_kick_that_has_come_to_end_the_game_asks_again(server):
    await CastingDriver(server).start()
    asked = private(await server.slash(server.mod, "mod kick", player=server.bob))
    assert "ends the game" not in asked.content
    await server.slash(server.cleo, "game resign", confirm=True)
    assert "ends the game" in private_text(await server.slash(server.dev, "game resign"))
    assert "ends the game" in private_text(await press(server.mod, asked, "Remove"))
    assert (await server.table()).live


@pytest.mark.parametrize("game", ["casting", "lca"])
async def test_a_moderator_can_take_a_seat_in_every_game(server, game):
    await server.slash(server.mod, "setup", starters="everyone")
    await server.slash(server.ann, "game new", game=game)
    for person in server.people:
        await server.slash(person, "game join")
    await server.slash(server.ann, "game start")
    await server.slash(
        server.mod, "mod replace", player=server.bob, newcomer=server.mod, confirm=True
    )
    assert (await server.table()).seat_of(server.mod.id) == 1


async def test_a_moderator_cannot_take_a_seat_to_read_its_bet(server):
    casting = await CastingDriver(server).start()
    await server.play_by_default(1)
    for agent in server.people[1:]:
        await casting.answer(agent, "Yes")
    await server.play_by_default(1)
    await casting.bet(server.bob, 1)
    taking = server.slash(server.mod, "mod replace", player=server.bob, newcomer=server.mod)
    assert "holds a secret" in await server.unchanged_by(taking)


async def test_somebody_who_has_left_has_no_more_say_in_the_game(server):
    await server.start()
    await server.play_by_default(9)
    await server.slash(server.bob, "game resign", confirm=True)
    assert "no games" in private_text(await server.slash(server.bob, "mygames"))
    for command, options in (
        ("game undo", {}),
        ("game wake", {}),
        ("orders", {"preset": "routine"}),
    ):
        refusal = await server.unchanged_by(server.slash(server.bob, command, **options))
        assert "You are out" in refusal
    before = len(server.public())
    await server.slash(server.bob, "notify", away=2)
    assert len(server.public()) == before


async def test_when_a_draft_cannot_be_saved_no_time_runs(server, caplog):
    railway = await RailwayDriver(server).start_from(great_western())
    await wait_until_warned(server)
    await read_only(server, True)
    assert "nobody's time is running" in private_text(await railway.slash(server.ann, "run"))
    await server.wait(hours=3)
    await read_only(server, False)
    await server.wait(hours=3)
    assert not timed_out(server)
    take_logged_faults(caplog)


async def test_going_silent_until_the_computer_stands_in_is_a_rated_loss(server):
    await server.start(2, variant="short")
    await server.slash(server.mod, "mod replace", player=server.bob)
    await server.play_by_default(2000)
    assert await leaderboard(server, "movie-maker") == [("Ann", 1, 1), ("Bob", 0, 1)]
    assert "🏆 **Ann** wins!" in server.last().content
    assert "2. **Bob** · absent at the end" in server.last().content


async def test_resigning_from_casting_while_ahead_ranks_last(server):
    casting = await CastingDriver(server).start()
    await casting.ask(server.ann)
    for agent in server.people[1:]:
        await casting.answer(agent, "Yes")
    await casting.cast(server.ann, [await casting.face(agent) for agent in server.people[1:]])
    for agent in server.people[1:]:
        await casting.bet(agent, 3 if agent is server.bob else 0)
    money = await casting.money()
    ahead = server.people[money.index(max(money))]
    await server.slash(ahead, "game resign", confirm=True)
    await server.play_by_default(100)
    leaders = await leaderboard(server, "casting")
    assert (len(leaders), leaders[-1]) == (4, (ahead.name, 0, 1))


@pytest.mark.parametrize("how", ["kicked", "replaced", "erased"])
async def test_a_game_counts_for_the_rest_however_somebody_leaves_it(server, how):
    await server.start(2, variant="short")
    if how == "erased":
        await erase(server.bob, server)
    else:
        newcomer = {"newcomer": server.cleo} if how == "replaced" else {}
        command = "mod replace" if newcomer else "mod kick"
        await server.slash(server.mod, command, player=server.bob, confirm=True, **newcomer)
    await server.play_by_default(2000)
    leaders = await leaderboard(server, "movie-maker")
    assert [rated for name, _, rated in leaders if name == "Ann"] == [1]
    assert (leaders[-1] == ("Bob", 0, 1)) == (how != "erased")


async def test_a_stand_in_that_never_had_to_move_costs_its_player_nothing(server, movie_maker):
    await movie_maker.give(ANN, locations=1)
    await server.slash(server.ann, "auction", item="location")
    await server.slash(server.mod, "mod skip", player=server.bob)
    await server.slash(server.cleo, "game resign", confirm=True)
    await server.slash(server.mod, "mod replace", player=server.bob)
    await server.slash(server.ann, "game resign", confirm=True)
    assert "🥇 1. **Bob** · £750,000" in server.last().content


async def test_the_warning_before_a_second_miss_says_what_is_at_stake(server, movie_maker):
    await movie_maker.land("Production Card")
    await wait_until_warned(server)
    assert "ranks last" not in server.last().content
    await server.wait(hours=4)
    run_sql(server, "UPDATE seats SET misses = 1")
    await wait_until_warned(server)
    assert "whoever is absent at the end ranks last" in server.last().content


async def test_an_offer_is_shown_with_the_deadline_at_which_it_would_lapse(server, movie_maker):
    await movie_maker.give(BOB, locations=1)
    due = deadline(server.last())
    await server.wait(hours=19)
    await server.slash(server.bob, "trade", player=server.ann, give="location", get="10k")
    assert deadline(server.last()) == due
    await server.wait(hours=1)
    assert (
        "Then I will roll for you. Then I will decline the offer for you." in server.last().content
    )


async def test_resigning_with_a_stand_in_is_no_coming_back(server, movie_maker):
    await server.slash(server.mod, "mod replace", player=server.bob)
    await server.slash(server.bob, "game resign", confirm=True)
    assert not any("is back" in message.content for message in server.public())
