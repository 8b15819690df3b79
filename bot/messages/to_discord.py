"""Turning our plain controls into discord.py's, inside Discord's limits.

Views and modals are stopped before they are sent. discord.py then keeps none of them in memory,
and every click arrives at the router, even after a restart.
"""

import io
import logging
from collections.abc import Sequence
from typing import TypeVar

import discord
from discord import ui

from bot.messages.controls import (
    MOST_OPTIONS,
    MOST_ROWS,
    Button,
    Control,
    Download,
    Form,
    PeoplePicker,
    Row,
    Select,
)
from bot.messages.text import clip
from renders.picture import Picture

log = logging.getLogger(__name__)

T = TypeVar("T")


def view(rows: Sequence[Row]) -> ui.View:
    built = ui.View(timeout=None)
    for number, row in enumerate(_fitting([row for row in rows if row], MOST_ROWS, "rows")):
        for control in row:
            item = _item(control)
            item.row = number
            built.add_item(item)
    built.stop()
    return built


def modal(form: Form) -> ui.Modal:
    built = ui.Modal(title=clip(form.title, 45), custom_id=form.custom_id)
    for text_field in form.fields:
        built.add_item(
            ui.TextInput(
                label=clip(text_field.label, 45),
                custom_id=text_field.name,
                placeholder=clip(text_field.hint, 100),
                default=text_field.value,
                required=text_field.required,
                max_length=text_field.longest,
            )
        )
    built.stop()
    return built


def files(attached: Sequence[Picture | Download]) -> list[discord.File]:
    return [
        discord.File(io.BytesIO(file.png), file.filename, description=file.alt)
        if isinstance(file, Picture)
        else discord.File(io.BytesIO(file.content), file.filename)
        for file in attached
    ]


def _fitting(items: Sequence[T], most: int, what: str) -> Sequence[T]:
    """Most of a message is better than none, but whatever built it has a fault."""
    if len(items) > most:
        log.error("Only %d of %d %s could be shown", most, len(items), what, stack_info=True)
    return items[:most]


def _item(control: Control) -> ui.Item[ui.View]:
    match control:
        case Button(label, custom_id, style, emoji, disabled):
            return ui.Button(
                label=clip(label, 80),
                custom_id=custom_id,
                style=discord.ButtonStyle[style],
                emoji=emoji,
                disabled=disabled,
            )
        case Select(placeholder, custom_id, options, several):
            shown = [
                discord.SelectOption(
                    label=clip(option.label, 100),
                    value=option.value,
                    description=option.description and clip(option.description, 100),
                    default=option.selected,
                )
                for option in _fitting(options, MOST_OPTIONS, f"options in {custom_id}")
            ]
            return ui.Select(
                placeholder=clip(placeholder, 150),
                custom_id=custom_id,
                options=shown,
                min_values=0 if several else 1,
                max_values=len(shown) if several else 1,
            )
        case PeoplePicker(placeholder, custom_id):
            return ui.UserSelect(placeholder=placeholder, custom_id=custom_id, max_values=10)
