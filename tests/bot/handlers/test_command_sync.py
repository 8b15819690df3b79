"""Comparing the bot's commands with those that Discord returns."""

from bot.handlers.command_sync import declared, differing
from data.languages import language, languages
from scripts.translations import commands
from tests.made_up_language import MadeUp

SPANISH = "es-ES", "es-419"


async def registered(server, reorder):
    """The bot's commands, with the kinds of channel for `/setup home:` as `reorder` leaves them."""
    commands = await declared(server.bot.tree)
    (setup,) = (command for command in commands if command["name"] == "setup")
    (home,) = (option for option in setup["options"] if option["name"] == "home")
    home["channel_types"] = reorder(home["channel_types"])
    return commands


async def test_kinds_of_channel_in_another_order_are_no_difference(server):
    assert (
        differing(
            await declared(server.bot.tree), await registered(server, lambda kinds: kinds[::-1])
        )
        == []
    )


async def test_a_missing_kind_of_channel_is_a_difference(server):
    assert differing(
        await declared(server.bot.tree), await registered(server, lambda kinds: kinds[1:])
    ) == ["setup"]


def syncs(server):
    requests = server.env.http_requests
    return [one.json for one in requests if one.method == "PUT" and one.path.endswith("/commands")]


def named(parts, name):
    return next(part for part in parts if part["name"] == name)


async def test_descriptions_and_choices_are_translated_and_names_are_not(server):
    notify, say = named(syncs(server)[-1], "notify"), language("es")
    dm = named(named(notify["options"], "by")["choices"], "dm")
    for locale in SPANISH:
        assert notify["description_localizations"][locale] == say(notify["description"])
        assert dm["name_localizations"][locale] == say("dm", context="choice of by")
    assert not notify["name_localizations"]


async def test_a_changed_translation_is_sent_once(server, monkeypatch):
    sent = len(syncs(server))
    monkeypatch.setitem(languages(), "es", MadeUp())
    await server.restart()
    assert len(syncs(server)) == sent + 1
    await server.restart()
    assert len(syncs(server)) == sent + 1


def test_each_games_commands_are_extracted_from_its_own_package():
    found = {(one.context, one.message): one for one in commands.phrases()}
    assert found["choice of intent", "scratch"].path == "bot/lca/fights.py"
    assert found["", "1825: railways and shares"].path == "bot/railway_1825/context.py"
    assert {one.longest for one in found.values()} == {100}
    assert not any(message == "Movie Maker" for _, message in found)
