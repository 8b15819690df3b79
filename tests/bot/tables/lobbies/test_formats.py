"""Formats: what a new table gets, what its lobby says, and how another is chosen."""

import pytest

from bot.registry import GAMES
from bot.tables import table_options
from bot.tables.buttons import TableButton
from engine.movie_maker import Options
from tests.bot.faults import run_sql
from tests.bot.raw_interactions import stored_message, use_control
from tests.bot.sim_server import controls, labels, press, private, private_text, text_of

OVER_DAYS = {"variant": "standard", "turns": "long", "supply": "generous", "timing": "daily"}
TONIGHT = {"variant": "short", "turns": "single", "supply": "generous", "timing": "live"}
PRINTED = {"variant": "standard", "turns": "single", "supply": "printed", "timing": "daily"}


@pytest.fixture
async def server(server):
    """A server whose moderators have chosen nothing."""
    await server.set_default_format(None)
    return server


async def options(server, channel=None):
    chosen = table_options.chosen(GAMES["movie-maker"], await server.table(channel))
    return {key: chosen[key] for key in OVER_DAYS}


async def options_panel(server, lobby):
    return private(await press(server.mod, lobby, "Options"))


def ticked(panel):
    return [one["label"] for one in controls(panel) if one.get("emoji", {}).get("name") == "✅"]


def lobby_text(server):
    return server.last_with_button("Options").content


def store_turns_as_0_2_0_did(server, turns):
    run_sql(server, f"""UPDATE servers SET settings = '{{"options": {{"turns": "{turns}"}}}}'""")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_format_has_a_timing_and_only_options_that_its_game_offers(game):
    values = {setting.key: setting.values for setting in table_options.settings(game)}
    for offered in game.formats.offered:
        assert "timing" in offered.options
        assert all(value in values[key] for key, value in offered.options.items())


async def test_a_moderator_who_reads_nothing_gets_over_days(server):
    await server.lobby()
    assert await options(server) == OVER_DAYS
    assert table_options.is_gathered(await server.table())


async def test_a_new_lobby_has_one_line_on_its_format_and_few_buttons(server):
    lobby = await server.lobby()
    assert lobby.content.split("Nobody yet.\n\n")[1].splitlines() == [
        "⏱️ **Over days:** about 5 days for 4 players who look in twice a day.",
        f"-# {server.mod.mention} presses **Start** when everyone is in.",
    ]
    assert labels(lobby) == ["Join", "Leave", "Options", "Start", "Add a computer", "Learn to play"]


@pytest.mark.parametrize(
    ("label", "expected", "length"),
    [("Tonight", TONIGHT, "55 minutes"), ("As printed", PRINTED, "5 weeks")],
)
async def test_the_options_panel_gives_each_format_its_length_and_a_button(
    server, label, expected, length
):
    panel = await options_panel(server, await server.lobby(server.people))
    assert ticked(panel) == ["Over days"]
    assert f"about {length}" in text_of(panel)

    panel = private(await press(server.mod, panel, label))
    assert ticked(panel) == [label]
    assert await options(server) == expected
    assert f"**{label}:** about {length} for 4 players" in lobby_text(server)


async def test_as_printed_takes_back_every_option_of_ours(server):
    await server.lobby(deals="fair", format="printed")
    table = await server.table()
    assert table.options == Options().model_dump()
    assert not table_options.is_gathered(table)


async def test_a_table_with_a_computer_stays_gathered_in_any_format(server):
    await press(server.mod, await server.lobby([server.ann]), "Add a computer")
    await server.slash(server.mod, "game options", choose="format printed")
    assert table_options.is_gathered(await server.table())
    assert "as computers move at once" in lobby_text(server)


async def test_a_lobby_names_only_the_options_that_depart_from_its_format(server):
    panel = await options_panel(server, await server.lobby(variant="extended"))
    assert "**Over days:** about 6 days" in lobby_text(server)
    assert "**Length:** extended" in lobby_text(server)
    assert "Turns" not in lobby_text(server)
    assert ticked(panel) == []


async def test_a_live_table_is_never_said_to_be_over_days(server):
    await server.lobby(timing="live")
    assert "**Tonight:** about 75 minutes" in lobby_text(server)


async def test_a_player_can_read_every_option_but_change_none(server):
    lobby = await server.lobby([server.ann])
    answer = private(await press(server.ann, lobby, "Options"))
    assert "**Supply:** generous" in answer.content
    assert controls(answer) == []


async def test_a_format_leaves_alone_the_options_that_it_does_not_name(server):
    await server.lobby(game="1825", units="2", format="leisure")
    table = await server.table()
    assert (table.options["units"], table.table_options["timing"]) == ("2", "relaxed")


async def test_a_game_with_no_set_length_says_how_long_a_move_may_take(server):
    lobby = await server.lobby(game="lca", format="tonight")
    assert "**Tonight:** One sitting, with five minutes a move." in lobby.content


async def test_a_panel_with_every_select_still_has_the_formats(server):
    await server.lobby([server.ann], game="1825")
    panel = private(await server.slash(server.mod, "game options", invite=server.bob))
    assert {"Tonight", "Cancel the game…"} <= set(labels(panel))


async def test_setup_picks_the_default_of_each_game_that_has_the_format(server):
    answer = private_text(await server.slash(server.mod, "setup", format="printed"))
    assert "**Movie Maker:** As printed.\n**Casting:** Over days.\n" in answer
    await server.lobby()
    assert await options(server) == PRINTED


@pytest.mark.parametrize(("turns", "expected"), [("single", PRINTED), ("long", OVER_DAYS)])
async def test_a_server_that_set_its_turns_keeps_them(server, turns, expected):
    store_turns_as_0_2_0_did(server, turns)
    await server.lobby()
    assert await options(server) == expected


async def test_setup_can_change_the_turns_of_its_format(server):
    await server.slash(server.mod, "setup", format="tonight", turns="long")
    await server.lobby()
    assert await options(server) == {**TONIGHT, "turns": "long"}


async def test_a_new_default_format_replaces_turns_that_were_set_before(server):
    store_turns_as_0_2_0_did(server, "single")
    await server.slash(server.mod, "setup", format="days")
    await server.lobby()
    assert await options(server) == OVER_DAYS


@pytest.mark.parametrize(
    ("default", "pace", "expected"),
    [
        (None, "daily", OVER_DAYS),
        (None, "live", TONIGHT),
        ("tonight", "daily", OVER_DAYS),
        ("printed", "relaxed", {**PRINTED, "timing": "relaxed"}),
    ],
)
async def test_the_queue_opens_the_format_that_suits_its_pace(server, default, pace, expected):
    await server.set_default_format(default)
    for person in server.people[:2]:
        await server.slash(person, "game find", pace=pace, players=2)
    (thread,) = server.channel.threads
    assert await options(server, thread) == expected


async def play_season(server):
    for person in server.people:
        await server.slash(person, "season join")
    await server.slash(server.mod, "season start")
    return server.channel.threads[0]


@pytest.mark.parametrize(
    ("default", "typed", "expected"),
    [
        (None, {}, OVER_DAYS),
        ("tonight", {}, OVER_DAYS),
        (None, {"options": "turns long, format printed"}, {**PRINTED, "turns": "long"}),
    ],
)
async def test_a_season_is_over_days_unless_it_asks_otherwise(server, default, typed, expected):
    await server.set_default_format(default)
    await server.slash(server.mod, "season new", name="Cup", **typed)
    thread = await play_season(server)
    assert await options(server, thread) == expected
    assert (await server.table(thread)).options["deals"] == "fair"


async def test_a_season_from_before_formats_keeps_the_printed_game(server):
    await server.slash(server.mod, "season new", name="Cup")
    stored = """json_set(plan, '$.options', json('{"deals": "fair"}'))"""
    run_sql(server, f"UPDATE seasons SET plan = {stored}")
    assert await options(server, await play_season(server)) == PRINTED


async def test_a_rematch_keeps_its_format_whatever_the_default(server):
    await server.start(2, format="printed")
    await server.slash(server.ann, "game resign", confirm=True)
    await press(server.mod, server.last_with_button("Rematch"), "Rematch")
    assert await options(server) == PRINTED


async def test_the_long_turns_button_of_a_lobby_that_0_2_0_posted_still_works(server):
    lobby = await server.lobby(format="printed")
    long_turns = TableButton.PICK.custom_id((await server.loaded()).ref, 2, 1)
    await use_control(server.mod, stored_message(server.env, lobby), long_turns)
    assert await options(server) == {**PRINTED, "turns": "long"}
