"""Turning our plain controls into discord.py's, inside Discord's limits.

Views and modals are stopped before they are sent. discord.py then keeps none of them in memory,
and every click arrives at the router, even after a restart.
"""

import io
import logging
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import discord
from discord import ui

from bot.messages.controls import (
    MOST_OPTIONS,
    MOST_ROWS,
    Button,
    Control,
    Download,
    Form,
    Option,
    Panel,
    Part,
    PeoplePicker,
    Row,
    Select,
    SelectField,
    TextField,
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


def layout(panel: Panel) -> ui.LayoutView:
    box: ui.Container[Any] = ui.Container()
    for part in (part for part in panel.parts if part.text or any(part.rows)):
        if box.children:
            box.add_item(ui.Separator())
        for item in _part_items(part):
            box.add_item(item)
    built = ui.LayoutView(timeout=None).add_item(box)
    built.stop()
    return built


def modal(form: Form) -> ui.Modal:
    built = ui.Modal(title=clip(form.title, 45), custom_id=form.custom_id)
    for field in form.fields:
        built.add_item(ui.Label(text=clip(field.label, 45), component=_input(field)))
    built.stop()
    return built


def files(attached: Sequence[Picture | Download]) -> list[discord.File]:
    return [
        _FileSentOnce(
            io.BytesIO(file.png if isinstance(file, Picture) else file.content),
            file.filename,
            description=file.alt,
        )
        for file in attached
    ]


class _FileSentOnce(discord.File):
    """discord.py leaves a buffer in a reference cycle, so sent pictures would pile up in memory."""

    def close(self) -> None:
        super().close()
        self.fp.close()


def _fitting(items: Sequence[T], most: int, what: str) -> Sequence[T]:
    """The first `most` items.

    Losing the rest beats losing the message, but is logged as a fault.
    """
    if len(items) > most:
        log.error("Only %d of %d %s could be shown", most, len(items), what, stack_info=True)
    return items[:most]


def _part_items(part: Part) -> Iterator[ui.Item[Any]]:
    if part.beside:
        yield ui.Section(part.text, accessory=_item(part.beside))
    elif part.text:
        yield ui.TextDisplay(part.text)
    pictures = [
        discord.MediaGalleryItem(f"attachment://{file.filename}", description=clip(file.alt, 256))
        for file in part.files
        if isinstance(file, Picture)
    ]
    if pictures:
        yield ui.MediaGallery(*pictures)
    yield from (
        ui.File(f"attachment://{f.filename}") for f in part.files if isinstance(f, Download)
    )
    yield from (ui.ActionRow(*map(_item, row)) for row in part.rows if row)


def _input(field: TextField | SelectField) -> ui.Item[ui.View]:
    if isinstance(field, TextField):
        return ui.TextInput(
            custom_id=field.name,
            placeholder=clip(field.hint, 100),
            default=field.value,
            required=field.required,
            max_length=field.longest,
            style=discord.TextStyle.long if field.several_lines else discord.TextStyle.short,
        )
    shown = _options(field.options, field.name)
    return ui.Select(
        custom_id=field.name,
        options=shown,
        min_values=int(field.required),
        max_values=len(shown) if field.several else 1,
        required=field.required,
    )


def _options(options: Sequence[Option], custom_id: str) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clip(option.label, 100),
            value=option.value,
            description=option.description and clip(option.description, 100),
            default=option.selected,
        )
        for option in _fitting(options, MOST_OPTIONS, f"options in {custom_id}")
    ]


def _item(control: Control) -> ui.Item[Any]:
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
            shown = _options(options, custom_id)
            return ui.Select(
                placeholder=clip(placeholder, 150),
                custom_id=custom_id,
                options=shown,
                min_values=0 if several else 1,
                max_values=len(shown) if several else 1,
            )
        case PeoplePicker(placeholder, custom_id):
            return ui.UserSelect(placeholder=placeholder, custom_id=custom_id, max_values=10)
