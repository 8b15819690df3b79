"""A hint tells its reader nothing of other players' secrets, or of the table's seed."""

from dataclasses import replace

from tests.bot.railway_1825.driver import Panel, RailwayDriver
from tests.bot.sim_server import press, private, private_text
from tests.engine.railway_1825.table import Table


async def hint_text(server, person):
    panel = private(await server.slash(person, "game status"))
    return private_text(await press(person, panel, "Hint"))


async def change_seed(server, seed):
    async with server.bot.store.transaction() as db:
        await db.tables.save(replace(await db.tables.latest_in(server.channel.id), seed=seed))
    assert (await server.table()).seed == seed


async def test_a_hint_for_a_lot_is_the_same_whatever_a_rival_has_bid(server, movie_maker):
    await movie_maker.auction()
    hints = set()
    for amount in ("10k", "700k"):
        await server.slash(server.bob, "bid", amount=amount, confirm=True)
        hints.add(await hint_text(server, server.cleo))
    (hint,) = hints
    assert "Bid up to" in hint


async def test_a_hint_in_1825_is_the_same_whatever_the_seed_and_a_rivals_plan(server):
    table = Table().found("GWR", (0, 60, 20), "2").found("LNWR", (60, 0), "2 2")
    driver = await RailwayDriver(server).start_from(
        table.track("V12:9:1 V18:9:1").operate("LNWR", then=("GWR",))
    )
    before = await hint_text(server, server.ann)
    plan = Panel(server.bob, private(await driver.slash(server.bob, "plan")))
    for label in ("GWR", "V16", "1", "Run the best", "Pay", "Buy a 2-train", "Queue the turn"):
        await plan.press(label)
    await change_seed(server, "another seed")
    assert "Lay tile" in before
    assert await hint_text(server, server.ann) == before
