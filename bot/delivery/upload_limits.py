"""Files that Discord refuses, as on some servers for a time, and what is said in their place."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.clock import HOUR, Clock, seconds
from bot.messages.controls import LONGEST_PANEL, Download, Panel, Part, Reply
from bot.messages.text import LONGEST_MESSAGE, clip, paragraphs, plain
from engine.core.phrases import Language, Phrase, phrase
from renders.picture import Picture

_UPLOADS_LIMITED = 400001
NO_PICTURES = phrase(
    "-# Discord has limited uploads on this server, so there are no pictures for now."
)
PICTURE_REFUSED = phrase("-# Discord would not take the picture, so here it is in words.")
# What is said of a file, by the note that a picture would have had.
_NO_FILE = {
    NO_PICTURES: phrase(
        "Discord has limited uploads on this server, so I cannot send you that file now. "
        "Try again later."
    ),
    PICTURE_REFUSED: phrase(
        "Discord refused it, so I cannot send you that file now. Try again later."
    ),
}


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


def note_for(error: discord.HTTPException, answer: Reply | Panel) -> Phrase | None:
    """What to tell the reader of an answer in words, if its files may be why it was refused."""
    if is_upload_limit(error):
        return NO_PICTURES
    # Discord has been known to refuse, with no cause, an edit that puts a picture in a panel.
    parts = [answer] if isinstance(answer, Reply) else answer.parts
    has_picture = any(isinstance(file, Picture) for part in parts for file in part.files)
    return PICTURE_REFUSED if has_picture and error.status in (400, 413) else None


def in_words(say: Language, answer: Reply | Panel, note: Phrase = NO_PICTURES) -> Reply | Panel:
    """A private answer without its files. Pictures give way to their alt text and the note."""
    if isinstance(answer, Reply):
        return Reply(_text_for(say, answer.text, answer.files, LONGEST_MESSAGE, note), answer.rows)
    parts: list[Part] = []
    room = LONGEST_PANEL - answer.length
    for part in answer.parts:
        limit = len(part.text) + room
        text = _text_for(say, part.text, part.files, limit, note) if part.files else part.text
        room -= len(text) - len(part.text)
        parts.append(replace(part, text=text, files=()))
    return Panel(parts)


def _text_for(
    say: Language, text: str, files: Sequence[Picture | Download], limit: int, note: Phrase
) -> str:
    if any(isinstance(file, Download) for file in files):  # the text only introduces it
        return say(_NO_FILE[note])
    described = paragraphs(*(plain(file.alt or "") for file in files))
    room = limit - len(paragraphs(text, " ", say(note)))
    return paragraphs(text, clip(described, room), say(note)) if room > 0 else text
