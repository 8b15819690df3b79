"""What producers may write: titles, taglines and notes."""

import unicodedata

from bot.messages.text import one_line
from engine.core import Refused

LONGEST_TITLE = 40  # characters, as for a card's name
LONGEST_TAGLINE = 80
LONGEST_NOTE = 100

_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and a symbol that show as nothing


def read_text(typed: str, longest: int) -> str:
    """What was typed, on one line. Refused if it is too long, or if nothing of it would show."""
    text = one_line(typed)
    if len(text) > longest:
        raise Refused("Keep that to {longest} characters.", longest=longest)
    if not any(unicodedata.category(one)[0] in "LNPS" and one not in _BLANKS for one in text):
        raise Refused("That would show as blank. Write something, or leave it out.")
    return text
