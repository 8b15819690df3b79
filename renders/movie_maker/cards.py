"""Production cards."""

from functools import lru_cache

from PIL import Image

from data.movie_maker import portrait
from engine.core.money import brief
from engine.core.phrases import Language, Phrase, Text, either, joined, phrase, plural
from engine.movie_maker.edition import Card, Edition, Part
from engine.movie_maker.names import PARTS, billing, card_name, genre_name, short_genre_name
from renders.canvas import Canvas
from renders.lettering import Face
from renders.movie_maker import icons
from renders.movie_maker.scenery import backdrop
from renders.palette import Ink
from renders.props import sunburst

WIDTH, HEIGHT = 280, 400
_EDGE = 5
_ART_TOP, _ART_LOW = 50, 248

# The band at the top, and the rays behind the portrait.
_INKS = {
    Part.STORY: (Ink.CRIMSON, Ink.ORANGE),
    Part.DIRECTOR: (Ink.SLATE, Ink.GHOUL),
    Part.MALE_STAR: (Ink.NAVY, Ink.SKY),
    Part.FEMALE_STAR: (Ink.PLUM, Ink.PINK),
}


@lru_cache(maxsize=16)
def face_of(card: Card, size: int) -> Image.Image:
    path = portrait(card.id)
    if path is None:
        return icons.icon(icons.PARTS[card.part], size)
    with Image.open(path) as image:
        return image.convert("RGBA").resize((size, size), Image.Resampling.BICUBIC)


@lru_cache(maxsize=16)  # a large hand
def card_front(say: Language, edition: Edition, card_id: str) -> Image.Image:
    card = edition.cards[card_id]
    band, rays = _INKS[card.part]
    inner, tall = WIDTH - 2 * _EDGE, _ART_LOW - _ART_TOP
    canvas = Canvas.blank(inner, HEIGHT - 2 * _EDGE, Ink.WHITE)
    if card.genre:
        art = backdrop(card.genre.scenery, inner).crop((0, 22, inner, 22 + tall))
    else:
        art = sunburst(inner, tall, Ink.PAPER, rays).copy()
        Canvas(art).put(face_of(card, 208), inner / 2, tall - 104)
    canvas.image.paste(art, (0, _ART_TOP))
    canvas.fill(band, 0, 0, inner, _ART_TOP)
    canvas.put(icons.icon(icons.PARTS[card.part], 40), 27, 26)
    face, part = say(brief(card.face)), say(PARTS[card.part]).upper()
    taken = canvas.text(face, inner - 10, 26, Face.BILL, 34, Ink.GOLD, "right", 70, True)
    canvas.text(part, 52, 26, Face.BILL, 34, Ink.WHITE, "left", inner - 68 - taken, True)
    canvas.fill(Ink.BLACK, 0, _ART_LOW, inner, _ART_LOW + 62)
    name = say(card_name(card))
    canvas.lines(name, inner / 2, _ART_LOW + 30, Face.SHOW, 27, Ink.PAPER, inner - 18, whole=True)
    _worth(say, canvas, edition, card, _ART_LOW + 62)

    framed = Canvas.blank(WIDTH, HEIGHT, Ink.BLACK)
    framed.put(canvas.cut_out(13), WIDTH / 2, HEIGHT / 2)
    return framed.cut_out(18)


def summary(edition: Edition, card_id: str) -> Phrase:
    """What a card is and does, in words."""
    card = edition.cards[card_id]
    best = max(card.worth.values())
    if card.genre:
        return plural(
            "{genre} story worth {worth}, needs {count} location",
            "{genre} story worth {worth}, needs {count} locations",
            card.genre.locations,
            genre=billing(card),
            worth=brief(best),
        )
    if card.part is Part.DIRECTOR:
        return phrase("director, adds {worth} to any film", worth=brief(best))
    genres = [genre for genre in edition.genres if card.worth[genre.id] == best]
    kind: Text = PARTS[card.part]
    # A billing that only names those genres would say the same thing twice.
    if set(card.billing.split("/")) != {genre.name for genre in genres}:
        kind = joined("", [kind, " (", billing(card), ")"])
    # Translators: {kind} is "male star" or "female star".
    return phrase(
        "{kind}, adds {most} in {genres}, at least {least} elsewhere",
        kind=kind,
        most=brief(best),
        genres=either(map(genre_name, genres)),
        least=brief(min(card.worth.values())),
    )


def _worth(say: Language, canvas: Canvas, edition: Edition, card: Card, top: int) -> None:
    wide = canvas.image.width
    best = max(card.worth.values())
    if card.genre or card.part is Part.DIRECTOR:
        if card.genre:
            note = plural("NEEDS {count} LOCATION", "NEEDS {count} LOCATIONS", card.genre.locations)
        else:
            note = phrase("IN ANY FILM")
        heading, room = f"{say(billing(card)).upper()} · {say(brief(best))}", wide - 16
        canvas.text(heading, wide / 2, top + 26, Face.BILL, 42, Ink.CRIMSON, room=room, whole=True)
        canvas.text(say(note), wide / 2, top + 61, Face.BILL, 28, Ink.BLACK, room=room, whole=True)
        return
    column = wide // len(edition.genres)
    for number, genre in enumerate(edition.genres):
        left, worth = number * column, card.worth[genre.id]
        if worth == best:
            canvas.fill(Ink.GOLD, left, top, left + column, top + 80)
        x, room = left + column / 2, column - 4
        short = say(short_genre_name(genre)).upper()
        canvas.text(short, x, top + 21, Face.BILL, 24, Ink.COAL, room=room, whole=True)
        canvas.text(str(worth // 1000), x, top + 53, Face.BILL, 35, Ink.BLACK, room=room)
