"""Ways in which Discord differs from SimCord, each played with Discord's own status and code."""

import re
from unittest.mock import patch

import discord
import pytest
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.http import router

from bot.delivery.upload_limits import NO_PICTURES, PICTURE_REFUSED, in_words
from bot.messages.controls import LONGEST_PANEL, Panel, Part, Reply
from bot.store import Status
from engine.core.phrases import ENGLISH
from renders.picture import Picture
from tests.bot.faults import (
    channel_requests,
    invite_bot,
    remove_bot,
    roll,
    set_bot_permissions,
    start_in_thread,
    timed_out,
    wait_until_warned,
)
from tests.bot.matchmaking.test_find_game import find
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.seasons.test_seasons import Cup
from tests.bot.sim_server import assert_accepted, labels, press, private, private_text, text_of
from tests.engine.movie_maker.table import about_to_land


class PrivateThread:
    """Discord does not tell a bot of one until it is added, and refuses it with 403 and 50001."""

    def __init__(self, server):
        self.server, self.backend = server, server.env.backend
        set_bot_permissions(server, manage_threads=False)
        kind = discord.ChannelType.private_thread.value
        self.stored = self.backend.create_thread(
            server.channel.id, "closet", server.mod.id, type=kind, broadcast=False
        )
        self.stored.thread_members |= dict.fromkeys(
            (person.id for person in server.people), self.backend.now_iso()
        )
        (self.channel,) = server.channel.threads
        self._refuse()

    async def let_in(self):
        self.backend.faults.clear()
        self.backend.emit("THREAD_CREATE", serializers.thread_payload(self.backend, self.stored))
        self.backend.add_thread_member(self.stored.id, self.server.bot.user.id)
        await self.server.env.settle()

    async def put_out(self):
        self._refuse()
        self.backend.remove_thread_member(self.stored.id, self.server.bot.user.id)
        await self.server.env.settle()

    def _refuse(self):
        path = f"/channels/{self.stored.id}*"
        self.server.env.inject_error("*", path, status=403, code=50001, times=None)


async def test_a_lobby_in_a_private_thread_says_how_to_let_the_bot_in_and_then_appears(server):
    thread = PrivateThread(server)
    answer = private_text(await server.mod.slash(thread.channel, "game new"))
    assert f"send a message there that mentions <@{server.bot.user.id}>" in answer
    assert "The lobby is open" not in answer
    assert "mention me in it" in server.dms(server.mod)[0]
    for person in server.people[:2]:
        await person.slash(thread.channel, "game join")
    assert "To let me in" in private_text(await server.mod.slash(thread.channel, "game start"))

    await thread.let_in()
    await press(server.mod, server.last_with_button("Start", thread.channel), "Start")
    assert labels(thread.channel.last_message)[0] == "Roll"


async def test_a_game_waits_while_the_bot_is_out_of_its_private_thread(server):
    thread = PrivateThread(server)
    await thread.let_in()
    await server.start(channel=thread.channel)
    await wait_until_warned(server)
    await thread.put_out()
    await server.wait(hours=5)
    assert not timed_out(server, thread.channel)
    assert "To let me in" in private_text(await roll(server, thread.channel))
    await thread.let_in()
    assert "rolls" in thread.channel.last_message.content


async def test_a_bot_that_was_let_in_while_it_was_down_carries_on(server):
    thread = PrivateThread(server)
    await server.mod.slash(thread.channel, "game new")
    server.env.backend.faults.clear()
    thread.stored.thread_members[server.bot.user.id] = server.env.backend.now_iso()
    await server.restart()
    assert "Join" in labels(thread.channel.last_message)


async def test_a_rematch_or_a_move_into_a_private_thread_says_how_to_let_the_bot_in(server):
    thread = PrivateThread(server)
    await thread.let_in()
    await server.start(2, channel=thread.channel)
    await server.ann.slash(thread.channel, "game resign", confirm=True)
    await thread.put_out()
    await server.lobby()
    moving = server.slash(server.mod, "mod move", channel=thread.channel)
    assert "To let me in" in await server.unchanged_by(moving)
    ending = server.last_with_button("Rematch", thread.channel)
    assert "To let me in" in private_text(await press(server.mod, ending, "Rematch"))
    await thread.let_in()
    assert "Options" in labels(thread.channel.last_message)


class UploadLimit:
    """Refuses every request that carries a file, until it is lifted."""

    def __init__(self):
        self.status, self.lifted, self.refused = 403, False, 0
        self.code = 400001

    def check(self, backend, method, path):
        if not self.lifted and re.search(r"'filename': ", str(backend.http_requests[-1].json)):
            self.refused += 1
            words = "Access to file uploads has been limited for this guild"
            raise BackendError(self.status, self.code, words)


@pytest.fixture
def uploads():
    limit = UploadLimit()
    with patch.object(router, "_check_faults", limit.check):
        yield limit


@pytest.mark.parametrize("status", [403, 400])  # Discord does not document which
async def test_limited_uploads_are_played_in_words_and_tried_again_later(server, uploads, status):
    uploads.status = status
    await server.start()
    assert labels(server.last())[0] == "Roll"
    assert server.pinged(server.last()) == {(await server.awaited_player()).id}
    assert_accepted(await roll(server))
    assert "rolls" in server.last().content
    assert ENGLISH(NO_PICTURES) in server.last().content
    assert (uploads.refused, server.dms(server.mod)) == (1, [])

    uploads.lifted = True
    await server.wait(hours=1)
    before = server.last()
    await server.play_by_default(4)
    assert any(message.attachments for message in server.since(before))


async def test_a_long_turn_goes_on_when_uploads_are_limited_in_the_middle(server, uploads):
    uploads.lifted = True
    await MovieMakerDriver(server).start(turns="long")
    await server.arrange(lambda state: about_to_land(state, "Production Card"))
    uploads.lifted = False
    await roll(server)
    assert uploads.refused == 1
    assert ", buy **" in server.last().content
    assert "held up" not in private_text(await server.slash(server.mod, "mod games"))


async def test_private_answers_are_in_words_while_uploads_are_limited(server, uploads):
    await server.start()
    board = private(await server.slash(server.ann, "board"))
    assert ("Cleo" in board.content, ENGLISH(NO_PICTURES) in board.content) == (True, True)
    export = private_text(await server.slash(server.ann, "game export"))
    assert "I cannot send you that file now" in export
    panel = private(await server.slash(server.ann, "game status"))
    page = await press(server.ann, panel, "Hand")
    assert ENGLISH(NO_PICTURES) in text_of(page.response)

    uploads.lifted = True
    assert private(await server.slash(server.ann, "board")).attachments


async def test_a_picture_that_is_refused_in_a_panel_is_given_in_words(server, uploads):
    uploads.lifted = True
    await server.start()
    panel = private(await server.slash(server.ann, "game status"))
    uploads.lifted, uploads.status, uploads.code = False, 400, 50035
    page = (await press(server.ann, panel, "Hand")).response
    assert uploads.refused == 1
    assert ENGLISH(PICTURE_REFUSED) in text_of(page)
    assert "Ann" in text_of(page)
    assert "My move" in labels(page)


async def test_a_picture_that_is_refused_in_a_private_answer_is_given_in_words(server, uploads):
    uploads.lifted = True
    await server.start()
    uploads.lifted, uploads.status, uploads.code = False, 413, 40005
    board = private_text(await server.slash(server.ann, "board"))
    assert "Cleo" in board
    assert ENGLISH(PICTURE_REFUSED) in board


@pytest.mark.parametrize("length", [0, 1000, 1990])
def test_an_answer_in_words_keeps_its_text_and_fits(length):
    text, files = "a" * length, [Picture("a.png", b"", "*" * 1024)]
    reply = in_words(ENGLISH, Reply(text, files=files))
    assert reply.text.startswith(text)
    assert len(reply.text) <= 2000
    assert in_words(ENGLISH, Panel([Part(text, files=files)] * 2)).length <= LONGEST_PANEL


async def test_a_season_shows_its_standings_in_words_while_uploads_are_limited(server, uploads):
    cup = await Cup(server).open(4)
    await cup.start()
    assert "round 1" in cup.message.content
    assert ENGLISH(NO_PICTURES) in cup.message.content
    assert labels(cup.threads()[0].last_message)[0] == "Roll"


async def hide(server):
    """As Discord does: a false name, the flag for it, and a lone overwrite that denies everyone."""
    backend = server.env.backend
    deny = str(discord.Permissions(view_channel=True).value)
    obfuscated = serializers.channel_payload(backend, backend.get_channel(server.channel.id)) | {
        "name": "___hidden___",
        "flags": 1 << 17,
        "permission_overwrites": [
            {"id": str(server.guild.id), "type": 0, "allow": "0", "deny": deny}
        ],
    }
    for place in (server.channel, *server.channel.threads):
        server.env.inject_error("*", f"/channels/{place.id}*", status=403, code=50001, times=None)
    backend.emit("CHANNEL_UPDATE", obfuscated)
    await server.env.settle()


@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_moderator_lists_and_moves_a_game_whose_channel_is_hidden(server, in_thread):
    chat = server.guild.create_text_channel("chat")
    await (start_in_thread(server) if in_thread else server.start())
    await hide(server)
    assert "I cannot see its channel" in private_text(await server.mod.slash(chat, "mod games"))
    (offered,) = await server.mod.autocomplete(chat, "mod end", "table", "")
    assert "___hidden___" not in offered["name"]
    may_moderate = discord.PermissionOverwrite(manage_messages=True)
    own = server.guild.create_text_channel("ann", overwrites={server.ann: may_moderate})
    refused = await server.ann.slash(own, "mod move", table="1", channel=own)
    assert "for moderators" in private_text(refused)

    await server.mod.slash(chat, "mod move", table=offered["value"], channel=chat)
    assert_accepted(await roll(server, chat))
    assert "rolls" in chat.last_message.content
    back = await server.mod.slash(chat, "mod move", channel=server.channel)
    assert "allow me **View Channel**" in private_text(back)


async def test_a_moderator_replaces_a_player_and_ends_a_game_whose_channel_is_hidden(server):
    chat = server.guild.create_text_channel("chat")
    await server.start()
    await hide(server)
    asked = await server.mod.slash(
        chat, "mod replace", table="1", player=server.ann, newcomer=server.dev
    )
    await press(server.mod, private(asked), labels(private(asked))[0])
    assert server.dev.id in (await server.table()).people
    asked = await server.mod.slash(chat, "mod end", table="1")
    await press(server.mod, private(asked), "End the game")
    assert (await server.table()).status is Status.STOPPED


async def test_a_season_is_moved_out_of_a_hidden_channel(server):
    chat = server.guild.create_text_channel("chat")
    await Cup(server).open(2)
    await hide(server)
    await server.mod.slash(chat, "season move")
    assert server.last_with_button("Sign up", chat)


async def test_the_queue_names_the_permission_that_a_hidden_channel_lacks(server, caplog):
    server.env.settle_timeout = 30  # or settling would wait out the pause before the next try
    server.env.inject_error("POST", "/channels/*/threads", status=503, code=0)
    await find(server, *server.people[:3])
    await hide(server)
    await server.wait(minutes=1)
    assert "cannot open a table: I need **View Channel**" in caplog.text


async def test_commands_with_no_bot_say_so_and_link_to_the_invite(server):
    remove_bot(server)
    await server.env.settle()
    for name, options in [
        ("game new", {}),
        ("game find", {"game": "casting"}),
        ("season new", {"name": "Cup"}),
        ("setup", {"home": server.channel}),
        ("lca actor sheet", {}),
    ]:
        answer = private_text(await server.slash(server.mod, name, **options))
        assert re.search(rf"add me.*scope=bot.*guild_id={server.guild.id}", answer), name
    (unresolved,) = server.env.errors  # SimCord keeps even an error that was answered
    assert isinstance(unresolved, discord.app_commands.TransformerError)
    assert (await server.table(), channel_requests(server)) == (None, [])
    assert "add me" not in private_text(await server.slash(server.ann, "privacy"))

    await invite_bot(server)
    assert "The lobby is open" in private_text(await server.slash(server.mod, "game new"))


async def test_a_recent_click_does_not_hide_that_a_channel_is_hidden(server):
    await server.start()
    awaited = await server.awaited_player()
    await press(next(one for one in server.people if one is not awaited), server.last(), "Roll")
    await hide(server)
    (told,) = server.dms(server.mod)
    assert "I cannot see its channel" in told


async def begin_outage(server):
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    await server.env.settle()


async def end_outage(server):
    backend = server.env.backend
    back = serializers.guild_create_payload(backend, backend.get_guild(server.guild.id))
    backend.emit("GUILD_CREATE", back)
    await server.env.settle()


async def test_a_message_that_gets_through_during_an_outage_starts_no_clock(server):
    await server.start(timing="live")
    await server.at_once(roll(server), begin_outage(server))
    await server.wait(minutes=20)
    assert any("rolls" in message.content for message in server.public())
    assert not timed_out(server)
    await end_outage(server)
    await server.wait(minutes=7)
    assert timed_out(server)


async def test_a_refusal_during_an_outage_does_not_outlast_it(server):
    await server.start(timing="live")
    await begin_outage(server)
    server.env.inject_error("*", f"/channels/{server.channel.id}/*", status=404, code=10003)
    with server.bot_scope():
        await server.bot.services.tables.check_prompts((await server.table()).id)
    await server.env.settle()
    await end_outage(server)
    assert server.dms(server.mod) == []
    await server.wait(minutes=7)
    assert timed_out(server)


async def test_a_channel_that_refuses_us_after_an_outage_is_reported(server):
    await server.start()
    await begin_outage(server)
    await server.wait(minutes=1)
    refusing = {"status": 403, "code": 50013, "times": None}
    server.env.inject_error("*", f"/channels/{server.channel.id}/*", **refusing)
    with server.bot_scope():
        await server.bot.services.tables.check_prompts((await server.table()).id)
    await end_outage(server)
    (told,) = server.dms(server.mod)
    assert "I may not post there" in told


@pytest.mark.parametrize("restarted", [False, True], ids=["back while up", "back while down"])
async def test_no_deadline_passes_while_a_server_is_unavailable(server, restarted):
    await server.start(timing="live")
    moves = (await server.table()).moves
    await begin_outage(server)
    await server.wait(hours=2)
    await (server.restart() if restarted else end_outage(server))
    await server.wait(minutes=4)
    assert ((await server.table()).moves, server.dms(server.mod)) == (moves, [])
    await server.wait(minutes=3)
    assert timed_out(server)


async def test_every_command_says_where_it_works(server):
    (sync,) = (request for request in server.env.http_requests if request.method == "PUT")
    in_dms = {command["name"] for command in sync.json if command["contexts"] == [0, 1]}
    assert in_dms == {"help", "rules", "mygames", "notify", "privacy", "practice"}
    assert all(one["contexts"] == [0] for one in sync.json if one["name"] not in in_dms)
    assert all(command["integration_types"] == [0] for command in sync.json)


async def test_every_thread_in_an_announcement_channel_has_its_type(server, monkeypatch):
    monkeypatch.setattr("simcord.backend.models.channel.THREAD_TYPES", (10, 11, 12))  # it lacks 10
    server.channel = server.guild.create_news_channel("news")
    await server.slash(server.mod, "game new", thread=True)
    await find(server, *server.people[:3])
    await (await Cup(server).open(2)).start()
    opened = [one for one in channel_requests(server, "POST") if one.path.endswith("/threads")]
    assert [request.json["type"] for request in opened] == [10, 10, 10]


async def archive(server, thread):
    server.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    await server.env.settle()


def is_archived(server, thread):
    return server.env.backend.get_channel(thread.id).thread_metadata.archived


async def test_an_archived_thread_is_reopened_while_its_game_awaits_a_button(server):
    thread = await start_in_thread(server)
    posted = len(server.public(thread))
    await archive(server, thread)
    assert (is_archived(server, thread), len(server.public(thread))) == (False, posted)
    await archive(server, thread)
    assert is_archived(server, thread)  # something is closing it on purpose

    await server.wait(hours=1)
    await server.slash(server.mod, "mod pause", table="1")
    await archive(server, thread)
    assert is_archived(server, thread)


async def test_a_thread_that_was_archived_while_the_bot_was_down_is_reopened(server):
    thread = await start_in_thread(server)
    server.env.backend.get_channel(thread.id).thread_metadata.archived = True
    # Discord, unlike SimCord, leaves archived threads out when the bot connects.
    server.env.backend.get_guild(server.guild.id).thread_ids.remove(thread.id)
    await server.restart()
    assert not is_archived(server, thread)


async def test_a_thread_that_may_not_be_reopened_gets_a_new_prompt_with_no_ping(server):
    thread = await start_in_thread(server)
    old = thread.last_message
    server.env.inject_error("PATCH", f"/channels/{thread.id}", status=403, code=50013)
    server.env.inject_error("PATCH", f"/channels/{thread.id}/*", status=400, code=50083)
    await archive(server, thread)
    new = thread.last_message
    assert (new.id > old.id, labels(new)[0], server.pinged(new)) == (True, "Roll", set())


async def test_a_season_in_an_archived_thread_keeps_its_sign_up_working(server):
    await server.slash(server.mod, "setup", home=server.guild.create_text_channel("tables"))
    server.env.backend.create_thread(server.channel.id, "cup", server.mod.id)
    (server.channel,) = server.channel.threads
    cup = await Cup(server).open(1)
    await archive(server, server.channel)
    assert not is_archived(server, server.channel)
    path = f"/channels/{server.channel.id}/messages/*"
    server.env.inject_error("PATCH", path, status=400, code=50083)
    await press(server.bob, cup.message, "Sign up")
    assert "Entrants (2)" in server.last().content


async def test_a_moderator_is_told_what_a_hidden_channel_has_not_heard_and_how_to_name_it(server):
    chat = server.guild.create_text_channel("chat")
    await server.start(2)
    await hide(server)
    paused = private_text(await server.mod.slash(chat, "mod pause", table="1"))
    assert "cannot be told yet. I cannot see its channel" in paused
    for named, problem in (({}, "no game in this channel"), ({"table": "9"}, "no game 9")):
        refused = private_text(await server.mod.slash(chat, "mod move", channel=chat, **named))
        assert (problem in refused, "list under `table`" in refused) == (True, True)
    await server.mod.slash(chat, "mod move", table="1", channel=chat)
    assert "has been told" in private_text(await server.mod.slash(chat, "mod resume"))


async def test_a_game_is_not_moved_into_a_locked_thread(server):
    await server.start(2)
    server.env.backend.create_thread(server.channel.id, "shut", server.mod.id)
    (thread,) = server.channel.threads
    server.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    await server.env.settle()
    moving = server.slash(server.mod, "mod move", channel=thread)
    assert "Unlock it first" in await server.unchanged_by(moving)


async def test_a_game_in_an_archived_thread_has_its_channel_s_moderators(server):
    def moderating(allowed):
        return discord.PermissionOverwrite(manage_messages=allowed)

    outsider = server.member("Otto", roles=[server.moderators])
    chat, overwrites = server.channel, {server.cleo: moderating(True), outsider: moderating(False)}
    server.channel = server.guild.create_text_channel("club", overwrites=overwrites)
    thread = await start_in_thread(server)
    await server.mod.slash(thread, "mod pause")
    await archive(server, thread)
    assert "for moderators" in private_text(await outsider.slash(chat, "mod resume", table="1"))
    assert "Done" in private_text(await server.slash(server.cleo, "mod resume", table="1"))
