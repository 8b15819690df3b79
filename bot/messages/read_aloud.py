"""Rewording a message for a screen reader, which names every emoji and takes "5m" for metres."""

import math
import re
from dataclasses import replace
from decimal import Decimal
from functools import cache

from bot.messages.controls import Button, Control, Row, Select
from engine.core.money import money
from engine.core.phrases import Language, Text, joined, phrase, plural

_EMOJI = "[\u21a9\u231a-\u23ff\u25aa-\u27bf\u2b50\U0001f300-\U0001faff]\ufe0f?"
_MARKS = {
    # Translators: read aloud before a move that a player did not make in person.
    "⚙️": phrase("By standing orders:"),
    "🤖": phrase("By the computer:"),
    "⏰": phrase("Out of time:"),
}
# Translators: read aloud for the arrow between an old value and a new one, as in "£5 → £7".
_ARROW = phrase("to", context="an arrow, read aloud")
# Translators: read aloud before the number of a tile's rotation.
_ROTATION = phrase("rotation", context="a symbol, read aloud")
_CHOSEN = "✅"  # the one emoji on buttons that is more than decoration
_GAP = "\0"  # where a sum's number goes

_MARK = re.compile(rf"^({'|'.join(_MARKS)}) (?:{_EMOJI} |(?=\*\*))", re.MULTILINE)
# Only where the bot puts them, at the start of a sentence, so that a player called 🦊 keeps a name.
_DECORATION = re.compile(rf"(^(?:-# |#+ |- )?|[.!?] |:\*\* )(?:{_EMOJI} )+(?=[^a-z])", re.MULTILINE)
_CIRCLED = re.compile(r"(^)?( ?)([①-⑨]) ?", re.MULTILINE)


def read_aloud(say: Language, text: str) -> str:
    """
    >>> from engine.core.phrases import ENGLISH
    >>> read_aloud(ENGLISH, "🤖 🎬 **🦊 Fox** pays £250k · £1.5m → £1.25m")
    'By the computer: **🦊 Fox** pays £250,000, £1.5 million to £1.25 million'
    >>> read_aloud(ENGLISH, "② **Odeon**"), read_aloud(ENGLISH, "Bid £50k ②")
    ('Number 2: **Odeon**', 'Bid £50,000, number 2')
    """
    text = _MARK.sub(lambda found: f"{say(_MARKS[found[1]])} ", text)
    text = _DECORATION.sub(r"\1", text).replace(" · ", ", ")
    text = text.replace(" → ", f" {say(_ARROW)} ").replace("↻", f"{say(_ROTATION)} ")
    text = _sums(say).sub(lambda found: say(_sum(found)), text)
    return _CIRCLED.sub(lambda found: _number(say, found), text)


def row_read_aloud(say: Language, row: Row) -> Row:
    return tuple(_control(say, control) for control in row)


def button_read_aloud(say: Language, button: Button) -> Button:
    """A button that has only an emoji keeps it."""
    if not button.label:
        return button
    label = read_aloud(say, button.label)
    if button.emoji == _CHOSEN:
        label = say("{label} (chosen)", label=label)
    return replace(button, label=label, emoji=None)


def _control(say: Language, control: Control) -> Control:
    if isinstance(control, Button):
        return button_read_aloud(say, control)
    if isinstance(control, Select):
        options = (
            replace(
                one,
                label=read_aloud(say, one.label),
                description=read_aloud(say, one.description or "") or None,
            )
            for one in control.options
        )
        return replace(control, options=tuple(options))
    return control


@cache
def _sums(say: Language) -> re.Pattern[str]:
    """Finds sums as `engine.core.money` writes them in a language."""
    short = r"\d{1,6}(?:[.,]\d{1,3})?"
    forms = (
        (say("£{thousands}k", thousands=_GAP), f"(?P<thousands>{short})"),
        (say("£{millions}m", millions=_GAP), f"(?P<millions>{short})"),
        (say("£{pounds}", pounds=_GAP), r"\d+(?:[.,\xa0]\d{3})*"),
    )
    written = (re.escape(form).replace(_GAP, rf"(?<!\d){number}") for form, number in forms)
    return re.compile(rf"(?P<sign>[−+])?(?P<sum>{'|'.join(written)})(?!\w)")


def _sum(found: re.Match[str]) -> Text:
    size: Text = joined("", [found["sum"]])
    if thousands := found["thousands"]:
        size = money(int(_value(thousands) * 1000))
    elif millions := found["millions"]:
        # Translators: a sum, read aloud. The number can have decimals.
        size = plural(
            "£{millions} million",
            "£{millions} million",
            math.ceil(_value(millions)),
            millions=millions,
        )
    if found["sign"] == "+":
        return phrase("plus {sum}", sum=size)
    return phrase("minus {sum}", sum=size) if found["sign"] else size


def _value(written: str) -> Decimal:
    return Decimal(written.replace(",", "."))


def _number(say: Language, found: re.Match[str]) -> str:
    number = ord(found[3]) - ord("①") + 1
    if found[1] is None:
        # Translators: read aloud for ② after a button's label.
        return ", " + say("number {number}", number=number)
    # Translators: read aloud for ② at the start of a line.
    return say("Number {number}:", number=number) + " "
