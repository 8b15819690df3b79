"""A film at a table in one made-up language, whose players read another.

The fixture `made_up` fails a test on any word that is not in its audience's language.
"""

import pytest

from bot.lca.topics import TOPICS
from engine.core.phrases import ENGLISH
from engine.lca.state import Harm, Intent
from tests.bot.language_check import PRIVATE
from tests.bot.lca.director import Director, submit
from tests.bot.lca.screenplay.readers import Page, fountain_story, parse_fountain
from tests.bot.lca.screenplay.test_downloads import screenplay
from tests.bot.lca.test_films import gm, make_actor
from tests.bot.lca.test_posts import own_post, post
from tests.bot.sim_server import press, private

WORDS = "Fog rolls in"
TYPED = ("Ada Vane", "Rex Stone", "soldier", "Harbour Lights", "Storm", "Doc", "Thug", "Docks")


@pytest.fixture
async def director(server, made_up):
    """The GM's panel, in the first scene of a film with two actors and two goons."""
    made_up.allow(WORDS, *TYPED, "Mikko Kauppinen")
    await make_actor(server, server.ann, "Ada Vane")
    await make_actor(server, server.bob, "Rex Stone")
    await server.lobby([server.ann, server.bob], game="lca")
    await server.slash(server.mod, "game start")
    director = Director(server)
    await director.open()
    await director.fill("Title", text="Harbour Lights")
    await director.cast("Ada Vane", role="Storm", status="Star")
    await director.cast("Rex Stone", role="Doc")
    await director.fill("Scene", text="Docks")
    await director.fill("Goons", name="Thug", kind="Goons", count="2")
    return director


async def test_posts_and_their_corrections_are_in_the_right_language(server, director):
    await director.fill("Narrate", text="Docks")
    form = await press(server.mod, await own_post(server, server.mod), "Correct")
    await submit(server.mod, form, text=WORDS)
    await post(server, server.ann, WORDS, check="Body, and", modifier="Hard")
    await press(server.ann, await own_post(server, server.ann), "Withdraw")
    await press(server.bob, server.last(), "Pass")
    await director.fill("Spotlight", players0="Ann")
    await server.slash(server.ann, "game log")


async def test_checks_are_in_the_right_language(server, director):
    await press(server.ann, server.last(), "Check")
    await director.fill("Call a check", who="Doc", attribute="Style", reason=WORDS)
    await press(server.bob, server.last_with_button("Roll"), "Roll")
    await director.fill("Call a check", who="Doc", attribute="Body", extras="Roll it now")
    await director.pick("Storm")
    await director.press("Roll a Fame check")
    await director.fill("Opposed", against="Doc", attribute="Smarts")
    await server.slash(server.ann, "lca check", attribute="Body", modifier="-20")
    await server.slash(server.ann, "lca check", attribute="Body", modifier="Docks")
    await server.slash(server.ann, "game status")


@pytest.mark.parametrize("intent", Intent)
async def test_a_fight_is_in_the_right_language(server, director, intent):
    await gm(server, "correct", character="Storm", fame=9, body=20, status="Superstar")
    await director.fill("Start a fight")
    await submit(server.ann, await press(server.ann, server.last(), "Goal"), goal=WORDS)
    await press(server.ann, server.last(), "Flee")
    await press(server.ann, server.last(), "Attack")
    await server.slash(server.ann, "lca attack", target="Doc", intent=intent)
    for harm in list(Harm)[1:]:
        await gm(server, "harm", character="Thug 1", harm=harm)
    await server.slash(server.ann, "lca roster")
    await director.pick("Thug 1")
    await director.fill("Heal", wounds="wounded", unconscious="Awake")
    await director.fill("Figures", fame="5")
    await director.press("They surrender")
    await director.press("Back")
    await director.press("End the fight")
    await director.press("End the fight")


async def test_the_rules_and_a_career_are_in_the_right_language(server, director):
    for topic in TOPICS:
        await server.slash(server.ann, "rules", topic=ENGLISH(topic))
    await director.press("Wrap")
    await press(server.mod, director.panel, "That's a wrap")
    await server.slash(server.ann, "lca actor sheet")
    question = private(await server.slash(server.ann, "lca actor retire", actor="Ada Vane"))
    await press(server.ann, question, "Retire")


@pytest.mark.parametrize("say", [ENGLISH, PRIVATE], ids=["English", "as shown"])
async def test_a_difficulty_is_typed_as_shown_or_in_english(server, director, say):
    await gm(server, "call", character="Doc", attribute="Body", modifier=say("Very hard"))
    assert [call.modifier for call in (await server.loaded()).state.film.calls] == [-4]


async def test_the_screenplay_is_in_its_readers_language(server, director):
    await post(server, server.ann, WORDS, check="Body")
    await director.press("Wrap")
    await press(server.mod, director.panel, "That's a wrap")
    html, fountain = await screenplay(server)
    page, story = Page(html), fountain_story(fountain)
    assert page.tags[0] == ("html", {"lang": PRIVATE.code})
    assert page.story[0] == PRIVATE("Scene {number}: {name}", number=1, name="Docks")
    assert [line.upper() for line in story] == [line.upper() for line in page.story]
    assert parse_fountain(fountain).title_page["Credit"] == [PRIVATE("Written by")]
