"""The line-up: seven faces under C-A-S-T-I-N-G, and the answers once they are placed."""

from collections.abc import Callable, Sequence

from engine.casting import LETTERS, View
from engine.casting.names import looks
from engine.core import Seat
from engine.core.phrases import Language, joined, phrase, sentences
from renders.canvas import Canvas
from renders.casting import props
from renders.casting.props import MARGIN, STICKS, WIDTH
from renders.lettering import Face, printable_names
from renders.palette import Ink
from renders.picture import Picture

# Seven abreast would be 50 px each on a phone, so CAST stands over ING.
_COLUMNS = 4
_GAP = 16
_TILE = (WIDTH - 2 * MARGIN - (_COLUMNS - 1) * _GAP) // _COLUMNS
_TILE_HEIGHT = _TILE * 5 // 4
_LETTER = 96
_NOTE = 250
_QUESTION = 150


def draw_line_up(
    say: Language, view: View, names: Sequence[str], text: Callable[[int], str]
) -> Picture:
    """The Director's own view shows their placement so far; anyone else's, only a final one."""
    position = view.position
    under = {face: agent for agent, face in (position.placement or view.draft).items()}
    faces = range(len(LETTERS))
    rows = [faces[:_COLUMNS], faces[_COLUMNS:]]
    heights = [_LETTER + _TILE_HEIGHT + _NOTE * any(one in under for one in row) for row in rows]
    top = STICKS + (_QUESTION if view.question else 8)
    canvas = props.slate(top + sum(heights) + MARGIN, shut=bool(position.placement))
    if view.question:
        props.question_strip(say, canvas, view.question, STICKS + _QUESTION // 2 + 4)
        canvas.fill(Ink.SLATE, MARGIN, top - 2, WIDTH - MARGIN, top + 2)

    billed, ink = printable_names(say, names), props.side_ink(position.round)
    for face, candidate in enumerate(view.line_up):
        row, column = divmod(face, _COLUMNS)
        left, y = MARGIN + column * (_TILE + _GAP), top + sum(heights[:row])
        middle = left + _TILE / 2
        canvas.text(LETTERS[face], middle, y + _LETTER / 2 + 2, Face.PLAIN, 84, Ink.GOLD)
        tile = props.headshot(candidate.portrait, ink, _TILE)
        canvas.put(tile, middle, y + _LETTER + _TILE_HEIGHT / 2)
        if (agent := under.get(face)) is not None:
            said = props.speech(say, text(position.answers[agent]))
            _note(canvas, left, y + _LETTER + _TILE_HEIGHT, said, billed[agent])
    _chalk(say, canvas, view, billed[position.director], top + heights[0] + _LETTER)
    return Picture.of("line-up", canvas.image, _alt(say, view, names, under))


def _note(canvas: Canvas, left: int, top: int, said: str, name: str) -> None:
    middle, low = left + _TILE / 2, top + _NOTE
    canvas.fill(Ink.CRIMSON, left, top + 40, left + _TILE, low, 14)
    canvas.fill(Ink.PAPER, left, top + 8, left + _TILE, top + 60, 14)
    canvas.fill(Ink.PAPER, left, top + 30, left + _TILE, low - 48)
    room = (_TILE - 20, _NOTE - 68)
    canvas.paragraph(said, middle, top + _NOTE / 2 - 20, Face.PLAIN, 38, Ink.BLACK, room)
    canvas.text(name, middle, low - 24, Face.PLAIN, 32, Ink.WHITE, room=_TILE - 20, whole=True)


def _chalk(say: Language, canvas: Canvas, view: View, director: str, top: int) -> None:
    """The eighth place holds what a clapperboard always says."""
    left, right, low = WIDTH - MARGIN - _TILE, WIDTH - MARGIN, top + _TILE_HEIGHT
    middle, split = left + _TILE / 2, top + 180
    canvas.fill(Ink.SILVER, left, top, right, low, 15)
    canvas.fill(Ink.BLACK, left + 4, top + 4, right - 4, low - 4, 11)
    canvas.fill(Ink.SILVER, left, split, right, split + 4)
    position, room = view.position, _TILE - 30
    heading = say("ROUND", context="of Casting")
    canvas.text(heading, middle, top + 40, Face.BILL, 46, Ink.SILVER, room=room, whole=True)
    count = say("{number} of {total}", number=position.round, total=position.rounds)
    canvas.text(count, middle, top + 116, Face.SHOW, 76, Ink.PAPER, room=room, whole=True)
    heading = say("DIRECTOR", context="of a film")
    canvas.text(heading, middle, split + 40, Face.BILL, 46, Ink.SILVER, room=room, whole=True)
    canvas.paragraph(director, middle, split + 112, Face.PLAIN, 46, Ink.PAPER, (room, 88))


def _alt(say: Language, view: View, names: Sequence[str], under: dict[int, Seat]) -> str:
    """The answers are in the message, and would crowd the faces out of Discord's limit."""
    faces = (f"{LETTERS[face]}: {say(looks(one))}." for face, one in enumerate(view.line_up))
    placed = [
        phrase("{player} under {letter}", player=names[under[face]], letter=LETTERS[face])
        for face in sorted(under)
    ]
    heading = phrase("The line-up of round {number}.", number=view.position.round)
    answers = phrase("Answers: {placed}.", placed=joined(", ", placed)) if placed else None
    return say(sentences(heading, *faces, answers))
