"""What Movie Maker's marks and refusals say is what happened."""

import pytest

from tests.bot.sim_server import press, private, private_text


async def result_lines(server):
    """The auction's result as the channel has it, and as the log has it."""
    live = "\n".join(message.content for message in server.public())
    log = private_text(await server.slash(server.ann, "game log"))
    return [
        next(line for line in text.splitlines() if "** wins **" in line) for text in (live, log)
    ]


async def order_a_bid(server, person, most):
    panel = private(await server.slash(person, "orders"))
    await person.submit_modal(await press(person, panel, "Bids"), {"MALE_STAR": most})


@pytest.mark.parametrize(("most", "start"), [("pass", "🔨 **Bob**"), ("200k", "⚙️ 🔨 **Cleo**")])
async def test_a_result_is_marked_only_if_orders_won(server, movie_maker, most, start):
    await movie_maker.auction()
    await server.slash(server.bob, "bid", amount="100k")
    await order_a_bid(server, server.cleo, most)
    live, logged = await result_lines(server)
    assert live.startswith(start)
    assert logged == live


async def test_a_late_pass_does_not_mark_the_winner_as_late(server, movie_maker):
    await movie_maker.auction()
    await server.slash(server.bob, "bid", amount="100k")
    await server.wait(hours=25)
    live, logged = await result_lines(server)
    assert live.startswith("🔨 **Bob**")
    assert logged == live


async def test_no_bid_form_opens_while_paused(server, movie_maker):
    await movie_maker.auction()
    panel = private(await server.slash(server.bob, "game status"))
    await server.slash(server.mod, "mod pause")
    assert "paused" in await server.unchanged_by(press(server.bob, panel, "Bid…"))


async def test_orders_can_be_typed_while_paused(server, movie_maker):
    await server.slash(server.mod, "mod pause")
    await order_a_bid(server, server.bob, "370k")
    assert "£370k" in private_text(await server.slash(server.bob, "orders"))


@pytest.mark.parametrize("meanwhile", ["paused", "sold"])
async def test_a_bid_that_comes_too_late_is_given_back(server, movie_maker, meanwhile):
    form = await press(server.bob, await movie_maker.auction(), "Bid…")
    if meanwhile == "paused":
        await server.slash(server.mod, "mod pause")
    else:
        await server.slash(server.bob, "pass")
        await server.slash(server.cleo, "pass")
    refusal = await server.unchanged_by(server.bob.submit_modal(form, {"amount": "120k"}))
    assert refusal.endswith("You typed:\n> 120k")


async def test_every_field_of_a_refused_form_comes_back_as_inert_text(server, movie_maker):
    form = await press(server.bob, private(await server.slash(server.bob, "orders")), "Bids")
    typed = {"MALE_STAR": "370k", "floor": "**@everyone**"}
    refusal = await server.unchanged_by(server.bob.submit_modal(form, typed))
    assert refusal.splitlines()[-2:] == [
        "> Bid for a male star up to: 370k",
        "> Cash that orders never spend: \\*\\*\\@\u200beveryone\\*\\*",
    ]


async def test_a_form_from_before_a_restart_comes_back_without_its_labels(server, movie_maker):
    form = await press(server.bob, private(await server.slash(server.bob, "orders")), "Bids")
    await server.restart()
    typed = {"MALE_STAR": "370k", "floor": "plenty"}
    refusal = await server.unchanged_by(server.bob.submit_modal(form, typed))
    assert refusal.endswith("You typed:\n> 370k\n> plenty")
