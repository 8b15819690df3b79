"""A GM and three players make a film over a week, by buttons and forms."""

from bot.cli import main
from tests.bot.lca.director import Director, submit
from tests.bot.lca.test_gm_panel import new_actor_by_taps
from tests.bot.lca.test_posts import own_post, post, showing
from tests.bot.sim_server import press, private
from tests.bot.tables.players.test_absence_and_leaving import erase


async def test_three_scenes_with_a_restart_an_absence_and_an_erasure(server, tmp_path):
    gm, ann, bob, cleo = server.mod, server.ann, server.bob, server.cleo
    director, written = Director(server), []

    async def says(person, words, **more):
        await post(server, person, words, **more)
        written.append(words)

    def called_since(message):
        return {user for newer in server.since(message) for user in server.pinged(newer)}

    await server.slash(gm, "game new", game="lca")
    for person in (ann, bob, cleo):
        await press(person, server.last_with_button("Join"), "Join")
    await press(gm, server.last_with_button("Start"), "Start")
    await director.open()
    await director.fill("Title", text="Harbour Lights")
    for person, actor, role in ((ann, "Ada", "Storm"), (bob, "Rex", "Doc"), (cleo, "Mae", "Spy")):
        await new_actor_by_taps(server, person, actor)
        await director.cast(actor, role=role)
    await director.fill("Goons", name="Barman", kind="Goons")

    # Days 1 and 2: Cleo is reminded, says nothing and passes. Only then is the GM called.
    await director.fill("Scene", text="The docks, night")
    assert server.pinged(server.last()) == {ann.id, bob.id, cleo.id}
    await says(gm, "Fog rolls in")
    await server.wait(hours=5)
    await says(ann, "I try the warehouse door", check="Body")
    await says(bob, "I hold the lantern")
    mark = server.last()
    await server.wait(hours=8)
    assert called_since(mark) == {cleo.id}
    await server.wait(hours=12)
    assert showing(server, "**Cleo** lets the moment pass")
    assert server.pinged(server.last()) == {gm.id}
    await server.wait(hours=20)

    # Days 3 to 5: Bob is away, so his time stands still and he is not called.
    await server.slash(bob, "notify", away=3)
    mark = server.last()
    await director.open()
    await director.fill("Scene", text="The Blue Parrot")
    await says(gm, "We are shut", who="Barman")
    await says(cleo, "I show him the photograph")
    await post(server, ann, "I order a milk")
    await server.restart(down_for=3600)
    form = await press(ann, await own_post(server, ann), "Correct")
    await submit(ann, form, text="I order a rum")
    written.append("I order a rum")
    await server.wait(days=2)
    assert bob.id not in called_since(mark)
    assert (await server.loaded()).state.film.spotlight == (2,)
    assert "waits for **Bob**" in await director.open()
    await director.fill("Spotlight", players0=["Ann", "Cleo"])
    await post(server, ann, "I shoot the pianist")
    await press(ann, await own_post(server, ann), "Withdraw")
    await press(cleo, server.last(), "Pass")
    assert server.pinged(server.last()) == {gm.id}
    await server.wait(days=2)

    # Days 6 and 7: Cleo has herself erased, and the scene stops waiting for her.
    await director.open()
    await director.fill("Scene", text="The lighthouse, dawn")
    await says(bob, "I climb the stairs")
    await server.wait(hours=11)
    await says(ann, "I light the lamp")
    await erase(cleo, server)
    written.remove("I show him the photograph")
    assert gm.id in server.pinged(server.last())
    await server.wait(hours=18)
    await says(gm, "The ship turns for home")
    await director.open()
    await director.press("Wrap")
    await press(gm, director.panel, "That's a wrap")

    record, *screenplays = private(await server.slash(ann, "game export")).attachments
    (tmp_path / "film.json").write_bytes(await record.read())
    assert main(["verify", str(tmp_path / "film.json")]) == 0
    channel = "\n".join(message.content for message in server.public())
    assert screenplays
    for text in (channel, *[(await file.read()).decode() for file in screenplays]):
        places = [text.index(words) for words in written]
        assert places == sorted(places)
        assert not any(gone in text for gone in ("photograph", "a milk", "pianist"))
