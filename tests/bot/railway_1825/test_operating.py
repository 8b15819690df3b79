from random import Random

import pytest

from engine.core import Match
from engine.railway_1825 import Financier
from engine.railway_1825.prospects import sites
from engine.railway_1825.steps import waiting
from tests.bot.club import choose, labels, press, private, quiet, said
from tests.bot.railway_1825.line import Panel
from tests.engine.railway_1825.table import ANN, Table, rules_for


def great_western(trains="2", step="build", tiles="V12:9:1", **figures):
    """Ann's GWR, which runs from Swindon to Bristol, and then Bob's LNWR."""
    table = Table().found("GWR", (60, 20), trains, **figures).found("LNWR", (0, 60), "2 2")
    return table.track(tiles).operate("GWR", step, then=("LNWR",))


async def test_an_ordinary_turn_takes_six_taps_and_makes_one_message(club, line):
    await line.arranged(great_western())
    prompt = club.last()
    panel = await (await line.operate()).press("V16")
    assert "Run £40" in panel.message.attachments[0].description
    await (await panel.press("1")).press("Run the best: £40")
    assert "**Pay £40:** **Ann** £24, **Bob** £8. The price stays at £90." in panel.text
    assert "the treasury grows to £1,040. The price falls to £82." in panel.text
    await (await panel.press("Pay")).post()
    (posted,) = club.since(prompt)
    assert (panel.taps, len(posted.attachments), club.pinged(posted)) == (6, 1, {club.bob.id})
    assert all(told in posted.content for told in ("lays tile", "runs for £40", "pays **Ann**"))


async def test_steps_are_taken_back_and_an_old_panel_does_nothing(club, line):
    await line.arranged(great_western())
    panel = await line.operate()
    start = panel.text
    await (await panel.press("Token")).press("1")
    await (await panel.press("Run the best")).press("Withhold")
    other = await line.panel(club.ann)
    await panel.press("Buy a 2-train")
    assert "has changed" in await club.unchanged_by(press(club.ann, other.message, "Buy a 2"))
    assert panel.text.count("buys a 2-train") == 1
    for _ in range(4):
        await panel.press("Take back")
    assert panel.text == start
    assert "nothing to take back" in said(await line.type(club.ann, "back"))


async def test_a_doubled_tap_buys_one_train_and_posts_one_turn(club, line):
    await line.arranged(great_western(step="trains"))
    message = (await line.panel(club.ann)).message
    await club.at_once(*(press(club.ann, message, "Buy a 2") for _ in range(2)))
    message = (await line.panel(club.ann)).message
    await club.at_once(*(press(club.ann, message, "Post") for _ in range(2)))
    position = await line.position()
    assert (position.companies["GWR"].trains, position.turn.company) == (("2", "2"), "LNWR")


async def test_other_routes_are_chosen_by_dropping_and_adding(club, line):
    await line.arranged(great_western("3", tiles="V12:9:1 V16:14:1 V18:9:1"))
    panel = await (await line.operate()).press("Other routes")
    await panel.choose("Drop", "£90")
    assert [one["label"][:3] for one in panel.menu("Add")] == ["£90", "£70", "£40", "£40"]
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
async def test_a_bad_command_is_explained_and_loses_nothing(club, line, name, options, reason):
    await line.arranged(great_western())
    await line.type(club.ann, "lay", hex="V16", tile="4", rotation="1")
    await line.type(club.ann, "back")
    before = (await line.panel(club.ann)).text
    assert reason in await club.unchanged_by(line.type(club.ann, name, **options))
    assert (await line.panel(club.ann)).text == before


async def test_autocomplete_follows_the_draft(club, line):
    await line.arranged(great_western())
    hexes = await club.suggestions(club.ann, "1825 lay", "hex")
    (tile, *_) = await club.suggestions(club.ann, "1825 lay", "tile", hex="V16")
    (turned, *_) = await club.suggestions(club.ann, "1825 lay", "rotation", hex="V16", tile=tile)
    await line.type(club.ann, "lay", hex="V16", tile=tile, rotation=turned)
    assert "V16" in set(hexes) - set(await club.suggestions(club.ann, "1825 lay", "hex"))
    assert await club.suggestions(club.ann, "1825 token", "city", "bri") == ["V10.c0"]
    best, _ = await club.suggestions(club.ann, "1825 run", "routes")
    assert "Pay £40" in labels(private(await line.type(club.ann, "run", routes=best)))
    assert await club.suggestions(club.bob, "1825 lay", "hex") == []


async def test_an_offer_is_posted_with_the_turn_so_far_and_the_seller_confirms(club, line):
    await line.arranged(great_western())
    panel = Panel(club.ann, private(await line.type(club.ann, "pay")))
    form = await choose(club.ann, panel.message, "Another company", "LNWR's 2")
    panel.message = private(await club.ann.submit_modal(form, {"price": "£120"}))
    await panel.post()
    assert club.pinged(club.last()) == {club.bob.id}
    assert (await line.panel(club.bob)).labels == ["Accept", "Decline"]
    assert "for Bob to answer" in await club.unchanged_by(press(club.ann, club.last(), "Accept"))
    quiet(await press(club.bob, private(await press(club.bob, club.last(), "Accept")), "Sell it"))
    quiet(await press(club.ann, club.last(), "End the turn"))
    company = (await line.position()).companies["GWR"]
    assert (company.trains, company.cash) == (("2", "2"), 880)


async def test_a_train_that_forces_others_to_discard_hands_them_the_choice(club, line):
    table = great_western(step="trains").found("GER", (0, 0, 60), "3 3 3 4")
    await line.arranged(table.arrange(phase=1, bank_trains={"5": 4}))
    panel = await line.panel(club.ann)
    assert "Every 2-train is scrapped" in panel.text
    await (await panel.press("Buy a 5")).post()
    message = private(await press(club.cleo, club.last(), "Discard"))
    quiet(await choose(club.cleo, message, "Discard", "GER's 4"))
    assert "Buy a 4-train from the pool: £430" in (await line.panel(club.ann)).labels


async def test_a_receiver_leases_and_runs_by_buttons(club, line):
    table = Table().found("GWR", (), pool=60, cash=20).track("V12:9:1").operate("GWR")
    await line.arranged(table)
    assert "as receiver" in club.last().content
    await (await (await (await line.operate()).choose("Lease", "A 2")).press("Run the best")).post()
    assert (await line.position()).companies["GWR"].cash == 50


async def test_one_missed_deadline_plays_the_whole_turn(club, line):
    await line.arranged(great_western())
    await line.type(club.ann, "withhold")
    await club.wait(hours=12)
    assert "not posted" in club.last().content
    await club.wait(hours=8)
    assert "I will build nothing, run GWR's best routes and pay out" in club.last().content
    await club.wait(hours=4)
    position = await line.position()
    assert (position.turn.company, position.players[ANN].cash) == ("LNWR", 1024)


async def test_undo_takes_back_a_whole_turn_and_its_draft(club, line):
    await line.open(2)
    await club.play_as(Financier(Random(0)).choose, 30)
    while await line.step() != "build":
        await club.play_by_default(1)
    person, before = await club.awaited(), await line.position()
    panel = await line.operate(person)
    await (await panel.press(panel.labels[0])).press("1")
    await line.type(person, "withhold")
    quiet(await line.type(person, "done"))
    assert await line.position() != before
    await club.slash(person, "game undo")
    assert await line.position() == before
    assert "Not posted" not in (await line.operate(person)).text


async def test_a_great_many_hexes_go_in_a_select(club, line):
    rules, player = rules_for("1+2", bank="large"), Financier(Random(0))
    match = Match(rules, 3, "wide")
    while (wait := waiting(match.view())).step != "build" or len(
        sites(match.view(wait.seats[0]))
    ) < 16:
        match.play(wait.seats[0], player.choose(match.view(wait.seats[0]), 0))
    await line.open(3, units="1+2", bank="large")
    await club.arrange(lambda _: match.state)
    panel = await line.operate()
    hexes = [option["value"] for option in panel.menu("Hexes")]
    assert hexes == sites(match.view(wait.seats[0]))[:25]
    assert "lays tile" in (await (await panel.choose("Hexes", hexes[-1])).press("1")).text


async def test_a_resignation_outdates_a_panel_whose_meaning_it_may_change(club, line):
    await line.arranged(great_western(step="trains").found("GER", (0, 0, 60), "3"))
    shown = private(
        await line.type(club.ann, "offer", company="Great Eastern", train="3", price="10")
    )
    await club.slash(club.cleo, "game resign", confirm=True)
    assert "has changed" in await club.unchanged_by(press(club.ann, shown, "Post"))


async def test_with_nothing_to_run_one_step_is_taken_back_and_pay_says_why_not(club, line):
    await line.arranged(great_western(""))
    assert "no revenue" in said(await line.type(club.ann, "pay"))
    panel = await (await (await line.operate()).press("Go on")).press("Buy a 2")
    assert (await panel.press("Take back")).has("Buy a 2")


async def test_a_receiver_in_debt_replaces_a_route_that_it_cannot_drop(club, line):
    table = Table().found("GWR", (), pool=60, cash=0).track("V12:9:1 V16:14:1").operate("GWR")
    await line.arranged(table)
    panel = await (await (await line.operate()).choose("Lease", "A 2")).press("Other routes")
    await panel.choose("Drop", "£40")
    other = next(one for one in panel.menu("Replace") if one["label"] not in panel.text)
    assert other["label"] in (await panel.choose("Replace", other["label"])).text
