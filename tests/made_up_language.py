"""Languages that accent every letter of every phrase, and make it 40% longer.

Whatever they show in plain letters has not come from a catalogue.
"""

import re
from string import ascii_letters

from engine.core.phrases import Language

_ACCENTED = "áƀçďéƒĝĥíĵķľṁñóƥʠŕšťúʋŵẋýžÁƁÇĎÉƑĜĤÍĴĶĽṀÑÓƤǪŔŠŤÚṼŴẊÝŽ"
_ACCENTS = str.maketrans(ascii_letters, _ACCENTED)
_PLAIN = str.maketrans(_ACCENTED, ascii_letters)
# Arguments, code, timestamps and the targets of links.
_KEPT = re.compile(r"(`[^`]*`|<t:[^>]*>|]\([^)]*\)|\{\w+})")
_WORD = re.compile(r"[A-Za-z]+")


class MadeUp(Language):
    code = "sv"  # it needs one that Discord has, and that Backlot does not
    name = "Ṁáďé úƥ"
    padding = "ŧ"

    def __reduce__(self):
        return type(self), ()

    def translate(self, message, context, several):
        pieces = _KEPT.split(super().translate(message, context, several))
        pieces[::2] = [_WORD.sub(self._marked, piece) for piece in pieces[::2]]
        return "".join(pieces)

    def write_list(self, items, style):
        *others, last = items
        return f"{', '.join(others)} {style.translate(_ACCENTS)} {last}" if others else last

    def _marked(self, word):
        """The space after a word is lengthened with it."""
        return word[0].translate(_ACCENTS) + self.padding * round(0.4 * (len(word[0]) + 1))


class OtherMadeUp(MadeUp):
    """A second one, whose words can be told from the first's by how they end."""

    code = "da"
    name = "Óťĥéŕ"
    padding = "ħ"


def in_english(text):
    return text.replace(MadeUp.padding, "").replace(OtherMadeUp.padding, "").translate(_PLAIN)
