"""Nobody buys time and nobody loses it, whatever players, moderators and the host's clock do."""

import asyncio
import re
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.app import create_bot
from bot.clock import HOUR, SystemClock
from tests.bot.faults import timed_out
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.movie_maker.test_long_turns import decline_card, end_turn
from tests.bot.railway_1825.driver import RailwayDriver
from tests.bot.railway_1825.test_operating import great_western
from tests.bot.seasons.test_seasons import Cup
from tests.bot.sim_server import assert_accepted, labels, press, private, private_text
from tests.bot.tables.test_deadlines import deadline
from tests.bot.tables.undo.test_undo_side_effects import offer_for_a_train
from tests.engine.movie_maker.table import ANN, BOB, about_to_land
from tests.engine.railway_1825.table import Table


class SettableClock(SystemClock):
    """The host's clock, which can be wrong. A sleep, like the kernel's, takes no notice."""

    ahead = timedelta()

    def now(self):
        return super().now() + self.ahead


@pytest.fixture
def clock():
    return SettableClock()


@pytest.fixture
def simcord_bot(tmp_path, clock):
    return create_bot(tmp_path / "backlot.db", clock=clock, seeds=lambda: "a fixed seed")


def hours_left(server, clock, label="Roll"):
    return (deadline(server.last_with_button(label)) - clock.now()) / timedelta(hours=1)


def shown_times(message):
    return [int(moment) for moment in re.findall(r"<t:(\d+):R>", message.content)]


async def test_moving_quiet_hours_every_eleven_hours_holds_a_turn_for_two_days_at_most(
    server, movie_maker
):
    for hour in range(0, 48, 11):
        quiet = f"{hour % 24}-{(hour + 12) % 24}"
        await server.slash(server.ann, "notify", zone="Etc/UTC", quiet=quiet)
        await server.wait(hours=min(11, 48 - hour))
    assert timed_out(server)


async def test_a_move_to_another_zone_reaches_the_reminder_that_is_waiting(server):
    for person in server.people:
        await server.slash(person, "notify", zone="London", quiet="21-9")
    await server.wait(days=2, hours=10)
    await MovieMakerDriver(server).start()
    reply = private_text(await server.slash(server.ann, "notify", zone="Los Angeles"))
    assert "no more than 12 hours in any 24" in reply
    await server.wait(hours=11, minutes=59)
    assert "reminder" not in server.last().content
    await server.wait(minutes=1)
    assert "reminder" in server.last().content


@pytest.mark.parametrize("looks_in", [False, True])
async def test_a_host_that_sleeps_for_three_days_takes_no_time(
    server, movie_maker, clock, looks_in
):
    await server.wait(hours=21)
    clock.ahead += timedelta(days=3)
    if looks_in:
        await server.slash(server.bob, "game status")
        assert hours_left(server, clock) == 3
    await server.wait(hours=2, minutes=59)
    assert not timed_out(server)
    await server.wait(minutes=1)
    assert timed_out(server)


async def test_a_host_that_sleeps_names_no_champion(server, clock):
    cup = await Cup(server).open(3, rounds=1, final=False, days=2)
    await cup.start()
    clock.ahead += timedelta(days=3)
    await server.wait(days=1)
    assert "champion" not in cup.announced()
    assert shown_times(cup.message) == [(clock.now() + timedelta(days=1)).timestamp()]


@pytest.mark.parametrize("put_right", ["at a restart", "while running"])
async def test_a_start_with_the_date_a_year_ahead_moves_no_deadline(
    server, movie_maker, clock, put_right
):
    await server.wait(hours=5)
    clock.ahead = timedelta(days=365)
    await server.restart(clock=clock)
    await server.wait(hours=1)
    if put_right == "at a restart":
        await server.restart(clock=(clock := SettableClock()))
    else:
        clock.ahead = timedelta()
    await server.wait(hours=17, minutes=59)
    assert hours_left(server, clock) == pytest.approx(1 / 60)
    await server.wait(minutes=1)
    assert timed_out(server)


async def test_a_pause_keeps_what_was_left_but_leaves_a_warnings_time(server, movie_maker, clock):
    for used, left in ((5, 19), (18, 4)):
        await server.wait(hours=used)
        await server.slash(server.mod, "mod pause")
        await server.wait(days=3)
        await server.slash(server.mod, "mod resume")
        assert hours_left(server, clock) == left


async def test_a_long_turn_shows_the_earlier_deadline_of_an_auction(server, clock):
    game = await MovieMakerDriver(server).start(turns="long")
    await decline_card(game, "turk-logan")
    await end_turn(game)
    await server.wait(hours=12)
    await server.slash(server.bob, "pass")
    while (await game.position()).turn == BOB:
        await game.land("Box Office Flop")
    now = int(clock.now().timestamp())
    assert shown_times(server.last()) == [now + 12 * HOUR, now + 24 * HOUR]
    panel = private_text(await press(server.cleo, server.last(), "My move"))
    assert f"Deadline: <t:{now + 12 * HOUR}:R>" in panel
    await server.wait(hours=12)
    assert (await game.position()).auctions == ()


@pytest.mark.parametrize("turns", ["single", "long"])
async def test_time_stands_still_for_one_offer_a_turn(server, clock, turns):
    game = await MovieMakerDriver(server).start(turns=turns)
    await game.give(ANN, locations=2)
    await server.wait(hours=10)
    for price, left in (("10k", 14), ("20k", 8)):
        await server.slash(server.ann, "trade", player=server.bob, give="location", get=price)
        await server.wait(hours=20 if price == "10k" else 6)
        await server.slash(server.bob, "offer decline")
        assert hours_left(server, clock) == left
    assert not timed_out(server)


async def test_offer_after_offer_brings_a_director_one_warnings_time_in_all(server, clock):
    railway = await RailwayDriver(server).start_from(great_western(step="trains"))
    await server.wait(hours=23)
    for left in (4, 1):
        await offer_for_a_train(server, railway)
        await railway.slash(server.bob, "answer", accept=False)
        assert (deadline(server.last()) - clock.now()) == timedelta(hours=left)
        await server.wait(hours=3)


@pytest.mark.parametrize("by", ["channel", "dm"])
async def test_a_player_is_told_of_a_missed_deadline_and_of_a_stand_in(server, movie_maker, by):
    def told():
        pings = [one.content for one in server.public() if server.ann.id in server.pinged(one)]
        return "\n".join(server.dms(server.ann) if by == "dm" else pings)

    await server.slash(server.ann, "notify", by=by)
    await server.arrange(lambda state: about_to_land(state, "Box Office Flop"))
    await server.wait(days=1)
    assert "you missed a deadline, so I moved for you" in told()
    await server.slash(server.mod, "mod replace", player=server.ann)
    assert "the computer has your seat" in told()


async def test_the_last_card_leaves_the_auction_that_holds_the_game_up_last(server):
    game = await MovieMakerDriver(server).start(turns="long")
    await decline_card(game, "turk-logan")
    await end_turn(game)
    await server.slash(server.bob, "pass")
    await server.arrange(
        lambda state: replace(
            state, deck=state.deck[:1], position=replace(state.position, cards_left=1)
        ),
        repost=False,
    )
    await game.land("Production Card")
    await press(server.bob, server.last(), "Buy")
    assert (await server.table()).live
    assert "Pass" in labels(server.last())
    assert server.cleo.mention in server.last().content


async def test_a_clock_that_leaps_past_the_next_step_has_the_prompt_edited(
    server, movie_maker, clock
):
    clock.ahead = timedelta(days=3)
    await server.lobby(channel=server.guild.create_text_channel("other"))
    assert hours_left(server, clock) == 24


async def test_an_auction_shows_the_deadline_of_the_long_turn_that_would_pass_it(server, clock):
    game = await MovieMakerDriver(server).start(turns="long")
    await game.give(BOB, locations=2)
    await server.wait(hours=10)
    await server.slash(server.bob, "auction", item="location")
    auction = next(one for one in reversed(server.public()) if "for **Cleo**" in one.content)
    now = int(clock.now().timestamp())
    assert shown_times(auction) == [now + 14 * HOUR, now + 24 * HOUR]


async def test_a_decline_that_is_undone_stops_the_makers_time_again(server, movie_maker):
    await movie_maker.give(ANN, locations=2)
    await server.slash(server.ann, "trade", player=server.bob, give="location", get="10k")
    await server.slash(server.bob, "offer decline")
    await server.slash(server.bob, "game undo")
    assert "pauses your clock" in server.last_with_button("Roll").content


async def test_an_undo_in_quiet_hours_buys_no_time(server, movie_maker):
    await movie_maker.land("2 Locations")
    await server.wait(hours=23)
    await server.slash(server.ann, "notify", zone="Etc/UTC", quiet="23-1")
    await press(server.ann, server.last_with_button("No thanks"), "No thanks")
    await server.slash(server.ann, "game undo")
    await server.wait(hours=3)
    assert timed_out(server)


async def test_undoing_what_orders_chose_counts_no_time_for_which_the_bot_was_down(server, clock):
    railway = await RailwayDriver(server).start_from(Table().found("LNWR", (10, 20)).trade(ANN))
    await railway.slash(server.bob, "orders", buy="LNWR")
    await railway.slash(server.ann, "pass")
    await server.wait(hours=5)
    clock.ahead = timedelta(days=3)
    await server.slash(server.bob, "game undo")
    assert (deadline(server.last()) - clock.now()) == timedelta(hours=19)


async def test_however_a_game_is_woken_its_player_is_called_in_the_last_message(server):
    await MovieMakerDriver(server).start(timing="relaxed")
    await server.wait(days=22)
    await server.slash(server.bob, "game join")
    assert "Roll" in labels(server.last())
    assert server.pinged(server.last()) == {server.ann.id}


async def test_an_undo_finds_the_allowance_of_a_turn_however_much_was_answered_in_it(server, clock):
    game = await MovieMakerDriver(server).start(turns="long")
    await game.give(BOB, locations=9)
    await server.wait(hours=10)
    for _ in range(9):
        assert_accepted(await server.slash(server.bob, "auction", item="1 location"))
        for person in (server.cleo, server.ann):
            assert_accepted(await server.slash(person, "bid", amount="50k"))
    await end_turn(game)
    await server.slash(server.ann, "game undo")
    await press(server.mod, server.last(), "Allow")
    assert hours_left(server, clock) == 14


async def test_an_offer_to_somebody_who_is_away_buys_no_time(server):
    game = await MovieMakerDriver(server).start()
    await game.give(ANN, locations=2)
    await server.slash(server.cleo, "notify", away=10)
    await server.wait(hours=23)
    await server.slash(server.ann, "trade", player=server.cleo, give="location", get="10k")
    await server.wait(hours=1, minutes=1)
    assert timed_out(server)


async def test_a_pause_made_while_the_date_was_wrong_can_be_lifted(server, clock):
    await server.lobby([server.ann, server.mod])
    await server.slash(server.mod, "game start")
    clock.ahead = timedelta(days=365)
    await server.slash(server.mod, "mod pause")
    clock.ahead = timedelta()
    await server.wait(days=8)
    await server.slash(server.ann, "game wake")
    assert (await server.table()).halt is None


async def test_time_runs_on_after_a_reconnect_that_is_quicker_than_the_disk(server):
    await server.start()
    with server.bot_scope():
        await asyncio.gather(server.bot.on_shard_disconnect(0), server.bot.on_shard_resumed(0))
    await server.wait(hours=24, minutes=1)
    assert timed_out(server)


async def test_an_absence_that_a_clock_put_back_repeats_buys_no_time_either(server, clock):
    game = await MovieMakerDriver(server).start()
    await game.give(ANN, locations=2)
    clock.ahead = timedelta(hours=7)
    await server.slash(server.cleo, "notify", away=10)
    clock.ahead = timedelta()
    await server.slash(server.ann, "trade", player=server.cleo, give="location", get="10k")
    await server.wait(hours=31, minutes=1)
    assert timed_out(server)


@pytest.mark.parametrize("is_alone", [False, True])
async def test_only_somebody_with_others_to_play_on_is_told_that_they_can(server, is_alone):
    await server.start(2)
    await server.slash(server.ann, "notify", by="dm")
    if is_alone:
        await server.slash(server.mod, "mod replace", player=server.bob)
    await server.wait(days=6)
    text = "\n".join(server.dms(server.ann))
    assert "you missed a deadline" in text
    assert ("can now play on without you" in text) is not is_alone


@pytest.mark.parametrize("who_ends_it", ["ann", "bob"])
async def test_a_directors_time_stands_still_for_one_offer_a_turn(server, clock, who_ends_it):
    railway = await RailwayDriver(server).start_from(great_western(step="trains"))
    for left in (24, 9, 4):
        await offer_for_a_train(server, railway)
        await server.wait(hours=15)
        await railway.slash(getattr(server, who_ends_it), "answer", accept=False)
        assert (deadline(server.last()) - clock.now()) == timedelta(hours=left)
    await offer_for_a_train(server, railway)
    await server.wait(hours=15)
    await railway.slash(getattr(server, who_ends_it), "answer", accept=False)
    await server.wait(minutes=1)
    assert timed_out(server)


async def test_going_away_from_an_offer_calls_its_maker_with_a_warnings_time(server, clock):
    game = await MovieMakerDriver(server).start()
    await game.give(ANN, locations=2)
    await server.wait(hours=23, minutes=50)
    await server.slash(server.ann, "trade", player=server.cleo, give="location", get="10k")
    await server.wait(hours=10)
    await server.slash(server.cleo, "notify", away=1)
    assert server.pinged(server.last()) == {server.ann.id}
    assert hours_left(server, clock) == 4


async def test_a_player_who_goes_away_after_their_warning_is_warned_again_on_their_return(
    server, movie_maker, clock
):
    await server.wait(hours=21)
    await server.slash(server.ann, "notify", away=5)
    await server.wait(days=5)
    assert server.pinged(server.last()) == {server.ann.id}
    assert "Then I will roll for you" in server.last().content
    assert hours_left(server, clock) == 3


async def test_my_move_shows_no_deadline_to_somebody_whose_stand_in_is_awaited(server, movie_maker):
    await server.slash(server.mod, "mod replace", player=server.ann)
    await press(
        server.mod, private(await server.slash(server.mod, "mod rewind", moves=1)), "Rewind"
    )
    assert ANN in (await server.loaded()).decisions()[0].seats
    assert "<t:" not in private_text(await server.slash(server.ann, "game status"))
