"""An actor's sheet: portrait, attributes, status and filmography."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from engine.core.phrases import Language, Text, joined, phrase, plural, sentences
from engine.lca.career import Career, Credit
from engine.lca.names import ATTRIBUTES, STATUSES, UNTITLED, attribute_figures, figure
from engine.lca.sheets import MOST_FAME, Attribute, Sheet
from renders.canvas import Canvas
from renders.lca.people import AN_ACTOR, billed_as, fame_gained, head_shot
from renders.lettering import Face, printable
from renders.palette import Ink
from renders.pen import Pen
from renders.picture import Picture
from renders.props import marquee

_WIDTH = 1000
_FILMS_TOP, _FILM_ROW, _FILMS_SHOWN = 790, 96, 8


def draw_sheet(say: Language, career: Career) -> Picture:
    sheet, films = career.sheet, career.films[::-1][:_FILMS_SHOWN]
    height = _FILMS_TOP + _FILM_ROW * max(1, len(films)) + 20
    canvas = Canvas.blank(_WIDTH, height, Ink.NAVY)
    marquee(canvas, 24, 24, _WIDTH - 24, 164)
    name = printable(career.name, say(AN_ACTOR))
    canvas.text(name, _WIDTH / 2, 94, Face.SHOW, 70, Ink.PAPER, room=880, whole=True)
    canvas.put(head_shot(career.portrait, 400), 224, 384)

    status = say(STATUSES[sheet.status]).upper()
    canvas.text(status, 712, 226, Face.BILL, 84, Ink.GOLD, room=520, whole=True)
    occupation = printable(career.occupation, say(AN_ACTOR))
    canvas.text(occupation, 712, 304, Face.PLAIN, 38, Ink.WHITE, room=520, whole=True)
    _figures(say, canvas, sheet)

    heading = say("Filmography").upper()
    total = say(plural("{count} film", "{count} films", len(career.films))).upper()
    canvas.text(heading, 36, 754, Face.BILL, 46, Ink.SKY, "left", 580)
    canvas.text(total, _WIDTH - 36, 754, Face.BILL, 46, Ink.SKY, "right", 320)
    canvas.fill(Ink.BLACK, 24, _FILMS_TOP, _WIDTH - 24, height - 20, 20)
    if not films:
        hope = say("Waiting for that big break")
        canvas.text(hope, _WIDTH / 2, _FILMS_TOP + 48, Face.SHOW, 40, Ink.SILVER, room=900)
    for row, film in enumerate(films):
        _film(say, canvas, film, _FILMS_TOP + row * _FILM_ROW)
    titles = [film.title or UNTITLED for film in films]
    return Picture.of("sheet", canvas.image, say(_in_words(career, titles)))


def _figures(say: Language, canvas: Canvas, sheet: Sheet) -> None:
    for number, attribute in enumerate(Attribute):
        left, best = 448 + number * 180, attribute is sheet.best
        canvas.fill(Ink.GOLD if best else Ink.PAPER, left, 356, left + 168, 584, 20)
        name = say(ATTRIBUTES[attribute]).upper()
        canvas.text(name, left + 84, 394, Face.BILL, 48, Ink.BLACK, room=152, whole=True)
        canvas.text(str(sheet[attribute]), left + 84, 478, Face.SHOW, 100, Ink.CRIMSON)
        if best:
            mark = say("Best", context="of an actor's attributes").upper()
            canvas.text(mark, left + 84, 554, Face.BILL, 36, Ink.BLACK, room=152, whole=True)
    canvas.fill(Ink.BLACK, 24, 604, _WIDTH - 24, 708, 20)
    fame = say(figure(None, sheet.fame)).upper()
    canvas.text(fame, 50, 656, Face.BILL, 64, Ink.PAPER, "left", 172, whole=True)
    for star in range(MOST_FAME):
        canvas.put(_star(lit=star < sheet.fame), 264 + star * 66, 656)


def _film(say: Language, canvas: Canvas, film: Credit, top: int) -> None:
    title = printable(film.title, say("A film")) if film.title else say(UNTITLED)
    role = f"{billed_as(say, film.role)} ({say(STATUSES[film.status])})"
    canvas.text(title, 50, top + 32, Face.SHOW, 38, Ink.PAPER, "left", 720, whole=True)
    canvas.text(role, 50, top + 72, Face.PLAIN, 28, Ink.SAND, "left", 720, whole=True)
    if film.gain:
        won = fame_gained(say, film.gain).upper()
        canvas.text(won, _WIDTH - 48, top + 50, Face.BILL, 48, Ink.GOLD, "right", 170, whole=True)


def _in_words(career: Career, titles: Sequence[Text]) -> Text:
    sheet = career.sheet
    return sentences(
        # Translators: {figures} is like "Body 7, Smarts 6, Style 5", and {best} is one of those.
        phrase(
            "The sheet of {actor}, {occupation}. {status}, Fame {fame}. {figures}; best is {best}.",
            actor=career.name,
            occupation=career.occupation,
            status=STATUSES[sheet.status],
            fame=sheet.fame,
            figures=attribute_figures(sheet),
            best=ATTRIBUTES[sheet.best],
        ),
        phrase("Films: {films}.", films=joined(", ", titles)) if titles else phrase("Films: none."),
    )


@cache
def _star(*, lit: bool) -> Image.Image:
    pen = Pen(62)
    pen.star(Ink.GOLD if lit else Ink.SLATE, 50, 54, 50 if lit else 26)
    return pen.done()
