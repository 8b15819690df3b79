"""Any roll's own board can be opened afterwards."""

import pytest

from tests.bot.sim_server import choose, controls, labels, press, private, private_text


@pytest.fixture
async def rolls(server):
    """Each roll of a short start to a game, as its board's alt text begins."""
    await server.start(3, turns="long")
    await server.play_by_default(18)
    while "Past rolls" not in labels(server.last()):  # it opens each turn
        await server.play_by_default(1)
    return await standing_rolls(server)


async def standing_rolls(server):
    loaded = await server.loaded()
    moves = [move async for move in server.bot.services.history.latest_moves(loaded.table)]
    squares, names = [square.name for square in loaded.rules.edition.board], loaded.table.names
    return [
        f"Movie Maker board. {names[event.seat]} rolled {sum(event.dice)}: {squares[event.square]}"
        for move in reversed(moves)
        for event in loaded.events_of(move)
        if event.type == "rolled"
    ]


def board_of(panel):
    (board,) = panel.attachments
    return board.description


async def opened(server, roll):
    return private(await server.slash(server.dev, "board", roll=str(roll)))


async def rewind(server, moves):
    asked = private(await server.slash(server.mod, "mod rewind", moves=moves))
    await press(server.mod, asked, "Rewind")


async def test_each_roll_opens_by_its_number_for_anybody(server, rolls):
    assert len(rolls) > 3
    for number, roll in enumerate(rolls, start=1):
        assert board_of(await opened(server, number)).startswith(roll)


async def test_a_rolls_board_is_the_one_that_the_table_saw_then(server):
    await server.start(3)
    await server.slash(await server.awaited_player(), "roll")
    seen = await server.last().attachments[0].read()
    await server.play_by_default(25)
    assert await (await opened(server, 1)).attachments[0].read() == seen


async def test_the_turns_button_opens_the_latest_roll_and_steps_back(server, rolls):
    latest = private(await press(server.dev, server.last(), "Past rolls"))
    assert board_of(latest).startswith(rolls[-1])
    assert labels(latest) == ["Earlier"]
    earlier = private(await press(server.dev, latest, "Earlier"))
    assert earlier.content.startswith(f"**Roll {len(rolls) - 1} of {len(rolls)}**")
    assert board_of(earlier).startswith(rolls[-2])


async def test_the_menu_opens_the_roll_that_is_chosen(server, rolls):
    board = private(await server.slash(server.dev, "board"))
    panel = private(await press(server.dev, board, "Past rolls"))
    chosen = private(await choose(server.dev, panel, "Choose a roll", "3. "))
    assert board_of(chosen).startswith(rolls[2])


async def test_a_finished_games_rolls_are_suggested_and_paged(server):
    await server.lobby([server.ann], turns="long", variant="short")
    await server.slash(server.mod, "game options", computers=2)
    await server.slash(server.mod, "game start")
    await server.slash(server.ann, "game resign", confirm=True)
    rolls = await standing_rolls(server)
    assert not (await server.table()).live
    assert (await server.suggestions(server.dev, "board", "roll"))[0] == str(len(rolls))

    panel = await opened(server, 40)
    assert board_of(panel).startswith(rolls[39])
    listed = [option["label"].partition(".")[0] for option in controls(panel)[0]["options"]]
    assert listed == [str(number) for number in range(52, 27, -1)]


async def test_rolls_that_were_taken_back_are_gone(server, rolls):
    before = await opened(server, len(rolls) - 1)
    await rewind(server, 4)
    left = await standing_rolls(server)
    assert len(left) < len(rolls)
    assert (await server.suggestions(server.dev, "board", "roll"))[0] == str(len(left))
    assert board_of(await opened(server, len(left))).startswith(left[-1])
    assert "taken back" in private_text(await press(server.dev, before, "Later"))


@pytest.mark.parametrize("typed", ["0", "999", "soon", "٣", "1" * 30])
async def test_what_is_no_roll_is_refused_with_the_range(server, typed):
    await server.start(2)
    await server.play_by_default(1)
    assert "from 1 to 1." in private_text(await server.slash(server.dev, "board", roll=typed))


async def test_there_is_nothing_to_open_before_the_first_roll(server):
    await server.start(2)
    assert (
        private_text(await server.slash(server.dev, "board", roll="1")) == "Nobody has rolled yet."
    )
