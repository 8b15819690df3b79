"""Fitting a table's prompts and buttons into one panel."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.handlers.table_context import TableContext
from bot.messages.controls import MOST_COMPONENTS, Button, Control, Panel, Part, Prompt, Row
from bot.tables.buttons import TableButton
from engine.core import Seat
from engine.core.phrases import Language, plural

_NOBODY = -1  # a seat that no button is for
_MORE = Part("…" * 60)  # the room kept for saying that more will follow


def room(*parts: Part) -> int:
    """The components that are left for prompts beside these parts."""
    return MOST_COMPONENTS - sum(one.components for one in (*parts, _MORE))


def with_prompts(
    say: Language, parts: list[Part], prompts: Sequence[Part], extras: Sequence[Row], footer: Part
) -> Panel:
    """The panel with as many prompts as fit, less any whose buttons it already offers.

    The extras get the room that is left.
    """
    left = 0
    for part in prompts:
        shown = {control.custom_id for one in parts for row in one.rows for control in row}
        if not any(control.custom_id in shown for row in part.rows for control in row):
            if Panel([*parts, part, _MORE, footer]).fits or not shown:
                parts = [*parts, part]
            else:
                left += 1
    if left:
        more = plural(
            "{count} more decision will follow.", "{count} more decisions will follow.", left
        )
        parts = [*parts, Part(f"-# {say(more)}")]
    footer = replace(footer, rows=[*extras, *footer.rows])
    while not Panel([*parts, footer]).fits and len(footer.rows) > 1:
        footer = replace(footer, rows=footer.rows[1:])
    return Panel([*parts, footer])


def part(prompt: Prompt, seat: Seat | None) -> Part:
    """A public prompt, with only the buttons that this seat can use."""
    return Part(prompt.text, _usable(prompt.rows, seat))


def extras(table: TableContext[Any, Any], main: Prompt) -> list[Row]:
    """The main prompt's buttons for what can be done at any time."""
    this = TableButton.MY_MOVE.custom_id(table.loaded.ref)
    # Private prompts bring their own buttons for this seat, each beside what it is about.
    seat = _NOBODY if table.loaded.game.wording.private_prompts else table.seat
    return [
        tuple(one for one in row if one.custom_id != this) for row in _usable(main.extras, seat)
    ]


def _usable(rows: Sequence[Row], seat: Seat | None) -> list[Row]:
    def is_usable(control: Control) -> bool:
        if not isinstance(control, Button) or control.seats is None:
            return True
        return not control.seats if seat is None else seat in control.seats

    return [tuple(filter(is_usable, row)) for row in rows]
