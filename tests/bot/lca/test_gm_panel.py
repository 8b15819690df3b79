"""A GM needs no commands."""

import pytest

from bot.cli import main
from bot.messages.custom_ids import write_custom_id
from bot.tables.buttons import TableButton
from engine.lca import actions as do
from engine.lca.state import Attempt
from tests.bot import raw_interactions
from tests.bot.lca.director import Director, fields, submit
from tests.bot.lca.test_films import careers, film, gm, make_actor, open_film  # noqa: F401
from tests.bot.lca.test_true_messages import character, hit_doc
from tests.bot.sim_server import choose, controls, labels, press, private, private_text


@pytest.fixture
async def director(server, film):  # noqa: F811
    director = Director(server)
    await director.open()
    return director


async def the_film(server):
    return (await server.loaded()).state.film


async def new_actor_by_taps(server, person, name):
    panel = private(await press(person, server.last_with_button("New actor"), "New actor"))
    form = await press(person, panel, labels(panel)[0])
    return private(await submit(person, form, name=name, occupation="soldier"))


async def test_a_whole_film_with_a_fight_and_a_wrap_takes_no_command(server, tmp_path):
    await server.slash(server.mod, "game new", game="lca")
    await press(server.ann, server.last(), "Join")
    await press(server.mod, server.last_with_button("Start"), "Start")
    await new_actor_by_taps(server, server.ann, "Ada Vane")
    director = Director(server)
    assert "No role yet: **Ann**" in await director.open()
    await director.fill("Title", text="Harbor Lights")
    await director.cast("Ada", role="Captain Strom", status="Star")
    await director.fill("Scene", text="The docks, night")
    await director.fill("Narrate", text="Fog rolls in.")
    await director.fill("Call a check", attribute="Smarts", modifier="Hard", reason="to spot them")
    assert server.pinged(server.last()) == {server.ann.id}
    await press(server.ann, server.last(), "Roll")

    await director.fill("Goons", name="Thug", kind="Goons", count="2")
    await director.pick("Captain Strom")
    await director.fill("Rename", name="Captain Storm")
    await director.fill("Figures", body="20", fame="9")
    await director.press("Back")
    assert "Round 1: **Captain Storm** to act" in await director.fill("Start a fight")

    await press(server.bob, server.last(), "Join")
    await new_actor_by_taps(server, server.bob, "Rex Stone")
    await director.open()
    await director.cast("Rex", role="Doc")
    await director.fill("Add to the fight", fighters0="Doc")
    await press(server.ann, private(await press(server.ann, server.last(), "Attack")), "Kill")
    await press(server.mod, server.last(), "Unconscious")
    await press(server.mod, server.last(), "Done")
    assert "Round 2" in await director.open()
    await director.press("End the fight")
    assert "The fight is over." in await director.press("End the fight")

    await director.fill("Scene", text="Dawn")
    assert "**Harbour Lights**, scene 2" in await director.fill("Title", text="Harbour Lights")
    await director.press("Wrap")
    await director.choose("Outstanding", "Doc")
    await press(server.mod, director.panel, "That's a wrap")
    assert server.last().attachments[0].filename == "credits.png"
    ((credit,),) = (career.films for career in await careers(server, server.ann))
    assert (credit.title, credit.role, credit.status) == ("Harbour Lights", "Captain Storm", "Star")
    used = [one.command_name for one in server.env.backend.interactions.values()]
    assert len(list(filter(None, used))) == 1

    record, *_ = private(await server.slash(server.ann, "game export")).attachments
    (tmp_path / "film.json").write_bytes(await record.read())
    assert main(["verify", str(tmp_path / "film.json")]) == 0


async def test_the_prompts_of_a_fight_and_of_a_check_lead_to_the_panel(server, director):
    standing = {"Direct (GM)…", "Join", "New actor"}
    await hit_doc(server, "none")
    assert standing <= {*labels(server.last())}
    await press(server.mod, server.last(), "Wounded")
    assert standing | {"Attack…", "Fame check: Doc"} <= {*labels(server.last())}
    await gm(server, "call", character="Doc", attribute="Body")
    assert "Direct (GM)…" in labels(server.last_with_button("Roll"))


async def my_move_from_elsewhere(server, person):
    """The person as a member of another server, and the film's My move panel opened there."""
    guild = server.env.create_guild()
    away, channel = guild.add_member(person.user), guild.create_text_channel("elsewhere")
    await server.env.settle()
    games = private(await away.slash(channel, "mygames"))
    (button,) = (one for one in controls(games) if one["custom_id"].startswith(TableButton.MY_MOVE))
    return away, private(await away.click(games, custom_id=button["custom_id"]))


async def test_the_panel_runs_inside_my_move_from_another_server(server, director):
    director.person, director.panel = await my_move_from_elsewhere(server, server.mod)
    await director.press("Direct")
    await director.fill("Goons", name="Thug", kind="Goons")
    await director.press("Cast")
    await director.choose("Bring back", "Thug")
    await director.fill("Start a")
    await director.pick("Thug 4")
    assert "Now **wounded**, and in the fight" in await director.press("Wounded")
    assert {"They flee", "Back to the film", "My move"} <= {*labels(director.panel)}


async def test_an_actor_made_from_another_server_belongs_to_the_films(server, director):
    away, panel = await my_move_from_elsewhere(server, server.ann)
    rolled = private(await press(away, panel, "New actor"))
    form = await press(away, rolled, labels(rolled)[0])
    sheet = private(await submit(away, form, name="Bea Lark", occupation="pilot"))
    assert "Bea Lark" in private_text(await press(away, sheet, "Next face"))
    assert [actor.name for actor in await careers(server, server.ann)] == ["Ada Vane", "Bea Lark"]


async def test_the_panel_is_for_the_gm_alone(server, director):
    assert "for the GM, Maud" in await server.unchanged_by(
        press(server.ann, server.last(), "Direct")
    )


async def test_an_onlooker_who_makes_an_actor_is_offered_a_seat(server, director):
    await press(server.cleo, await new_actor_by_taps(server, server.cleo, "Cy Moon"), "Join")
    assert "No role yet: **Cleo**" in await director.open()


async def test_casting_says_what_players_must_do_when_no_actor_is_free(server, director):
    assert "**New actor**" in await director.press("Cast")
    await new_actor_by_taps(server, server.ann, "Bea Lark")
    assert "Choose an actor" in await director.press("Look again")


async def test_an_empty_film_refuses_checks_and_fights_before_their_forms(server):
    await server.start(0, game="lca")
    await (director := Director(server)).open()
    for label, reason in (("Call", "nobody to roll"), ("Start a", "takes two"), ("Hand", "Nobody")):
        assert reason in await server.unchanged_by(director.form(label))


async def test_a_check_is_called_and_called_off(server, director):
    await server.slash(server.mod, "lca correct", character="Doc", style=6)  # it may be 6 already
    shown = await director.fill(
        "Call", who="Doc", attribute="Style", modifier="-3", extras="Their job", reason="a bluff"
    )
    assert "Yet to roll: **Doc**" in shown
    assert "Style 6, occupation +1, modifier -3 = **4**" in server.last().content
    assert "Yet to roll" not in await director.choose("Call off", "Doc")
    assert "is called off" in server.last().content


async def test_a_check_that_its_deadline_rolled_cannot_be_called_off(server, director):
    await director.fill("Call", who="Doc", attribute="Body")
    await server.wait(hours=25)
    shown = await director.choose("Call off", "Doc")
    assert "already" in shown
    assert "Yet to roll" not in shown


async def test_a_secret_roll_shows_on_the_panel_and_nowhere_else(server, director):
    shown = await director.fill(
        "Call", who="Doc", attribute="Smarts", extras="Roll it now", reason="the trap"
    )
    assert all(part in shown.splitlines()[0] for part in ("Doc", "the trap", "🎲"))
    assert server.last().content.startswith("🤫 The GM rolls behind the screen.\n")
    assert (await the_film(server)).calls == ()


async def test_an_opposed_check_shows_both_sides_and_the_result(server, director):
    await gm(server, "correct", character="Doc", style=12)
    await gm(server, "correct", character="Captain Storm", smarts=1)
    await director.pick("Doc")
    shown = await director.fill(
        "Opposed",
        against="Captain",
        attribute="Style",
        their_attribute="Smarts",
        modifier="Easy",
        jobs="Their opponent",
    )
    first, second, result, *_ = shown.splitlines()
    assert "**Doc**: Style 12, modifier +2 = **14**" in first
    assert "**Captain Storm**: Smarts 1, occupation +1, modifier -2 = **0**" in second
    assert result == "> **Doc** prevails."


async def test_supporting_cast_are_remembered_and_brought_back(server, director):
    await director.fill("Goons", name="Thug", kind="Goons", best="Style", occupation="docker")
    await director.press("Cast")
    shown = await director.choose("Bring back", "Thug × 3")
    assert "Enter **Thug 4, 5, 6** (docker, Body 4, Smarts 3, Style 5, Fame 3)" in shown


@pytest.mark.parametrize("count", ["0", "41", "x", "²", "-1"])
async def test_a_bad_count_is_refused_and_the_words_are_given_back(server, director, count):
    form = await director.form("Goons")
    refusal = await server.unchanged_by(
        submit(server.mod, form, name="Thug", kind="Goons", count=count)
    )
    assert "not a number from 1 to 40" in refusal
    assert "Their name: Thug" in refusal


async def test_a_character_is_harmed_healed_and_written_out(server, director):
    await director.pick("Doc")
    assert "Now **badly wounded**" in await director.press("Badly wounded")
    assert not {"Unharmed", "Wounded", "Badly wounded"} & {*labels(director.panel)}
    await director.press("Unconscious")
    assert "Now **unhurt**" in await director.fill("Heal", wounds="unhurt", unconscious="Awake")
    await director.press("Write out")
    assert "Now **unhurt**" in await director.press("Keep them")
    await director.press("Write out")
    notice, *rest = (await director.press("Write out")).splitlines()
    assert notice == "> **Doc** is written out."
    assert not any("Doc" in line for line in rest)


async def test_a_correction_leaves_alone_what_changed_while_its_form_was_open(server, director):
    await director.pick("Doc")
    form = await director.form("Heal")
    await server.slash(server.bob, "lca fame")
    await submit(server.mod, form, stunned="2")
    doc = await character(server, "Doc")
    assert (doc.stunned, doc.fame_left) == (2, 2)


async def test_a_form_sent_back_as_it_came_changes_nothing(server, director):
    assert "already" in await server.unchanged_by(submit(server.mod, await director.form("Title")))
    await director.pick("Doc")
    for label, reason in (("Figures", "changes nothing"), ("Rename", "already")):
        assert reason in await server.unchanged_by(submit(server.mod, await director.form(label)))


async def test_the_gm_rules_on_a_blow_and_acts_for_a_player(server, director):
    await hit_doc(server, "none")
    assert "a blow on **Doc** awaits your word" in await director.open()
    await director.pick("Doc")
    await director.press("Unharmed")
    assert "Done: **Doc**" in await director.press("End their turn")
    assert "2 Fame checks left" in await director.press("Roll a Fame check")
    assert "in the fight" not in await director.press("They flee")
    assert (await the_film(server)).fight is None


async def test_a_fight_takes_those_chosen_in_the_order_chosen(server, director):
    await director.fill("Goons", name="Thug", kind="Goons")
    await director.fill("Start a", fighters0=["Doc", "Thug 2"], order="Whoever", by_group="Act one")
    fight = (await the_film(server)).fight
    assert (len(fight.fighters), fight.ordering, fight.by_group) == (2, "dice", False)
    form = await director.form("Add to")
    offered = [option["label"] for option in fields(form)["fighters0"]["options"]]
    assert offered == ["Captain Storm", "Thug 1", "Thug 3"]
    assert "would not change it" in await server.unchanged_by(submit(server.mod, form))


async def test_the_chair_is_handed_over_and_the_old_gm_keeps_no_controls(server, director):
    await director.press("Hand over")
    assert "Make **Bob** the GM?" in await director.choose("The new GM", "Bob")
    assert "**Bob** takes the director's chair" in await director.press("Hand over")
    assert controls(director.panel) == []
    assert "Harbour Lights" in await Director(server, server.bob).open()


async def test_an_absent_gms_open_form_is_refused_and_the_heir_has_the_panel(server, director):
    form = await director.form("Narrate")
    await server.slash(server.mod, "mod replace", player=server.mod)
    refusal = await server.unchanged_by(submit(server.mod, form, text="Fog rolls in."))
    assert "for the GM, Ann" in refusal
    assert "Fog rolls in." in refusal
    await (heir := Director(server, server.ann)).open()
    assert "scene 2: Dawn" in await heir.fill("Scene", text="Dawn")


@pytest.mark.parametrize("label", ["Stunned", "Roll a Fame check"])
async def test_a_doubled_click_makes_one_move(server, director, label):
    await director.pick("Doc")
    before = (await server.table()).moves
    await server.at_once(*(press(server.mod, director.panel, label) for _ in range(2)))
    assert (await server.table()).moves == before + 1


@pytest.mark.parametrize(
    ("label", "given"),
    [
        ("Scene", {"text": "Dawn"}),
        ("Narrate", {"text": "Fog"}),
        ("Goons", {"name": "Thug", "kind": "Goons"}),
        ("Call", {"who": "Doc", "attribute": "Body"}),
    ],
)
async def test_a_form_sent_twice_makes_one_move(server, director, label, given):
    forms, before = [await director.form(label) for _ in range(2)], (await server.table()).moves
    await server.at_once(*(submit(server.mod, form, **given) for form in forms))
    assert (await server.table()).moves == before + 1


async def test_a_panel_from_before_an_undo_does_nothing(server, director):
    await director.fill("Goons", name="Thug", kind="A stock")
    await director.pick("Thug")
    await server.slash(server.mod, "game undo")
    await gm(server, "support", name="Nurse")
    assert "before an undo" in await server.unchanged_by(director.form("Wounded"))
    assert "Thug" not in await director.open()


async def test_the_panel_works_after_a_restart(server, director):
    await server.restart()
    assert "scene 2: Dawn" in await director.fill("Scene", text="Dawn")


async def test_not_yet_goes_back_from_the_wrap(server, director):
    await director.press("Wrap")
    assert "scene 1: The docks" in await director.press("Not yet")


async def test_the_scene_button_of_an_older_prompt_still_works(server, director):
    message = raw_interactions.stored_message(server.env, server.last())
    custom_id = write_custom_id("lca.heading-form", (await server.loaded()).ref, [1])
    form = await raw_interactions.use_control(server.mod, message, custom_id)
    assert "scene 2: Dawn" in private_text(await submit(server.mod, form, text="Dawn"))


async def test_the_last_of_many_actors_and_players_can_be_reached(server, director):
    for number in range(26):
        person = server.member(f"Player {number:02}")
        await server.slash(person, "game join")
        await make_actor(server, person, f"Actor {number:02}")
    assert "and 23 more" in await director.open()
    await director.press("Cast")
    await director.press("More actors (1 of 2)")
    form = await choose(server.mod, director.panel, "Whom", "Actor 25")
    assert "is cast as **Last**" in director.shown(await submit(server.mod, form, role="Last"))
    await director.press("Hand over")
    await director.choose("The new GM", "More")
    assert "Make **Player 25**" in await director.choose("The new GM", "Player 25")


async def test_a_crowd_of_goons_is_one_choice_for_a_fight(server, director):
    await director.fill("Goons", name="Thug", kind="Goons", count="38")
    await director.fill("Start a", fighters0=["Doc", "Thug × 38"])
    assert len((await the_film(server)).fight.fighters) == 39


async def test_a_full_film_with_the_longest_names_stays_inside_discords_limits(server):
    await make_actor(server, server.ann, "@" * 31 + "a", "@" * 32)
    await open_film(server, "@" * 60, {server.ann: "@" * 32})
    await gm(server, "scene", name="@" * 60)
    for number in range(59):
        await gm(server, "support", name=f"{number:@<32}".replace("@", "_", 1))
    cast = iter((await the_film(server)).cast)
    for _ in range(30):
        loaded = await server.loaded()
        with server.bot_scope():
            call = do.CallFor(Attempt(next(cast).id))
            await server.bot.services.tables.play(
                loaded, loaded.ref, server.mod.id, call, next(server.interaction_ids)
            )
    await server.env.settle()
    await (director := Director(server)).open()
    await director.fill("Start a", fighters0=["@", "0_"], fighters25="30_", fighters50="58_")
    assert len((await the_film(server)).fight.fighters) == 4
    shown = await director.fill("Narrate", text="@" * 500)
    assert len(shown) <= 1800
    assert len(controls(director.panel)) + len(director.panel.components) <= 28
    await director.choose("Call off", "More")
    await director.choose("Call off", "28_")
    assert len(fields(await director.form("Call a"))["who"]["options"]) == 25
    for label in ("More", "More", "58_"):
        await director.pick(label)
    assert len(controls(director.panel)) + len(director.panel.components) <= 28
    assert "58" in await director.choose("Somebody else", "Back to the first")
    for label in ("Rename", "Heal", "Figures", "Opposed"):
        assert (await director.form(label)).modal
    assert "check from **58" in await director.fill("Call a", attribute="Body")
    await director.press("Cast")
    await director.choose("Bring back", "More")
    assert "holds 60" in await server.unchanged_by(
        choose(server.mod, director.panel, "Bring back", "20_")
    )


async def test_an_old_panel_does_not_end_a_characters_later_turn(server, director):
    await gm(server, "correct", character="Doc", fame=9)
    await gm(server, "fight start")
    await director.open()
    await director.pick("Doc")
    for person in (server.bob, server.ann):
        await server.slash(person, "lca turn", choice="done")
    assert (await the_film(server)).fight.round == 2
    assert "overtaken" in await server.unchanged_by(director.form("End their turn"))
