"""What a film's messages say is what happened."""

import pytest

from tests.bot.lca.test_films import film, gm  # noqa: F401
from tests.bot.sim_server import choose, press, private, private_text

pytestmark = pytest.mark.usefixtures("film")


async def character(server, name):
    loaded = await server.loaded()
    return next(found for found in loaded.state.film.cast if loaded.texts[found.name] == name)


async def log(server):
    return private_text(await server.slash(server.ann, "game log"))


async def hit_doc(server, wounds):
    """Leave a blow on Doc, who will not have turned it, for the GM to rule on."""
    await gm(server, "correct", character="Doc", wounds=wounds, body=1)
    await gm(server, "correct", character="Captain Storm", fame=9, body=20)
    await gm(server, "fight start")
    await server.slash(server.ann, "lca attack", target="Doc")
    assert "lands in full" in server.last().content


@pytest.mark.parametrize("harm", ["unharmed", "wounded", "badly wounded"])
async def test_harm_that_would_change_nothing_is_refused(server, harm):
    await gm(server, "harm", character="Doc", harm="badly wounded")
    refusal = await server.unchanged_by(
        server.slash(server.mod, "lca harm", character="Doc", harm=harm)
    )
    assert "**Doc** is badly wounded" in refusal
    assert "/lca correct" in refusal


async def test_a_blow_that_does_nothing_does_not_call_the_wounded_unharmed(server):
    await hit_doc(server, "wounded")
    await press(server.mod, server.last(), "Unharmed")
    assert "**Doc** takes no new harm." in server.last().content
    assert (await character(server, "Doc")).wounds == 1


async def test_a_wound_on_the_badly_wounded_is_told_as_it_stands(server):
    await hit_doc(server, "badly wounded")
    await press(server.mod, server.last(), "Wounded")
    assert "**Doc** is badly wounded: -4 on checks." in server.last().content


async def test_a_late_ruling_is_true_and_does_not_mark_the_victim_as_late(server):
    await hit_doc(server, "badly wounded")
    await server.wait(hours=25)
    assert "**Doc** is badly wounded: -4 on checks." in (await log(server)).splitlines()


async def test_a_correction_names_what_changed_in_somebody_unconscious(server):
    await gm(server, "harm", character="Doc", harm="unconscious")
    await gm(server, "correct", character="Doc", stunned=2)
    assert "condition from unconscious to stunned 2, unconscious" in server.last().content


async def test_starting_a_running_fight_again_announces_no_change(server):
    await gm(server, "fight start")
    assert "on already" in await server.unchanged_by(server.slash(server.mod, "lca fight start"))


async def test_the_wrap_waits_while_the_gm_plays_on(server):
    panel = private(await server.slash(server.mod, "lca wrap"))
    await gm(server, "narrate", words="The sun sets.")
    panel = private(await choose(server.mod, panel, "Outstanding", "Doc"))
    await gm(server, "narrate", words="It rises again.")
    await press(server.mod, panel, "That's a wrap")
    assert (await server.loaded()).state.film.ended == "wrapped"


async def test_an_award_does_not_pass_to_another_actor(server):
    panel = private(await server.slash(server.mod, "lca wrap"))
    panel = private(await choose(server.mod, panel, "Outstanding", "Captain Storm"))
    await gm(server, "drop", character="Captain Storm")
    assert "cast has changed" in await server.unchanged_by(
        press(server.mod, panel, "That's a wrap")
    )


async def test_a_single_use_button_says_that_its_presser_has_moved(server):
    panel = private(await press(server.ann, server.last(), "Check"))
    await server.slash(server.ann, "lca check", attribute="Style")
    assert "made a move since" in await server.unchanged_by(press(server.ann, panel, "Body"))


async def test_a_character_who_was_undone_is_in_the_log_and_not_in_the_recap(server):
    await gm(server, "support", name="Thug")
    await server.slash(server.mod, "game undo")
    assert "Enter **Thug**" in await log(server)
    assert "Enter **Thug**" in private_text(await server.slash(server.dev, "game status"))
    assert "Thug" not in private_text(await server.slash(server.ann, "game status"))


async def test_the_log_reads_as_the_channel_did_when_ids_are_used_again(server):
    told, moderator = [], server.member("Mo", roles=[server.moderators])
    for name in ("Thug", "Nurse", "Pilot"):
        await gm(server, "support", name=name)
        told.append(server.last().content.splitlines()[0])
        # Enough that the character joins pages before the last line about them.
        for _ in range(15):
            await gm(server, "harm", character=name, harm="stunned")
            told.append(server.last().content.splitlines()[0])
        if name != "Pilot":
            asked = private(await server.slash(moderator, "mod rewind", moves=16))
            await press(moderator, asked, "Rewind")
    page = private(await server.slash(server.ann, "game log"))
    lines = page.content.splitlines()
    while "Page 1 of" not in page.content:
        page = private(await press(server.ann, page, "Earlier"))
        lines = page.content.splitlines() + lines
    assert [line for line in lines if "Enter" in line or "stunned" in line] == told


async def test_no_form_opens_while_the_film_is_paused(server):
    panel = private(await server.slash(server.mod, "lca direct"))
    await server.slash(server.mod, "mod pause")
    assert "paused" in await server.unchanged_by(press(server.mod, panel, "Scene"))
