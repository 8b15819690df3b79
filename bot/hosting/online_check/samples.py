"""A sample of each kind of message that the bot uses, built by the code that builds them."""

import io
from collections.abc import Sequence
from typing import Any, TypeAlias

from PIL import Image

from bot.messages import to_discord
from bot.messages.controls import Button, Download, Option, Panel, Part, PeoplePicker, Row, Select
from engine.core.phrases import ENGLISH
from renders.palette import Ink
from renders.picture import Picture
from renders.season import Row as Standing
from renders.season import draw_season

Sample: TypeAlias = dict[str, Any]  # the arguments of a send

# The way of My move: Discord's "thinking" message, which has no file, is edited into a panel.
PICTURE_BY_EDIT = "A picture in a panel, by edit"


def samples(own_mention: str, *, edited: bool) -> dict[str, Sample]:
    """The test messages, by kind. Sending a file uses it up, so each request needs new ones."""
    text = f"🔧 This is {'an edited' if edited else 'a'} test by my host. It will be deleted."
    picture = draw_season(
        ENGLISH, "Backlot", "A test", [Standing("Edited" if edited else "Sent", "0", 0)]
    )
    export = Download("test.json", b"{}")
    rows: list[Row] = [
        (Button("Test", "doctor.button", "primary", "🎲"),),
        (Select("Test", "doctor.select", (Option("Test", "test", "A choice"),)),),
        (PeoplePicker("Test", "doctor.people"),),
    ]
    beside = Button("Test", "doctor.beside")
    panel = Panel([Part(text, beside=beside), Part(text, rows, [picture, export])])
    pictured = to_discord.layout(Panel([Part(text, rows[:1], [picture])]))
    into_panel = {"content": None, "view": pictured, "files": to_discord.files([picture])}
    return {
        "Text with a mention": _message(f"{own_mention} {text}"),
        "Buttons and selects": _message(text, rows),
        "A picture": _message(text, rows[:1], [picture]),
        "A file and an animation": _message(text, files=[export, _animation()]),
        "A panel": {"view": to_discord.layout(panel), "files": to_discord.files([picture, export])},
        PICTURE_BY_EDIT: into_panel if edited else _message(text),
    }


def _message(
    text: str, rows: Sequence[Row] = (), files: Sequence[Picture | Download] = ()
) -> Sample:
    return {"content": text, "view": to_discord.view(rows), "files": to_discord.files(files)}


def _animation() -> Download:
    first, second = (Image.new("RGB", (64, 64), ink) for ink in (Ink.GOLD, Ink.BRASS))
    first.save(gif := io.BytesIO(), "GIF", append_images=[second], save_all=True, duration=1000)
    return Download("test.gif", gif.getvalue(), "A square that changes colour.")
