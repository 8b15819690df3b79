"""An undo or a rewind also puts right what hangs on the state: orders, clocks, seats and votes."""

import pytest

from bot.railway_1825.orders import ORDERS_JSON
from engine.railway_1825.orders import Lookout, Orders
from engine.railway_1825.state import StockTurn
from tests.bot.db_files import sql
from tests.bot.railway_1825.driver import RailwayDriver
from tests.bot.railway_1825.test_operating import great_western
from tests.bot.sim_server import assert_accepted, labels, press, private, private_text
from tests.bot.test_deadlines import deadline
from tests.engine.movie_maker.table import ANN


async def until_offered_a_purchase(server, **options):
    await server.start(**options)
    while "Buy" not in labels(server.last())[0]:
        await server.play_by_default(1)
    return await server.awaited_player()


async def rewind(server, moves):
    asked = private(await server.slash(server.mod, "mod rewind", moves=moves))
    await press(server.mod, asked, "Rewind")


async def allow(server):
    await press(server.mod, server.last_with_button("Allow"), "Allow")


@pytest.fixture
async def railway(server):
    """Unit 2, with the privates sold."""
    railway = await RailwayDriver(server).start(units="2")
    rules = (await server.session()).rules
    while (await railway.position()).undealt or (await railway.position()).returned:
        await server.play_as(lambda view, decision: rules.legal(view, decision)[0], 1)
    assert isinstance((await railway.position()).turn, StockTurn)
    return railway


async def test_undoing_what_orders_started_stops_them_and_play_goes_on(server, railway):
    buyer = await server.awaited_player()
    await railway.slash(buyer, "orders", buy="LNWR")
    assert "LNWR" in (await railway.position()).companies
    await server.slash(buyer, "game undo")
    assert "stopped. A move was taken back." in server.last().content
    assert_accepted(await railway.slash(buyer, "pass"))
    assert (await railway.position()).companies == {}
    assert (await server.table()).halt is None


async def test_orders_do_not_buy_an_undone_share_again_when_somebody_else_acts(server, railway):
    buyer = await server.awaited_player()
    await railway.slash(buyer, "orders", buy="LNWR")
    other = await server.awaited_player()
    await server.slash(buyer, "game undo")
    await railway.slash(other, "orders", **{"pass": True})
    assert (await railway.position()).companies == {}
    assert await server.awaited_player() is buyer


async def test_orders_report_no_sale_that_was_undone(server):
    railway = await RailwayDriver(server).start_from(great_western().trade(ANN))
    await railway.slash(server.cleo, "orders", **{"pass": True})
    await railway.slash(server.ann, "sell", what="GWR")
    await railway.slash(server.ann, "done")
    assert "sold GWR" in private_text(await railway.slash(server.cleo, "orders"))
    await server.slash(server.ann, "game undo")
    assert "sold" not in private_text(await railway.slash(server.cleo, "orders"))


async def test_orders_that_the_first_release_left_in_the_future_stop(server, railway):
    buyer = await server.awaited_player()
    stale = Orders("LNWR", lookout=Lookout(1, (), ("LNWR",), 1, (("LNWR", 0),)))
    sql(
        server.database,
        "UPDATE seats SET orders = ? WHERE user_id = ?",
        ORDERS_JSON.dump_json(stale).decode(),
        buyer.id,
    )
    assert_accepted(await railway.slash(buyer, "pass"))
    assert (await server.table()).halt is None


async def test_offers_and_undos_do_not_put_a_deadline_off(server):
    await server.start()
    mover, due = await server.awaited_player(), deadline(server.last())
    other = next(person for person in server.people if person is not mover)
    await server.wait(hours=23)
    for amount in ("10k", "20k"):
        await server.slash(mover, "trade", player=other, give=amount, get="nothing")
    for _ in range(2):
        await server.slash(mover, "game undo")
    assert (await server.session()).view().position.offers == ()
    assert deadline(server.last_with_button("Roll")) == due
    await server.wait(hours=1)
    assert f"Time is up for **{mover.name}**" in server.last().content


@pytest.mark.parametrize("hours", [(23, 0), (1, 22)], ids=["moved late", "undone late"])
async def test_a_reopened_decision_has_its_old_deadline(server, hours):
    buyer = await until_offered_a_purchase(server)
    due = deadline(server.last())
    await server.wait(hours=hours[0])
    await server.slash(buyer, "buy")
    await server.wait(hours=hours[1])
    await server.restart()
    await server.slash(buyer, "game undo")
    assert (deadline(server.last()), server.pinged(server.last())) == (due, {buyer.id})
    await server.wait(hours=1)
    assert any("Time is up" in message.content for message in server.public()[-2:])


async def test_once_its_time_is_up_a_move_takes_a_vote_and_then_gets_only_a_warning(server):
    buyer = await until_offered_a_purchase(server)
    await server.wait(hours=23)
    await server.slash(buyer, "buy")
    await server.wait(hours=2)
    assert "asked the table" in private_text(await server.slash(buyer, "game undo"))
    await allow(server)
    left = deadline(server.last_with_button("Buy")) - server.env.now()
    assert left.total_seconds() == 4 * 3600


async def test_a_default_cannot_be_undone_for_more_time(server):
    await server.start()
    silent = await server.awaited_player()
    await server.wait(days=1)
    assert "no move of your own" in await server.unchanged_by(server.slash(silent, "game undo"))


async def test_a_rewind_past_a_missed_deadline_forgets_the_miss(server):
    await server.start()
    await server.wait(days=1)
    assert sum(member.misses for member in (await server.table()).members) == 1
    await rewind(server, 1)
    assert sum(member.misses for member in (await server.table()).members) == 0


async def test_with_routine_on_an_undo_is_of_the_last_own_choice_and_is_not_redone(server):
    buyer = await until_offered_a_purchase(server)
    before = (await server.session()).state
    await server.slash(buyer, "buy")
    for person in server.people[:3]:
        await server.slash(person, "orders", preset="routine")
    seat = (await server.table()).seat_of(buyer.id)
    assert sql(server.database, "SELECT 1 FROM log WHERE agent = 'orders' AND seat = ?", seat)
    await server.slash(buyer, "game undo")
    assert f":\n> **{buyer.name}** buys" in server.last().content
    await allow(server)
    other = next(person for person in server.people if person is not buyer)
    await server.slash(other, "orders", preset="auto-roll")
    assert (await server.session()).state == before


async def test_a_request_that_lapsed_can_be_made_again_but_not_one_that_was_refused(server):
    buyer = await until_offered_a_purchase(server)
    await server.slash(buyer, "buy")
    other = next(person for person in server.people if person is not buyer)
    await server.slash(other, "trade", player=buyer, give="10k", get="nothing")
    await server.slash(buyer, "game undo")
    await server.slash(other, "trade", player=buyer, give="20k", get="nothing")
    assert any("lapsed" in message.content for message in server.public())
    assert "asked the table" in private_text(await server.slash(buyer, "game undo"))
    await press(other, server.last(), "Refuse")
    assert "already asked" in await server.unchanged_by(server.slash(buyer, "game undo"))


async def test_a_vote_shows_the_whole_turn_and_what_it_costs_each_voter(server):
    railway = await RailwayDriver(server).start_from(great_western())
    panel = await (await railway.operate()).press("V16")
    await (await (await (await panel.press("1")).press("Run the best")).press("Pay")).post()
    await server.wait(days=1)
    await server.slash(server.ann, "game undo")
    vote = server.last().content
    assert [told for told in ("lays tile", "runs for £40", "**Bob** £8") if told not in vote] == []
    view, had = await railway.view(), great_western().state.players
    lost = [now.cash - then.cash for now, then in zip(view.position.players, had, strict=True)]
    assert lost[0] >= 24
    assert f"Cash: **Ann** −£{lost[0]}, **Bob** −£{lost[1]}, **Cleo** no change." in vote


async def test_a_vote_on_many_moves_says_how_many_it_cannot_show(server):
    await server.start()
    await server.play_by_default(90)
    asked = private_text(await server.slash(server.mod, "mod rewind", moves=60))
    assert "more moves, which `/game log` shows.\nCash: " in asked


@pytest.mark.parametrize("leaving", ["resigns", "is kicked"])
async def test_a_rewind_past_a_change_of_gm_keeps_the_film_and_its_new_gm(server, leaving):
    await server.slash(server.mod, "setup", starters="everyone")
    await server.slash(server.ann, "game new", game="lca")
    for person in (server.bob, server.cleo):
        await server.slash(person, "game join")
    await server.slash(server.ann, "game start")
    await server.slash(server.ann, "lca title", title="Fog")
    await server.slash(server.ann, "lca chair", player=server.cleo)
    if leaving == "resigns":
        await server.slash(server.ann, "game resign", confirm=True)
    else:
        await server.slash(server.mod, "mod kick", player=server.ann, confirm=True)
    await rewind(server, 2)
    session = await server.session()
    film = session.view().film
    assert (session.table.live, film.title, film.gm, film.left) == (True, None, 2, (0,))


async def test_a_rewind_does_not_bring_back_somebody_who_resigned(server):
    await server.start()
    await server.play_by_default(2)
    await server.slash(server.cleo, "game resign", confirm=True)
    await rewind(server, 1)
    assert (await server.session()).in_play() == [0, 1]
