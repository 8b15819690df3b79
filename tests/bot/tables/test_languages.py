"""What a table stores as values reaches each reader in their own language."""

import pytest

from bot.following import sending
from tests.bot.db_files import sql
from tests.bot.following.test_following import follow, news
from tests.bot.language_check import PRIVATE, PUBLIC
from tests.bot.privacy.test_names_and_erasure import set_nickname
from tests.bot.sim_server import labels, press, private_text
from tests.made_up_language import in_english

pytestmark = pytest.mark.usefixtures("made_up")


async def read_in_english(server, made_up, person, command):
    """A private answer for somebody whose Discord is in English, which the check cannot allow."""
    assert made_up.faults() == []
    server.set_locale(person, "en-GB")
    text = private_text(await server.slash(person, command))
    server.set_locale(person, PRIVATE.code)
    made_up.faults()
    return text


async def test_a_note_is_posted_in_the_table_s_language_and_logged_in_each_reader_s(
    server, made_up
):
    await server.start()
    await server.slash(server.mod, "mod timing", timing="relaxed")
    await server.restart()
    note, moderator = "⏱️ {moderator} set the timing to", f"**{server.mod.name}**"
    assert any(PUBLIC(note, moderator=moderator) in one.content for one in server.public())
    log = private_text(await server.slash(server.ann, "game log"))
    assert PRIVATE(note, moderator=moderator) in log
    log = await read_in_english(server, made_up, server.bob, "game log")
    assert f"{moderator} set the timing to **relaxed**. No deadlines, and one reminder." in log


async def test_a_vote_on_an_undo_is_read_in_each_voter_s_language(server, made_up):
    await server.start()
    mover = await server.awaited_player()
    await press(mover, server.last_with_button("Roll"), "Roll")
    await server.slash(mover, "game undo")
    await server.restart()
    voter, other = (one for one in server.people[:3] if one is not mover)
    assert PUBLIC("That takes back this move") in server.last_with_button("Allow").content
    panel = private_text(await server.slash(voter, "game status"))
    assert PRIVATE("That takes back this move") in panel
    panel = await read_in_english(server, made_up, other, "game status")
    assert "That takes back this move:\n> " in panel
    for person in (voter, other):
        await press(person, server.last_with_button("Allow"), "Allow")
    assert any("undid a move" in in_english(one.content) for one in server.public())


async def test_a_vote_on_finishing_stores_no_name_and_follows_a_new_one(server):
    await server.start()
    await server.slash(server.ann, "game finish")
    ((vote,),) = sql(server.database, "SELECT vote FROM tables")
    assert [trace for trace in ("Ann", "Bob", str(server.bob.id)) if trace in vote] == []
    set_nickname(server, server.bob, "Cleo")
    panel = private_text(await server.slash(server.bob, "game status"))
    for text in (panel, server.last_with_button("Agree to finish").content):
        assert ". **Cleo (2)** · " in text


@pytest.mark.parametrize("by", ["channel", "dm"])
async def test_a_player_is_reminded_in_the_language_last_seen_for_them(server, by):
    await server.start()
    mover = await server.awaited_player()
    await server.slash(mover, "notify", by=by)
    await server.wait(hours=25)
    told = "\n".join(server.dms(mover) if by == "dm" else (one["content"] for one in server.sent()))
    for words in ("a gentle reminder", "time runs out", "Then I will roll for you"):
        assert PRIVATE(words) in told
    assert any(PUBLIC("Time is up for") in message.content for message in server.public())


@pytest.mark.parametrize("by", ["channel", "dm"])
async def test_a_reminder_in_the_channel_is_wholly_in_its_players_language(server, by):
    await server.start()
    await server.slash(await server.awaited_player(), "notify", by=by)
    server.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await server.wait(hours=13)
    (reminder,) = (one for one in server.public() if "gentle reminder" in in_english(one.content))
    assert f"[{PRIVATE('Go to the table')}](https://" in reminder.content
    assert PUBLIC.padding not in reminder.content + "".join(labels(reminder))


async def test_two_followers_are_told_the_same_news_in_their_own_languages(
    server, made_up, monkeypatch
):
    monkeypatch.setattr(sending, "_BETWEEN_DMS", 0)
    await server.start(2)
    await follow(server, server.dev)
    assert made_up.faults() == []
    server.set_locale(server.cleo, "en-GB")
    await follow(server, server.cleo)
    await server.slash(server.ann, "game finish")
    await press(server.bob, server.last_with_button("Agree to finish"), "Agree")
    assert "finished early" in (await news(server, server.cleo))[0]
    assert PRIVATE("finished early") in (await news(server, server.dev))[0]
    made_up.faults()
