"""`backlot doctor --online`, against the fake Discord on loopback."""

import asyncio
import base64
import os

import discord
import pytest

from bot.app import create_bot
from bot.bench.fake_discord import Channel, FakeDiscord, NetworkFault, Refusal
from bot.cli import main
from bot.delivery.permissions import TO_INVITE
from bot.handlers import command_sync
from bot.hosting import online_check
from tests.bot import limits, openapi

SECRET = "kept-from-the-report"
TOKEN = base64.b64encode(b"123456789012345678").decode() + f".abc.{SECRET}"
GUILD, CHANNEL = 100, 200
MESSAGES = f"/channels/{CHANNEL}/messages"
KINDS = 6


def installs(*scopes, permissions=TO_INVITE.value, context="0"):
    asked = {"scopes": ["applications.commands", *scopes], "permissions": str(permissions)}
    return {"integration_types_config": {context: {"oauth2_install_params": asked}}}


def denied(**permissions):
    deny = str(discord.Permissions(**permissions).value)
    return {"permission_overwrites": [{"id": str(GUILD), "type": 0, "allow": "0", "deny": deny}]}


@pytest.fixture(autouse=True)
async def fake(tmp_path, monkeypatch):
    """A well set up application. No test here can reach any other address."""
    async with FakeDiscord() as fake:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://{fake.address}")
        fake.rest.channels[CHANNEL] = Channel(CHANNEL, GUILD)
        fake.lookups.application |= installs("bot") | {"privacy_policy_url": "https://example.org"}
        tree = create_bot(tmp_path / "unused.db").tree
        fake.rest.commands = await command_sync.declared(tree)
        fake.bodies = []
        fake.inspect = lambda *request: fake.bodies.append(request)
        yield fake
    for request in fake.bodies:
        assert [*limits.request_violations(*request), *openapi.request_violations(*request)] == []


@pytest.fixture
def doctor(tmp_path, monkeypatch, capsys):
    """Runs the command, and returns its exit status and all that it printed."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("BACKLOT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)

    async def run(*arguments):
        status = await asyncio.to_thread(main, ["doctor", *arguments])
        printed = "".join(capsys.readouterr())
        assert SECRET not in printed
        return status, printed

    return run


async def problems(channel_id=None):
    """The lines of the report that are not `ok`."""
    found = []
    await online_check.check(TOKEN, channel_id, found.append)
    assert SECRET not in str(found)
    return [str(finding) for finding in found if finding.level is not online_check.Level.OK]


async def test_each_kind_of_message_is_sent_edited_and_deleted_and_pings_nobody(fake, doctor):
    link = f"https://discord.com/channels/{GUILD}/{CHANNEL}"
    status, printed = await doctor("--online", "--channel", link)
    assert (status, printed.count("sent, edited and deleted")) == (0, KINDS)
    writes = [line.split()[0] for line in fake.requests if not line.startswith("GET")]
    assert writes == ["POST", "PATCH", "DELETE"] * KINDS
    assert all(body["allowed_mentions"] == {"parse": []} for _, _, body in fake.bodies)
    assert fake.rest.channels[CHANNEL].messages == {}
    assert fake.gateway.sessions == 0


async def test_a_message_with_no_file_is_edited_into_a_panel_with_a_picture(fake):
    await problems(CHANNEL)
    (_, _, sent), (_, _, edit) = fake.bodies[-2:]
    assert not sent.get("attachments")
    assert discord.MessageFlags._from_value(edit["flags"]).components_v2
    assert edit["content"] is None
    assert f"attachment://{edit['attachments'][0]['filename']}" in str(edit["components"])


async def test_a_picture_that_is_refused_in_a_panel_is_a_note_since_play_goes_on(fake):
    def refuse_the_last_edit(method, path, body):
        if method == "PATCH" and body.get("content", "") is None:
            fake.inject(f"PATCH {path}", Refusal(400, 50035))

    fake.inspect = refuse_the_last_edit
    (found,) = await problems(CHANNEL)
    assert found.startswith("note   A picture in a panel, by edit: cannot be edited")
    assert fake.rest.channels[CHANNEL].messages == {}


async def test_the_webhook_and_the_monitor_are_tried(doctor, endpoint, monkeypatch):
    monkeypatch.setenv("BACKLOT_ALERT_WEBHOOK", endpoint.webhook)
    monkeypatch.setenv("BACKLOT_HEARTBEAT_URL", endpoint.monitor)
    await doctor()
    assert endpoint.tries == 0
    status, printed = await doctor("--online")
    assert status == 0
    assert "This is a test" in endpoint.text
    assert endpoint.pings == 1
    assert endpoint.SECRET not in printed


@pytest.mark.parametrize("name", ["BACKLOT_ALERT_WEBHOOK", "BACKLOT_HEARTBEAT_URL"])
@pytest.mark.parametrize(("answer", "cause"), [(404, "status 404"), ("hang up", "did not answer")])
async def test_an_address_that_fails_is_named_but_not_shown(
    doctor, endpoint, monkeypatch, name, answer, cause
):
    monkeypatch.setenv(name, endpoint.webhook if "WEBHOOK" in name else endpoint.monitor)
    endpoint.answer = answer
    status, printed = await doctor("--online")
    assert status == 1
    assert f"WRONG  {name}" in printed
    assert cause in printed
    assert endpoint.SECRET not in printed


async def test_a_refused_token_fails_the_command(fake, doctor):
    fake.inject("GET /users/@me", Refusal(401))
    status, printed = await doctor("--online")
    assert status == 1
    assert "WRONG  Token: Discord refused DISCORD_TOKEN" in printed


@pytest.mark.parametrize(("arguments", "status"), [((), 0), (("--channel", "200"), 1)])
async def test_discord_is_not_called_without_the_flag(fake, doctor, arguments, status):
    assert (await doctor(*arguments))[0] == status
    assert fake.requests == []


async def test_without_a_channel_nothing_is_written(fake):
    assert await problems() == []
    assert all(line.startswith("GET") for line in fake.requests)


@pytest.mark.parametrize(
    ("setting", "line"),
    [
        (installs(), "WRONG  Installation: Add App installs the commands with no bot"),
        (installs("bot", permissions=3072), "WRONG  Installation: add Send Messages in Threads, "),
        (installs(context="1"), "WRONG  Installation: tick Guild Install"),
        ({"custom_install_url": f"https://example.org/{SECRET}"}, "note   Installation"),
        ({"bot_require_code_grant": True}, "WRONG  Bot: nobody can add it"),
        ({"interactions_endpoint_url": f"https://example.org/{SECRET}"}, "WRONG  Commands and"),
        ({"privacy_policy_url": None}, "note   Privacy policy"),
    ],
)
async def test_a_setting_in_the_portal_is_named(fake, setting, line):
    fake.lookups.application |= setting
    (found,) = await problems()
    assert found.startswith(line)


async def test_commands_that_are_out_of_date_are_named(fake):
    game, _, *others = fake.rest.commands
    fake.rest.commands = [game | {"contexts": None}, *others, {"name": "old"}]
    (found,) = await problems()
    assert "not as in this version: /game, /mod and /old." in found


@pytest.mark.parametrize(
    ("request_line", "effect", "words"),
    [
        (f"POST {MESSAGES}", Refusal(403, 400001), "cannot be sent: Discord said 403, code 400001"),
        (f"POST {MESSAGES}", NetworkFault.REPLY_LOST, "cannot be sent: Discord did not answer"),
        (f"PATCH {MESSAGES}/.*", Refusal(400, 50035), "cannot be edited: Discord said 400"),
    ],
)
async def test_a_step_that_fails_leaves_nothing_behind(fake, request_line, effect, words):
    fake.inject(request_line, effect)
    (found,) = await problems(CHANNEL)
    assert words in found
    assert fake.rest.channels[CHANNEL].messages == {}


@pytest.mark.parametrize("step", [f"POST {MESSAGES}", f"PATCH {MESSAGES}/.*"])
async def test_an_interrupted_check_leaves_nothing_behind(fake, step):
    fault = fake.inject(step, NetworkFault.REPLY_WITHHELD)
    check = asyncio.create_task(problems(CHANNEL))
    assert await fake.until(lambda: fault.struck and fake.rest.channels[CHANNEL].messages)
    check.cancel()
    await asyncio.wait([check])
    assert fake.rest.channels[CHANNEL].messages == {}


async def test_a_message_that_cannot_be_deleted_is_linked_to(fake):
    fake.inject(f"DELETE {MESSAGES}/.*", Refusal(503))
    (found,) = await problems(CHANNEL)
    (left,) = fake.rest.channels[CHANNEL].messages
    assert found.endswith(f"/{GUILD}/{CHANNEL}/{left}")


@pytest.mark.parametrize(
    ("fields", "level", "words"),
    [
        (denied(attach_files=True), "WRONG", "the bot lacks Attach Files"),
        (denied(create_public_threads=True), "note", "the bot lacks Create Public Threads"),
        ({"type": discord.ChannelType.forum.value}, "WRONG", "a thread or a forum's post"),
    ],
)
async def test_what_a_channel_lacks_is_named(fake, fields, level, words):
    fake.lookups.channel_fields = fields
    (found,) = await problems(CHANNEL)
    assert found.startswith(level)
    assert found.endswith(words)


async def test_a_channel_that_is_hidden_is_explained(fake):
    fake.inject(f"GET /channels/{CHANNEL}", Refusal(403, 50001))
    (found,) = await problems(CHANNEL)
    assert "allow it View Channel" in found
