"""Putting log entries into words."""

from collections.abc import Sequence
from typing import Any

from bot.messages.text import plain
from bot.store import Entry, MadeBy, NamedPerson
from bot.tables.session import Session

_MARKS: dict[MadeBy | None, str] = {"orders": "⚙️", "computer": "🤖", "default": "⏰"}


def entry_lines(session: Session, entry: Entry) -> list[str]:
    if entry.note is not None:
        return [note_line(entry.note, entry.named)]
    return move_lines(session, session.events_of(entry), entry.made_by)


def note_line(note: str, named: Sequence[NamedPerson]) -> str:
    return note.format(*(f"**{plain(person.name)}**" for person in named))


def move_lines(session: Session, events: Sequence[Any], made_by: MadeBy | None) -> list[str]:
    """A move that no person made is marked with what did."""
    lines = session.game.narrate(session.table_view(), events)
    if not lines or made_by not in _MARKS or lines[0].startswith("#"):
        return lines
    return [f"{_MARKS[made_by]} {lines[0]}", *lines[1:]]
