"""A poster for a completed film."""

from collections.abc import Sequence

from PIL import Image, ImageFilter

from engine.core.words import brief
from engine.movie_maker.edition import Edition
from engine.movie_maker.state import Film, Producer
from engine.movie_maker.worth import film_value, pay_per_lap
from renders.canvas import Canvas
from renders.lettering import Face, wrapped
from renders.movie_maker import icons
from renders.movie_maker.cards import face_of
from renders.movie_maker.props import camera, credits_for, figure
from renders.movie_maker.scenery import backdrop
from renders.palette import Ink
from renders.picture import Picture
from renders.props import dot, in_lights

WIDTH, HEIGHT = 800, 1200
_BORDER = 20
_INNER = WIDTH - 2 * _BORDER

_TAGLINES = {
    "temple": "WITH A CAST OF THOUSANDS!",
    "castle": "A PASSION THAT SHOOK A KINGDOM!",
    "big-top": "YOU’LL ROLL IN THE AISLES!",
    "stage": "ALL SINGING! ALL DANCING!",
    "desert": "THE WEST WAS NEVER WILDER!",
    "graveyard": "DARE YOU SEE IT ALONE?",
}


def draw_poster(edition: Edition, owner: Producer, film: Film, names: Sequence[str]) -> Picture:
    title, director, man, woman = (edition.cards[card].name for card in film.cards)
    alt = (
        f"Film poster. {names[owner.seat]} presents {man} and {woman} in {title}, "
        f"directed by {director}. {edition.genre(film.story).name}, "
        f"worth {brief(film_value(edition, film))}{', with an Oscar' if film.oscar else ''}."
    )
    image = poster(edition, owner, film, credits_for(names)[owner.seat])
    return Picture.of(f"poster-{film.story}", image, alt)


def poster(edition: Edition, owner: Producer, film: Film, name: str) -> Image.Image:
    story, director, man, woman = (edition.cards[card] for card in film.cards)
    scenery, middle = edition.genre(film.story).scenery, _INNER / 2
    sheet = Canvas.blank(_INNER, HEIGHT - 2 * _BORDER, Ink.BLACK)
    sheet.put(backdrop(scenery, _INNER), middle, 84 + middle)
    sheet.text(_TAGLINES[scenery], middle, 43, Face.BILL, 58, Ink.GOLD, room=_INNER - 40)

    # The portraits all look right, so one is turned to face the other.
    her = face_of(woman, 420).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    sheet.put(_cut_out(face_of(man, 420)), 165, 580)
    sheet.put(_cut_out(her), _INNER - 165, 580)
    sheet.fill(Ink.PAPER, 0, 780, _INNER, 844)
    for star, x in ((man, _INNER / 4), (woman, _INNER * 3 / 4)):
        sheet.text(star.name.upper(), x, 812, Face.BILL, 50, Ink.BLACK, room=_INNER // 2 - 56)
    sheet.text("&", middle, 812, Face.SHOW, 36, Ink.CRIMSON)

    sheet.fill(Ink.CRIMSON, 0, 844, _INNER, 1030)
    lines = wrapped(story.name, Face.SHOW, 84, _INNER - 50)
    for number, line in enumerate(lines):
        y = 934 + (number - (len(lines) - 1) / 2) * 82
        in_lights(sheet, line, middle, y, 84, _INNER - 50)

    sheet.put(camera(owner.seat, 84), 64, 1094)
    sheet.text(f"Produced by {name}", 122, 1072, Face.PLAIN, 32, Ink.WHITE, "left", 420)
    credit = f"DIRECTED BY {director.name.upper()}"
    sheet.text(credit, 122, 1119, Face.BILL, 38, Ink.SAND, "left", 420)
    lap = f"{figure(pay_per_lap(edition, owner, film))} A LAP"
    sheet.text(
        figure(film_value(edition, film)), _INNER - 24, 1077, Face.BILL, 76, Ink.GOLD, "right"
    )
    sheet.text(lap, _INNER - 24, 1131, Face.BILL, 32, Ink.SAND, "right")
    if film.oscar:
        sheet.put(dot(Ink.PAPER, 190, Ink.GOLD), _INNER - 112, 196)
        sheet.put(icons.icon(icons.oscar, 124), _INNER - 112, 196)

    framed = Canvas.blank(WIDTH, HEIGHT, Ink.PAPER)
    framed.put(sheet.image, WIDTH / 2, HEIGHT / 2)
    return framed.image


def _cut_out(face: Image.Image) -> Image.Image:
    """A portrait with a pale edge, so that dark hair does not sink into dark scenery."""
    face = face.crop((-12, -12, face.width + 12, face.height + 12))
    halo = face.getchannel("A").filter(ImageFilter.GaussianBlur(4))
    edge = Image.new("RGBA", face.size, Ink.PAPER)
    edge.putalpha(halo.point(lambda level: min(255, max(0, level - 8) * 14)))
    return Image.alpha_composite(edge, face)
