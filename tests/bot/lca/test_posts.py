"""Posts: making, changing and erasing them, and the calls that they lead to."""

import re

import discord
import pytest

from bot.app import create_bot
from bot.handlers import command_sync
from bot.messages.text import unmarked
from tests.bot.delivery.test_discord_behaviour import archive, is_archived
from tests.bot.lca.director import Director, fields, submit
from tests.bot.lca.test_films import film, gm, make_actor  # noqa: F401
from tests.bot.privacy.test_names_and_erasure import on_disk
from tests.bot.sim_server import press, private, private_text
from tests.bot.tables.players.test_absence_and_leaving import erase

pytestmark = pytest.mark.usefixtures("film")


async def post(server, person, text, **more):
    form = await press(person, server.last_with_button("Say or do"), "Say or do")
    return await submit(person, form, text=text, **more)


async def own_post(server, person):
    return private(await press(person, server.last_with_button("My last post"), "My last post"))


def showing(server, words):
    return [message for message in server.public() if words in message.content]


async def traces(server, words):
    """Where these words can still be found."""
    files = private(await server.slash(server.mod, "game export")).attachments
    places = {
        "channel": showing(server, words),
        "log": words in private_text(await server.slash(server.mod, "game log")),
        "export": any([words.encode() in await file.read() for file in files]),
        "database": on_disk(server, words),
    }
    return {place for place, found in places.items() if found}


EVERYWHERE = {"channel", "log", "export", "database"}


async def test_a_post_has_a_message_to_itself_with_a_name_and_a_portrait(server):
    await post(server, server.ann, "I try the door.\n\n\n“Stand back.”", check="Body, and")
    said, prompt = server.public()[-2:]
    assert said.content == "**Captain Storm**\n> I try the door.\n> \n> “Stand back.”"
    assert said.attachments[0].description == "A portrait of Captain Storm."
    assert re.match(r"\*\*Captain Storm\*\* checks: Body \d+, occupation \+1", prompt.content)
    assert f"waits for <@{server.bob.id}>." in prompt.content


async def test_the_gm_narrates_and_speaks_for_the_supporting_cast_alone(server):
    await gm(server, "support", name="Barman")
    await post(server, server.mod, "We are shut.", who="Barman")
    await gm(server, "say", words="A glass breaks.")
    assert showing(server, "**Barman**\n> We are shut.")
    assert showing(server, "**Narrator**\n> A glass breaks.")
    as_doc = server.slash(server.mod, "lca say", words="I give up.", character="Doc")
    assert "played by Bob" in await server.unchanged_by(as_doc)
    refusal = await server.unchanged_by(post(server, server.mod, "x" * 1800, check="Body"))
    assert "narrator cannot roll" in refusal
    assert "x" * 1800 in refusal


@pytest.mark.parametrize(
    "piece", ["word ", "@everyone <@1> ", "*", "@", "- a\n", "https://a.b\n# "]
)
async def test_the_longest_post_fits_one_message_and_does_nothing(server, piece):
    before, words = server.last(), (piece * 1800)[:1799] + "Z"
    await post(server, server.ann, words)
    said, _ = server.since(before)
    lines = said.content.splitlines()[1:]
    assert all(line.startswith("> ") for line in lines)
    assert len("".join(unmarked("\n".join(lines)).split())) == len("".join(words.split()))
    assert not re.search(r"^> -|(?<!\\)[*@<#/]", "\n".join(lines), re.MULTILINE)
    assert "Z" in private_text(await server.slash(server.ann, "game log"))


async def test_a_correction_and_a_withdrawal_leave_nothing_of_the_old_words(server):
    await post(server, server.ann, "I pocket the emerald.", check="Style")
    (said,) = showing(server, "emerald")
    await post(server, server.bob, "I look away.")
    assert await traces(server, "emerald") == EVERYWHERE
    await server.restart()
    form = await press(server.ann, await own_post(server, server.ann), "Correct")
    assert fields(form)["text"]["value"] == "I pocket the emerald."
    await submit(server.ann, form, text="I pocket the sapphire.")
    assert await traces(server, "emerald") == set()
    assert await traces(server, "sapphire") == EVERYWHERE
    assert [(one.id, len(one.attachments)) for one in showing(server, "sapphire")] == [(said.id, 1)]

    await press(server.ann, await own_post(server, server.ann), "Withdraw")
    assert await traces(server, "sapphire") == set()
    assert showing(server, "**Captain Storm** checks")
    assert "no post" in (await own_post(server, server.ann)).content


@pytest.mark.parametrize("by_form", [False, True])
async def test_a_post_cannot_have_other_texts_spelled_out(server, by_form):
    await post(server, server.ann, "I pocket the emerald.")
    forged = "".join(chr(0xF8000 + number) for number in range(20))
    if by_form:
        await post(server, server.bob, forged)
    else:
        await server.slash(server.bob, "lca say", words=forged)
    assert len(showing(server, "emerald")) == len(showing(server, "\ufffd" * 20)) == 1


async def test_only_ones_own_latest_post_can_be_changed(server):
    await post(server, server.ann, "One.")
    page = await own_post(server, server.ann)
    await post(server, server.ann, "Two.")
    assert "posted since" in await server.unchanged_by(press(server.ann, page, "Withdraw"))
    await server.slash(
        server.mod, "mod replace", player=server.ann, newcomer=server.dev, confirm=True
    )
    assert "no post" in (await own_post(server, server.dev)).content


@pytest.mark.parametrize("by_vote", [False, True])
async def test_an_undone_post_is_gone_and_is_never_quoted(server, by_vote):
    await post(server, server.ann, "I pocket the emerald.")
    if by_vote:
        await post(server, server.bob, "I pocket the sapphire.")
    await server.slash(server.ann, "game undo")
    if by_vote:
        assert len(showing(server, "emerald")) == len(showing(server, "sapphire")) == 1
        for voter in (server.bob, server.mod):
            await press(voter, server.last_with_button("Allow"), "Allow")
    assert showing(server, "A post by **Ann**")
    assert await traces(server, "emerald") == await traces(server, "sapphire") == set()


async def test_a_rewound_post_is_gone_and_is_never_quoted(server):
    await post(server, server.ann, "I pocket the emerald.")
    moderator = server.member("Max", roles=[server.moderators])
    question = private(await server.slash(moderator, "mod rewind", moves=1))
    assert "emerald" not in question.content
    await press(moderator, question, "Rewind")
    assert await traces(server, "emerald") == set()


@pytest.mark.parametrize("is_reset", [False, True])
async def test_words_that_an_open_vote_quotes_can_be_removed(server, is_reset):
    await server.slash(server.ann, "lca check", attribute="Body", reason="to lift the emerald")
    await server.slash(server.ann, "game undo")
    assert "emerald" in server.last_with_button("Allow").content
    if is_reset:
        await server.slash(server.mod, "mod reset", text="to lift the emerald")
    else:
        await erase(server.ann, server)
    assert not any("take back" in message.content for message in showing(server, "emerald"))
    assert await traces(server, "emerald") <= {"channel"}  # where the roll was told


@pytest.mark.parametrize("code", [30046, 50035], ids=["too many edits", "invalid"])
async def test_a_correction_that_discord_will_not_edit_in_replaces_the_message(server, code):
    await post(server, server.ann, "I pocket the emerald.")
    (said,) = showing(server, "emerald")
    form = await press(server.ann, await own_post(server, server.ann), "Correct")
    server.env.inject_error("PATCH", f"*/messages/{said.id}", status=400, code=code)
    await submit(server.ann, form, text="I pocket the sapphire.")
    assert (len(showing(server, "emerald")), len(showing(server, "sapphire"))) == (0, 1)
    await press(server.ann, await own_post(server, server.ann), "Withdraw")
    assert not showing(server, "sapphire")


async def test_a_correction_whose_message_is_gone_is_posted_anew(server):
    await post(server, server.ann, "I pocket the emerald.")
    (said,) = showing(server, "emerald")
    form = await press(server.ann, await own_post(server, server.ann), "Correct")
    await said.delete()
    await submit(server.ann, form, text="I pocket the sapphire.")
    assert len(showing(server, "sapphire")) == 1


async def test_a_withdrawal_that_discord_refuses_is_tried_again(server):
    await post(server, server.ann, "I pocket the emerald.")
    (said,) = showing(server, "emerald")
    server.env.inject_error("DELETE", f"*/messages/{said.id}", status=403, code=50001)
    await press(server.ann, await own_post(server, server.ann), "Withdraw")
    await server.wait(hours=2)
    assert not showing(server, "emerald")


async def test_an_erasure_reopens_an_archived_thread_to_delete_a_post(server):
    await server.bot.get_channel(server.channel.id).create_thread(
        name="The set", type=discord.ChannelType.public_thread
    )
    (thread,) = server.channel.threads
    await server.slash(server.mod, "mod move", channel=thread)
    await server.ann.slash(thread, "lca say", words="I pocket the emerald.")
    (said,) = (message for message in server.public(thread) if "emerald" in message.content)
    await press(server.mod, private(await server.mod.slash(thread, "lca wrap")), "That's")
    await archive(server, thread)
    server.env.inject_error("DELETE", f"*/messages/{said.id}", status=400, code=50083)
    await erase(server.ann, server)
    assert not is_archived(server, thread)
    assert said.id not in [message.id for message in server.public(thread)]


async def test_a_mention_outlasts_the_posts_of_others(server):
    for person in (server.ann, server.bob, server.mod):
        await post(server, person, "A shot rings out.")
    mark = server.public()[-2]
    await post(server, server.ann, "I duck.")
    await post(server, server.ann, "I crawl away.")
    (call,) = (one for one in server.since(mark) if "Called:" in one.content)
    assert [user.id for user in call.mentions] == [server.bob.id]


async def test_the_gm_is_told_once_when_the_scene_waits_only_for_somebody_away(server):
    await server.slash(server.bob, "notify", away=3)
    assert not showing(server, "a player is away")
    await post(server, server.ann, "I knock.")
    await post(server, server.ann, "I knock again.")
    await server.wait(days=1)
    (call,) = showing(server, "a player is away")
    assert server.pinged(call) == {server.mod.id}


async def test_posts_reach_a_screen_reader_and_no_follower(server):
    await press(server.dev, private(await press(server.dev, server.last(), "My move")), "Follow")
    await server.slash(server.bob, "notify", pictures="described")
    await post(server, server.ann, "I pocket the emerald.")
    await gm(server, "scene", name="The vault")
    await server.wait(hours=2)
    dms = " ".join(server.dms(server.dev))
    assert ("The vault" in dms, "emerald" in dms) == (True, False)
    assert "emerald" in private_text(await press(server.bob, server.last(), "My move"))


async def test_a_rewind_brings_back_no_withdrawn_words(server):
    await post(server, server.ann, "I pocket the emerald.")
    await post(server, server.bob, "I look away.")
    await press(server.ann, await own_post(server, server.ann), "Withdraw")
    moderator = server.member("Max", roles=[server.moderators])
    question = private(await server.slash(moderator, "mod rewind", moves=2))
    await press(moderator, question, "Rewind")
    assert (await server.loaded()).state.film.spotlight == (1, 2)
    assert await traces(server, "emerald") == set()


@pytest.mark.parametrize("is_over", [False, True])
async def test_a_reset_and_an_erasure_delete_the_messages_too(server, is_over):
    await post(server, server.ann, "I pocket the emerald.\nThen I run. " + "Fast. " * 40)
    await post(server, server.bob, "I pocket the sapphire.")
    if is_over:
        await press(server.mod, private(await server.slash(server.mod, "lca wrap")), "That's")
    (choice,) = await server.suggestions(server.mod, "mod reset", "text", "emerald")
    await server.slash(server.mod, "mod reset", text=choice)
    assert await traces(server, "emerald") == set()
    assert await traces(server, "sapphire") == EVERYWHERE
    await erase(server.bob, server)
    assert await traces(server, "sapphire") == await traces(server, "emerald") == set()


async def test_add_to_the_film_is_for_a_messages_author(server):
    def add(person, message):
        return person.context_menu(server.channel, "Add to the film", message)

    chat = await server.ann.send(server.channel, f"I wave to <@{server.bob.id}>.")
    for other in (server.bob, server.mod):
        assert "Only whoever wrote" in await server.unchanged_by(add(other, chat))
    await submit(server.ann, await add(server.ann, chat))
    assert "**Captain Storm**\nI wave to @Bob." in server.public()[-2].content.replace(
        "> ", ""
    ).replace("\\@\u200b", "@")
    long = await server.ann.send(server.channel, "x" * 1801)
    assert "1,800" in await server.unchanged_by(add(server.ann, long))


async def test_the_apps_menu_is_synced_once_and_goes_with_its_game(server, tmp_path):
    theirs = await server.bot.http.get_global_commands(server.bot.application_id)
    theirs = [{"description": "", **command} for command in theirs]  # as Discord gives a menu
    assert command_sync.differing(await command_sync.declared(server.bot.tree), theirs) == []
    without = create_bot(tmp_path / "other.db", games=["1825", "casting", "movie-maker"])
    assert "Add to the film" in command_sync.differing(
        await command_sync.declared(without.tree), theirs
    )
    await without.close()


async def test_being_cast_and_being_handed_the_chair_call_their_person(server):
    await server.slash(server.cleo, "game join")
    await make_actor(server, server.cleo, "Mae West")
    await gm(server, "cast", actor="Mae West", role="Spy")
    assert server.pinged(showing(server, "you have a role")[-1]) == {server.cleo.id}
    await gm(server, "chair", player=server.cleo)
    assert server.pinged(showing(server, "you are the GM")[-1]) == {server.cleo.id}


async def test_silence_costs_nobody_a_seat_or_the_chair_and_a_pause_stops_the_clock(server):
    await server.slash(server.mod, "mod pause")
    await server.wait(days=2)
    await server.slash(server.mod, "mod resume")
    assert not showing(server, "lets the moment pass")
    for _ in range(3):
        await server.wait(days=2, hours=1)
        assert (await server.loaded()).state.film.spotlight == ()
        await gm(server, "narrate", words="Time passes.")
    loaded = await server.loaded()
    assert (loaded.state.film.gm, [one.misses for one in loaded.table.members]) == (0, [0, 0, 0])
    assert len(showing(server, "**Maud** lets the moment pass")) == 3


async def test_my_move_tells_what_has_happened_since_my_last_post(server):
    await post(server, server.bob, "Long ago.")
    await post(server, server.ann, "I knock.")
    await post(server, server.bob, "Well. " * 300)
    await post(server, server.mod, "The door opens. " * 110)
    await server.slash(server.ann, "lca check", attribute="Body")
    panel = private_text(await press(server.ann, server.last(), "My move"))
    assert re.search(r"(?s)Previously, in this film.*I knock.*Well.*door opens.*checks", panel)
    assert "Long ago" not in panel


async def test_the_gms_panel_has_undo(server):
    director = Director(server)
    await director.open()
    await director.fill("Scene", text="The wrong place")
    page = await director.press("Undo")
    assert "taken back" in page
    assert "scene 1: The docks" in page
    assert "scene 2: Dawn" in await director.fill("Scene", text="Dawn")


async def test_an_erasure_leaves_another_s_waiting_post_as_it_was_written(server):
    await post(server, server.ann, "Run!")
    server.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    await server.slash(server.bob, "lca say", words="Doc shouts “Run!”")
    await erase(server.ann, server)
    server.env.backend.faults.clear()
    await server.slash(server.mod, "game status")
    assert showing(server, "Doc shouts “Run!”")
