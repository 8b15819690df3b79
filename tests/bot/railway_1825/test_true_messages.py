"""What 1825's recap, marks and panels say is what happened."""

import re
from random import Random

import pytest

from engine.railway_1825 import Financier
from tests.bot.sim_server import assert_accepted, press, private_text
from tests.engine.railway_1825.table import ANN, Table


async def recap(server, person):
    prompt = server.last_with_button("What changed?")
    return private_text(await press(person, prompt, "What changed?"))


def last_to_pass():
    """Ann passes last, and then her privates pay before Bob's LNWR operates."""
    table = Table().found("LNWR", (20, 60), "2").trade(1)
    privates = tuple(table.rules.setup.privates)[:2]
    table.give(ANN, privates=privates).arrange(returned=())
    return table, sum(table.rules.setup.privates[name].income for name in privates)


async def pass_round(server, railway):
    table, income = last_to_pass()
    await railway.start_from(table)
    for person in (server.bob, server.cleo, server.ann):
        await railway.slash(person, "pass")
    return income


async def test_the_recap_counts_what_ones_own_pass_set_off(server, railway):
    income = await pass_round(server, railway)
    expected = f"You received £{income}. Your cash: £1,000 → £{1000 + income:,}."
    assert expected in await recap(server, server.ann)


async def test_the_recap_adds_up_to_the_change_in_cash(server, railway):
    await railway.start()
    financier, cash_before_move = Financier(Random(1)), {}
    for _ in range(70):
        loaded = await server.loaded()
        (seat, *_), players = loaded.decisions()[0].seats, loaded.state.players
        if seat in cash_before_move:
            text = await recap(server, await server.awaited_player())
            figures = re.findall(r"(received|sold for|spent) £([\d,]+)", text)
            change = sum(
                int(amount.replace(",", "")) * (-1 if verb == "spent" else 1)
                for verb, amount in figures
            )
            assert change == players[seat].cash - cash_before_move[seat]
        cash_before_move[seat] = players[seat].cash
        await server.play_as(financier.choose, 1)


async def test_ending_a_turn_late_does_not_mark_the_next_company(server, railway):
    table = Table().found("GWR", (60, 20), "2").found("LNWR", (0, 60), tokens="")
    await railway.start_from(table.operate("GWR", "trains", then=("LNWR",)))
    await server.wait(hours=25)
    log = private_text(await server.slash(server.ann, "game log"))
    assert "\n📍 **LNWR** places its home token" in log


async def test_a_leased_train_is_set_apart_and_is_gone_after_the_run(server, railway):
    table = Table().found("GWR", (), pool=100, cash=50).track("V12:9:1")
    await railway.start_from(table.operate("GWR"))
    receiver = await server.awaited_player()
    leased = private_text(await railway.slash(receiver, "lease", train="2"))
    assert "no train of its own, a leased 2-train, shares" in leased
    assert "treasury, no train, shares" in private_text(await railway.slash(receiver, "run"))


@pytest.mark.parametrize(
    ("tiles", "advice"),
    [("V16:4:1", "join a token to another city"), ("V16:4:1 V18:9:1", "it needs a 3-train")],
)
async def test_a_company_that_cannot_earn_is_told_what_it_lacks(server, railway, tiles, advice):
    await railway.start_from(Table().found("GWR", trains="2").track(tiles).operate("GWR"))
    assert f"To earn, {advice}" in (await railway.panel(server.ann)).text


@pytest.mark.parametrize("typed", [True, False])
async def test_no_panel_says_not_posted_once_the_turn_is(server, railway, typed):
    def unposted():
        seen = server.channel.history(viewer=server.ann)
        return sum("Not posted yet" in message.content for message in seen)

    await railway.start_from(Table().found("GWR", trains="2").track("V12:9:1").operate("GWR"))
    await (await railway.panel(server.ann)).press("Run the best")
    await railway.slash(server.ann, "pay")
    panel = await (await railway.panel(server.ann)).press("Buy a 2-train")
    assert unposted() == 3
    if typed:
        assert_accepted(await railway.slash(server.ann, "done"))
    else:
        await panel.post()
    assert unposted() == 0
