"""Deals that the bot suggests, and what it says they would do."""

import pytest

from tests.bot.sim_server import assert_accepted, labels, press, private, private_text
from tests.engine.movie_maker.table import ANN, BOB, CLEO, EPIC


@pytest.fixture
async def one_short(movie_maker):
    """Ann lacks only a female star, and Cleo has two."""
    await movie_maker.give(ANN, cards=EPIC.cards[:3], locations=4)
    await movie_maker.give(CLEO, cards=["bila-bliss", "meryl-munro"])
    return movie_maker


def deal_labels(message):
    return [label for label in labels(message) if ": ask " in label]


async def test_a_suggested_price_can_be_changed_and_both_sides_see_the_effect(server, one_short):
    assert "**Cleo** could spare Bila Bliss (female star) to finish" in server.last().content
    (label,) = deal_labels(server.last())
    panel = private(await press(server.ann, server.last(), label))
    assert "**Ann** could make a **£6.4m** film" in panel.content

    form = await press(server.ann, panel, "Cash")
    panel = private(await server.ann.submit_modal(form, {"pay": "200k", "ask": ""}))
    assert_accepted(await press(server.ann, panel, "Send offer"))
    offer = server.last_with_button("Accept")
    assert "**Ann** could make a **£6.4m** film" in offer.content
    assert "**Cleo** would" not in offer.content
    assert (await one_short.position()).offers[0].cash == 200_000
    assert deal_labels(server.last_with_button("Hand")) == []


async def test_a_swap_is_offered_for_what_the_owner_needs(server, one_short):
    await one_short.give(ANN, cards=[*EPIC.cards[:3], "dan-thacker"])
    assert deal_labels(server.last())[1] == "Dan Thacker for Bila Bliss: ask Cleo…"
    panel = private(await press(server.ann, server.last(), "Dan Thacker for"))
    assert "**Cleo** would then need a story, a director and locations" in panel.content


async def test_a_suggested_price_leaves_cash_for_a_small_charge(server, one_short):
    await one_short.give(ANN, cash=220_000)
    assert deal_labels(server.last()) == ["£120k for Bila Bliss: ask Cleo…"]


async def test_a_suggestion_is_for_one_player_and_for_what_is_still_there(server, one_short):
    message = server.last()
    (label,) = deal_labels(message)
    assert "another producer" in private_text(await press(server.bob, message, label))
    panel = private(await press(server.ann, message, "Trade"))
    await one_short.give(CLEO, cards=["meryl-munro"])
    assert "Bila Bliss" in await server.unchanged_by(press(server.ann, panel, label))


async def test_no_deal_is_suggested_beside_a_card_that_would_finish_the_film(server, one_short):
    await one_short.land("Production Card", "rosa-lee")
    assert deal_labels(server.last()) == []


async def test_an_auction_says_whom_its_lot_would_help(server, movie_maker):
    await movie_maker.give(BOB, cards=[EPIC.story, EPIC.director, EPIC.female_star], locations=4)
    text = (await movie_maker.auction()).content
    assert "**Bob** could make a **£6.5m** film." in text
    assert "It would help **Cleo**." in text
