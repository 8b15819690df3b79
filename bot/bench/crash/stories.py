"""Picking out of a channel's messages the lines that its table's log should account for."""

import re
from collections.abc import Iterable

from bot.bench.crash.channels import route_of
from bot.bench.crash.records import Record, Replayed
from bot.bench.fake_discord import Message
from bot.messages.controls import Prompt
from bot.messages.text import headed
from bot.tables.buttons import TableButton
from engine.core.phrases import ENGLISH

LOBBY_OPENED = "-# The seed is shown at the end."
UNDO_LAPSED = "-# The request to undo has lapsed."

_UNDO_SUMMARY = ("That takes back ", "> ", "Cash: ", UNDO_LAPSED)
# What is left of a ping is not logged, and a removed post has no message.
_ON_ONE_SIDE = ("-# Called: ", "-# A post has been removed.")
_LINK = "-# [Go to the table]"
_SEASON_WELCOME = "This is round "


def stories(record: Record) -> list[tuple[str, ...]]:
    """The lines of each message, without its call or its prompt, up to the showing of the seed."""
    prompts = {post.message_id: Prompt.read(post.prompt or "") for post in record.prompts.values()}
    call, told = _call(record), []
    for message in record.channel.messages.values():
        text = call.sub("", message.text.removesuffix(prompts.get(message.id, Prompt("")).text))
        if LOBBY_OPENED in text:
            continue
        if record.loaded.table.season_id:
            text = re.sub(
                rf"{_SEASON_WELCOME}.*\n{re.escape(ENGLISH(record.loaded.game.manual.goal))}",
                "",
                text,
            )
        text, ended, _ = text.partition(f"`{record.loaded.table.seed}`")
        lines = [line for line in text.splitlines() if line]
        told.append(tuple(_comparable(record, lines[:-1] if ended else lines)))
        if ended:
            break
    return told


def logged_lines(record: Record, log: Iterable[Replayed]) -> list[str]:
    return _comparable(record, [line for entry in log for line in entry.lines])


def is_call(message: Message) -> bool:
    """Whether a message is only a ping."""
    routes = [route_of(control) for control in message.controls]
    return _LINK in message.text or routes == [TableButton.MY_MOVE]


def _call(record: Record) -> re.Pattern[str]:
    """The pattern of a call: its headline, and what it says to those whom it pings."""
    headline = re.escape(headed(record.loaded.say, record.loaded.table.name, ""))
    return re.compile(rf"\A{headline}.*(\n\n<@.*)?(\n{re.escape(_LINK)}.*)?")


def _comparable(record: Record, lines: list[str]) -> list[str]:
    """Summaries of undos are not logged either, and quotations look the same as those."""
    unmatched = _ON_ONE_SIDE + (_UNDO_SUMMARY if record.undo_requests else ())
    return [line for line in lines if not line.startswith(unmatched)]
