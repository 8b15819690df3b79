"""An actor's sheet: portrait, attributes, status and filmography."""

from functools import cache

from PIL import Image

from engine.core.words import count
from engine.lca.career import Career
from engine.lca.sheets import MOST_FAME, Attribute
from renders.canvas import Canvas
from renders.lca.people import head_shot
from renders.lettering import Face, printable
from renders.palette import Ink
from renders.pen import Pen
from renders.picture import Picture
from renders.props import marquee

_WIDTH = 1000
_FILMS_TOP, _FILM_ROW, _FILMS_SHOWN = 790, 96, 8


def draw_sheet(career: Career) -> Picture:
    sheet, films = career.sheet, career.films[::-1][:_FILMS_SHOWN]
    height = _FILMS_TOP + _FILM_ROW * max(1, len(films)) + 20
    canvas = Canvas.blank(_WIDTH, height, Ink.NAVY)
    marquee(canvas, 24, 24, _WIDTH - 24, 164)
    canvas.text(
        printable(career.name, "An actor"),
        _WIDTH / 2,
        94,
        Face.SHOW,
        70,
        Ink.PAPER,
        room=880,
        whole=True,
    )
    canvas.put(head_shot(career.portrait, 400), 224, 384)

    canvas.text(sheet.status.upper(), 712, 226, Face.BILL, 84, Ink.GOLD)
    occupation = printable(career.occupation, "Actor")
    canvas.text(occupation, 712, 304, Face.PLAIN, 38, Ink.WHITE, room=520, whole=True)
    for number, attribute in enumerate(Attribute):
        left, best = 448 + number * 180, attribute is sheet.best
        canvas.fill(Ink.GOLD if best else Ink.PAPER, left, 356, left + 168, 584, 20)
        canvas.text(attribute.upper(), left + 84, 394, Face.BILL, 48, Ink.BLACK)
        canvas.text(str(sheet[attribute]), left + 84, 478, Face.SHOW, 100, Ink.CRIMSON)
        if best:
            canvas.text("BEST", left + 84, 554, Face.BILL, 36, Ink.BLACK)

    canvas.fill(Ink.BLACK, 24, 604, _WIDTH - 24, 708, 20)
    canvas.text(f"FAME {sheet.fame}", 50, 656, Face.BILL, 64, Ink.PAPER, "left")
    for star in range(MOST_FAME):
        canvas.put(_star(lit=star < sheet.fame), 264 + star * 66, 656)

    canvas.text("FILMOGRAPHY", 36, 754, Face.BILL, 46, Ink.SKY, "left")
    canvas.text(
        count(len(career.films), "film").upper(), _WIDTH - 36, 754, Face.BILL, 46, Ink.SKY, "right"
    )
    canvas.fill(Ink.BLACK, 24, _FILMS_TOP, _WIDTH - 24, height - 20, 20)
    if not films:
        canvas.text(
            "Waiting for that big break", _WIDTH / 2, _FILMS_TOP + 48, Face.SHOW, 40, Ink.SILVER
        )
    for row, film in enumerate(films):
        top = _FILMS_TOP + row * _FILM_ROW
        canvas.text(
            printable(film.title, "A film"),
            50,
            top + 32,
            Face.SHOW,
            38,
            Ink.PAPER,
            "left",
            760,
            whole=True,
        )
        role = f"as {printable(film.role, 'somebody')} ({film.status})"
        canvas.text(role, 50, top + 72, Face.PLAIN, 28, Ink.SAND, "left", 760, whole=True)
        if film.gain:
            canvas.text(
                f"+{film.gain} FAME", _WIDTH - 48, top + 50, Face.BILL, 48, Ink.GOLD, "right"
            )

    figures = ", ".join(f"{attribute} {sheet[attribute]}" for attribute in Attribute)
    alt = (
        f"The sheet of {career.name}, {career.occupation}. {sheet.status}, Fame {sheet.fame}. "
        f"{figures}; best is {sheet.best}. Films: "
        f"{', '.join(one.title for one in films) or 'none'}."
    )
    return Picture.of("sheet", canvas.image, alt)


@cache
def _star(*, lit: bool) -> Image.Image:
    pen = Pen(62)
    pen.star(Ink.GOLD if lit else Ink.SLATE, 50, 54, 50 if lit else 26)
    return pen.done()
