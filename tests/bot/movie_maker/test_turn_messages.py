"""What a turn's message holds: one board, and nothing that is no part of the turn."""

import re
from dataclasses import replace
from random import Random

import pytest

from engine.movie_maker import actions as do
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.sim_server import labels, press
from tests.engine.movie_maker.table import ANN, BOB, EDITION, HORROR, about_to_roll, with_producer

FLOP = "Box Office Flop"  # nothing happens without a film


@pytest.fixture
async def game(server, request):
    options = {"turns": "long", **getattr(request, "param", {})}
    return await MovieMakerDriver(server).start(**options)


def turn_message(server):
    return server.last_with_button("Hand")


def board_of(message):
    """The alt text of a message's only picture."""
    (board,) = message.attachments
    assert board.filename == "board.png"
    return board.description


def landings(message):
    return re.findall(r"\(\d+\) ([^,.]+)", board_of(message))


def boards_uploaded(server, since):
    """The method of each request that has uploaded a board, in order."""
    return [
        request.method
        for request in server.env.http_requests[since:]
        if isinstance(request.json, dict)
        for file in request.json.get("attachments") or ()
        if file.get("filename") == "board.png"
    ]


def boards_shown(server):
    """The id of each board that is in the channel now."""
    return {
        file.id
        for message in server.public()
        for file in message.attachments
        if file.filename == "board.png"
    }


async def boards_never_seen(server, step):
    """How many boards a step uploaded that were gone by the time it had settled."""
    since, before = len(server.env.http_requests), boards_shown(server)
    await step
    return len(boards_uploaded(server, since)) - len(boards_shown(server) - before)


async def squares_rolled(server):
    loaded = await server.loaded()
    entries = await server.bot.services.history.entries(loaded.table)
    events = (event for entry in entries for event in loaded.events_of(entry))
    return [EDITION.board[event.square].name for event in events if event.type == "rolled"]


async def on_last_roll(server):
    await server.arrange(
        lambda state: replace(state, position=replace(state.position, rolls_left=0))
    )


async def auction_of_anns(game):
    """Ann's turn ends with Turk Logan up for auction."""
    await on_last_roll(game.server)
    await game.land("Production Card", "turk-logan")
    await press(game.server.ann, turn_message(game.server), "Auction it")


async def test_roll_on_uploads_one_board_that_marks_each_landing_in_order(server, game):
    await server.arrange(lambda state: about_to_roll(with_producer(state, ANN, square=28), 2))
    since = len(server.env.http_requests)
    await press(server.ann, turn_message(server), "Roll on")

    assert boards_uploaded(server, since) == ["PATCH"]
    assert len(landings(server.last())) >= 2
    assert landings(server.last()) == await squares_rolled(server)


async def test_a_roll_that_stops_shows_its_card_and_price(server, game):
    await game.land("Production Card", "turk-logan")
    assert "Production Card, Turk Logan. The price is £100k." in board_of(server.last())


@pytest.mark.parametrize(
    ("answer", "caption"), [("Buy", "Buys it for £100k."), ("Auction it", "Sends it to auction.")]
)
async def test_the_board_that_stays_shows_how_the_turn_ended(server, game, answer, caption):
    await on_last_roll(server)
    await game.land("Production Card", "turk-logan")
    turn = turn_message(server)
    await press(server.ann, turn, answer)

    (ended,) = (message for message in server.public() if message.id == turn.id)
    assert f"Turk Logan. {caption}" in board_of(ended)


async def test_the_defaults_of_a_missed_turn_have_one_board(server, game):
    since = len(server.env.http_requests)
    await server.wait(hours=25)
    (missed,) = (message for message in server.public() if "Time is up" in message.content)
    assert boards_uploaded(server, since) == ["POST"]
    assert landings(missed) == await squares_rolled(server)


async def test_a_board_that_was_replaced_on_its_way_out_is_held_back(server, game):
    table_id = (await server.table()).id

    async def turn_post():
        async with server.bot.store.transaction() as db:
            (post,) = (await db.posts.with_prompts(table_id)).values()
        return post

    await game.land("Production Card", "turk-logan")
    earlier = await turn_post()
    await press(server.ann, server.last(), "Buy")
    await game.land(FLOP)
    later = await turn_post()

    assert later.id == earlier.id
    async with server.bot.store.transaction() as db:
        assert await db.posts.has_passing_pictures(earlier)
        assert not await db.posts.has_passing_pictures(later)


@pytest.mark.parametrize(("turns", "patience"), [("long", None), ("long", 0), ("single", None)])
async def test_no_board_is_replaced_before_anyone_has_acted(server, turns, patience):
    server.bot.services.tables.patience = patience
    await server.lobby([server.ann, server.bob], turns=turns)
    await server.slash(server.mod, "game options", computers=2)
    await server.slash(server.bob, "orders", preset="routine")
    never_seen = await boards_never_seen(server, server.slash(server.mod, "game start"))
    random = Random(25)

    def any_answer(view, decision):
        legal = rules.legal(view, decision)
        return random.choice([one for one in legal if not isinstance(one, do.Borrow | do.Sell)])

    rules = (await server.loaded()).rules
    while len(await squares_rolled(server)) < 40:
        if "Roll on" in labels(server.last()):
            step = press(
                server.people[(await server.loaded()).turn().seat], server.last(), "Roll on"
            )
        else:
            step = server.play_as(any_answer, 1)
        never_seen += await boards_never_seen(server, step)

    assert len(boards_shown(server)) >= 4
    assert never_seen == 0


async def leave_to_background(server):
    """As when computers have been slow, so that orders make each move in a change of its own."""
    await server.arrange(lambda state: about_to_roll(with_producer(state, ANN, square=28), 2))
    async with server.bot.store.transaction() as db:
        table = await db.tables.latest_in(server.channel.id)
        await db.tables.save_row(replace(table, thinking=True))


async def test_orders_in_the_background_call_their_player_once_when_they_stop(server, game):
    await leave_to_background(server)
    await server.bot.services.tables.background_moves.close()
    await server.slash(server.ann, "orders", preset="auto-roll")
    before = server.last()
    await server.restart()

    assert len(await squares_rolled(server)) >= 2
    assert [server.pinged(message) for message in server.since(before)] == [{server.ann.id}]


async def test_a_turn_that_orders_play_a_move_at_a_time_still_has_one_board(server, game):
    await leave_to_background(server)
    since = len(server.env.http_requests)
    await press(server.ann, turn_message(server), "Routine")

    assert len(boards_uploaded(server, since)) == 1
    (told,) = (message for message in server.public() if message.attachments and landings(message))
    assert landings(told) == await squares_rolled(server)


@pytest.mark.parametrize("game", [{}, {"turns": "single"}], indirect=True)
async def test_a_poster_has_its_own_message_and_the_open_question_follows(server, game):
    await game.give(ANN, cards=HORROR.cards, locations=1)
    await game.land("Odeon")
    await press(server.ann, turn_message(server), "Make")

    premiere, question = server.public()[-2:]
    assert [file.filename for file in premiere.attachments] == ["poster-the-crypt-creaks.png"]
    assert question.attachments == []
    assert labels(question)[0] == "Buy for £300k"


async def test_a_turn_that_ends_after_a_premiere_still_shows_how(server, game):
    await game.give(ANN, cards=HORROR.cards, locations=1)
    await on_last_roll(server)
    await game.land("Odeon")
    await press(server.ann, turn_message(server), "Make")
    await press(server.ann, turn_message(server), "Buy")
    assert "Ann: Odeon. Buys it for £300k." in board_of(server.public()[-2])


async def test_the_sale_that_a_player_closes_before_rolling_is_not_in_their_turn(server, game):
    await auction_of_anns(game)
    await server.slash(server.cleo, "bid", amount="50k")
    await server.slash(server.bob, "pass")
    await game.land(FLOP)

    sale, turn = server.public()[-2:]
    assert "Turk Logan" in sale.content
    assert "Cleo" in sale.content
    assert "Turk Logan" not in turn.content
    assert board_of(turn).startswith("Movie Maker board. Bob rolled 2")


async def test_a_sale_in_the_middle_of_another_turn_has_its_own_message(server, game):
    await auction_of_anns(game)
    await server.slash(server.bob, "pass")
    await game.land(FLOP)
    await server.slash(server.cleo, "bid", amount="50k")

    rolls, sale, prompt = server.public()[-3:]
    assert ["Turk Logan" in one.content for one in (rolls, sale, prompt)] == [False, True, False]
    assert "Roll on" in labels(prompt)


async def test_the_sale_of_a_players_own_lot_is_part_of_their_turn(server, game):
    await game.land("Production Card", "turk-logan")
    turn = turn_message(server)
    await press(server.ann, turn, "Auction it")
    await server.slash(server.bob, "bid", amount="50k")
    await server.slash(server.cleo, "pass")

    assert server.last().id == turn.id
    assert "Sold to Bob for £10k." in board_of(server.last())


async def test_a_deal_between_two_others_is_not_in_the_turn(server, game):
    await game.give(BOB, cards=["rosa-lee"])
    await server.slash(server.bob, "trade", player=server.cleo, give="Rosa Lee", get="100k")
    await server.slash(server.cleo, "offer accept", confirm=True)
    await game.land(FLOP)
    assert "Rosa Lee" not in turn_message(server).content
