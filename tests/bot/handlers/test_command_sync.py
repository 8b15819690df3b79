"""Comparing the bot's commands with those that Discord returns."""

from bot.handlers.command_sync import differing


def registered(server, reorder):
    """The bot's commands, with the kinds of channel for `/setup home:` as `reorder` leaves them."""
    tree = server.bot.tree
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    (setup,) = (command for command in commands if command["name"] == "setup")
    (home,) = (option for option in setup["options"] if option["name"] == "home")
    home["channel_types"] = reorder(home["channel_types"])
    return commands


async def test_kinds_of_channel_in_another_order_are_no_difference(server):
    assert differing(server.bot.tree, registered(server, lambda kinds: kinds[::-1])) == []


async def test_a_missing_kind_of_channel_is_a_difference(server):
    assert differing(server.bot.tree, registered(server, lambda kinds: kinds[1:])) == ["setup"]
