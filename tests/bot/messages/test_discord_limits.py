"""The checks that follow every end-to-end test can fail, and all typed input has a limit."""

import logging

import discord
import pytest
from discord import app_commands

from bot.hosting import logging_setup
from bot.messages import to_discord
from bot.messages.controls import Button, Download, Option, Select
from tests.bot import limits
from tests.bot.log_capture import LogCapture

POST, ANSWER = ("POST", "/channels/1/messages"), ("POST", "/interactions/1/token/callback")
THREAD, TREE = ("POST", "/channels/1/threads"), ("PUT", "/applications/1/commands")


def button(custom_id="a", **fields):
    return {"type": 2, "custom_id": custom_id, "label": "Go"} | fields


def select(*values, **fields):
    options = [{"label": "One", "value": value} for value in values]
    return {"type": 3, "custom_id": "a", "options": options} | fields


def message(*rows, **fields):
    components = [{"type": 1, "components": row} for row in rows]
    usual = {"content": "Hi", "allowed_mentions": {"parse": []}, "enforce_nonce": True}
    return usual | {"components": components} | fields


def modal(title="Bid", **fields):
    field = {"type": 4, "custom_id": "a", "max_length": 9} | fields
    rows = [{"type": 18, "label": "Sum", "component": field}]
    return {"type": 9, "data": {"title": title, "custom_id": "a", "components": rows}}


def choices(*names):
    return {"type": 8, "data": {"choices": [{"name": name, "value": "a"} for name in names]}}


def command(**fields):
    return [{"name": "roll", "description": "Roll"} | fields]


def picture(alt):
    return {"filename": "a.png", "description": alt}


@pytest.mark.parametrize(
    ("named", "request_", "most", "build"),
    [
        ("content", POST, 2000, lambda n: message(content="x" * n)),
        ("clipped", POST, 1998, lambda n: message(content="x" * n + "…")),
        ("rows", POST, 5, lambda n: message(*([button(str(index))] for index in range(n)))),
        ("in a row", POST, 5, lambda n: message([button(str(index)) for index in range(n)])),
        ("repeated", POST, 1, lambda n: message([button()] * n)),
        ("custom_id", POST, 100, lambda n: message([button("x" * n)])),
        ("label", POST, 80, lambda n: message([button(label="x" * n)])),
        ("emoji", POST, 1, lambda n: message([button(emoji={"name": "🎬" * n})])),
        ("options", POST, 25, lambda n: message([select(*map(str, range(n)))])),
        ("options", POST, 0, lambda n: message([select(*"a"[n:])])),
        ("repeated", POST, 1, lambda n: message([select(*"a" * n)])),
        ("option value", POST, 100, lambda n: message([select("x" * n)])),
        ("placeholder", POST, 150, lambda n: message([select("a", placeholder="x" * n)])),
        ("impossible", POST, 1, lambda n: message([select("a", max_values=n)])),
        ("files", POST, 10, lambda n: message(attachments=[picture("A board")] * n)),
        ("alt text", POST, 1024, lambda n: message(attachments=[picture("x" * n)])),
        ("nonce", POST, 25, lambda n: message(nonce="x" * n)),
        ("nonce", POST, 0, lambda n: message(enforce_nonce=not n)),
        ("mentions", POST, 0, lambda n: message(allowed_mentions={"parse": ["roles"] * n})),
        ("title", ANSWER, 45, lambda n: modal("x" * n)),
        ("limit", ANSWER, 4000, lambda n: modal(max_length=n)),
        ("value", ANSWER, 9, lambda n: modal(value="x" * n)),
        ("choices", ANSWER, 25, lambda n: choices(*"x" * n)),
        ("choice name", ANSWER, 100, lambda n: choices("x" * n)),
        ("thread name", THREAD, 100, lambda n: {"name": "x" * n}),
        ("cannot name", TREE, 32, lambda n: command(name="x" * n)),
        ("description", TREE, 100, lambda n: command(description="x" * n)),
    ],
)
def test_a_request_passes_at_each_limit_and_fails_beyond_it(named, request_, most, build):
    assert list(limits.request_violations(*request_, build(most))) == []
    assert named in next(limits.request_violations(*request_, build(most + 1)))


async def test_what_simcord_lets_through_is_caught(simcord_env):
    env, bot = simcord_env, simcord_env.bot
    guild = env.create_guild()
    channel, ann = guild.create_text_channel("table"), guild.add_member(env.create_user("Ann"))

    @bot.tree.command(description="Says nothing")
    async def ignore(interaction: discord.Interaction): ...

    @bot.tree.command(description="Thinks for ever")
    async def ponder(interaction: discord.Interaction):
        await interaction.response.defer()

    await bot.tree.sync()
    await ann.slash(channel, "ignore")
    await ann.slash(channel, "ponder")
    await bot.get_channel(channel.id).send(
        view=to_discord.view([(Button("Go", "a", emoji="x"),)]),
        files=to_discord.files([Download("big.json", bytes(11 * limits.MEBIBYTE))]),
    )
    await bot.close()
    emoji, file, ignored, pondered = limits.violations(env)
    assert "not an emoji" in emoji
    assert "big.json" in file
    assert "never acknowledged" in ignored
    assert "left thinking" in pondered


def test_a_control_that_does_not_fit_is_reported_as_a_fault(caplog):
    menu = Select("Pick", "a", tuple(Option(str(index), str(index)) for index in range(26)))
    shown = to_discord.view([(menu,), *((Button("Go", str(index)),) for index in range(5))])
    assert (len(shown.children), len(shown.children[0].options)) == (5, 25)
    assert [record.levelno for record in caplog.records] == [logging.ERROR] * 2


async def test_a_seed_in_the_log_is_found_at_any_level(server):
    await server.lobby()
    log_capture = LogCapture()
    log_capture.handle(
        logging.makeLogRecord({"msg": "%r", "args": (["a fixed seed"],), "levelno": 1})
    )
    assert len(log_capture.leaks(server.database)) == 1


def test_a_host_who_asks_for_debug_is_not_shown_the_values_that_are_stored(monkeypatch):
    root = logging.getLogger()
    monkeypatch.setattr(root, "handlers", [])
    levels = {
        logger: logger.level for logger in map(logging.getLogger, (None, "bot", "discord.gateway"))
    }
    logging_setup.set_up("DEBUG", "token")
    enabled = [logging.getLogger(name).isEnabledFor(logging.DEBUG) for name in ("bot", "aiosqlite")]
    for logger, level in levels.items():
        logger.setLevel(level)
    assert enabled == [True, False]


def options_without_max_length(commands):
    groups = [command for command in commands if isinstance(command, app_commands.Group)]
    return [name for group in groups for name in options_without_max_length(group.commands)] + [
        f"/{command.qualified_name} {option.display_name}"
        for command in commands
        if command not in groups
        for option in command.parameters
        if option.type is discord.AppCommandOptionType.string
        and not (option.choices or option.max_value)
    ]


def test_every_text_option_has_a_maximum_length(simcord_bot):
    commands = simcord_bot.tree.get_commands(type=discord.AppCommandType.chat_input)
    assert options_without_max_length(commands) == []
