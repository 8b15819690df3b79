import pytest

from bot.cli import main
from bot.lca.saved_characters import actors_in
from bot.messages.text import plain
from tests.bot.sim_server import (
    assert_accepted,
    choose,
    controls,
    labels,
    press,
    private,
    private_text,
)


async def make_actor(server, person, name, occupation="soldier"):
    panel = private(await server.slash(person, "lca actor new"))
    form = await press(person, panel, labels(panel)[0])
    return private(await person.submit_modal(form, {"name": name, "occupation": occupation}))


async def careers(server, person):
    records = await server.bot.services.records.get(server.guild.id, person.id)
    return list(actors_in(records).values())


async def gm(server, command, **options):
    assert_accepted(await server.slash(server.mod, f"lca {command}", **options))


async def open_film(server, title, roles):
    await server.lobby(roles, game="lca")
    await server.mod.click(server.last(), label="Start")
    await gm(server, "title", title=title)
    for person, role in roles.items():
        await gm(server, "cast", actor=(await careers(server, person))[0].name, role=role)


@pytest.fixture
async def film(server):
    await make_actor(server, server.ann, "Ada Vane")
    await make_actor(server, server.bob, "Rex Stone")
    await open_film(server, "Harbour Lights", {server.ann: "Captain Storm", server.bob: "Doc"})
    await gm(server, "scene", name="The docks, night")


async def fail_a_check(server, person):
    await server.slash(person, "lca check", attribute="Body", modifier="-20")
    while "Fame check" not in server.last().content:
        await server.slash(person, "lca check", attribute="Body", modifier="-20")


async def test_two_films_in_a_row_with_a_fight_a_stun_and_a_fame_check(server, film, tmp_path):
    await gm(server, "support", name="Thug", kind="goons", count=2, fame=1)
    await gm(server, "correct", character="Captain Storm", fame=4, body=20)
    await gm(server, "fight start")
    assert (server.last().attachments[0].filename, server.pinged(server.last())) == (
        "fight.png",
        {server.ann.id},
    )
    assert "not that character's turn" in await server.unchanged_by(
        press(server.bob, server.last(), "Attack")
    )
    await server.ann.submit_modal(
        await press(server.ann, server.last(), "Goal"), {"goal": "clear the pier"}
    )
    aim = private(await press(server.ann, server.last(), "Attack"))
    await press(server.ann, private(await choose(server.ann, aim, "Whom", "Thug 2")), "Wound")
    assert server.pinged(server.last()) == {server.mod.id}
    await server.restart()
    await press(server.mod, server.last(), "Stunned")
    assert ("**Thug 2** is stunned" in server.last().content, server.pinged(server.last())) == (
        True,
        {server.bob.id},
    )
    await press(server.bob, server.last(), "Done")
    assert "**Thug 2** loses a turn" in server.last().content
    await press(
        server.mod, private(await press(server.mod, server.last(), "Surrender")), "Surrender"
    )
    await gm(server, "fight end")

    await fail_a_check(server, server.bob)
    await press(server.bob, server.last(), "Fame check: Doc")
    assert "2 checks left" in server.last().content

    panel = private(
        await choose(
            server.mod, private(await server.slash(server.mod, "lca wrap")), "Outstanding", "Doc"
        )
    )
    await server.at_once(*(press(server.mod, panel, "That's a wrap") for _ in range(2)))
    assert server.last().attachments[0].filename == "credits.png"
    ((ada,), (rex,)) = await careers(server, server.ann), await careers(server, server.bob)
    gains = [gain for _, gain in (await server.loaded()).state.film.gains]
    assert [ada.sheet.fame, rex.sheet.fame] == [3 + gain for gain in gains]
    assert (gains[1] >= 1, ada.sheet.body < 20, [credit.title for credit in rex.films]) == (
        True,
        True,
        ["Harbour Lights"],
    )

    record, _, script = private(await server.slash(server.ann, "game export")).attachments
    text = (await script.read()).decode()
    for line in (
        "Title: Harbour Lights",
        "DOC\nsoldier\nPlayed by Rex Stone",
        "SCENE 1: THE DOCKS, NIGHT",
        "wants to: clear the pier",
    ):
        assert line in text
    (tmp_path / "film.json").write_bytes(await record.read())
    assert main(["verify", str(tmp_path / "film.json")]) == 0
    assert main(["render", str(tmp_path / "film.json"), "-o", str(tmp_path / "film.png")]) == 0

    await open_film(server, "Harbour Lights II", {server.ann: "Admiral Storm", server.bob: "Doc"})
    assert await server.suggestions(server.mod, "lca support", "name") == ["Thug"]
    await gm(server, "support", name="Thug")
    assert "**Thug 1, 2** (Body 5, Smarts 4, Style 3, Fame 1)" in server.last().content
    await server.slash(server.bob, "lca fame")
    assert f"Fame {rex.sheet.fame} or under" in server.last().content
    assert f"{rex.sheet.fame - 1} checks left" in server.last().content
    await press(server.mod, private(await server.slash(server.mod, "lca wrap")), "That's a wrap")
    sheet = private(await server.slash(server.ann, "lca actor sheet", player=server.bob))
    assert "Harbour Lights II, Harbour Lights" in sheet.attachments[0].description


async def test_creation_shows_the_dice_offers_a_reroll_only_when_due_and_never_rerolls_by_itself(
    server,
):
    for number in range(200):
        person = server.member(f"Hopeful {number}")
        panel = private(await server.slash(person, "lca actor new"))
        assert private_text(await server.slash(person, "lca actor new")) == panel.content
        scores = [
            int(line.split("**")[1]) for line in panel.content.splitlines() if line.startswith("🎲")
        ]
        assert ("Roll again" in labels(panel)) == (max(scores) < 7)
        assert sum("…" in label for label in labels(panel)) == scores.count(max(scores))
        if "Roll again" in labels(panel):
            old = panel.content
            assert private_text(await press(person, panel, "Roll again")) != old
            return
    pytest.fail("nobody was offered a reroll")


async def test_several_actors_each_with_a_face_and_a_retirement(server):
    await make_actor(server, server.ann, "Ada Vane")
    sheet = await make_actor(server, server.ann, "Bea Lark")
    face = (await careers(server, server.ann))[1].portrait
    await press(server.ann, sheet, "Next face")
    assert (await careers(server, server.ann))[1].portrait == face + 1
    assert "of that name" in (await make_actor(server, server.ann, "ada vane")).content
    await press(
        server.ann,
        private(await server.slash(server.ann, "lca actor retire", actor="ada")),
        "Retire",
    )
    assert await server.suggestions(server.ann, "lca actor sheet", "actor") == ["Bea Lark"]


async def test_a_check_shows_its_whole_sum(server, film):
    await gm(server, "correct", character="Doc", smarts=8, status="Star", wounds="wounded")
    await server.slash(
        server.bob,
        "lca check",
        attribute="Smarts",
        modifier="hard",
        occupation=True,
        reason="the lock",
    )
    assert (
        "(the lock): Smarts 8, role +1, occupation +1, modifier -2, wounds -2 = **6** or under. 🎲"
        in server.last().content
    )
    panel = private(
        await choose(
            server.bob, private(await press(server.bob, server.last(), "Check")), "How hard", "Easy"
        )
    )
    await press(server.bob, private(await press(server.bob, panel, "soldier")), "Smarts 10")
    assert "= **10** or under" in server.last().content
    assert "not a modifier" in await server.unchanged_by(
        server.slash(server.bob, "lca check", attribute="Body", modifier="x")
    )


async def test_a_called_check_is_one_tap_hours_later_and_rolls_itself_at_the_deadline(server, film):
    await gm(server, "call", character="Doc", attribute="Style", modifier="easy")
    call = server.last()
    assert server.pinged(call) == {server.bob.id}
    await gm(server, "call", character="storm", attribute="Body")
    await server.wait(hours=9)
    assert "played by Bob" in await server.unchanged_by(press(server.ann, call, "Roll"))
    await press(server.bob, call, "Roll")
    assert "**Doc** checks: Style" in server.last().content
    await server.wait(hours=15)
    assert "⏰ **Captain Storm** checks: Body" in server.last().content


async def test_a_secret_roll_is_seen_by_the_gm_alone(server, film):
    result = await server.slash(
        server.mod, "lca check", attribute="Smarts", character="Doc", secret=True, reason="the trap"
    )
    assert "🎲" in private_text(result)
    assert "🤫 **Doc**" in private_text(await server.slash(server.mod, "game status"))
    seen = [
        server.last().content,
        *[
            private_text(await server.slash(server.bob, name))
            for name in ("game status", "game log")
        ],
    ]
    for file in private(await server.slash(server.bob, "game export")).attachments:
        seen.append((await file.read()).decode())
    assert not any(trace in text for text in seen for trace in ("🎲", '"dice"', "the trap"))


async def test_somebody_joins_in_mid_film_is_cast_by_taps_and_becomes_the_gm(server, film):
    assert "first use" in private_text(
        await server.slash(server.mod, "lca chair", player=server.cleo)
    )
    await server.slash(server.cleo, "game join")
    await make_actor(server, server.cleo, "Cy Moon")
    panel = private(await press(server.mod, server.last(), "Direct"))
    actors = private(await press(server.mod, panel, "Cast"))
    await server.mod.submit_modal(
        await choose(server.mod, actors, "Whom", "Cy"), {"role": "The Stowaway"}
    )
    await server.slash(server.cleo, "lca oppose", against="Doc", attribute="Style")
    assert server.last().content.count("🎲") == 2
    await gm(server, "drop", character="Doc")
    await gm(server, "chair", player=server.cleo)
    assert "for the GM, Cleo" in await server.unchanged_by(
        server.slash(server.mod, "lca scene", name="x")
    )
    assert "Doc" not in private_text(await server.slash(server.dev, "lca roster"))


async def test_any_text_is_escaped_and_a_fight_of_thirty_stays_inside_discords_limits(server):
    odd = "@everyone **山田** 🎬 [a](b) ~~_"
    await make_actor(server, server.ann, odd, "*" * 32)
    await open_film(server, "<@1> " + "_" * 55, {server.ann: odd})
    assert plain(odd) in server.last().content
    for number in range(29):
        await gm(server, "support", name=f"{number:*<32}", occupation="_" * 32)
    await gm(server, "fight start", order="dice")
    assert (
        "山田" in server.last().attachments[0].description
        or len(server.last().attachments[0].description) == 1024
    )
    for _ in range(6):
        person = server.ann if server.ann.mention in server.last().content else server.mod
        await server.slash(person, "lca goal", goal="*" * 100)
        assert plain("*" * 100) in server.last().content
        aim = private(await press(person, server.last(), "Attack"))
        assert all(len(control.get("options", ())) <= 25 for control in controls(aim))
        await server.slash(person, "lca turn", choice="done")
    for command in ("lca roster", "game status", "game log"):
        assert not private_text(await server.slash(server.mod, command)).endswith("…")
    for message in server.public():
        assert not message.content.endswith("…")
        assert "@everyone" not in message.content
        assert all(len(file.description) <= 1024 for file in message.attachments)


@pytest.mark.parametrize(("button", "menu"), [("Attack", "Whom"), ("Check", "Who…")])
async def test_the_last_of_a_crowd_can_be_reached_by_taps(server, film, button, menu):
    await gm(server, "support", name="Thug", kind="goons", count=30)
    if button == "Attack":
        await gm(server, "fight start")
    person = next(
        (player for player in server.people if player.id in server.pinged(server.last())),
        server.mod,
    )
    panel = private(await press(person, server.last_with_button(button), button))
    for label in ("More", "Thug 30"):
        panel = private(await choose(person, panel, menu, label))
    assert "Thug 30" in panel.content


async def test_erasure_takes_a_persons_actors_and_words_and_leaves_the_film_whole(server, film):
    shown = private(await server.slash(server.ann, "privacy"))
    assert "1 character that you keep" in shown.content
    await press(server.ann, private(await press(server.ann, shown, "Erase")), "Erase everything")
    await press(server.mod, private(await server.slash(server.mod, "lca wrap")), "That's a wrap")
    files = private(await server.slash(server.mod, "game export")).attachments
    assert [b"Ada Vane" in await file.read() for file in files] == [False] * 3
    assert (
        await careers(server, server.ann),
        len((await careers(server, server.bob))[0].films),
    ) == ([], 1)


async def test_going_back_past_a_kick_leaves_nobody_waiting_for_the_empty_seat(server, film):
    await gm(server, "call", character="Doc", attribute="Body")
    await gm(server, "narrate", words="1994. A dark night")
    assert "1994\\." in server.public()[-2].content
    await server.slash(server.mod, "mod kick", player=server.bob, confirm=True)
    await server.slash(server.mod, "game undo")
    await press(server.ann, server.last(), "Allow")
    assert [decision.seats for decision in (await server.loaded()).decisions()] == [(1,)]
    await server.wait(days=2)


async def test_erasing_a_short_text_leaves_other_peoples_words_alone(server, film):
    await server.slash(server.ann, "lca check", attribute="Body", reason="e")
    await gm(server, "call", character="Doc", attribute="Body", reason="the ledge")
    shown = private(await server.slash(server.ann, "privacy"))
    await press(server.ann, private(await press(server.ann, shown, "Erase")), "Erase everything")
    assert any("from **Doc** (the ledge)" in message.content for message in server.public())
    await press(server.bob, server.last_with_button("Roll"), "Roll")
    assert "**Doc** checks (the ledge)" in server.last().content


async def test_a_second_group_of_one_name_continues_the_numbering_and_skip_finds_a_called_check(
    server, film
):
    for _ in range(2):
        await gm(server, "support", name="Thug", kind="goons", count=2)
    assert "**Thug 3, 4**" in server.last().content
    await gm(server, "call", character="Doc", attribute="Body")
    await server.slash(server.mod, "mod skip")
    assert "**Doc** checks" in server.last().content


async def test_every_actor_of_a_big_cast_can_win_an_award_and_a_rematch_keeps_the_gm(server, film):
    for person in (server.ann, server.bob):
        for number in range(13):
            await make_actor(server, person, f"{person.name} {number:02}")
            await gm(
                server, "cast", actor=f"{person.name} {number:02}", role=f"{person.name} {number}"
            )
    panel = private(await server.slash(server.mod, "lca wrap"))
    for place in (0, 1):
        menu = controls(panel)[place]
        chosen = [menu["options"][-1]["value"]]
        panel = private(await server.mod.select(panel, chosen, custom_id=menu["custom_id"]))
    await press(server.mod, panel, "That's a wrap")
    assert sum(message.content.count("outstanding") for message in server.public()) == 2
    await press(server.bob, server.last(), "Rematch")
    assert "1. Maud (GM)" in server.last().content
