"""The clapperboard that opens a film and each of its scenes."""

from functools import cache

from PIL import Image

from engine.core.phrases import Language
from engine.lca.names import UNTITLED
from engine.lca.state import Film
from renders.canvas import Canvas
from renders.lca.people import THE_GM, Lookup, title_of
from renders.lettering import Face, printable
from renders.palette import Ink
from renders.pen import Pen
from renders.picture import Picture
from renders.props import sunburst

_WIDTH, _HEIGHT = 1000, 680


def draw_slate(say: Language, film: Film, gm: str, text: Lookup) -> Picture:
    canvas, title = Canvas(_blank().copy()), title_of(say, film, text)
    # Translators: what a director calls before the first scene.
    scene = text(film.scenes[-1]) if film.scenes else say("Places, please")
    heading, place = printable(title, say(UNTITLED)), printable(scene, say("Action!"))
    canvas.paragraph(heading, 500, 316, Face.SHOW, 72, Ink.PAPER, (800, 160))
    label = say("Scene", context="on a clapperboard").upper()
    canvas.text(label, 160, 432, Face.BILL, 34, Ink.SILVER, room=140, whole=True)
    canvas.text(str(len(film.scenes) or "–"), 160, 498, Face.SHOW, 84, Ink.GOLD, room=140)
    canvas.paragraph(place, 580, 476, Face.PLAIN, 46, Ink.WHITE, (640, 130))
    credit = say("Directed by {gm}", gm=printable(gm, say(THE_GM)))
    canvas.text(credit, 500, 594, Face.PLAIN, 34, Ink.SAND, room=800, whole=True)
    alt = say(
        "A clapperboard: {title}, scene {number}, {scene}. Directed by {gm}.",
        title=title,
        number=len(film.scenes),
        scene=scene,
        gm=gm,
    )
    return Picture.of("slate", canvas.image, alt)


@cache
def _blank() -> Image.Image:
    pen = Pen(_WIDTH, _HEIGHT, units=_WIDTH)
    pen.box(Ink.BLACK, 60, 160, 940, 650, 18)
    # The clapstick stands a little open.
    for top, rise, lean in ((164, 0, 40), (98, -0.085, -40)):
        pen.shape(
            Ink.BLACK,
            60,
            top - 4,
            940,
            top - 4 + 880 * rise,
            940,
            top + 62 + 880 * rise,
            60,
            top + 62,
        )
        for left in range(120, 860, 136):
            corners = ((left, 0), (left + 68, 0), (left + 68 + lean, 58), (left + lean, 58))
            pen.shape(Ink.WHITE, *(a for x, y in corners for a in (x, top + y + (x - 60) * rise)))
    pen.disc(Ink.SILVER, 78, 162, 13)
    for line in ((90, 404, 910, 404), (90, 550, 910, 550), (240, 404, 240, 550)):
        pen.line(Ink.SILVER, 4, *line)
    canvas = Canvas(sunburst(_WIDTH, _HEIGHT, Ink.ORANGE, Ink.GOLD).copy())
    canvas.put(pen.done(), _WIDTH / 2, _HEIGHT / 2)
    return canvas.image
