"""`/game finish`: ending a game on its scores, by agreement."""

from dataclasses import replace

import pytest

from bot.cli import main
from tests.bot.db_files import sql
from tests.bot.following.test_following import follow, news
from tests.bot.seasons.test_seasons import Cup
from tests.bot.seasons.test_time import leader_on_turn
from tests.bot.secrecy.test_secret_moves import channel
from tests.bot.sim_server import labels, press, private, private_text
from tests.bot.tables.clocks.test_allowances import shown_times
from tests.bot.tables.players.test_absence_and_leaving import erase
from tests.bot.tables.results.views import in_history, ratings, record, standings_in
from tests.bot.tables.undo.test_undo_and_moderation import rolled_and_asked
from tests.engine.movie_maker.table import with_producer

EARLY = "finished early, by agreement"


async def propose(server, person):
    assert "asked the others" in private_text(await server.slash(person, "game finish"))
    return server.last_with_button("Agree to finish")


async def agree(server, *people):
    for person in people:
        await press(person, server.last_with_button("Agree to finish"), "Agree")


async def refusal(server, person):
    return await server.unchanged_by(server.slash(person, "game finish"))


def is_voting(server):
    return any("Agree to finish" in labels(message) for message in server.public())


async def give_cash(server, name, cash):
    seat = (await server.table()).names.index(name)
    await server.arrange(lambda state: with_producer(state, seat, cash=cash))


async def mover_and_others(server):
    mover = await server.awaited_player()
    return mover, [one for one in (server.ann, server.bob, server.cleo) if one is not mover]


def all_alike(state):
    first, position = state.position.producers[0], state.position
    producers = tuple(replace(first, seat=one.seat) for one in position.producers)
    return replace(state, position=replace(position, producers=producers))


@pytest.fixture
async def bob_leads(server):
    await server.start()
    await server.play_one_round()
    await give_cash(server, "Bob", 10**8)


async def test_a_game_that_all_agree_to_finish_is_rated_as_the_vote_showed(server, bob_leads):
    await follow(server, server.dev)
    vote = await propose(server, server.ann)
    shown = standings_in(vote.content)
    assert (shown[0][1], server.pinged(vote)) == ("Bob", {server.bob.id, server.cleo.id})
    for outsider in (server.ann, server.dev, server.mod):
        await server.unchanged_by(press(outsider, vote, "Agree"))
    await agree(server, server.bob)
    await server.restart()
    assert (await server.table()).live
    await press(server.cleo, private(await server.slash(server.cleo, "game status")), "Agree")
    assert "Rematch" in labels(server.last())
    past, (told,) = await in_history(server), await news(server)
    for text in (server.last().content, past.content, told):
        assert (standings_in(text), EARLY in text) == (shown, True)
    assert await record(server, server.bob, "movie-maker") == (1, 1)
    assert next(iter(await ratings(server, "movie-maker"))) == "Bob"
    assert sql(server.database, "SELECT max(best) FROM ratings") == [(0,)]


@pytest.mark.parametrize("game", ["movie-maker", "casting", "1825", "lca"])
async def test_a_game_finished_at_once_counts_for_nothing_and_verifies(server, game, tmp_path):
    await server.start(4, game=game)
    vote = await propose(server, server.ann)
    assert ("not rated" in vote.content) == (game != "lca")
    await agree(server, server.bob, server.cleo, server.dev, *[server.mod] * (game == "lca"))
    assert (await server.table()).status == "finished"
    assert sql(server.database, "SELECT * FROM ratings") == []
    (path := tmp_path / "game.json").write_bytes(
        await private(await server.slash(server.ann, "game export")).attachments[0].read()
    )
    assert main(["verify", str(path)]) == 0


@pytest.mark.parametrize("by", ["ann", "bob", "cleo"])
async def test_one_no_ends_the_vote_for_a_round_even_after_a_yes(server, by):
    await server.start(timing="relaxed")
    vote = await propose(server, server.ann)
    await agree(server, server.bob)
    await press(getattr(server, by), vote, "Keep playing")
    assert not is_voting(server)
    await server.wait(hours=25)
    assert "after a full round" in await refusal(server, server.ann)
    await server.play_one_round()
    await propose(server, server.ann)


async def test_a_move_ends_the_vote_which_can_be_put_again_a_day_later(server):
    await server.start(timing="relaxed")
    mover, (proposer, _) = await mover_and_others(server)
    await propose(server, proposer)
    assert "already voting" in await refusal(server, mover)
    old = private(await server.slash(mover, "game status"))
    await server.play_by_default(1)
    assert (is_voting(server), "to finish has lapsed" in server.last().content) == (False, True)
    assert "lately" in await refusal(server, proposer)
    await server.wait(hours=25)
    await propose(server, proposer)
    await server.unchanged_by(press(mover, old, "Agree"))


async def test_a_proposer_who_moves_has_withdrawn_and_cannot_ask_daily(server):
    await server.start(timing="relaxed")
    await propose(server, mover := await server.awaited_player())
    await server.slash(mover, "roll")
    await server.wait(hours=25)
    assert "after a full round" in await refusal(server, mover)


async def test_those_who_look_in_see_the_vote_and_the_mover_is_told_to_wait(server):
    await server.start()
    mover, (proposer, other) = await mover_and_others(server)
    vote = await propose(server, proposer)
    assert "Hold it" in private_text(await press(mover, vote, "Agree"))
    for person in (mover, proposer, other):
        listed = private_text(await server.slash(person, "mygames"))
        assert ("whether to finish" in listed) == (person is other)
    assert "Nothing awaits" not in private_text(await server.slash(other, "game status"))


async def test_an_agreed_draw_is_nobodys_win(server, bob_leads):
    await server.arrange(all_alike)
    assert "🥇" not in (await propose(server, server.ann)).content
    await agree(server, server.bob, server.cleo)
    assert "Nobody wins" in server.last().content
    assert await record(server, server.bob, "movie-maker") == (0, 1)


async def test_a_secret_move_leaves_the_vote_as_it_was(server, movie_maker):
    await movie_maker.auction()
    await server.slash(server.bob, "bid", amount="20k")
    await propose(server, server.ann)
    seen = channel(server)
    await server.slash(server.bob, "bid", amount="30k")
    assert (channel(server), is_voting(server)) == (seen, True)


async def test_a_vote_on_an_undo_comes_first(server):
    roller, (other, _), _, _ = await rolled_and_asked(server)
    assert "already voting" in await refusal(server, other)
    await server.slash(server.mod, "mod pause")
    assert "paused" in await refusal(server, other)
    await server.slash(server.mod, "mod resume")
    await propose(server, other)
    await server.slash(roller, "game undo")
    assert (is_voting(server), labels(server.last())[0]) == (False, "Allow the undo")


async def test_an_undo_vote_that_was_stored_with_no_motion_goes_on(server):
    _, others, before, _ = await rolled_and_asked(server)
    sql(server.database, "UPDATE tables SET vote = json_remove(vote, '$.motion')")
    await server.restart()
    for person in others:
        await press(person, server.last(), "Allow")
    assert (await server.loaded()).state == before


@pytest.mark.parametrize("how", ["resigns", "erases"])
async def test_a_departure_ends_the_vote_and_the_leaver_is_not_asked_again(server, how):
    await server.start()
    await propose(server, server.ann)
    if how == "erases":
        await erase(server.cleo, server)
    else:
        await server.slash(server.cleo, "game resign", confirm=True)
    assert not is_voting(server)
    await propose(server, server.bob)
    await agree(server, server.ann)
    assert standings_in(server.last().content)[-1][2] == "left the game"


async def test_a_player_with_a_stand_in_must_agree_and_then_keeps_their_place(server, bob_leads):
    await server.slash(server.mod, "mod replace", player=server.bob)
    await server.play_one_round()
    await propose(server, server.ann)
    await agree(server, server.cleo)
    assert (await server.table()).live
    await agree(server, server.bob)
    assert "**Bob** wins!" in server.last().content


async def test_a_lone_person_can_concede_to_computers_but_not_beat_them(server):
    await press(server.mod, await server.lobby([server.ann]), "Add a computer")
    await server.slash(server.mod, "game start")
    await server.play_by_default(8)
    await give_cash(server, "Ann", 10**8)
    assert "never concede" in await refusal(server, server.ann)
    await give_cash(server, "Computer A", 10**9)
    asked = private(await server.slash(server.ann, "game finish"))
    assert (await server.table()).live
    await press(server.ann, asked, "Finish")
    assert await record(server, server.ann, "movie-maker") == (0, 1)


async def test_a_vote_moves_neither_a_deadline_nor_the_end_of_a_round(server):
    cup, thread, leader = await leader_on_turn(server)
    ends, home, server.channel = shown_times(cup.message), server.channel, thread
    away, other = (person for person in await cup.players(thread) if person is not leader)
    await server.slash(away, "notify", away=10)
    deadline = shown_times(server.last())
    await server.wait(hours=3)
    await propose(server, leader)
    server.channel = home
    assert (shown_times(server.last(thread)), shown_times(cup.message)) == (deadline, ends)
    server.channel = thread
    await agree(server, away, other)
    assert (await server.table()).result.winners[0].user_id == leader.id


async def test_a_seasons_game_must_have_had_a_round(server):
    cup = await Cup(server).open(3, rounds=1, final=False)
    await cup.start()
    (server.channel,) = cup.threads()
    assert "before a full round" in await refusal(server, server.ann)


async def test_practice_has_nothing_to_finish(server):
    await server.slash(server.ann, "practice", game="movie-maker")
    assert "counts for nothing" in private_text(await server.slash(server.ann, "game finish"))
