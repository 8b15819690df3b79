"""Reading a channel and a click as a user does."""

from collections.abc import Iterable

from bot.bench.fake_discord import Channel, Click, Message
from bot.bench.fake_discord.records import Json
from bot.messages.custom_ids import read_custom_id


def contents(channel: Channel) -> dict[int, str]:
    return {message.id: message.content for message in channel.messages.values()}


def count_in(channel: Channel, words: str) -> int:
    return sum(message.text.count(words) for message in channel.messages.values())


def route_of(control: Json) -> str | None:
    read = read_custom_id(control.get("custom_id", ""))
    return read[0] if read else None


def buttons(channel: Channel, route: str) -> list[tuple[Message, Json]]:
    """The channel's buttons that lead to a route, each with its message, oldest first."""
    return [
        (message, control)
        for message in channel.messages.values()
        for control in message.controls
        if route_of(control) == route
    ]


def what_was_used(click: Click) -> str | None:
    """A control's route, or a command as in "game new"."""
    if click.message:
        return route_of(click.data)
    subcommands = (option["name"] for option in click.data["options"] if "options" in option)
    return " ".join([click.data["name"], *subcommands])


def uses(clicks: Iterable[Click], used: str) -> list[Click]:
    return [click for click in clicks if what_was_used(click) == used]


def private_replies(click: Click) -> list[str]:
    return [reply.text for reply in click.replies if reply.private]


def was_told(click: Click, words: str) -> bool:
    return any(words in reply for reply in private_replies(click))
