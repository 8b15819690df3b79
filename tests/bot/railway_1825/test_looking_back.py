"""Earlier rounds, close-ups and charts, as players and spectators ask for them."""

import re
from random import Random

import pytest

from bot.railway_1825.parsing import read_place, read_round
from engine.core import Refused
from engine.core.phrases import ENGLISH
from engine.railway_1825 import Financier
from tests.bot.railway_1825.driver import Panel
from tests.bot.sim_server import controls, press, private, private_text
from tests.bot.tables.players.test_absence_and_leaving import erase
from tests.engine.railway_1825.table import Table

ROUNDS = ["SR1", "OR1.1", "SR2", "OR2.1", "OR2.2", "SR3"]


def alt(message):
    return " ".join(attachment.description for attachment in message.attachments)


def disabled(panel):
    return [control["label"] for control in controls(panel.message) if control.get("disabled")]


async def look(railway, command, **options):
    """As Maud, who is not playing."""
    spectator = railway.server.mod
    return Panel(spectator, private(await railway.slash(spectator, command, **options)))


async def play_until(railway, round_):
    player = Financier(Random(1))
    while (await railway.position()).round != round_:
        await railway.server.play_as(player.choose, 1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "SR2") for typed in ("sr2", "SR 2", "stock round 2", "2", "round 2")),
        *((typed, "OR2.1") for typed in ("or2.1", "2.1", "OR 2-1", "2,1", "Operating round 2.1")),
        *((typed, "OR2.2") for typed in ("or 2", "last round", "previous")),
        *((typed, "SR3") for typed in ("now", "Stock round 3 (now)")),
    ],
)
def test_a_round_is_read_as_people_type_it(typed, meant):
    assert read_round(ENGLISH, typed, ROUNDS) == meant


@pytest.mark.parametrize("typed", ["SR4", "OR1.2", "SR2.1", "0", "-", "soon", "9" * 90, "٣"])
def test_an_impossible_round_is_told_which_there_are(typed):
    with pytest.raises(Refused, match="from `SR1` to `SR3`"):
        read_round(ENGLISH, typed, ROUNDS)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "V18") for typed in ("v18", "V 18", "V18 (west of London)")),
        *((typed, "V20") for typed in ("london", "Lon", "London (V20)", "Londn")),
        *((typed, "GWR") for typed in ("gwr", "the Great Western", "G.W.R.")),
        *((typed, "L&Y") for typed in ("l&y", "LY", "l and y", "lancashire")),
        ("midland", "MR"),
        ("portsmouth", "X16"),
        ("Birmingam", "S13"),
    ],
)
def test_a_place_is_read_as_people_type_it(typed, meant):
    assert read_place(Table("1+2+3", "R3", 4).view(), typed) == meant


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("newcastle", "Which one"), ("Paris", "such as"), ("Z99", "such as"), ("@", "such as")],
)
def test_a_doubtful_place_is_refused_with_advice(typed, advice):
    with pytest.raises(Refused, match=advice):
        read_place(Table("1+2+3", players=4).view(), typed)


async def test_a_spectator_pages_through_the_rounds(server, railway):
    await railway.start()
    await play_until(railway, "SR2")
    tiles = len((await railway.position()).board.tiles)
    assert await server.suggestions(server.mod, "1825 map", "round", "1") == ["SR1", "OR1.1"]

    panel = await look(railway, "map", round="or 1")
    assert f"end of OR1.1, with {tiles} tiles laid. Laid in this round" in alt(panel.message)
    await panel.press("Earlier")
    assert "end of SR1, with 0 tiles" in alt(panel.message)
    assert disabled(panel) == ["Earlier"]
    await panel.press("Shares")
    assert alt(panel.message).startswith("End of SR1")
    assert "to play" not in alt(panel.message)
    await server.restart()
    await (await panel.choose("Another round", "Operating round 1.1")).press("Later")
    assert panel.text == "**Shares** in stock round 2"
    assert disabled(panel) == ["Later"]


async def test_history_is_a_tap_from_the_prompt_and_agrees_with_the_game(server, railway):
    await railway.start()
    await play_until(railway, "SR3")
    loaded = await server.loaded()
    position, scores = loaded.state, loaded.rules.scores(loaded.view())
    panel = Panel(server.mod, private(await press(server.mod, server.last(), "History")))
    assert f"OR2.1: LNWR paid £{position.companies['LNWR'].last_revenue}" in alt(panel.message)
    assert "OR1.1: LNWR earned nothing" in alt(panel.message)
    assert f"Ann has £{scores[0]:,}, from £830" in alt((await panel.press("Worth")).message)
    assert f"By round: SR3 £{position.bank:,}, OR2.1" in alt((await panel.press("Bank")).message)


async def test_a_long_games_revenue_is_paged(server, railway):
    table = Table().found("LNWR").operate("LNWR")
    await railway.start_from(table.arrange(operating_rounds=9))
    await server.play_by_default(8)
    panel = await look(railway, "history")
    assert re.findall(r"OR2\.(\d)", alt(panel.message)) == list("876543")
    await panel.press("Earlier")
    assert re.findall(r"OR2\.(\d)", alt(panel.message)) == list("765432")
    assert disabled(panel) == ["Earlier"]


async def test_what_is_rewound_is_gone_and_what_replaces_it_is_shown(server, railway):
    await railway.start()
    await play_until(railway, "OR1.1")
    kept = (await server.table()).moves
    await play_until(railway, "SR2")
    old = await look(railway, "map", round="OR1.1")
    assert "with 0 tiles" not in alt(old.message)
    moves = (await server.table()).moves - kept
    asked = private(await server.slash(server.mod, "mod rewind", moves=moves))
    await press(server.mod, asked, "Rewind")
    assert "has had no SR2" in private_text(await railway.slash(server.mod, "shares", round="SR2"))
    await server.play_by_default(moves)
    await (await old.press("Earlier")).press("Later")
    assert "end of OR1.1, with 0 tiles" in alt(old.message)


async def test_an_erased_name_is_gone_from_the_past_too(server, railway):
    await railway.start()
    await play_until(railway, "OR1.1")
    asks = [("shares", {"round": "SR1"}), ("history", {"of": "worth"})]
    for command, options in asks:
        assert "Cleo" in alt((await look(railway, command, **options)).message)
    await erase(server.cleo, server)
    for command, options in asks:
        said = alt((await look(railway, command, **options)).message)
        assert ("Ann" in said, "Cleo" in said) == (True, False)


async def test_a_close_up_is_typed_or_picked_and_can_number_its_tiles(server, railway):
    await railway.start_from(Table().found("GWR").track("V18:9:1"))
    assert (await server.suggestions(server.mod, "1825 map", "place", "redding"))[0] == "V16"
    panel = await look(railway, "map", place="v18")
    assert panel.text.endswith("(west of London)** in stock round 2\n-# Tile 9, at rotation 1.")
    await (await panel.press("Map")).press("Tile numbers")
    assert "Numbered: tile 9 on V18" in alt(panel.message)
    await panel.choose("A close-up", "Around")
    assert alt(panel.message).startswith("The map around")
    await panel.choose("A company", "GWR")
    assert len(panel.message.attachments) == 2
    assert panel.has("Hide tile numbers")


async def test_the_prompt_warns_that_the_bank_is_near_breaking(server, railway):
    table = Table().found("LNWR", (60,), "2", last_revenue=200)
    await railway.start_from(table.arrange(bank_size=3200))
    assert "the bank lasts about 2 more operating rounds" in server.last().content


async def test_the_first_message_keeps_its_map_when_computers_move_at_once(server):
    await server.lobby([], game="1825")
    for _ in range(3):
        await press(server.mod, server.last_with_button("Add a computer"), "Add a computer")
    await server.slash(server.ann, "game join")
    await server.slash(server.mod, "game start")
    first = next(message for message in server.public() if "All aboard" in message.content)
    assert "🤖" in first.content
    assert [file.filename for file in first.attachments] == ["map.png", "1825-holdings.png"]
