"""A game told as a story: what is reported, what is explained, and how the race stands."""

import pytest

from engine.movie_maker import actions as do
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.sim_server import press, private_text
from tests.engine.movie_maker.table import ANN, BOB, CLEO, EPIC, with_cards_left

FLOP, EXPLAINED = "Box Office Flop", "secret maximum"


@pytest.fixture
async def game(server):
    return await MovieMakerDriver(server).start(turns="long", supply="generous")


def channel(server):
    return "\n".join(message.content for message in server.public())


async def end_turn(game):
    while (await game.position()).turn == ANN:
        await game.land(FLOP)


async def test_a_roll_and_its_purchase_are_one_line_that_the_log_repeats(server, game):
    await game.land("Production Card", "turk-logan")
    await press(server.ann, server.last(), "Buy")
    (line,) = (line for line in channel(server).splitlines() if "**Turk Logan**" in line)
    await server.restart()
    assert line in private_text(await server.slash(server.bob, "game log"))


async def test_the_wording_varies(server, game):
    await server.play_by_default(120)
    verbs = ("Backers hand", "Bankers send", "The bank finds")
    assert sum(verb in channel(server) for verb in verbs) > 1


async def test_a_turn_ends_on_how_near_its_producer_is_to_a_film(server, game):
    await game.give(ANN, cards=EPIC.cards, locations=3)
    await end_turn(game)
    (line,) = (line for line in channel(server).splitlines() if "**£6.5m** film" in line)
    assert "1 location" in line


async def test_the_last_cards_are_announced_and_the_next_player_is_warned(server, game):
    await server.arrange(lambda state: with_cards_left(state, 3))
    await end_turn(game)
    assert "The deck is down to 3 cards." in channel(server)
    assert "this may be your last turn" in server.last().content


async def test_a_first_turn_is_not_called_a_last(server, game):
    assert "last turn" not in channel(server)


async def test_a_sealed_bid_is_explained_twice_and_then_no_more(server, movie_maker):
    await movie_maker.give(BOB, locations=3)
    explained = []
    for _ in range(3):
        await server.slash(server.bob, "auction", item="location")
        explained.append(EXPLAINED in server.last_with_button("Pass").content)
        await server.slash(server.ann, "pass")
        await server.restart()
        await server.slash(server.cleo, "pass")
    assert explained == [True, True, False]


@pytest.mark.parametrize(
    ("bids", "told"),
    [
        ((50_000, 90_000), "**Cleo** wins **Turk Logan** for £60k. **Bob** stopped at £50k."),
        ((50_000, 50_000), "**Cleo** tied, and turn order decided."),
        ((50_000, None), "**Bob** wins **Turk Logan** for £10k. Nobody else bid."),
    ],
)
async def test_an_auction_closes_with_how_close_it_was(server, movie_maker, bids, told):
    await movie_maker.auction()
    by_seat = dict(zip((BOB, CLEO), bids, strict=True))

    def answer(view, lot):
        return do.Bid(lot, by_seat[view.seat]) if by_seat[view.seat] else do.Pass(lot)

    await server.play_as(answer, 2)
    assert told in server.last().content


async def test_a_pledged_film_is_not_said_to_be_lost(server, movie_maker):
    await movie_maker.give(ANN, films=[EPIC])
    await server.play_as(lambda *_: do.Borrow(EPIC.story), 1)
    panel = private_text(await server.slash(server.ann, "game status"))
    assert "is pledged to the bank" in panel
    assert "no longer" not in panel


async def test_the_last_card_is_called_the_last(server, game):
    await server.arrange(lambda state: with_cards_left(state, 1))
    await game.land("Production Card")
    assert "This is the last card." in server.last().content


async def test_a_drawer_is_told_whose_film_the_card_could_finish(server, game):
    await game.give(BOB, cards=[EPIC.story, EPIC.director, EPIC.female_star], locations=4)
    await game.land("Production Card", "turk-logan")
    assert "it could finish a £6.5m film for **Bob**" in server.last().content


async def test_a_rivals_ready_film_is_on_their_own_panel_and_not_in_my_turn(server, game):
    await game.give(BOB, cards=EPIC.cards, locations=4)
    assert "can make" not in server.last().content
    assert "You can make" in private_text(await press(server.bob, server.last(), "My move"))


async def test_a_walkout_says_which_star_the_next_film_would_miss(server, game):
    await game.give(
        ANN, cards=[EPIC.story, EPIC.director, EPIC.male_star, "rosa-lee", "bila-bliss"]
    )
    await game.land("Star Walkout")
    needed = [line for line in server.last().content.splitlines() if "needs this one" in line]
    assert [line.split(":")[0] for line in needed] == ["-# Turk Logan"]


async def test_a_last_card_that_finishes_nothing_is_not_said_to_be_needed(server, game):
    await server.arrange(lambda state: with_cards_left(state, 1))
    await game.land("Production Card")
    assert "It finishes no film of yours." in server.last().content
