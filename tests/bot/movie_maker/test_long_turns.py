"""A long turn at the table: one message, one call and one deadline."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from bot.tables.log.narration import entry_lines
from engine.movie_maker import actions as do
from engine.movie_maker.state import ToBuy
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.privacy.test_names_and_erasure import set_nickname
from tests.bot.sim_server import assert_accepted, labels, press, private
from tests.engine.movie_maker.table import ANN, BOB, CLEO, about_to_roll, with_producer

FLOP, BAD_PUBLICITY = "Box Office Flop", "Bad Publicity"  # nothing happens without a film
BEARER = "Bank to Pay Bearer"


@pytest.fixture
async def game(server, request):
    return await MovieMakerDriver(server).start(turns="long", **getattr(request, "param", {}))


def turn_message(server):
    return server.last_with_button("Hand")


def deadline(message):
    return re.findall(r"<t:(\d+):R>", message.content)


async def decline_card(game, card):
    await game.land("Production Card", card)
    assert_accepted(await press(game.server.ann, turn_message(game.server), "Auction it"))


async def end_turn(game):
    while (await game.position()).turn == ANN:
        await game.land(FLOP)


async def test_a_turn_is_one_message_whose_story_grows_and_whose_board_follows_each_roll(
    server, game
):
    first, boards = turn_message(server), []
    assert "you have 6 rolls" in first.content
    for square in (FLOP, BEARER, BAD_PUBLICITY):
        await game.land(square)
        (board,) = server.last().attachments
        boards.append(board.description)

    assert server.last().id == first.id
    assert len(set(boards)) == 3
    (told,) = (line for line in server.last().content.splitlines() if "**Ann**" in line)
    assert "£300k" in told  # the other two rolls changed nothing
    assert "3 rolls remain" in server.last().content


async def test_roll_on_stops_at_the_first_choice(server, game):
    # From square 28 a 2 reaches the flop, which asks nothing of one with no film.
    await server.arrange(lambda state: about_to_roll(with_producer(state, ANN, square=28), 2))
    await press(server.ann, turn_message(server), "Roll on")

    position = await game.position()
    assert isinstance(position.question, ToBuy)
    assert position.turn == ANN
    assert position.rolls_left <= 4


async def test_roll_on_never_rolls_for_the_next_turn(server, game):
    def last_roll_of_a_double_turn(state):
        state = about_to_roll(with_producer(state, ANN, square=28), 2)
        return replace(state, position=replace(state.position, rolls_left=0, turn_number=3))

    await server.arrange(last_roll_of_a_double_turn)
    await server.slash(server.ann, "roll", on=True)
    position = await game.position()
    assert (position.turn, position.turn_number, position.rolls_left) == (ANN, 4, 5)


@pytest.mark.parametrize("game", [{"auction": "sealed"}, {"auction": "open"}], indirect=True)
async def test_the_others_are_called_once_when_the_turn_ends(server, game):
    first = turn_message(server)
    await decline_card(game, "turk-logan")
    await decline_card(game, "rosa-lee")
    assert server.since(first) == []

    await end_turn(game)
    posted = server.since(first)
    pings = [user for message in posted for user in server.pinged(message)]
    assert sorted(pings) == sorted([server.bob.id, server.cleo.id])
    assert ["Turk Logan" in posted[0].content, "Rosa Lee" in posted[1].content] == [True, True]
    assert "answer 2 auctions before you roll" in posted[-1].content


async def test_a_sitting_goes_from_the_auctions_to_the_dice_in_one_message(server, game):
    await decline_card(game, "turk-logan")
    await decline_card(game, "rosa-lee")
    await end_turn(game)
    message = server.last()
    assert "Before you roll" in await server.unchanged_by(server.slash(server.bob, "roll"))

    lots = private(await press(server.bob, message, "All lots"))
    await press(server.bob, lots, "Pass ①")
    assert "bid for" in server.last().content
    assert_accepted(await press(server.bob, server.last(), "Pass"))
    assert server.last().id == message.id
    assert labels(server.last())[:2] == ["Roll on", "Roll once"]


async def test_rolling_does_not_renew_the_turns_deadline(server, game):
    await server.wait(hours=5)
    before = deadline(turn_message(server))
    await server.slash(server.ann, "roll")
    assert (await game.position()).turn == ANN
    assert deadline(turn_message(server)) == before != []


@pytest.mark.parametrize("game", [{"auction": "open"}], indirect=True)
async def test_a_bid_that_the_dice_cancel_renews_no_clock(server, game):
    await game.give(BOB, cash=200_000)
    await decline_card(game, "turk-logan")
    await end_turn(game)
    (due,) = deadline(turn_message(server))
    await server.wait(hours=5)
    assert_accepted(await server.slash(server.bob, "bid", amount="200k", confirm=True))
    await game.land("Charity Performance")

    auction, turn = server.public()[-2:]
    assert "bid for **Turk Logan** (male star, best in Epic, face £100k)?" in auction.content
    assert server.bob.mention in auction.content
    assert deadline(auction) == deadline(turn) == [due]


async def test_an_absent_players_whole_turn_is_one_missed_deadline(server, game):
    await game.land(FLOP)
    await server.wait(hours=25)
    assert (await game.position()).turn == BOB
    assert (await server.table()).members[ANN].misses == 1
    assert sum("Time is up" in message.content for message in server.public()) == 1


@pytest.mark.parametrize("game", [{"players": 2}], indirect=True)
async def test_two_turns_together_are_one_missed_deadline(server, game):
    await end_turn(game)
    await server.wait(hours=25)
    position = await game.position()
    assert (position.turn, position.turn_number) == (ANN, 4)
    assert (await server.table()).members[BOB].misses == 1


async def test_an_undo_in_mid_turn_keeps_the_rolls_and_the_deadline(server, game):
    await game.land("Odeon")
    before, shown = await game.position(), deadline(turn_message(server))
    await server.wait(hours=2)
    await press(server.ann, turn_message(server), "Buy")
    await server.slash(server.ann, "game undo")

    assert await game.position() == before
    assert deadline(server.last()) == shown
    assert_accepted(await press(server.ann, server.last(), "No thanks"))


async def test_an_undo_brings_back_an_auction_that_was_announced_in_mid_turn(server, game):
    await decline_card(game, "turk-logan")
    await end_turn(game)
    await press(server.mod, private(await server.slash(server.mod, "mod rewind")), "Rewind")
    assert (await game.position()).turn == ANN
    await server.slash(server.cleo, "pass")
    shown = deadline(server.last_with_button("Pass"))
    await server.wait(hours=2)
    await server.slash(server.bob, "pass")
    assert not (await game.position()).auctions

    await server.slash(server.bob, "game undo")
    await press(server.mod, server.last_with_button("Allow the undo"), "Allow the undo")
    assert deadline(server.last_with_button("Pass")) == shown != []


async def test_an_undo_does_not_announce_an_auction_before_its_time(server, game):
    await decline_card(game, "turk-logan")
    await server.slash(server.bob, "pass")
    await server.slash(server.bob, "game undo")
    assert "undid a move" in "".join(message.content for message in server.public())
    assert not any("Pass" in labels(message) for message in server.public())


async def test_the_message_goes_on_growing_after_a_restart(server, game):
    await game.land(BEARER)
    first = server.last()
    await server.restart()
    await game.land(BEARER)
    assert server.last().id == first.id
    assert server.last().content.count("£300k") == 2


async def test_a_deleted_message_comes_back_with_its_story(server, game):
    await game.land(BEARER)
    server.env.backend.delete_message(server.channel.id, server.last().id)
    await game.land(BEARER)
    assert server.last().content.count("£300k") == 2
    assert len(server.last().attachments) == 1
    assert_accepted(await press(server.ann, server.last(), "Roll once"))


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (500, 0)])
async def test_an_edit_that_fails_loses_no_line(server, game, status, code):
    await game.land(FLOP)
    await server.arrange(lambda state: about_to_roll(with_producer(state, ANN, square=34), 2))
    server.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code, times=1)
    await server.slash(server.ann, "roll")
    await server.wait(minutes=2)
    assert "£300k" in server.last().content
    assert "4 rolls remain" in server.last().content


@pytest.mark.parametrize("game", [{"automatic": "separate"}], indirect=True)
async def test_a_table_that_chose_separate_messages_keeps_them(server, game):
    first = server.last()
    await game.land(FLOP)
    await game.land(BAD_PUBLICITY)
    posted = server.since(first)
    assert [len(message.attachments) for message in posted] == [1, 1]
    assert [server.pinged(message) for message in posted] == [set(), set()]


async def test_an_offer_is_answered_on_the_turns_own_message(server, game):
    await game.give(CLEO, cards=["rosa-lee"])
    await server.slash(server.cleo, "trade", player=server.ann, give="Rosa Lee", get="100k")
    assert "offers you" in turn_message(server).content
    confirm = private(await press(server.ann, turn_message(server), "Accept"))
    await press(server.ann, confirm, "Accept the deal")
    assert (await game.producer(ANN)).goods.cards == ("rosa-lee",)


async def test_an_answer_to_their_offer_calls_the_player_on_turn_with_the_time_that_they_had(
    server, game
):
    await game.give(CLEO, cards=["rosa-lee"])
    (before,) = deadline(turn_message(server))
    await server.slash(server.ann, "trade", player=server.cleo, give="100k", get="Rosa Lee")
    assert "Your offer pauses your clock" in turn_message(server).content
    await server.wait(hours=3)
    await server.slash(server.cleo, "offer accept", confirm=True)
    assert server.pinged(server.last()) == {server.ann.id}
    assert deadline(server.last()) == [str(int(before) + 3 * 3600)]


async def test_a_sale_that_pays_their_debt_calls_the_player_on_turn(server, game):
    await game.give(ANN, cash=0, cards=["lions-of-babylon"])
    await game.land("Bad Weather")
    await server.slash(server.ann, "auction", item="Lions")
    assert "I turn to the bank" in turn_message(server).content
    await server.slash(server.bob, "bid", amount="200k")
    await server.slash(server.cleo, "pass")
    assert "5 rolls remain" in server.last().content
    assert server.pinged(server.last()) == {server.ann.id}


async def test_nobody_is_skipped_in_an_auction_that_they_have_not_been_shown(server, game):
    await decline_card(game, "turk-logan")
    assert "declines **Turk Logan**" in turn_message(server).content
    skip = server.slash(server.mod, "mod skip", player=server.bob)
    assert "not waiting" in await server.unchanged_by(skip)


async def test_one_person_on_routine_finishes_a_game_against_computers(server):
    lobby = await server.lobby([server.ann], turns="long", variant="short")
    for _ in range(2):
        await press(server.mod, lobby, "Add a computer")
    await server.slash(server.ann, "orders", preset="routine")
    await press(server.mod, lobby, "Start")
    await server.play_by_default(200)

    loaded = await server.loaded()
    assert not loaded.table.live
    async with server.bot.store.transaction() as db:
        entries = await db.log.entries(loaded.table.id, 0)
    moves = [loaded.rules.actions.validate_json(one.action) for one in entries if one.action]
    rolls = sum(isinstance(move, do.Roll) for move in moves)
    lines = Counter(line for one in server.public() for line in one.content.splitlines())
    assert not Counter(line for one in entries for line in entry_lines(loaded, one)) - lines
    assert rolls > 50
    assert len(server.public()) < rolls / 2


async def test_a_growing_story_leaves_room_for_its_prompt_after_a_longer_nickname(server, game):
    await server.arrange(
        lambda state: replace(state, position=replace(state.position, rolls_left=30))
    )
    for roll in range(22):
        if roll == 12:
            set_nickname(server, server.ann, "_" * 32)
            await server.slash(server.ann, "game status")
        await game.land(BEARER)
        assert deadline(turn_message(server))
