"""Putting log entries into words."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.game import TableView
from bot.messages.text import bold
from bot.store import Entry, MadeBy, NamedPerson
from bot.tables.loaded_table import LoadedTable
from bot.tables.results import wording
from engine.core import Seat
from engine.core.phrases import PLACEHOLDER, Language, Text

_MARKS: dict[MadeBy | None, str] = {"orders": "⚙️", "computer": "🤖", "default": "⏰"}


def entry_lines(loaded: LoadedTable, entry: Entry, view: Any = None) -> list[str]:
    """An entry with the names that the seats had then. A game's last entry ends with its result.

    `view` takes the place of the spectator's, for a move that has been undone.
    """
    table = loaded.table
    if entry.note is not None:
        lines = [note_line(loaded.say, entry.note, entry.named)]
    else:
        then = replace(loaded, table=table.as_of(entry.number))
        lines = move_lines(then, loaded.events_of(entry), entry.seat, entry.made_by, view)
    if table.result and entry.number == table.moves:
        return [*lines, *wording.announcement(loaded.say, loaded.game, table.result)]
    return lines


def note_line(say: Language, note: Text, named: Sequence[NamedPerson]) -> str:
    names = {str(place): bold(person.name) for place, person in enumerate(named)}
    return PLACEHOLDER.sub(lambda place: names.get(place[1], place[0]), say(note))


def move_lines(
    loaded: LoadedTable,
    events: Sequence[Any],
    seat: Seat | None,
    made_by: MadeBy | None,
    view: Any = None,
) -> list[str]:
    """A move that no person made is marked with what did, unless that would mislead.

    A mark is read as being about whoever its line names. The last pass in an auction, for one,
    has no line of its own, and is told only by somebody else's win.
    """
    table = TableView(
        loaded.table, loaded.view() if view is None else view, loaded.texts, loaded.say
    )
    lines = loaded.game.narrate(table, events)
    if not lines or seat is None or made_by not in _MARKS or lines[0].startswith("#"):
        return lines
    if not loaded.game.wording.first_line_is_about(seat, events):
        return lines
    return [f"{_MARKS[made_by]} {lines[0]}", *lines[1:]]
