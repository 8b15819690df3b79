"""A moderator learns no secret by taking a seat, nor by being refused one."""

import pytest

from tests.bot.casting.driver import CastingDriver
from tests.bot.sim_server import private_text

REFUSED = "holds a secret"


def take_bobs_seat(server, newcomer=None, **options):
    newcomer = newcomer or server.mod
    return server.slash(server.mod, "mod replace", player=server.bob, newcomer=newcomer, **options)


@pytest.mark.parametrize("plays", [True, False])
async def test_the_refusal_is_the_same_after_a_sealed_bid_and_a_pass(server, movie_maker, plays):
    if plays:
        await server.slash(
            server.mod, "mod replace", player=server.cleo, newcomer=server.mod, confirm=True
        )
    await movie_maker.auction()
    await server.slash(server.bob, "bid", amount="170k")
    after_bid = await server.unchanged_by(take_bobs_seat(server))
    await server.slash(server.bob, "pass")
    assert await server.unchanged_by(take_bobs_seat(server)) == after_bid


async def test_a_seat_that_has_yet_to_answer_can_be_taken(server, movie_maker):
    await movie_maker.auction()
    await take_bobs_seat(server, confirm=True)
    assert (await server.table()).seat_of(server.mod.id) == 1


async def test_one_moderator_cannot_give_another_a_bidders_seat(server, movie_maker):
    colleague = server.member("Max", roles=[server.moderators])
    await movie_maker.auction()
    await server.slash(server.bob, "bid", amount="170k")
    assert REFUSED in await server.unchanged_by(take_bobs_seat(server, colleague, confirm=True))


async def test_anybody_else_can_be_given_a_bidders_seat(server, movie_maker):
    await movie_maker.auction()
    await server.slash(server.bob, "bid", amount="170k")
    await take_bobs_seat(server, server.dev, confirm=True)
    assert (await server.table()).seat_of(server.dev.id) == 1


@pytest.mark.parametrize("movie_maker", [{"auction": "open"}], indirect=True)
async def test_the_seat_that_leads_an_open_auction_cannot_be_taken(server, movie_maker):
    await movie_maker.auction()
    await server.slash(server.bob, "bid", amount="50k", maximum="170k")
    assert REFUSED in await server.unchanged_by(take_bobs_seat(server, confirm=True))


async def test_an_agents_seat_cannot_be_taken_to_learn_whom_they_answered_for(server):
    casting = await CastingDriver(server).start()
    await casting.ask(server.ann)
    await casting.answer(server.bob, "Yes")
    assert REFUSED in await server.unchanged_by(take_bobs_seat(server, confirm=True))


async def test_a_gms_secret_rolls_do_not_go_with_their_seat(server):
    await server.slash(server.mod, "setup", starters="everyone")
    await server.slash(server.bob, "game new", game="lca")
    await server.slash(server.ann, "game join")
    await server.slash(server.bob, "game start")
    await server.slash(server.bob, "lca support", name="Doc")
    await server.slash(server.bob, "lca check", attribute="Smarts", character="Doc", secret=True)
    assert "🎲" in private_text(await server.slash(server.bob, "game status"))
    await take_bobs_seat(server, confirm=True)
    assert "🎲" not in private_text(await server.slash(server.mod, "game status"))
