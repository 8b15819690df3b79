"""Servers on which Discord takes no files for a time, and what is said in their place."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.clock import HOUR, Clock, seconds
from bot.messages.controls import LONGEST_PANEL, Download, Panel, Part, Reply
from bot.messages.text import LONGEST_MESSAGE, clip, paragraphs, plain
from renders.picture import Picture

_UPLOADS_LIMITED = 400001
_CAUSE = "Discord has limited uploads on this server"
NO_PICTURES = f"-# {_CAUSE}, so there are no pictures for now."


class UploadLimits:
    """Remembers each refusal for an hour, since repeated refusals get a host banned."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._until: dict[int, int] = {}  # by server

    def is_limited(self, guild_id: int) -> bool:
        return self._until.get(guild_id, 0) > seconds(self._clock)

    def mark_limited(self, guild_id: int) -> None:
        self._until[guild_id] = seconds(self._clock) + HOUR


def is_upload_limit(error: discord.HTTPException) -> bool:
    """Whether an error is the limit on uploads, by its code: its status is undocumented."""
    return error.code == _UPLOADS_LIMITED


def in_words(answer: Reply | Panel) -> Reply | Panel:
    """A private answer without its files. Pictures give way to their alt text."""
    if isinstance(answer, Reply):
        return Reply(_text_for(answer.text, answer.files, LONGEST_MESSAGE), answer.rows)
    parts: list[Part] = []
    room = LONGEST_PANEL - answer.length
    for part in answer.parts:
        text = _text_for(part.text, part.files, len(part.text) + room) if part.files else part.text
        room -= len(text) - len(part.text)
        parts.append(replace(part, text=text, files=()))
    return Panel(parts)


def _text_for(text: str, files: Sequence[Picture | Download], limit: int) -> str:
    if any(isinstance(file, Download) for file in files):  # the text only introduces it
        return f"{_CAUSE}, so I cannot send you that file now. Try again later."
    described = paragraphs(*(plain(file.alt or "") for file in files))
    room = limit - len(paragraphs(text, " ", NO_PICTURES))
    return paragraphs(text, clip(described, room), NO_PICTURES) if room > 0 else text
