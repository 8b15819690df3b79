"""Rules version 2 as players meet it, and a game that began before it."""

import json
from dataclasses import replace

import pytest

from bot import railway_1825
from bot.app import Backlot
from bot.cli import main
from bot.clock import SystemClock
from bot.hosting.log_check import check_logs
from bot.railway_1825.game import Railway1825Game
from bot.wiring import random_seed
from engine.railway_1825 import Railway1825V1
from tests.bot.railway_1825.test_reference import sheet, written_topics
from tests.bot.sim_server import press, private, private_text
from tests.engine.railway_1825.table import Table, rules_for
from tests.engine.railway_1825.test_printed_rules import (
    beside_a_receiver,
    with_every_band_open,
)


async def test_anothers_reserved_hex_is_not_offered_and_asking_for_it_says_why(server, railway):
    table = Table().found("LNWR", tokens="V20.c1").operate("LNWR")
    await railway.start_from(table)
    panel = await railway.panel(server.ann)
    assert "V18" not in panel.labels
    assert "V18" not in await server.suggestions(server.ann, "1825 lay", "hex")
    assert await server.suggestions(server.ann, "1825 lay", "tile", hex="V18") == []
    for typed in ({}, {"tile": "9"}, {"tile": "9", "rotation": "1"}):
        refusal = await server.unchanged_by(railway.slash(server.ann, "lay", hex="V18", **typed))
        assert refusal.startswith("V18 is reserved for GWR")


async def test_a_company_is_offered_its_own_reserved_hex(server, railway):
    await railway.start_from(Table().found("GWR", tokens="V20.c1").operate("GWR"))
    assert "V18" in (await railway.panel(server.ann)).labels
    assert "V18" in await server.suggestions(server.ann, "1825 lay", "hex")


async def test_a_receivers_train_is_not_offered_and_asking_for_it_says_why(server, railway):
    await railway.start_from(beside_a_receiver(2))
    menu = (await railway.panel(server.ann)).menu("Another company's train")
    assert [option["label"] for option in menu] == ["GER's 3-train"]
    assert await server.suggestions(server.ann, "1825 offer", "company") == ["GER"]
    assert await server.suggestions(server.ann, "1825 offer", "train") == ["3"]
    offer = railway.slash(server.ann, "offer", company="GWR", train="2", price="10")
    assert (await server.unchanged_by(offer)).startswith("GWR is in receivership")


async def test_the_menu_of_pars_starts_at_the_price_of_the_train(server, railway):
    await railway.start_from(with_every_band_open("2", "K5"))
    panel = await (await railway.panel(server.ann)).choose("Buy", "Start FR")
    assert panel.menu("Par")[0]["label"] == "Start FR at £55: 40% for £220"


class FirstRelease(Railway1825Game):
    rules = Railway1825V1
    older_rules = ()


async def six_trains(railway):
    return (await railway.position()).bank_trains["6"]


async def test_a_game_begun_under_version_1_keeps_it_and_its_rematch_does_not(
    server, railway, tmp_path
):
    package = replace(railway_1825.PACKAGE, game=FirstRelease())
    await server.restart(bot=Backlot(server.database, SystemClock(), random_seed, None, [package]))
    await railway.start(units="1+2", kits="K3")
    await server.restart()
    player = await server.awaited_player()
    await railway.slash(player, "pass")
    await server.slash(player, "game undo")
    assert await six_trains(railway) == 5
    await server.play_by_default(1)
    await press(server.mod, private(await server.slash(server.mod, "mod rewind")), "Rewind")
    assert await six_trains(railway) == 5
    assert await check_logs(server.database, server.bot.services.games) == {1: None}
    track = private_text(await server.slash(server.ann, "rules", topic="Laying track"))
    assert "anyone may build on a hex that is printed as reserved" in track

    for person in (server.bob, server.cleo):
        await press(person, private(await server.slash(person, "game resign")), "Resign")
    (path := tmp_path / "game.json").write_bytes(await server.export())
    assert json.loads(path.read_bytes())["rules_version"] == 1
    assert main(["verify", str(path)]) == 0

    await press(server.ann, server.last(), "Rematch")
    for person in (server.bob, server.cleo):
        await server.slash(person, "game join")
    await server.slash(server.mod, "game start")
    assert await six_trains(railway) == 3


@pytest.mark.parametrize(
    ("topic", "printed", "older"),
    [
        ("Laying track", "V18 for GWR", "anyone may build on a hex that is printed as reserved"),
        ("Minors", "**FR**: a 5 train for £550, par from £55", "must be more than the price"),
        ("Buying trains, and phases", "£650: 3 in all", "£650: 5 in all"),
        ("Receivership", "no other company may buy its trains", "answers offers for its trains"),
        ("Units and kits", "replace Unit 2's", "This game follows 18xx.games"),
    ],
)
def test_the_topics_give_the_rules_of_their_own_game(topic, printed, older):
    for options in ({}, {"version": 1}, {"numbers": "recorded"}):
        text = written_topics(rules_for("1+2", "K3 K5", **options))[topic]
        assert (printed in text, older in text) == (not options, bool(options))


def test_the_set_up_says_what_k3_does_to_unit_2s_6_trains():
    assert "replace Unit 2's" in sheet("1+2", 3)
    assert "K3" not in sheet("1", 3)
