"""A poster for a completed film: a British quad, which is wide and so leaves room on a phone."""

from collections.abc import Sequence

from PIL import Image, ImageFilter

from engine.core.money import brief
from engine.core.phrases import Language, phrase, sentences
from engine.movie_maker.edition import Card, Edition
from engine.movie_maker.names import card_name, genre_name
from engine.movie_maker.state import Film, Producer
from engine.movie_maker.worth import film_value, pay_per_lap
from renders.canvas import Canvas
from renders.lettering import Face, printable, width
from renders.movie_maker import icons
from renders.movie_maker.cards import face_of
from renders.movie_maker.props import (
    Written,
    camera,
    credits_for,
    figure,
    nothing_written,
    title_of,
)
from renders.movie_maker.scenery import backdrop
from renders.palette import Ink
from renders.picture import Picture
from renders.props import dot

WIDTH, HEIGHT = 1200, 760
_BORDER = 16
_WIDE, _TALL = WIDTH - 2 * _BORDER, HEIGHT - 2 * _BORDER
_ART = 590  # the side of the square painting, which has the billing on its right
_MIDDLE, _ROOM = (_ART + _WIDE) // 2, _WIDE - _ART - 48  # of the billing
_TITLE_SIZE = 112

_TAGLINES = {
    "temple": phrase("WITH A CAST OF THOUSANDS!"),
    "castle": phrase("A PASSION THAT SHOOK A KINGDOM!"),
    "big-top": phrase("YOU’LL ROLL IN THE AISLES!"),
    "stage": phrase("ALL SINGING! ALL DANCING!"),
    "desert": phrase("THE WEST WAS NEVER WILDER!"),
    "graveyard": phrase("DARE YOU SEE IT ALONE?"),
}


def draw_poster(
    say: Language,
    edition: Edition,
    owner: Producer,
    film: Film,
    names: Sequence[str],
    written: Written = nothing_written,
) -> Picture:
    title, tagline = written(film.title), written(film.tagline)
    story, director, man, woman = (edition.cards[card] for card in film.cards)
    genre, value = edition.genre(film.story), film_value(edition, film)
    sheet = Canvas.blank(_WIDE, _TALL, Ink.BLACK)
    sheet.put(_painting(edition, film), _ART / 2, _ART / 2)

    sheet.fill(Ink.CRIMSON, _ART, 0, _WIDE, _ART)
    sheet.fill(Ink.WINE, _ART, 0, _WIDE, 156)
    slogan = printable((tagline or "").upper(), say(_TAGLINES[genre.scenery]))
    sheet.paragraph(slogan, _MIDDLE, 78, Face.BILL, 60, Ink.GOLD, (_ROOM, 144))
    _title(sheet, title_of(say, edition, film, written))
    sheet.fill(Ink.PAPER, _ART, 460, _WIDE, _ART)
    for billed, y in ((man.name, 496), (f"& {woman.name}", 554)):
        sheet.text(billed.upper(), _MIDDLE, y, Face.BILL, 56, Ink.BLACK, room=_ROOM, whole=True)

    sheet.put(camera(owner.seat, 96), 68, _ART + 68)
    producer = say("Produced by {player}", player=credits_for(say, names)[owner.seat])
    sheet.text(producer, 134, _ART + 42, Face.PLAIN, 42, Ink.WHITE, "left", 770, True)
    credit = say("DIRECTED BY {director}", director=director.name.upper())
    sheet.text(credit, 134, _ART + 98, Face.BILL, 46, Ink.SAND, "left", 770, True)
    right, room = _WIDE - 24, 232
    sheet.text(figure(say, value), right, _ART + 46, Face.BILL, 80, Ink.GOLD, "right", room, True)
    # Translators: what the film pays each time that its producer goes round the board.
    lap = say("{cash} A LAP", cash=figure(say, pay_per_lap(edition, owner, film)))
    sheet.text(lap, right, _ART + 105, Face.BILL, 42, Ink.SAND, "right", room, True)

    framed = Canvas.blank(WIDTH, HEIGHT, Ink.PAPER)
    framed.put(sheet.image, WIDTH / 2, HEIGHT / 2)
    billing = phrase(
        "Film poster. {player} presents {actor} and {actress} in {film}, directed by {director}.",
        player=names[owner.seat],
        actor=man.name,
        actress=woman.name,
        film=title or card_name(story),
        director=director.name,
    )
    kind, worth = genre_name(genre), brief(value)
    if film.oscar:
        merit = phrase("{genre}, worth {worth}, with an Oscar.", genre=kind, worth=worth)
    else:
        merit = phrase("{genre}, worth {worth}.", genre=kind, worth=worth)
    quoted = phrase("“{words}”", words=tagline) if tagline else None
    return Picture.of(f"poster-{film.story}", framed.image, say(sentences(billing, merit, quoted)))


def cut_out(star: Card, size: int, *, looks_left: bool = False) -> Image.Image:
    """A portrait with a pale edge, so that dark hair does not sink into dark scenery."""
    face = face_of(star, size).crop((-12, -12, size + 12, size + 12))
    if looks_left:
        face = face.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    halo = face.getchannel("A").filter(ImageFilter.GaussianBlur(4))
    edge = Image.new("RGBA", face.size, Ink.PAPER)
    edge.putalpha(halo.point(lambda level: min(255, max(0, level - 8) * 14)))
    return Image.alpha_composite(edge, face)


def _title(sheet: Canvas, title: str) -> None:
    """As large as it can be with no word broken, unless that would be too small to read."""
    widest = max(width(word, Face.SHOW, _TITLE_SIZE) for word in title.split())
    size = max(_TITLE_SIZE // 2, _TITLE_SIZE * (_ROOM - 12) // max(widest, _ROOM - 12))
    for ink, drop in ((Ink.BLACK, 5), (Ink.PAPER, 0)):
        sheet.paragraph(title, _MIDDLE + drop, 306 + drop, Face.SHOW, size, ink, (_ROOM, 280))


def _painting(edition: Edition, film: Film) -> Image.Image:
    canvas = Canvas(backdrop(edition.genre(film.story).scenery, _ART).copy())
    canvas.put(cut_out(edition.cards[film.male_star], 340), 132, _ART - 164)
    her = cut_out(edition.cards[film.female_star], 340, looks_left=True)
    canvas.put(her, _ART - 132, _ART - 164)
    if film.oscar:
        canvas.put(dot(Ink.PAPER, 160, Ink.GOLD), 90, 90)
        canvas.put(icons.icon(icons.oscar, 104), 90, 90)
    return canvas.image
