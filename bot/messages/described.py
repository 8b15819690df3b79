"""A private answer for somebody who uses a screen reader: its pictures in words as well."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.messages.controls import LONGEST_PANEL, Download, Panel, Part, Reply
from bot.messages.read_aloud import button_read_aloud, read_aloud, row_read_aloud
from bot.messages.text import LONGEST_MESSAGE, plain
from engine.core.phrases import Language, phrase
from renders.picture import Passage, Picture

_LONGEST_LINE = 900  # so that one fits a message even if every character is escaped
_TOLD = phrase("A picture, which the text describes.")
_UNTITLED = phrase("The picture")


def described(say: Language, answer: Reply | Panel) -> list[Reply | Panel]:
    """The answer, followed by further messages if the words for its pictures do not all fit."""
    if isinstance(answer, Reply):
        (part,), rest = _parts(say, [Part(answer.text, answer.rows, answer.files)], LONGEST_MESSAGE)
        first: Reply | Panel = Reply(part.text, part.rows, part.files)
    else:
        parts, rest = _parts(say, answer.parts, LONGEST_PANEL)
        # Text for a part that had none is one more component.
        first = Panel(parts)
        if answer.fits and not first.fits:
            first, rest = answer, [line for part in answer.parts for line in _lines_for(say, part)]
    answers = [first]
    while rest:
        text, rest = fill("", rest, LONGEST_MESSAGE)
        answers.append(Reply(text))
    return answers


def lines_of(say: Language, passages: Iterable[Passage]) -> list[str]:
    """Passages as lines of a message. A heading, which a listener can skip to, keeps its first."""
    lines: list[str] = []
    for heading, sentences in passages:
        own = [
            plain(piece)
            for sentence in sentences
            for piece in textwrap.wrap(read_aloud(say, sentence), _LONGEST_LINE)
        ]
        if own:
            lines += [f"### {plain(heading or say(_UNTITLED))}\n{own[0]}", *own[1:]]
    return lines


def fill(text: str, lines: Sequence[str], limit: int) -> tuple[str, list[str]]:
    """The text with as many of the lines as keep it within the limit, and those left over."""
    for taken, line in enumerate(lines):
        if len(longer := f"{text}\n{line}" if text else line) > limit:
            return text, list(lines[taken:])
        text = longer
    return text, []


def _parts(say: Language, parts: Sequence[Part], limit: int) -> tuple[list[Part], list[str]]:
    """The parts reworded within a limit on all their text, and the lines that did not fit."""
    room, texts = limit - sum(len(part.text) for part in parts), []
    for part in parts:
        reworded = read_aloud(say, part.text)
        texts.append(reworded if len(reworded) - len(part.text) <= max(room, 0) else part.text)
        room -= len(texts[-1]) - len(part.text)
    result: list[Part] = []
    rest: list[str] = []
    for part, text in zip(parts, texts, strict=True):
        # Once a line is left over, so are all later ones, to keep them in order.
        longer, left = fill(text, _lines_for(say, part), 0 if rest else len(text) + room)
        room, rest = room - (len(longer) - len(text)), rest + left
        rows = [row_read_aloud(say, row) for row in part.rows]
        files = [replace(file, alt=say(_TOLD)) if file.alt else file for file in part.files]
        result.append(
            Part(longer, rows, files, part.beside and button_read_aloud(say, part.beside))
        )
    return result, rest


def _lines_for(say: Language, part: Part) -> list[str]:
    return lines_of(say, (passage for file in part.files for passage in passages_of(file)))


def passages_of(file: Picture | Download) -> Sequence[Passage]:
    """A picture's description, or failing that its alt text."""
    if isinstance(file, Picture) and file.description:
        return file.description
    return [Passage.of_alt(file.alt)] if file.alt else []
