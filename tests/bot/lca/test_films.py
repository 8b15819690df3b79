import pytest

from bot.cli import main
from bot.lca.careers import actors_of
from bot.ui.text import plain
from tests.bot.club import choose, controls, labels, press, private, quiet, said


async def make_actor(club, person, name, occupation="soldier"):
    panel = private(await club.slash(person, "lca actor new"))
    form = await press(person, panel, labels(panel)[0])
    return private(await person.submit_modal(form, {"name": name, "occupation": occupation}))


async def careers(club, person):
    async with club.bot.store.transaction() as db:
        return list((await actors_of(db, club.guild.id, person.id)).values())


async def gm(club, command, **options):
    quiet(await club.slash(club.mod, f"lca {command}", **options))


async def open_film(club, title, roles):
    await club.lobby(roles, game="lca")
    await club.mod.click(club.last(), label="Start")
    await gm(club, "title", title=title)
    for person, role in roles.items():
        await gm(club, "cast", actor=(await careers(club, person))[0].name, role=role)


@pytest.fixture
async def film(club):
    await make_actor(club, club.ann, "Ada Vane")
    await make_actor(club, club.bob, "Rex Stone")
    await open_film(club, "Harbour Lights", {club.ann: "Captain Storm", club.bob: "Doc"})
    await gm(club, "scene", name="The docks, night")


async def fail_a_check(club, person):
    await club.slash(person, "lca check", attribute="Body", modifier="-20")
    while "Fame check" not in club.last().content:
        await club.slash(person, "lca check", attribute="Body", modifier="-20")


async def test_two_films_in_a_row_with_a_fight_a_stun_and_a_fame_check(club, film, tmp_path):
    await gm(club, "support", name="Thug", kind="goons", count=2, fame=1)
    await gm(club, "correct", character="Captain Storm", fame=4, body=20)
    await gm(club, "fight start")
    assert (club.last().attachments[0].filename, club.pinged(club.last())) == (
        "fight.png",
        {club.ann.id},
    )
    assert "not that character's turn" in await club.unchanged_by(
        press(club.bob, club.last(), "Attack")
    )
    await club.ann.submit_modal(
        await press(club.ann, club.last(), "Goal"), {"goal": "clear the pier"}
    )
    aim = private(await press(club.ann, club.last(), "Attack"))
    await press(club.ann, private(await choose(club.ann, aim, "Whom", "Thug 2")), "Wound")
    assert club.pinged(club.last()) == {club.mod.id}
    await club.restart()
    await press(club.mod, club.last(), "Stunned")
    assert ("**Thug 2** is stunned" in club.last().content, club.pinged(club.last())) == (
        True,
        {club.bob.id},
    )
    await press(club.bob, club.last(), "Done")
    assert "**Thug 2** loses a turn" in club.last().content
    await press(club.mod, private(await press(club.mod, club.last(), "Surrender")), "Surrender")
    await gm(club, "fight end")

    await fail_a_check(club, club.bob)
    await press(club.bob, club.last(), "Fame check: Doc")
    assert "2 checks left" in club.last().content

    panel = private(
        await choose(
            club.mod, private(await club.slash(club.mod, "lca wrap")), "Outstanding", "Doc"
        )
    )
    await club.at_once(*(press(club.mod, panel, "That's a wrap") for _ in range(2)))
    assert club.last().attachments[0].filename == "credits.png"
    ((ada,), (rex,)) = await careers(club, club.ann), await careers(club, club.bob)
    gains = [gain for _, gain in (await club.session()).state.film.gains]
    assert [ada.sheet.fame, rex.sheet.fame] == [3 + gain for gain in gains]
    assert (gains[1] >= 1, ada.sheet.body < 20, [one.title for one in rex.films]) == (
        True,
        True,
        ["Harbour Lights"],
    )

    record, script = private(await club.slash(club.ann, "game export")).attachments
    text = (await script.read()).decode()
    for line in (
        "HARBOUR LIGHTS",
        "Doc, played by Rex Stone",
        "SCENE 1: THE DOCKS, NIGHT",
        "wants to: clear the pier",
    ):
        assert line in text
    (tmp_path / "film.json").write_bytes(await record.read())
    assert main(["verify", str(tmp_path / "film.json")]) == 0
    assert main(["render", str(tmp_path / "film.json"), "-o", str(tmp_path / "film.png")]) == 0

    await open_film(club, "Harbour Lights II", {club.ann: "Admiral Storm", club.bob: "Doc"})
    assert await club.suggestions(club.mod, "lca support", "name") == ["Thug"]
    await gm(club, "support", name="Thug")
    assert "**Thug 1, 2** (Body 5, Smarts 4, Style 3, Fame 1)" in club.last().content
    await club.slash(club.bob, "lca fame")
    assert f"Fame {rex.sheet.fame} or under" in club.last().content
    assert f"{rex.sheet.fame - 1} checks left" in club.last().content
    await press(club.mod, private(await club.slash(club.mod, "lca wrap")), "That's a wrap")
    sheet = private(await club.slash(club.ann, "lca actor sheet", player=club.bob))
    assert "Harbour Lights II, Harbour Lights" in sheet.attachments[0].description


async def test_creation_shows_the_dice_offers_a_reroll_only_when_due_and_never_rerolls_by_itself(
    club,
):
    for number in range(200):
        person = club.member(f"Hopeful {number}")
        panel = private(await club.slash(person, "lca actor new"))
        assert said(await club.slash(person, "lca actor new")) == panel.content
        scores = [
            int(line.split("**")[1]) for line in panel.content.splitlines() if line.startswith("🎲")
        ]
        assert ("Roll again" in labels(panel)) == (max(scores) < 7)
        assert sum("…" in label for label in labels(panel)) == scores.count(max(scores))
        if "Roll again" in labels(panel):
            old = panel.content
            assert said(await press(person, panel, "Roll again")) != old
            return
    pytest.fail("nobody was offered a reroll")


async def test_several_actors_each_with_a_face_and_a_retirement(club):
    await make_actor(club, club.ann, "Ada Vane")
    sheet = await make_actor(club, club.ann, "Bea Lark")
    face = (await careers(club, club.ann))[1].portrait
    await press(club.ann, sheet, "Next face")
    assert (await careers(club, club.ann))[1].portrait == face + 1
    assert "of that name" in (await make_actor(club, club.ann, "ada vane")).content
    await press(
        club.ann, private(await club.slash(club.ann, "lca actor retire", actor="ada")), "Retire"
    )
    assert await club.suggestions(club.ann, "lca actor sheet", "actor") == ["Bea Lark"]


async def test_a_check_shows_its_whole_sum(club, film):
    await gm(club, "correct", character="Doc", smarts=8, status="Star", wounds="wounded")
    await club.slash(
        club.bob,
        "lca check",
        attribute="Smarts",
        modifier="hard",
        occupation=True,
        reason="the lock",
    )
    assert (
        "(the lock): Smarts 8, role +1, occupation +1, modifier -2, wounds -2 = **6** or under. 🎲"
        in club.last().content
    )
    panel = private(
        await choose(
            club.bob, private(await press(club.bob, club.last(), "Check")), "How hard", "Easy"
        )
    )
    await press(club.bob, private(await press(club.bob, panel, "soldier")), "Smarts 10")
    assert "= **10** or under" in club.last().content
    assert "not a modifier" in await club.unchanged_by(
        club.slash(club.bob, "lca check", attribute="Body", modifier="x")
    )


async def test_a_called_check_is_one_tap_hours_later_and_rolls_itself_at_the_deadline(club, film):
    await gm(club, "call", character="Doc", attribute="Style", modifier="easy")
    call = club.last()
    assert club.pinged(call) == {club.bob.id}
    await gm(club, "call", character="storm", attribute="Body")
    await club.wait(hours=9)
    assert "played by Bob" in await club.unchanged_by(press(club.ann, call, "Roll"))
    await press(club.bob, call, "Roll")
    assert "**Doc** checks: Style" in club.last().content
    await club.wait(hours=15)
    assert "⏰ **Captain Storm** checks: Body" in club.last().content


async def test_a_secret_roll_is_seen_by_the_gm_alone(club, film):
    result = await club.slash(
        club.mod, "lca check", attribute="Smarts", character="Doc", secret=True, reason="the trap"
    )
    assert "🎲" in said(result)
    assert "🤫 **Doc**" in said(await club.slash(club.mod, "game status"))
    seen = [
        club.last().content,
        *[said(await club.slash(club.bob, name)) for name in ("game status", "game log")],
    ]
    for file in private(await club.slash(club.bob, "game export")).attachments:
        seen.append((await file.read()).decode())
    assert not any(trace in text for text in seen for trace in ("🎲", '"dice"', "the trap"))


async def test_somebody_joins_on_the_way_is_cast_by_taps_and_takes_the_chair(club, film):
    assert "first use" in said(await club.slash(club.mod, "lca chair", player=club.cleo))
    await club.slash(club.cleo, "game join")
    await make_actor(club, club.cleo, "Cy Moon")
    actors = private(await press(club.mod, club.last(), "Cast"))
    await club.mod.submit_modal(
        await choose(club.mod, actors, "Whom", "Cy"), {"role": "The Stowaway"}
    )
    await club.slash(club.cleo, "lca oppose", against="Doc", attribute="Style")
    assert club.last().content.count("🎲") == 2
    await gm(club, "drop", character="Doc")
    await gm(club, "chair", player=club.cleo)
    assert "for the GM, Cleo" in await club.unchanged_by(
        club.slash(club.mod, "lca scene", name="x")
    )
    assert "Doc" not in said(await club.slash(club.dev, "lca roster"))


async def test_any_words_stay_text_and_a_fight_of_thirty_stays_inside_discords_limits(club):
    odd = "@everyone **山田** 🎬 [a](b) ~~_"
    await make_actor(club, club.ann, odd, "*" * 32)
    await open_film(club, "<@1> " + "_" * 55, {club.ann: odd})
    assert plain(odd) in club.last().content
    for number in range(29):
        await gm(club, "support", name=f"{number:*<32}", occupation="_" * 32)
    await gm(club, "fight start", order="dice")
    assert (
        "山田" in club.last().attachments[0].description
        or len(club.last().attachments[0].description) == 1024
    )
    for _ in range(6):
        person = club.ann if club.ann.mention in club.last().content else club.mod
        await club.slash(person, "lca goal", goal="*" * 100)
        assert plain("*" * 100) in club.last().content
        aim = private(await press(person, club.last(), "Attack"))
        assert all(len(control.get("options", ())) <= 25 for control in controls(aim))
        await club.slash(person, "lca turn", choice="done")
    for command in ("lca roster", "game status", "game log"):
        assert not said(await club.slash(club.mod, command)).endswith("…")
    for message in club.public():
        assert not message.content.endswith("…")
        assert "@everyone" not in message.content
        assert all(len(one.description) <= 1024 for one in message.attachments)


@pytest.mark.parametrize(("button", "menu"), [("Attack", "Whom"), ("Check", "Who…")])
async def test_the_last_of_a_crowd_can_be_reached_by_taps(club, film, button, menu):
    await gm(club, "support", name="Thug", kind="goons", count=30)
    if button == "Attack":
        await gm(club, "fight start")
    person = next((one for one in club.people if one.id in club.pinged(club.last())), club.mod)
    panel = private(await press(person, club.showing(button), button))
    for label in ("More", "Thug 30"):
        panel = private(await choose(person, panel, menu, label))
    assert "Thug 30" in panel.content


async def test_erasure_takes_a_persons_actors_and_words_and_leaves_the_film_whole(club, film):
    shown = private(await club.slash(club.ann, "privacy"))
    assert "1 character that you keep" in shown.content
    await press(club.ann, private(await press(club.ann, shown, "Erase")), "Erase everything")
    await press(club.mod, private(await club.slash(club.mod, "lca wrap")), "That's a wrap")
    record, script = private(await club.slash(club.mod, "game export")).attachments
    assert b"Ada Vane" not in await record.read() + await script.read()
    assert (await careers(club, club.ann), len((await careers(club, club.bob))[0].films)) == ([], 1)


async def test_going_back_past_a_kick_leaves_nobody_waiting_for_the_empty_seat(club, film):
    await gm(club, "call", character="Doc", attribute="Body")
    await gm(club, "narrate", words="1994. A dark night")
    assert "1994\\." in club.last().content
    await club.slash(club.mod, "mod kick", player=club.bob)
    await club.slash(club.mod, "game undo")
    await press(club.ann, club.last(), "Allow")
    assert [decision.seats for decision in (await club.session()).decisions()] == [()]
    await club.wait(days=2)


async def test_erasing_a_short_text_leaves_other_peoples_words_alone(club, film):
    await club.slash(club.ann, "lca check", attribute="Body", reason="e")
    await gm(club, "call", character="Doc", attribute="Body", reason="the ledge")
    shown = private(await club.slash(club.ann, "privacy"))
    await press(club.ann, private(await press(club.ann, shown, "Erase")), "Erase everything")
    assert any("from **Doc** (the ledge)" in message.content for message in club.public())
    await press(club.bob, club.showing("Roll"), "Roll")
    assert "**Doc** checks (the ledge)" in club.last().content


async def test_a_second_group_of_one_name_is_numbered_on_and_skip_finds_a_called_check(club, film):
    for _ in range(2):
        await gm(club, "support", name="Thug", kind="goons", count=2)
    assert "**Thug 3, 4**" in club.last().content
    await gm(club, "call", character="Doc", attribute="Body")
    await club.slash(club.mod, "mod skip")
    assert "**Doc** checks" in club.last().content


async def test_every_actor_of_a_big_cast_can_win_an_award_and_a_rematch_keeps_the_gm(club, film):
    for person in (club.ann, club.bob):
        for number in range(13):
            await make_actor(club, person, f"{person.name} {number:02}")
            await gm(
                club, "cast", actor=f"{person.name} {number:02}", role=f"{person.name} {number}"
            )
    panel = private(await club.slash(club.mod, "lca wrap"))
    for place in (0, 1):
        menu = controls(panel)[place]
        chosen = [menu["options"][-1]["value"]]
        panel = private(await club.mod.select(panel, chosen, custom_id=menu["custom_id"]))
    await press(club.mod, panel, "That's a wrap")
    assert sum(message.content.count("outstanding") for message in club.public()) == 2
    await press(club.bob, club.last(), "Rematch")
    assert "1. Maud (GM)" in club.last().content
