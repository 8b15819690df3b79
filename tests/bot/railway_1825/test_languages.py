"""1825 at a table in one made-up language, with players who read another."""

import pytest

from bot.railway_1825.parsing import NO_RUN
from bot.railway_1825.topics import topics
from engine.core.money import money
from engine.core.phrases import ENGLISH
from engine.railway_1825.names import round_name
from tests.bot.language_check import PRIVATE
from tests.bot.railway_1825.test_operating import great_western
from tests.bot.railway_1825.test_planning import bob_operates, lnwr_then_gwr
from tests.bot.sim_server import assert_accepted, follow, private, private_text, text_of
from tests.engine.railway_1825.table import ANN, Table
from tests.made_up_language import in_english

pytestmark = pytest.mark.usefixtures("made_up")


def english(result):
    return in_english(text_of(private(result)))


async def suggested_labels(server, command, option, **filled):
    choices = await server.ann.autocomplete(server.channel, f"1825 {command}", option, "", **filled)
    return [choice["name"] for choice in choices]


async def test_a_company_is_operated_by_buttons(server, railway):
    await railway.start_from(great_western())
    ann = server.ann
    for routes in (
        ("rail.cities", "rail.back", "rail.tiles", "rail.lay", "rail.take-back"),
        ("rail.run", "rail.routes", "rail.drop", "rail.add", "rail.back"),
    ):
        await follow(ann, await railway.slash(ann, "turn"), *routes)
    trains = await follow(ann, await railway.slash(ann, "turn"), "rail.dividend", "rail.train")
    assert "Not posted yet" in english(trains)
    assert_accepted(await follow(ann, trains, "rail.post"))
    assert "Since your last turn" in english(await server.use(server.bob, "rail.news"))


async def test_a_train_is_sold_for_a_sum_typed_as_it_is_shown(server, railway):
    await railway.start_from(great_western(step="trains"))
    await follow(server.ann, await railway.slash(server.ann, "turn"), "rail.price")
    await railway.slash(server.ann, "offer", company="LNWR", train="2", price=PRIVATE(money(90)))
    await railway.slash(server.ann, "done")
    await follow(server.bob, await server.use(server.bob, "rail.sell-ask"), "rail.answer")
    assert (await railway.position()).companies["GWR"].trains == ("2", "2")


async def test_shares_are_traded_and_ordered(server, railway):
    await railway.start_from(Table().found("GWR", (60, 20), "2").trade(ANN))
    ann = server.ann
    for routes in (
        ("rail.orders-run", "rail.orders-run-until"),
        ("rail.orders-company", "rail.orders-back", "rail.orders-clear"),
    ):
        await follow(ann, await railway.slash(ann, "orders"), *routes)
    sold = await follow(ann, await railway.slash(ann, "turn"), "rail.sell")
    assert_accepted(await follow(ann, sold, "rail.post"))
    assert "until it floats" in english(await railway.slash(ann, "orders", buy="LNWR"))


async def test_a_turn_is_queued_and_held_back(server, railway):
    await railway.start_from(lnwr_then_gwr())
    ann = server.ann
    await follow(ann, await railway.slash(ann, "plan", company="GWR"), "rail.plan-trains")
    laid = await railway.slash(ann, "lay", hex="V16", tile="4", rotation="1")
    await follow(ann, laid, "rail.run", "rail.dividend", "rail.post", "rail.plans")
    await bob_operates(railway, "V16", "4", "1")
    held = await railway.slash(ann, "turn")
    assert "Your queued turn was held back" in english(held)
    assert "Dropped" in english(await follow(ann, held, "rail.plan-use"))


async def test_a_suggestion_can_be_sent_back_by_its_label(server, railway, made_up):
    made_up.allow(NO_RUN)
    await railway.start_from(great_western())
    hex_, *_ = await suggested_labels(server, "lay", "hex")
    tile, *_ = await suggested_labels(server, "lay", "tile", hex=hex_)
    rotation, *_ = await suggested_labels(server, "lay", "rotation", hex=hex_, tile=tile)
    laid = await railway.slash(server.ann, "lay", hex=hex_, tile=tile, rotation=rotation)
    assert "lays tile" in english(laid)
    *_, nothing = await suggested_labels(server, "run", "routes")
    assert "earns nothing" in english(await railway.slash(server.ann, "run", routes=nothing))
    (train,) = await suggested_labels(server, "offer", "train")
    offered = await railway.slash(server.ann, "offer", company="LNWR", train=train, price="10")
    assert "for a 2-train" in english(offered)


async def test_a_round_can_be_typed_as_it_is_shown(server, railway):
    await railway.start()
    while (await railway.position()).round == "SR1":
        await server.play_by_default(1)
    earlier = await railway.slash(server.dev, "shares", round=PRIVATE(round_name("SR1")))
    assert english(earlier) == "**Shares** at the end of stock round 1"
    now, *_ = await suggested_labels(server, "map", "round")
    assert "**Map** in" in english(await railway.slash(server.dev, "map", round=now))


async def test_the_rules_and_the_set_up_are_shown_whole(server, railway):
    await railway.start(4, units="1+2+3")
    for title, text in topics((await railway.view()).setup).items():
        shown = private_text(await server.slash(server.ann, "rules", topic=PRIVATE(title)))
        assert in_english(shown).endswith(ENGLISH(text)[-20:])
    sheet = await railway.slash(server.dev, "setup", units="1+2+3", players=9, minors=7)
    assert english(sheet).endswith("Count its minors as added.")
