from random import Random

import pytest

from engine.core import Match
from engine.railway_1825 import Financier
from engine.railway_1825.prospects import sites
from engine.railway_1825.steps import waiting
from tests.bot.railway_1825.driver import Panel
from tests.bot.sim_server import assert_accepted, choose, labels, press, private, private_text
from tests.engine.railway_1825.table import ANN, Table, rules_for


def great_western(trains="2", step="build", tiles="V12:9:1", **figures):
    """Ann's GWR, which runs from Swindon to Bristol, and then Bob's LNWR."""
    table = Table().found("GWR", (60, 20), trains, **figures).found("LNWR", (0, 60), "2 2")
    return table.track(tiles).operate("GWR", step, then=("LNWR",))


async def test_an_ordinary_turn_takes_six_taps_and_makes_one_message(server, railway):
    await railway.start_from(great_western())
    prompt = server.last()
    panel = await (await railway.operate()).press("V16")
    assert "Run £40" in panel.message.attachments[0].description
    await (await panel.press("1")).press("Run the best: £40")
    assert "**Pay £40:** **Ann** £24, **Bob** £8. The price stays at £90." in panel.text
    assert "the treasury grows to £1,040. The price falls to £82." in panel.text
    await (await panel.press("Pay")).post()
    (posted,) = server.since(prompt)
    assert (panel.taps, len(posted.attachments), server.pinged(posted)) == (6, 1, {server.bob.id})
    assert all(told in posted.content for told in ("lays tile", "runs for £40", "pays **Ann**"))


async def test_steps_are_taken_back_and_an_old_panel_does_nothing(server, railway):
    await railway.start_from(great_western())
    panel = await railway.operate()
    start = panel.text
    await (await panel.press("Token")).press("1")
    await (await panel.press("Run the best")).press("Withhold")
    other = await railway.panel(server.ann)
    await panel.press("Buy a 2-train")
    assert "has changed" in await server.unchanged_by(press(server.ann, other.message, "Buy a 2"))
    assert panel.text.count("buys a 2-train") == 1
    for _ in range(4):
        await panel.press("Take back")
    assert panel.text == start
    assert "nothing to take back" in private_text(await railway.slash(server.ann, "back"))


async def test_a_doubled_tap_buys_one_train_and_posts_one_turn(server, railway):
    await railway.start_from(great_western(step="trains"))
    message = (await railway.panel(server.ann)).message
    await server.at_once(*(press(server.ann, message, "Buy a 2") for _ in range(2)))
    message = (await railway.panel(server.ann)).message
    await server.at_once(*(press(server.ann, message, "Post") for _ in range(2)))
    position = await railway.position()
    assert (position.companies["GWR"].trains, position.turn.company) == (("2", "2"), "LNWR")


async def test_other_routes_are_chosen_by_dropping_and_adding(server, railway):
    await railway.start_from(great_western("3", tiles="V12:9:1 V16:14:1 V18:9:1"))
    panel = await (await railway.operate()).press("Other routes")
    await panel.choose("Drop", "£90")
    assert [option["label"][:3] for option in panel.menu("Add")] == ["£90", "£70", "£40", "£40"]
    await (await panel.choose("Add", "£40")).press("Back")
    assert panel.has("Pay £40")


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("lay", {"hex": "Z99"}, "is not a place on this map"),
        ("lay", {"hex": "v16", "tile": "4", "rotation": "7"}, "not a rotation"),
        ("lay", {"hex": "Reading", "tile": "@everyone", "rotation": "1"}, "does not fit V16"),
        ("lay", {"hex": "V16", "tile": "99"}, "does not fit V16"),
        ("lay", {"hex": "R10"}, "must connect with track"),
        ("token", {"city": "V20"}, "track reaches"),
        ("run", {"routes": "V14 to the sea"}, "is not a route"),
        ("run", {"routes": "V14 V20"}, "No track joins"),
        ("run", {"routes": "V14 V10, V10 V14"}, "more routes than GWR has trains"),
        ("run", {"routes": "9: V14 V10"}, "is not a train"),
        ("train", {"train": "2"}, "time to pay or withhold"),
        ("done", {}, "time to pay or withhold"),
        ("buy", {"what": "GWR"}, "time to build"),
    ],
)
async def test_a_bad_command_is_explained_and_loses_nothing(server, railway, name, options, reason):
    await railway.start_from(great_western())
    await railway.slash(server.ann, "lay", hex="V16", tile="4", rotation="1")
    await railway.slash(server.ann, "back")
    before = (await railway.panel(server.ann)).text
    assert reason in await server.unchanged_by(railway.slash(server.ann, name, **options))
    assert (await railway.panel(server.ann)).text == before


async def test_autocomplete_follows_the_draft(server, railway):
    await railway.start_from(great_western())
    hexes = await server.suggestions(server.ann, "1825 lay", "hex")
    (tile, *_) = await server.suggestions(server.ann, "1825 lay", "tile", hex="V16")
    (turned, *_) = await server.suggestions(
        server.ann, "1825 lay", "rotation", hex="V16", tile=tile
    )
    await railway.slash(server.ann, "lay", hex="V16", tile=tile, rotation=turned)
    assert "V16" in set(hexes) - set(await server.suggestions(server.ann, "1825 lay", "hex"))
    assert await server.suggestions(server.ann, "1825 token", "city", "bri") == ["V10.c0"]
    best, _ = await server.suggestions(server.ann, "1825 run", "routes")
    assert "Pay £40" in labels(private(await railway.slash(server.ann, "run", routes=best)))
    assert await server.suggestions(server.bob, "1825 lay", "hex") == []


async def test_an_offer_is_posted_with_the_turn_so_far_and_the_seller_confirms(server, railway):
    await railway.start_from(great_western())
    panel = Panel(server.ann, private(await railway.slash(server.ann, "pay")))
    form = await choose(server.ann, panel.message, "Another company", "LNWR's 2")
    panel.message = private(await server.ann.submit_modal(form, {"price": "£120"}))
    await panel.post()
    assert server.pinged(server.last()) == {server.bob.id}
    assert (await railway.panel(server.bob)).labels == ["Accept", "Decline"]
    assert "for Bob to answer" in await server.unchanged_by(
        press(server.ann, server.last(), "Accept")
    )
    assert_accepted(
        await press(
            server.bob, private(await press(server.bob, server.last(), "Accept")), "Sell it"
        )
    )
    assert_accepted(await press(server.ann, server.last(), "End the turn"))
    company = (await railway.position()).companies["GWR"]
    assert (company.trains, company.cash) == (("2", "2"), 880)


async def test_a_train_that_forces_others_to_discard_hands_them_the_choice(server, railway):
    table = great_western(step="trains").found("GER", (0, 0, 60), "3 3 3 4")
    await railway.start_from(table.arrange(phase=1, bank_trains={"5": 4}))
    panel = await railway.panel(server.ann)
    assert "Every 2-train is scrapped" in panel.text
    await (await panel.press("Buy a 5")).post()
    message = private(await press(server.cleo, server.last(), "Discard"))
    assert_accepted(await choose(server.cleo, message, "Discard", "GER's 4"))
    assert "Buy a 4-train from the pool: £430" in (await railway.panel(server.ann)).labels


async def test_a_receiver_leases_and_runs_by_buttons(server, railway):
    table = Table().found("GWR", (), pool=60, cash=20).track("V12:9:1").operate("GWR")
    await railway.start_from(table)
    assert "as receiver" in server.last().content
    await (
        await (await (await railway.operate()).choose("Lease", "A 2")).press("Run the best")
    ).post()
    assert (await railway.position()).companies["GWR"].cash == 50


async def test_a_deadline_plays_a_draft_without_the_warning_telling_what_it_is(server, railway):
    await railway.start_from(great_western())
    await railway.slash(server.ann, "lay", hex="V16", tile="4", rotation="1")
    await server.wait(hours=12)
    assert "not posted" in server.last().content
    await server.wait(hours=8)
    assert "I will play the move that you have begun" in server.last().content
    assert "V16" not in server.last().content
    await server.wait(hours=4)
    position = await railway.position()
    assert (position.board.tiles[-1].hex, position.players[ANN].cash) == ("V16", 1024)
    assert (await server.table()).members[ANN].misses == 1


async def test_one_missed_deadline_plays_the_whole_turn(server, railway):
    await railway.start_from(great_western())
    await server.wait(hours=20)
    assert "I will build nothing, run GWR's best routes and pay out" in server.last().content
    await server.wait(hours=4)
    position = await railway.position()
    assert (position.turn.company, position.players[ANN].cash) == ("LNWR", 1024)


async def test_undo_takes_back_a_whole_turn_and_its_draft(server, railway):
    await railway.start(2)
    await server.play_as(Financier(Random(0)).choose, 30)
    while await railway.step() != "build":
        await server.play_by_default(1)
    person, before = await server.awaited_player(), await railway.position()
    panel = await railway.operate(person)
    await (await panel.press(panel.labels[0])).press("1")
    await railway.slash(person, "withhold")
    assert_accepted(await railway.slash(person, "done"))
    assert await railway.position() != before
    await server.slash(person, "game undo")
    assert await railway.position() == before
    assert "Not posted" not in (await railway.operate(person)).text


async def test_a_great_many_hexes_go_in_a_select(server, railway):
    rules, player = rules_for("1+2", bank="large"), Financier(Random(0))
    match = Match(rules, 3, "wide")
    while (wait := waiting(match.view())).step != "build" or len(
        sites(match.view(wait.seats[0]))
    ) < 16:
        match.play(wait.seats[0], player.choose(match.view(wait.seats[0]), 0))
    await railway.start(3, units="1+2", bank="large")
    await server.arrange(lambda _: match.state)
    panel = await railway.operate()
    hexes = [option["value"] for option in panel.menu("Hexes")]
    assert hexes == sites(match.view(wait.seats[0]))[:25]
    assert "lays tile" in (await (await panel.choose("Hexes", hexes[-1])).press("1")).text


async def test_a_resignation_outdates_a_panel_whose_meaning_it_may_change(server, railway):
    await railway.start_from(great_western(step="trains").found("GER", (0, 0, 60), "3"))
    shown = private(
        await railway.slash(server.ann, "offer", company="Great Eastern", train="3", price="10")
    )
    await server.slash(server.cleo, "game resign", confirm=True)
    assert "has changed" in await server.unchanged_by(press(server.ann, shown, "Post"))


async def test_with_nothing_to_run_one_step_is_taken_back_and_pay_says_why_not(server, railway):
    await railway.start_from(great_western(""))
    assert "no revenue" in private_text(await railway.slash(server.ann, "pay"))
    panel = await (await (await railway.operate()).press("Go on")).press("Buy a 2")
    assert (await panel.press("Take back")).has("Buy a 2")


async def test_a_receiver_in_debt_replaces_a_route_that_it_cannot_drop(server, railway):
    table = Table().found("GWR", (), pool=60, cash=0).track("V12:9:1 V16:14:1").operate("GWR")
    await railway.start_from(table)
    panel = await (await (await railway.operate()).choose("Lease", "A 2")).press("Other routes")
    await panel.choose("Drop", "£40")
    other = next(option for option in panel.menu("Replace") if option["label"] not in panel.text)
    assert other["label"] in (await panel.choose("Replace", other["label"])).text
