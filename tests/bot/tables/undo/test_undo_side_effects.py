"""An undo or a rewind also puts right what hangs on the state: orders, clocks, seats and votes."""

import re

import pytest

from bot.railway_1825.kept_plans import ORDERS_JSON
from engine.railway_1825.actions import BuyPrivate, EndTurn, Turn
from engine.railway_1825.lookout import Lookout
from engine.railway_1825.orders import Orders
from engine.railway_1825.state import StockTurn
from tests.bot.db_files import sql
from tests.bot.faults import wait_until_warned
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.railway_1825.driver import RailwayDriver
from tests.bot.railway_1825.test_operating import great_western
from tests.bot.sim_server import assert_accepted, labels, press, private, private_text
from tests.bot.tables.test_deadlines import deadline
from tests.engine.movie_maker.table import ANN, BOB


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
    rules = (await server.loaded()).rules

    def buy_a_private(view, decision):
        purchases = (move for move in rules.legal(view, decision) if isinstance(move, BuyPrivate))
        return Turn((next(purchases), EndTurn()))

    for _ in (await railway.position()).undealt:
        await server.play_as(buy_a_private, 1)
    assert (await railway.position()).undealt == ()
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


async def test_offers_and_undos_do_not_put_a_deadline_off(server, movie_maker):
    await movie_maker.give(ANN, locations=2)
    mover, other, due = server.ann, server.bob, deadline(server.last())
    await server.wait(hours=23)
    for amount in ("10k", "20k"):
        await server.slash(mover, "trade", player=other, give="location", get=amount)
    assert len((await movie_maker.position()).offers) == 2
    for _ in range(2):
        await server.slash(mover, "game undo")
    assert (await server.loaded()).view().position.offers == ()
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
    assert (deadline(server.last()), server.pinged(server.last())) == (due, set())
    await server.wait(hours=1)
    assert any("Time is up" in message.content for message in server.public()[-2:])


async def test_an_undo_does_not_count_downtime_against_its_maker(server):
    buyer = await until_offered_a_purchase(server)
    await server.slash(buyer, "buy")
    await server.restart(down_for=2 * 86400)
    await server.slash(buyer, "game undo")
    assert (deadline(server.last()) - server.env.now()).total_seconds() == 24 * 3600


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
    before = (await server.loaded()).state
    await server.slash(buyer, "buy")
    told = next(line for line in server.last().content.splitlines() if " £" in line)
    for person in server.people[:3]:
        await server.slash(person, "orders", preset="routine")
    seat = (await server.table()).seat_of(buyer.id)
    assert sql(server.database, "SELECT 1 FROM log WHERE made_by = 'orders' AND seat = ?", seat)
    await server.slash(buyer, "game undo")
    assert f":\n> {told}" in server.last().content
    await allow(server)
    other = next(person for person in server.people if person is not buyer)
    await server.slash(other, "orders", preset="auto-roll")
    assert (await server.loaded()).state == before


async def test_a_request_that_lapsed_can_be_made_again_but_not_one_that_was_refused(
    server, movie_maker
):
    await movie_maker.give(BOB, locations=2)
    await movie_maker.land("Production Card")
    buyer, other = server.ann, server.bob
    await server.slash(buyer, "buy")
    await server.slash(other, "trade", player=buyer, give="location", get="10k")
    await server.slash(buyer, "game undo")
    await server.slash(other, "trade", player=buyer, give="location", get="20k")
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
    assert re.search(r"more moves, which </game log:\d+> shows.\nCash: ", asked)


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
    loaded = await server.loaded()
    film = loaded.view().film
    assert (loaded.table.live, film.title, film.gm, film.left) == (True, None, 2, (0,))


async def test_a_rewind_does_not_bring_back_somebody_who_resigned(server):
    await server.start()
    await server.play_by_default(2)
    await server.slash(server.cleo, "game resign", confirm=True)
    await rewind(server, 1)
    assert (await server.loaded()).in_play() == [0, 1]


async def test_a_rewind_forgets_only_the_misses_that_it_takes_back(server, movie_maker):
    await movie_maker.land("Production Card")
    sql(server.database, "UPDATE seats SET misses = 2 WHERE seat = 0")
    await server.wait(days=1)
    await rewind(server, 1)
    assert (await server.table()).members[ANN].misses == 2
    await server.slash(server.mod, "mod skip")
    await rewind(server, 1)
    assert (await server.table()).members[ANN].misses == 2


async def test_held_orders_are_told_of_and_go_on_once_they_are_set_again(server, movie_maker):
    await movie_maker.land("Production Card")
    await server.slash(server.ann, "buy")
    await server.slash(server.ann, "orders", preset="routine")
    await server.slash(server.ann, "game undo")
    assert "standing orders wait" in server.last().content
    await server.slash(server.ann, "orders")
    assert await server.awaited_player() is server.ann
    await server.slash(server.ann, "orders", preset="routine")
    assert await server.awaited_player() is server.bob


async def test_a_newcomer_cannot_undo_their_predecessors_move(server, movie_maker):
    await movie_maker.land("Production Card")
    await server.slash(server.ann, "buy")
    await server.slash(
        server.mod, "mod replace", player=server.ann, newcomer=server.dev, confirm=True
    )
    assert "no move of your own" in await server.unchanged_by(server.slash(server.dev, "game undo"))


async def test_a_vote_does_not_tell_a_bid_and_leaves_out_a_departure(server, movie_maker):
    await movie_maker.give(ANN, locations=1)
    await server.slash(server.ann, "auction", item="location")
    await server.slash(server.bob, "bid", amount="90k")
    await server.slash(server.ann, "game resign", confirm=True)
    await server.slash(server.bob, "game undo")
    assert "asks to undo.\nThat takes back a move.\n" in server.last().content


async def offer_for_a_train(server, railway):
    panel = private(await railway.slash(server.ann, "offer", company="LNWR", train="2", price="10"))
    await press(server.ann, panel, "Post")
    assert await server.awaited_player() is server.bob


async def test_offering_for_a_train_and_withdrawing_brings_no_new_clock(server):
    railway = await RailwayDriver(server).start_from(great_western(step="trains"))
    due = deadline(server.last())
    await server.wait(hours=23)
    await offer_for_a_train(server, railway)
    await railway.slash(server.ann, "answer", accept=False)
    assert deadline(server.last()) == due
    await server.slash(server.ann, "game undo")
    assert await server.awaited_player() is server.bob
    await railway.slash(server.ann, "answer", accept=False)
    assert deadline(server.last()) == due


async def test_a_director_whose_turn_comes_back_at_night_is_warned_on_waking(server):
    railway = await RailwayDriver(server).start_from(great_western(step="trains"))
    await wait_until_warned(server)
    await offer_for_a_train(server, railway)
    await server.slash(server.ann, "notify", zone="Etc/UTC", quiet="20-23")
    await railway.slash(server.bob, "answer", accept=False)
    await server.wait(hours=3)
    assert "time runs out" in server.last().content
    assert server.pinged(server.last()) == {server.ann.id}


@pytest.mark.parametrize(("used", "left"), [(5, 19), (23, 4)])
async def test_a_directors_clock_stands_still_while_the_seller_thinks(server, used, left):
    railway = await RailwayDriver(server).start_from(great_western(step="trains"))
    for _ in range(used):
        await server.wait(hours=1)
    await offer_for_a_train(server, railway)
    await server.wait(hours=10)
    await railway.slash(server.bob, "answer", accept=False)
    assert (deadline(server.last()) - server.env.now()).total_seconds() == left * 3600
    assert server.pinged(server.last()) == {server.ann.id}


async def test_a_playing_moderator_gets_no_new_clock_from_a_pause_or_a_move(server):
    server.people[0] = server.mod
    await MovieMakerDriver(server).start()
    due, other = deadline(server.last()), server.guild.create_text_channel("other")
    await server.wait(hours=23)
    await server.slash(server.mod, "mod pause")
    await server.slash(server.mod, "mod resume")
    await server.slash(server.mod, "mod move", channel=other)
    assert deadline(server.last(other)) == due


async def test_a_playing_moderators_pause_keeps_what_was_left_of_each_of_their_clocks(server):
    server.people[0] = server.mod
    movie_maker = await MovieMakerDriver(server).start()
    await movie_maker.give(BOB, locations=1)
    await server.wait(hours=5)
    await server.slash(server.bob, "auction", item="location")
    await server.wait(hours=2)
    await server.slash(server.mod, "mod pause")
    await server.wait(days=3)
    await server.slash(server.mod, "mod resume")
    now = server.env.now()
    left = [deadline(server.last_with_button(label)) - now for label in ("Pass", "Roll")]
    assert [round(time.total_seconds() / 3600) for time in left] == [22, 17]
