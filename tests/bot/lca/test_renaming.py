"""A role's new name holds from then on, and what was told before stays as it was."""

import pytest

from bot.cli import main
from tests.bot.lca.director import Director
from tests.bot.lca.test_films import careers, film, gm  # noqa: F401
from tests.bot.lca.test_true_messages import character, hit_doc, log
from tests.bot.privacy.test_names_and_erasure import erase
from tests.bot.sim_server import press, private

pytestmark = pytest.mark.usefixtures("film")


async def wrap(server, director):
    await press(director, private(await server.slash(director, "lca wrap")), "That's a wrap")


async def test_the_log_reads_as_the_channel_did_through_renames_and_an_undo(server):
    told = []
    for old, new in (("Doc", "Surgeon"), ("Surgeon", "Quack"), ("Surgeon", "Vet")):
        await gm(server, "rename", character=old, name=new)
        told.append(server.last().content.splitlines()[0])
        if new == "Quack":
            await server.slash(server.mod, "game undo")
    await server.restart()
    lines = (await log(server)).splitlines()
    assert told[1] == "✏️ The GM renames **Surgeon** to **Quack**."
    assert [line for line in lines if "renames" in line] == told
    assert any("is cast as **Doc**" in line for line in lines)


async def test_the_credits_the_career_and_the_script_have_the_new_name(server, tmp_path):
    await gm(server, "rename", character="Doc", name="The Surgeon")
    await wrap(server, server.mod)
    assert "The Surgeon" in server.last().attachments[0].description
    assert "Doc" not in server.last().attachments[0].description
    assert [one.role for one in (await careers(server, server.bob))[0].films] == ["The Surgeon"]
    record, _, script = private(await server.slash(server.ann, "game export")).attachments
    name, *_, actor, earlier = (await script.read()).decode().split("\n\n")[3].splitlines()
    assert (name, earlier) == ("!THE SURGEON", "Earlier called Doc")
    assert actor.startswith("Played by Rex Stone")
    (tmp_path / "film.json").write_bytes(await record.read())
    assert main(["verify", str(tmp_path / "film.json")]) == 0


async def test_both_names_stay_when_the_gm_is_erased(server):
    await gm(server, "rename", character="Doc", name="Surgeon")
    await erase(server.mod, server)
    assert "renames **Doc** to **Surgeon**" in await log(server)


async def test_a_waiting_check_takes_the_name_and_keeps_its_deadline(server):
    await gm(server, "call", character="Doc", attribute="Body")
    await server.wait(hours=20)
    await gm(server, "rename", character="Doc", name="Surgeon")
    assert server.pinged(server.last()) == set()
    assert "roll for **Surgeon**" in server.last_with_button("Roll").content
    await server.wait(hours=5)
    assert "⏰ **Surgeon** checks" in server.last().content


async def test_a_players_open_panels_follow_the_new_name(server):
    await gm(server, "correct", character="Captain Storm", fame=9)
    await gm(server, "fight start")
    check = private(await press(server.bob, server.last(), "Check"))
    aim = private(await press(server.ann, server.last(), "Attack"))
    await gm(server, "rename", character="Doc", name="Surgeon")
    await gm(server, "rename", character="Captain Storm", name="Admiral")
    await press(server.bob, check, "Body")
    assert "**Surgeon** checks" in server.last().content
    await press(server.ann, aim, "Wound")
    assert "**Admiral** tries to wound **Surgeon**" in server.last().content


async def test_a_blow_is_ruled_on_under_the_new_name(server):
    await hit_doc(server, "none")
    await gm(server, "rename", character="Doc", name="Surgeon")
    await press(server.mod, server.last(), "Wounded")
    assert (await character(server, "Surgeon")).wounds == 1


async def test_one_goon_or_a_whole_group_is_renamed(server):
    await gm(server, "support", name="Thug", kind="goons")
    await (director := Director(server)).open()
    await director.pick("Thug 2")
    shown = await director.fill("Rename", name="*Knuckles*", whole_group="Only")
    assert r"renames **Thug 2** to **\*Knuckles\***." in shown
    await director.choose("Somebody else", "Thug 3")
    shown = await director.fill("Rename", name="Guard", whole_group="All 2")
    assert "renames **Thug 1, 3** to **Guard 1, 3**." in shown


@pytest.mark.parametrize(("name", "reason"), [("Captain Storm", "already"), ("\u202e", "Write")])
async def test_a_name_that_is_taken_or_blank_is_refused(server, name, reason):
    assert reason in await server.unchanged_by(
        server.slash(server.mod, "lca rename", character="Doc", name=name)
    )
