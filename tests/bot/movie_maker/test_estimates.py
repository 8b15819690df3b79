"""With hints on, private prompts say what things are worth, and warn of running short of cash."""

import re

import pytest

from tests.bot.sim_server import assert_accepted, press, private, private_text, text_of
from tests.engine.movie_maker.table import ANN, BOB, EDITION

CHARITY = next(at for at, square in enumerate(EDITION.board) if square.kind == "charity")
WARNING = "⚠️ That leaves £0, with Charity Performance (£50k) a roll away."


async def my_move(server, person):
    return private(await server.slash(person, "game status"))


async def offer_a_card_for_all_her_cash(movie_maker):
    await movie_maker.give(ANN, cash=100_000)
    await movie_maker.land("Production Card", "turk-logan")
    await movie_maker.give(ANN, square=CHARITY - 2)


async def test_the_public_button_and_the_command_warn_before_buying(server, movie_maker):
    await offer_a_card_for_all_her_cash(movie_maker)
    assert await server.unchanged_by(server.slash(server.ann, "buy")) == WARNING
    asked = private(await press(server.ann, server.last_with_button("Buy for"), "Buy for"))
    await press(server.ann, asked, "Buy anyway")
    assert (await movie_maker.producer(ANN)).cash == 0


async def test_my_move_warns_in_its_prompt_and_does_not_ask_again(server, movie_maker):
    await offer_a_card_for_all_her_cash(movie_maker)
    panel = await my_move(server, server.ann)
    assert WARNING in text_of(panel)
    await press(server.ann, panel, "Buy for")
    assert (await movie_maker.producer(ANN)).cash == 0


async def test_a_warning_says_how_many_locations_are_too_many(server, movie_maker):
    await movie_maker.give(ANN, cash=100_000)
    await movie_maker.land(next(one.name for one in EDITION.board if one.amount == 2))
    await movie_maker.give(ANN, square=CHARITY - 2)
    assert "⚠️ Buying 2 leaves £0" in text_of(await my_move(server, server.ann))


@pytest.mark.parametrize("movie_maker", [{"hints": "off"}], indirect=True)
async def test_with_hints_off_there_is_no_estimate_and_no_warning(server, movie_maker):
    await offer_a_card_for_all_her_cash(movie_maker)
    assert not re.search("💡|⚠️", text_of(await my_move(server, server.ann)))
    assert_accepted(await server.slash(server.ann, "buy"))


async def test_a_lot_has_the_worth_that_the_hint_bids_and_a_bid_of_all_is_confirmed(
    server, movie_maker
):
    await movie_maker.give(BOB, square=CHARITY - 2)
    await movie_maker.auction()
    panel = await my_move(server, server.bob)
    worth = int(re.search(r"Worth about £(\d+)k to you", text_of(panel))[1])
    bid = re.search(r"Bid up to £(\d+)k", private_text(await press(server.bob, panel, "Hint")))
    assert 0 <= worth - int(bid[1]) <= 10

    assert "only £750,000" in private_text(await server.slash(server.bob, "bid", amount="800k"))
    asked = private(await server.slash(server.bob, "bid", amount="750k"))
    assert asked.content.startswith("⚠️ Winning could leave £0")
    await press(server.bob, asked, "Bid £750k anyway")
    assert [bid.amount for bid in (await server.loaded()).state.maximums] == [750_000]


async def test_an_offer_is_weighed_and_warned_of_only_in_private(server, movie_maker):
    await movie_maker.give(ANN, cards=["rosa-lee"])
    await movie_maker.give(BOB, square=CHARITY - 2)
    await server.slash(server.ann, "trade", player=server.bob, give="Rosa Lee", get="750k")
    public = server.last_with_button("Accept")
    assert not re.search("💡|⚠️", public.content)
    for shown in (
        text_of(await my_move(server, server.bob)),
        private_text(await press(server.bob, public, "Accept")),
    ):
        assert "💡 You would lose about £" in shown
        assert WARNING in shown
