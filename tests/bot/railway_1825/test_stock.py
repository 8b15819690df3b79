from engine.railway_1825.state import Player
from tests.bot.club import choose, controls, labels, press, private, quiet, said
from tests.bot.railway_1825.line import Panel
from tests.engine.railway_1825.table import ANN, BO, Table


def market():
    return Table().found("LNWR", (30, 20, 10)).trade(ANN)


def offered(message):
    menu = next(one for one in controls(message) if "options" in one)
    return {option["label"]: option.get("description") for option in menu["options"]}


async def test_the_prompt_offers_only_what_is_legal_with_what_it_leaves(club, line):
    await line.arranged(market().give(ANN, cash=110))
    assert offered(club.last()) == {
        "Private S&M for £30, paying £5 a round": "Leaves £80 and room for 13 more.",
        "Private C&HP for £75, paying £12 a round": "Leaves £35 and room for 13 more.",
        "LNWR: 10% for £100": "Leaves £10 and room for 13 more.",
    }
    assert "for Ann to buy" in await club.unchanged_by(choose(club.bob, club.last(), "Buy", "LNWR"))


async def test_sales_wait_in_private_and_are_posted_with_the_purchase(club, line):
    await line.arranged(market())
    prompt = club.last()
    panel = Panel(club.ann, private(await press(club.ann, prompt, "Sell")))
    assert "You stop directing it" in panel.menu("Sell")[1]["description"]
    await panel.choose("Sell", "LNWR: 20%")
    assert "**Bob** now directs" in panel.text
    assert (await line.position()).players[ANN].holding("LNWR") == 30
    assert "Not posted yet" in said(await press(club.ann, prompt, "Pass"))
    quiet(await choose(club.ann, panel.message, "Buy", "Private S&M"))
    (posted,) = club.since(prompt)
    assert ("sells 20%" in posted.content, "buys the private" in posted.content) == (True, True)
    assert club.pinged(posted) == {club.bob.id}


async def test_a_minor_is_started_at_a_par_from_a_list_that_turns_its_pages(club, line):
    await line.arranged(Table("1+2", "R1").give(ANN, cash=5000).arrange(open_bands=9).trade(ANN))
    panel = Panel(club.ann, private(await choose(club.ann, club.last(), "Buy", "Start Cam")))
    assert "floats once" in panel.text
    first = panel.menu("Par")
    await panel.choose("Par", "More")
    assert (len(first), panel.menu("Par")[-2]["label"]) == (25, "Start Cam at £480: 40% for £1,920")
    quiet(await choose(club.ann, panel.message, "Par", "Start Cam at £480"))
    assert (await line.position()).companies["Cam"].par == 480


async def test_a_player_with_no_legal_move_is_skipped_and_it_is_logged(club, line):
    table = Table().found("LNWR", (60,))
    await line.arranged(
        table.arrange(players=(table.state.players[0], Player(0), Player(500))).trade(ANN)
    )
    quiet(await line.type(club.ann, "buy", what="lnwr"))
    assert club.pinged(club.last()) == {club.cleo.id}
    assert "**Bob** can neither buy nor sell" in said(await club.slash(club.ann, "game log"))


async def test_orders_pass_until_something_concerns_their_player_and_say_what(club, line):
    await line.arranged(market())
    panel = Panel(club.bob, private(await press(club.bob, club.last(), "Orders")))
    assert "- Pass." in (await panel.press("Pass for me")).text
    await line.type(club.ann, "buy", what="LNWR")
    assert "⚙️ **Bob** passes" in club.last().content
    await line.type(club.cleo, "sell", what="LNWR")
    await line.type(club.cleo, "buy", what="S&M")
    await line.type(club.ann, "pass")
    assert "stopped. Somebody sold LNWR." in club.last().content
    assert club.pinged(club.last()) == {club.bob.id}


async def test_orders_buy_a_company_until_it_floats(club, line):
    await line.arranged(Table().found("LNWR", (20, 10, 10), active=False).trade(BO))
    panel = Panel(club.ann, private(await line.type(club.ann, "orders")))
    await (await panel.choose("Buy a company", "LNWR")).choose("Until", "Until it floats")
    for person in (club.cleo, club.bob):
        await line.type(person, "orders", **{"pass": True})
    position = await line.position()
    assert (position.active, position.players[ANN].holding("LNWR")) == (("LNWR",), 40)
    assert "LNWR has floated." in club.last().content


async def test_a_returning_player_is_told_what_changed(club, line):
    await line.arranged(market())
    await line.type(club.ann, "pass")
    await line.type(club.bob, "buy", what="LNWR")
    await line.type(club.cleo, "sell", what="LNWR")
    await line.type(club.cleo, "done")
    news = said(await press(club.ann, club.last(), "What changed?"))
    assert news.splitlines()[1:] == ["- **Bob**: +10% LNWR.", "- **Cleo**: -10% LNWR."]


async def test_the_lobby_takes_kits_and_refuses_what_does_not_go_together(club, line):
    await club.lobby(club.people[:3], game="1825")
    panel = private(await club.slash(club.mod, "game options"))
    await choose(club.mod, panel, "Kits", "R1", "K3")
    await club.slash(club.mod, "game options", choose="kits R2")
    assert "**Kits:** K3, R1, R2." in club.last().content
    clash = club.slash(club.mod, "game options", choose="units 3")
    assert "kit R1 goes with units" in await club.unchanged_by(clash)
    await choose(club.mod, panel, "Kits")
    await club.slash(club.mod, "game options", choose="units 3")
    assert "choose units 1, 2" in await club.unchanged_by(club.slash(club.mod, "game start"))
    assert labels(club.last())[0] == "Join"


async def test_the_reference_needs_no_game(club, line):
    sheet = said(await line.type(club.dev, "setup", units="1", players=4))
    assert all(figure in sheet for figure in ("£4,000", "£3,600", "£630"))
    assert "withh" in said(await club.slash(club.dev, "rules", game="1825", topic="price"))


async def test_a_spectator_can_look_at_everything(club, line):
    await line.arranged(market())
    for name in ("map", "shares", "prices", "supply", "company"):
        answer = private(await line.type(club.dev, name))
        assert all(picture.description for picture in answer.attachments or [None])
    charter = private(await choose(club.dev, answer, "A company", "GWR"))
    assert "Great Western" in charter.content


async def test_orders_wait_for_a_draft_and_add_to_each_other(club, line):
    await line.arranged(market())
    await line.type(club.ann, "sell", what="LNWR")
    passing = line.type(club.ann, "orders", **{"pass": True})
    assert "not posted" in await club.unchanged_by(passing)
    await line.type(club.cleo, "orders", buy="LNWR", until=30)
    both = said(await line.type(club.cleo, "orders", **{"pass": True}))
    assert "until you hold 30%.\n- Then pass." in both
