"""An agent's secret ticket: the one face that they speak for."""

from engine.casting import LETTERS, View
from engine.casting.names import looks
from engine.core.phrases import Language
from renders.canvas import Canvas
from renders.casting import props
from renders.lettering import Face
from renders.palette import Ink
from renders.pen import Pen
from renders.picture import Picture

WIDTH, HEIGHT = 900, 640
_FACE = 456
_TEAR = 530  # where the stub begins


def draw_ticket(say: Language, view: View, face: int) -> Picture:
    candidate, round_ = view.line_up[face], view.position.round
    pen = Pen(WIDTH, HEIGHT, units=WIDTH, ground=Ink.BLACK)
    pen.box(Ink.CRIMSON, 10, 10, WIDTH - 10, HEIGHT - 10, 26)
    pen.frame(Ink.GOLD, 5, (_TEAR + 30, 36, WIDTH - 36, HEIGHT - 36), 16)
    for y in range(50, HEIGHT - 30, 30):
        pen.disc(Ink.BLACK, _TEAR, y, 6)
    for y in (6, HEIGHT - 6):
        pen.disc(Ink.BLACK, _TEAR, y, 26)
    canvas = Canvas(pen.done().convert("RGB"))
    tile = props.headshot(candidate.portrait, props.side_ink(round_), _FACE)
    canvas.put(tile, 36 + _FACE / 2, HEIGHT / 2)
    middle = (_TEAR + WIDTH - 6) / 2
    canvas.put(props.badge(face, 250), middle, 300)
    for words, y, lettering, size, ink in (
        # Translators: above the letter of a face.
        (say("YOU SPEAK FOR"), 110, Face.BILL, 62, Ink.PAPER),
        (say("Top secret"), 484, Face.SHOW, 46, Ink.GOLD),
        (say("ROUND {number}", number=round_), 552, Face.BILL, 46, Ink.PAPER),
    ):
        canvas.text(words, middle, y, lettering, size, ink, room=WIDTH - _TEAR - 86, whole=True)
    alt = say("Your face is {letter}: {looks}.", letter=LETTERS[face], looks=looks(candidate))
    return Picture.of("ticket", canvas.image, alt)
