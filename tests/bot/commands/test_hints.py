"""Hint, on My move, in Movie Maker and 1825."""

from dataclasses import replace

import pytest

from bot.commands import hints
from bot.registry import GAMES
from bot.store import Server
from bot.tables import table_options
from bot.tables.lobbies import formats
from engine.movie_maker import Goods
from engine.railway_1825 import actions as rail
from tests.bot.railway_1825.driver import RailwayDriver
from tests.bot.raw_interactions import stored_message, use_control
from tests.bot.sim_server import labels, press, private, private_text, text_of
from tests.engine.movie_maker.table import (
    ANN,
    BOB,
    CLEO,
    EDITION,
    EPIC,
    with_cards_left,
    with_producer,
)
from tests.engine.railway_1825.table import Table


async def my_move(server, person):
    return private(await server.slash(person, "game status"))


async def hint(server, person):
    return private(await press(person, await my_move(server, person), "Hint"))


@pytest.fixture
async def card_on_sale(movie_maker):
    await movie_maker.give(ANN, cards=["lions-of-babylon", "solomon-galt", "rosa-lee"], locations=4)
    await movie_maker.land("Production Card", "turk-logan")
    return movie_maker


async def test_a_hint_gives_the_move_and_a_figure_and_changes_nothing(server, card_on_sale):
    panel = await my_move(server, server.ann)
    text = await server.unchanged_by(press(server.ann, panel, "Hint"))
    assert text.startswith("💡 **Buy Turk Logan (male star) for £100k.**\nIt should add about £")


async def test_its_button_makes_the_move_even_after_a_restart(server, card_on_sale):
    page = await hint(server, server.ann)
    await server.restart()
    await press(server.ann, page, "Do it")
    assert "turk-logan" in (await card_on_sale.producer(ANN)).goods.cards


async def test_a_doubled_tap_makes_one_move(server, movie_maker):
    page, before = await hint(server, server.ann), (await server.table()).moves
    await server.at_once(press(server.ann, page, "Do it"), press(server.ann, page, "Do it"))
    assert (await server.table()).moves == before + 1


async def test_a_hint_from_before_an_undo_does_nothing(server, card_on_sale):
    page = await hint(server, server.ann)
    await server.slash(server.ann, "buy")
    await server.slash(server.ann, "game undo")
    assert "turk-logan" not in (await card_on_sale.producer(ANN)).goods.cards
    assert "did nothing" in await server.unchanged_by(press(server.ann, page, "Do it"))


async def test_a_hint_that_has_changed_is_shown_and_not_played(server, card_on_sale):
    page = await hint(server, server.ann)
    await server.arrange(lambda state: with_producer(state, ANN, cash=20_000), repost=False)
    text = await server.unchanged_by(press(server.ann, page, "Do it"))
    assert "nothing was done" in text
    assert "**Let Turk Logan (male star) go to auction.**\nYou have only £20k free." in text


async def test_each_decision_has_a_hint_and_a_deal_is_stated_in_full(server, movie_maker):
    await movie_maker.give(ANN, cards=["rosa-lee"])
    await server.slash(server.bob, "trade", player=server.ann, give="700k", get="Rosa Lee")
    page = private(await press(server.ann, await hint(server, server.ann), "Next hint"))
    assert "Accept Bob's offer: you get £700k, and give Rosa Lee (female star)." in text_of(page)
    assert "Next hint" not in labels(page)
    await press(server.ann, page, "Do it")
    assert (await movie_maker.producer(BOB)).goods.cards == ("rosa-lee",)


async def test_a_hint_bids_no_cash_that_is_promised_in_an_offer(server, movie_maker):
    await movie_maker.give(BOB, cards=["lions-of-babylon", "solomon-galt", "rosa-lee"], locations=4)
    await movie_maker.give(CLEO, locations=1)
    await movie_maker.auction()
    await server.slash(server.bob, "trade", player=server.cleo, give="700k", get="1 location")
    assert "**£50k** free" in text_of(await my_move(server, server.bob))
    text = text_of(await hint(server, server.bob))
    assert "Bid up to £50k" in text
    assert "You have only £50k free." in text


async def test_the_computers_ceiling_is_not_passed_off_as_a_things_worth(server, movie_maker):
    story, _, *stars = EPIC.cards
    await movie_maker.give(BOB, cards=[story, *stars], locations=4)
    await movie_maker.give(CLEO, cards=["sultan-spokes", "otis-p-goopher"])
    await server.arrange(lambda state: with_cards_left(state, 2))
    await server.slash(server.cleo, "auction", item="Sultan", reserve="400k")
    await server.slash(server.cleo, "trade", player=server.bob, give="Otis", get="400k")
    page, why = await hint(server, server.bob), "The computer stops at 6 times face value."
    assert text_of(page).endswith(f"Bids start at £400k. {why}")
    assert private_text(await press(server.bob, page, "Next hint")).endswith(why)


@pytest.mark.parametrize("movie_maker", [{"variant": "extended"}], indirect=True)
async def test_a_hint_counts_on_the_second_deck(server, movie_maker):
    def all_but_one_boxed(state):
        position = replace(state.position, box=Goods(state.deck[1:]))
        return with_cards_left(replace(state, position=position), 1)

    await server.arrange(all_but_one_boxed)
    await movie_maker.land(next(one.name for one in EDITION.board if one.kind == "retake"))
    assert "Pay £100k for the retake" in text_of(await hint(server, server.ann))


async def test_a_sale_for_a_debt_is_told_with_the_shortfall(server, movie_maker):
    await movie_maker.give(ANN, cash=20_000, cards=["turk-logan", "rosa-lee"])
    await movie_maker.land("Star Trouble")
    assert "You are £30k short. This costs your" in text_of(await hint(server, server.ann))


async def test_only_those_who_are_awaited_are_offered_a_hint(server, movie_maker):
    for person in (server.bob, server.mod):
        assert "Hint" not in labels(await my_move(server, person))


async def test_a_lobby_can_turn_hints_off(server):
    assert "No hints" in (await server.lobby(server.people[:2], hints="off")).content
    await server.slash(server.mod, "game start")
    person = await server.awaited_player()
    assert "Hint" not in labels(await my_move(server, person))
    forged = hints.show_hint.custom_id((await server.loaded()).ref)
    pressed = await use_control(person, stored_message(server.env, server.last()), forged)
    assert private_text(pressed) == "This table plays without hints."


@pytest.mark.parametrize(("asked", "chosen"), [({}, "off"), ({"hints": "on"}, "on")])
def test_a_season_has_no_hints_unless_they_are_asked_for(asked, chosen):
    assert formats.for_season(GAMES["1825"], Server(), asked)["hints"] == chosen


async def test_a_game_from_before_the_option_has_hints_unless_it_is_a_seasons(server, movie_maker):
    table = await server.table()
    assert "hints" not in table.table_options
    assert table_options.has_hints(table)
    assert not table_options.has_hints(replace(table, season_id=1))


@pytest.fixture
async def operating(server):
    table = Table().found("GWR", (60, 20), "2").track("V12:9:1 V16:9:1 V18:9:1").operate("GWR")
    return await RailwayDriver(server).start_from(table)


async def last_move(server):
    loaded = await server.loaded()
    return loaded.action_of((await server.bot.services.history.entries(loaded.table))[-1])


async def test_a_hint_in_1825_is_a_whole_turn(server, operating):
    page = await hint(server, server.ann)
    assert "**Run for £" in text_of(page)
    await press(server.ann, page, "Do it")
    assert (await last_move(server)).actions[-1] == rail.EndTurn()


async def test_a_hint_in_1825_keeps_the_draft_and_says_so(server, operating):
    await operating.slash(server.ann, "withhold")
    page = await hint(server, server.ann)
    assert "also posts your draft" in text_of(page)
    assert "**GWR** keeps the £" in text_of(page)
    await press(server.ann, page, "Do it")
    assert rail.Dividend(pay=False) in (await last_move(server)).actions


async def test_a_hint_does_not_post_steps_that_were_drafted_since(server, operating):
    page = await hint(server, server.ann)
    await operating.slash(server.ann, "withhold")
    assert "nothing was done" in await server.unchanged_by(press(server.ann, page, "Do it"))
