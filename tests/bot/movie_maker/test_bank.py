"""The bank's private pages, and what is left on the screen after them."""

from dataclasses import replace

from tests.bot.sim_server import choose, labels, press, private, private_text, text_of
from tests.engine.movie_maker.table import ANN, BOB, CLEO, EPIC, HORROR

SPARES = ["count-vampire", "frank-n-stein", "hermione-hyde", "dancy-scott", "turk-logan"]


async def test_a_confirmed_repayment_leaves_the_new_cash_last_on_the_screen(server, movie_maker):
    await movie_maker.give(BOB, cash=3_000_000, films=[replace(HORROR, pledged=True)])
    await server.slash(server.bob, "hand")
    page = private(await server.slash(server.bob, "repay"))
    await press(server.bob, page, "Repay")
    last = [one for one in server.channel.history(viewer=server.bob) if one.flags.ephemeral][-1]
    assert text_of(last) == "✅ Done. You have £950k."
    assert labels(last) == []


async def test_a_confirmed_loan_says_how_much_of_the_new_cash_is_free(server, movie_maker):
    await movie_maker.give(BOB, films=[HORROR])
    await movie_maker.auction()
    await server.slash(server.bob, "bid", amount="700k")
    page = private(await server.slash(server.bob, "borrow"))
    done = private_text(await press(server.bob, page, "Borrow"))
    assert done == "✅ Done. You have £1.8m. Your bids leave £1.1m free."


async def test_a_confirmed_resignation_takes_the_place_of_its_question(server, movie_maker):
    page = private(await server.slash(server.cleo, "game resign"))
    assert private_text(await press(server.cleo, page, "Resign")) == "✅ Done."
    assert (await movie_maker.producer(CLEO)).out


async def test_a_repayment_that_cash_does_not_cover_is_not_offered(server, movie_maker):
    await movie_maker.give(BOB, films=[replace(HORROR, pledged=True)])
    page = private(
        await press(server.bob, private(await server.slash(server.bob, "hand")), "Loans")
    )
    assert "You cannot yet afford the £2.05m" in page.content
    assert page.components == []


async def test_the_bank_opens_with_the_least_costly_sale_and_never_one_of_nothing(
    server, movie_maker
):
    await movie_maker.give(ANN, cash=0, cards=SPARES)
    await movie_maker.land("Star Trouble")
    assert labels(server.last())[0] == "Sell for £50k"
    page = private(await press(server.ann, server.last(), "Raise cash"))
    assert labels(page) == ["Sell for £50k"]
    assert labels(private(await choose(server.ann, page, "Choose what to sell"))) == []


async def test_a_small_debt_says_what_its_sale_costs_and_hides_the_loan(server, movie_maker):
    await movie_maker.give(ANN, cash=25_000, locations=2, films=[HORROR])
    await movie_maker.land("Star Trouble")
    assert "Sell 1 location for **£25k**: your score drops £25k." in server.last().content
    assert "Borrow" not in server.last().content


async def test_a_sale_says_when_it_delays_the_next_film(server, movie_maker):
    await movie_maker.give(ANN, cash=25_000, cards=[HORROR.story], locations=1)
    await movie_maker.land("Star Trouble")
    assert "It delays your next film." in server.last().content


async def test_a_loan_is_suggested_when_selling_companies_would_cost_more(server, movie_maker):
    companies = ["Odeon", "Rank", "ABC", "Granada", "Classic", "Essoldo"]
    await movie_maker.give(ANN, cash=100_000, companies=companies, films=[HORROR, EPIC])
    await movie_maker.land("Bad Publicity")
    # Selling all six would raise the £900k too, and cost £5.1m.
    assert "on The Crypt Creaks: your score drops £4.05m." in server.last().content
    assert labels(server.last())[:2] == ["Borrow on The Crypt Creaks…", "Raise cash…"]


async def test_an_offer_that_cash_does_not_cover_has_no_accept_on_my_move(server, movie_maker):
    await movie_maker.give(CLEO, cards=["rosa-lee"])
    await movie_maker.auction()
    await server.slash(server.cleo, "trade", player=server.bob, give="Rosa Lee", get="100k")
    await server.slash(server.bob, "bid", amount="700k")
    panel = private(await server.slash(server.bob, "game status"))
    assert labels(panel)[:2] == ["Decline", "Counter"]
    assert "You have £50k free" in text_of(panel)
