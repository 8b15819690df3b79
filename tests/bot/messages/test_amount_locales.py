"""Wherever a sum is typed, it is read in the language of the user's Discord."""

import pytest

from tests.bot.sim_server import private_text


@pytest.fixture
def speak(server):
    def set_locale(locale):
        for person in server.people:
            server.set_locale(person, locale)

    return set_locale


@pytest.mark.parametrize(
    ("locale", "answer"),
    [
        ("es-ES", "£250.000"),
        ("pt-BR", "£250.000"),
        ("en-GB", "only £750,000"),
        ("fr", "deux façons"),
    ],
)
async def test_a_bid_of_250_mil(server, movie_maker, speak, locale, answer):
    await movie_maker.auction()
    speak(locale)
    assert answer in private_text(await server.slash(server.bob, "bid", amount="250 mil"))


async def test_a_form_follows_the_locale(server, movie_maker, speak):
    prompt = await movie_maker.auction()
    speak("es-419")
    form = await server.bob.click(prompt, label="Bid…")
    assert "£250.000" in private_text(await server.bob.submit_modal(form, {"amount": "250 mil"}))


async def test_a_suggestion_follows_the_locale(server, movie_maker, speak):
    await movie_maker.auction()
    speak("es-ES")
    offered = await server.bob.autocomplete(server.channel, "bid", "amount", "250 mil")
    assert [choice["name"] for choice in offered] == ["£250.000"]


async def test_cash_in_a_trade_follows_the_locale(server, movie_maker, speak):
    await movie_maker.give(1, locations=1)
    speak("pt-BR")
    await server.slash(server.bob, "trade", player=server.ann, give="location", get="250 mil")
    assert "£250k" in server.last_with_button("Accept").content
