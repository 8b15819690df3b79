from engine.railway_1825.state import Player
from tests.bot.railway_1825.driver import Panel
from tests.bot.sim_server import (
    assert_accepted,
    choose,
    controls,
    labels,
    press,
    private,
    private_text,
)
from tests.engine.railway_1825.table import ANN, BO, Table


def market():
    return Table().found("LNWR", (30, 20, 10)).trade(ANN)


def offered(message):
    menu = next(control for control in controls(message) if "options" in control)
    return {option["label"]: option.get("description") for option in menu["options"]}


async def test_the_prompt_offers_only_what_is_legal_with_what_it_leaves(server, railway):
    await railway.start_from(market().give(ANN, cash=110))
    assert offered(server.last()) == {
        "Private S&M for £30, paying £5 a round": "Leaves £80 and room for 13 more certificates.",
        "Private C&HP for £75, paying £12 a round": "Leaves £35 and room for 13 more certificates.",
        "LNWR: 10% for £100": "Leaves £10 and room for 13 more certificates.",
    }
    assert "for Ann to buy" in await server.unchanged_by(
        choose(server.bob, server.last(), "Buy", "LNWR")
    )


async def test_sales_wait_in_private_and_are_posted_with_the_purchase(server, railway):
    await railway.start_from(market())
    prompt = server.last()
    panel = Panel(server.ann, private(await press(server.ann, prompt, "Sell")))
    assert "You stop directing it" in panel.menu("Sell")[1]["description"]
    await panel.choose("Sell", "LNWR: 20%")
    assert "**Bob** now directs" in panel.text
    assert (await railway.position()).players[ANN].holding("LNWR") == 30
    assert "Not posted yet" in private_text(await press(server.ann, prompt, "Pass"))
    assert_accepted(await choose(server.ann, panel.message, "Buy", "Private S&M"))
    (posted,) = server.since(prompt)
    assert ("sells 20%" in posted.content, "buys the private" in posted.content) == (True, True)
    assert server.pinged(posted) == {server.bob.id}


async def test_a_minor_is_started_at_a_par_from_a_paged_list(server, railway):
    await railway.start_from(
        Table("1+2", "R1").give(ANN, cash=5000).arrange(open_bands=9).trade(ANN)
    )
    panel = Panel(server.ann, private(await choose(server.ann, server.last(), "Buy", "Start Cam")))
    assert "floats once" in panel.text
    first = panel.menu("Par")
    await panel.choose("Par", "More")
    assert (len(first), panel.menu("Par")[-2]["label"]) == (25, "Start Cam at £480: 40% for £1,920")
    assert_accepted(await choose(server.ann, panel.message, "Par", "Start Cam at £480"))
    assert (await railway.position()).companies["Cam"].par == 480


async def test_a_player_with_no_legal_move_is_skipped_and_it_is_logged(server, railway):
    table = Table().found("LNWR", (60,))
    await railway.start_from(
        table.arrange(players=(table.state.players[0], Player(0), Player(500))).trade(ANN)
    )
    assert_accepted(await railway.slash(server.ann, "buy", what="lnwr"))
    assert server.pinged(server.last()) == {server.cleo.id}
    assert "**Bob** can neither buy nor sell" in private_text(
        await server.slash(server.ann, "game log")
    )


async def test_orders_pass_until_something_concerns_their_player_and_say_what(server, railway):
    await railway.start_from(market())
    panel = Panel(server.bob, private(await press(server.bob, server.last(), "Orders")))
    assert "- Pass." in (await panel.press("Pass for me")).text
    await railway.slash(server.ann, "buy", what="LNWR")
    assert "⚙️ **Bob** passes" in server.last().content
    await railway.slash(server.cleo, "sell", what="LNWR")
    await railway.slash(server.cleo, "buy", what="S&M")
    await railway.slash(server.ann, "pass")
    assert "stopped. Somebody sold LNWR." in server.last().content
    assert server.pinged(server.last()) == {server.bob.id}


async def test_orders_buy_a_company_until_it_floats(server, railway):
    await railway.start_from(Table().found("LNWR", (20, 10, 10), active=False).trade(BO))
    panel = Panel(server.ann, private(await railway.slash(server.ann, "orders")))
    await (await panel.choose("Buy a company", "LNWR")).choose("Until", "Until it floats")
    for person in (server.cleo, server.bob):
        await railway.slash(person, "orders", **{"pass": True})
    position = await railway.position()
    assert (position.active, position.players[ANN].holding("LNWR")) == (("LNWR",), 40)
    assert "LNWR has floated." in server.last().content


async def test_a_returning_player_is_told_what_changed(server, railway):
    await railway.start_from(market())
    await railway.slash(server.ann, "pass")
    await railway.slash(server.bob, "buy", what="LNWR")
    await railway.slash(server.cleo, "sell", what="LNWR")
    await railway.slash(server.cleo, "done")
    news = private_text(await press(server.ann, server.last(), "What changed?"))
    assert news.splitlines()[1:] == ["- **Bob**: +10% LNWR.", "- **Cleo**: -10% LNWR."]


async def test_the_lobby_takes_kits_and_refuses_what_does_not_go_together(server, railway):
    await server.lobby(server.people[:3], game="1825")
    panel = private(await server.slash(server.mod, "game options"))
    await choose(server.mod, panel, "Kits", "R1", "K3")
    await server.slash(server.mod, "game options", choose="kits R2")
    assert "**Kits:** K3, R1, R2." in server.last_with_button("Options").content
    clash = server.slash(server.mod, "game options", choose="units 3")
    assert "kit R1 goes with units" in await server.unchanged_by(clash)
    await choose(server.mod, panel, "Kits")
    await server.slash(server.mod, "game options", choose="units 3")
    assert "choose units 1, 2" in await server.unchanged_by(server.slash(server.mod, "game start"))
    assert labels(server.last())[0] == "Join"


async def test_the_reference_needs_no_game(server, railway):
    sheet = private_text(await railway.slash(server.dev, "setup", units="1", players=4))
    assert all(figure in sheet for figure in ("£4,000", "£3,600", "£630"))
    assert "withh" in private_text(
        await server.slash(server.dev, "rules", game="1825", topic="price")
    )


async def test_a_spectator_can_look_at_everything(server, railway):
    await railway.start_from(market())
    for name in ("map", "shares", "prices", "supply", "company"):
        answer = private(await railway.slash(server.dev, name))
        assert all(picture.description for picture in answer.attachments or [None])
    charter = private(await choose(server.dev, answer, "A company", "GWR"))
    assert "Great Western" in charter.content


async def test_orders_wait_for_a_draft_and_add_to_each_other(server, railway):
    await railway.start_from(market())
    await railway.slash(server.ann, "sell", what="LNWR")
    passing = railway.slash(server.ann, "orders", **{"pass": True})
    assert "not posted" in await server.unchanged_by(passing)
    await railway.slash(server.cleo, "orders", buy="LNWR", until=30)
    both = private_text(await railway.slash(server.cleo, "orders", **{"pass": True}))
    assert "until you hold 30%.\n- Then pass." in both
