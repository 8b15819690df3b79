"""The lines of the report. A host may paste it anywhere, so none holds a secret."""

from dataclasses import dataclass
from enum import StrEnum

import discord

from bot.delivery.upload_limits import is_upload_limit
from bot.messages.text import clip, one_line

# By Discord's error code.
_REMEDIES = {
    10003: "Copy the channel's link again",
    50001: "Add the bot to the server, allow it View Channel, and mention it in a private thread",
    50013: "Allow the bot the permissions that it lacks there",
    160005: "Unlock the thread",
    200000: "An AutoMod rule of the server blocks it",
}


class Level(StrEnum):
    OK = "ok"
    NOTE = "note"  # games can be played
    WRONG = "WRONG"


@dataclass(frozen=True, slots=True)
class Finding:
    level: Level
    subject: str
    text: str

    def __str__(self) -> str:
        return f"{self.level:<5}  {self.subject}: {self.text}"


def explained(error: Exception) -> str:
    if not isinstance(error, discord.HTTPException):
        # Only the kind: aiohttp's errors may quote the request, which holds the token.
        return f"Discord did not answer ({type(error).__name__}). Check the network"
    said = f"Discord said {error.status}, code {error.code} ({clip(one_line(error.text), 200)})"
    if is_upload_limit(error):
        return f"{said}. It has limited uploads on this server, so games there go on in words"
    return f"{said}. {_REMEDIES[error.code]}" if error.code in _REMEDIES else said
