"""Rewording a message for a screen reader, which names every emoji and takes "5m" for metres."""

import re
from dataclasses import replace
from decimal import Decimal

from bot.messages.controls import Button, Control, Row, Select

_EMOJI = "[\u21a9\u231a-\u23ff\u25aa-\u27bf\u2b50\U0001f300-\U0001faff]\ufe0f?"
_MARKS = {"⚙️": "By standing orders: ", "🤖": "By the computer: ", "⏰": "Out of time: "}
_STATES = {"✅": "{} (chosen)"}  # the emoji on buttons that are more than decoration
_SYMBOLS = {" · ": ", ", " → ": " to ", "↻": "rotation ", "−£": "minus £", "+£": "plus £"}

_MARK = re.compile(rf"^({'|'.join(_MARKS)}) (?:{_EMOJI} |(?=\*\*))", re.MULTILINE)
# Only where the bot puts them, at the start of a sentence, so that a player called 🦊 keeps a name.
_DECORATION = re.compile(rf"(^(?:-# |#+ |- )?|[.!?] |:\*\* )(?:{_EMOJI} )+(?=[^a-z])", re.MULTILINE)
_AMOUNT = re.compile(r"£(\d{1,6}(?:\.\d{1,3})?)([km])\b")
_CIRCLED = re.compile(r"(^)?( ?)([①-⑨]) ?", re.MULTILINE)


def read_aloud(text: str) -> str:
    """
    >>> read_aloud("🤖 🎬 **🦊 Fox** pays £250k · £1.5m → £1.25m")
    'By the computer: **🦊 Fox** pays £250,000, £1.5 million to £1.25 million'
    >>> read_aloud("② **Odeon**"), read_aloud("Bid £50k ②")
    ('Number 2: **Odeon**', 'Bid £50,000, number 2')
    """
    text = _MARK.sub(lambda found: _MARKS[found[1]], text)
    text = _DECORATION.sub(r"\1", text)
    for symbol, words in _SYMBOLS.items():
        text = text.replace(symbol, words)
    return _CIRCLED.sub(_number, _AMOUNT.sub(_amount, text))


def row_read_aloud(row: Row) -> Row:
    return tuple(map(_control, row))


def button_read_aloud(button: Button) -> Button:
    """A button that has only an emoji keeps it."""
    if not button.label:
        return button
    label = _STATES.get(button.emoji or "", "{}").format(read_aloud(button.label))
    return replace(button, label=label, emoji=None)


def _control(control: Control) -> Control:
    if isinstance(control, Button):
        return button_read_aloud(control)
    if isinstance(control, Select):
        options = (
            replace(
                one,
                label=read_aloud(one.label),
                description=read_aloud(one.description or "") or None,
            )
            for one in control.options
        )
        return replace(control, options=tuple(options))
    return control


def _amount(found: re.Match[str]) -> str:
    return f"£{found[1]} million" if found[2] == "m" else f"£{int(Decimal(found[1]) * 1000):,}"


def _number(found: re.Match[str]) -> str:
    number = ord(found[3]) - ord("①") + 1
    return f", number {number}" if found[1] is None else f"Number {number}: "
