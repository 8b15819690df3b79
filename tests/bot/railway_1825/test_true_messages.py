"""What 1825's recap and marks say is what happened."""

import re
from random import Random

from engine.railway_1825 import Financier
from tests.bot.sim_server import press, private_text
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
