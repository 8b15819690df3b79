"""A language that accents every letter of every phrase, and makes it 40% longer.

Whatever it shows in plain letters has not come from a catalogue.
"""

import re
from string import ascii_letters

from engine.core.phrases import Language

CODE = "sv"  # it needs one that Discord has, and that Backlot does not
_ACCENTED = "áƀçďéƒĝĥíĵķľɱñóƥʠŕšťúʋŵẋýžÁƁÇĎÉƑĜĤÍĴĶĽṀÑÓƤǪŔŠŤÚṼŴẊÝŽ"
_ACCENTS = str.maketrans(ascii_letters, _ACCENTED)
_PLAIN = str.maketrans(_ACCENTED, ascii_letters)
_PADDING = "ŧ"
# Arguments, code, timestamps and the targets of links.
_KEPT = re.compile(r"(`[^`]*`|<t:[^>]*>|]\([^)]*\)|\{\w+})")
_WORD = re.compile(r"[A-Za-z]+")


class MadeUp(Language):
    code = CODE
    name = "Ṁáďé úƥ"

    def __reduce__(self):
        return MadeUp, ()

    def translate(self, message, context, several):
        pieces = _KEPT.split(super().translate(message, context, several))
        pieces[::2] = [_WORD.sub(_marked, piece) for piece in pieces[::2]]
        return "".join(pieces)

    def write_list(self, items, style):
        *others, last = items
        return f"{', '.join(others)} {style.translate(_ACCENTS)} {last}" if others else last


def _marked(word):
    """The space after a word is lengthened with it."""
    return word[0].translate(_ACCENTS) + _PADDING * round(0.4 * (len(word[0]) + 1))


def in_english(text):
    return text.replace(_PADDING, "").translate(_PLAIN)
