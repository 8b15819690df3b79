"""A screenplay in Fountain, the plain text that screenwriting programs read (fountain.io/syntax).

Every element is forced by its mark, so nothing rests on capitals, which most scripts lack.
"""

import re
from collections.abc import Iterable

from bot.lca.screenplay.elements import (
    CAST,
    END_ISOLATE,
    ISOLATE,
    WRITTEN_BY,
    Caption,
    Direction,
    Element,
    Heading,
    Narration,
    Screenplay,
    Speech,
)

# Readers agree on no escape but `\*`. So other marks are broken up by a character with no width.
_JOINER = "\u2060"
_NEEDS_JOINER = re.compile(
    r"""^(?=[!@#.>=~(\ufeff]|$)  # a mark that forces an element, a parenthetical, or a blank line
    | (?<=[\^<\#/])$  # a dual cue, centred text, a scene's number, or /* with our own star
    | (?<=\[)(?=\[) | (?<=\])(?=\])  # a note
    | (?<=\\)  # an escape
    """,
    re.VERBOSE,
)
# Screenplain, a common reader, keeps these private characters for its own emphasis.
_RESERVED = re.compile("[\ue700-\ue706]")


def opening(screenplay: Screenplay) -> str:
    """The title page, whose keys are part of the format and so English, and the cast."""
    say = screenplay.say
    billing = "".join(f"    {_text(line)}\n" for line in screenplay.credits)
    cast = (_action([role.name.upper(), *role.details]) for role in screenplay.cast)
    return (
        f"Title: {_text(screenplay.title)}\n"
        f"Credit: {_text(say(WRITTEN_BY))}\n"
        f"Author: {_text(screenplay.authors)}\n"
        f"Source:\n{billing}\n"
        f"{element(Caption(say(CAST)))}{''.join(cast)}===\n\n"
    )


def element(shown: Element) -> str:
    match shown:
        case Heading(_, text):
            return f".{_text(text.upper())}\n\n"
        case Narration(lines):
            return _action(lines)
        case Speech(speaker, lines):
            # A bracket at the end of a cue would make an extension of it, such as (V.O.).
            cue = _text(speaker.upper()) + _JOINER * speaker.endswith(")")
            return f"@{cue}\n{_paragraph(lines)}"
        case Direction(text):
            return f"!*{_text(text)}*\n\n"
        case Caption(text):
            return f"> {_text(text.upper())} <\n\n"


def _action(lines: Iterable[str]) -> str:
    return f"!{_paragraph(lines)}"


def _paragraph(lines: Iterable[str]) -> str:
    return "\n".join(map(_text, lines)) + "\n\n"


def _text(line: str) -> str:
    """A line that reads as it is, wherever it is put."""
    line = line.replace(ISOLATE, "").replace(END_ISOLATE, "")
    line = _NEEDS_JOINER.sub(_JOINER, _RESERVED.sub("\ufffd", line)).replace("*", r"\*")
    # Nothing stops a pair of underscores from underlining, so they give way to their wide form.
    return line.replace("_", "＿") if line.count("_") > 1 else line
