"""The closing credits."""

from engine.core.phrases import Language, Text, phrase, sentences
from engine.lca.names import UNTITLED
from engine.lca.state import Film
from renders.canvas import Canvas
from renders.lca.people import (
    AN_ACTOR,
    THE_GM,
    Lookup,
    billed_as,
    face_of,
    fame_gained,
    name_of,
    title_of,
)
from renders.lettering import Face, printable
from renders.palette import Ink
from renders.picture import Picture
from renders.props import in_lights, sunburst

_WIDTH, _TOP, _ROW = 1000, 420, 150
_MIDDLE = _WIDTH / 2
_NAMES, _NAMES_ROOM, _GAIN_ROOM = 196, 560, 190


def draw_credits(say: Language, film: Film, gm: str, text: Lookup) -> Picture:
    actors = sorted(
        (one for one in film.cast if one.actor),
        key=lambda one: -one.sheet.bonus(one.status, one.sheet.best),
    )
    gains, title = dict(film.gains), title_of(say, film, text)
    height = _TOP + _ROW * len(actors) + 170
    canvas = Canvas.blank(_WIDTH, height, Ink.BLACK)
    canvas.put(sunburst(_WIDTH, 380, Ink.WINE, Ink.CRIMSON), _MIDDLE, 190)
    in_lights(canvas, say("The End"), _MIDDLE, 110, 130, 900)
    heading = printable(title, say(UNTITLED))
    canvas.paragraph(heading, _MIDDLE, 280, Face.SHOW, 72, Ink.GOLD, (920, 170))
    billing = []
    for row, character in enumerate(actors):
        y, role = _TOP + row * _ROW + 64, name_of(character, text)
        actor, gain = text(character.actor.name) if character.actor else "", gains.get(character.id)
        canvas.put(face_of(character, 130), 105, y)
        _row(say, canvas, y, actor, role, gain)
        billing.append(_in_words(actor, role, gain))
    directed_by = say("Directed by", context="over a name").upper()
    canvas.text(directed_by, _MIDDLE, height - 130, Face.BILL, 42, Ink.SILVER, room=920)
    name = printable(gm, say(THE_GM))
    canvas.text(name, _MIDDLE, height - 70, Face.SHOW, 56, Ink.PAPER, room=920, whole=True)
    alt = sentences(
        phrase("The credits of {title}.", title=title),
        *billing,
        phrase("Directed by {gm}.", gm=gm),
    )
    return Picture.of("credits", canvas.image, say(alt))


def _row(say: Language, canvas: Canvas, y: int, actor: str, role: str, gain: int | None) -> None:
    name, part = printable(actor, say(AN_ACTOR)), billed_as(say, role)
    canvas.text(name, _NAMES, y - 26, Face.PLAIN, 48, Ink.WHITE, "left", _NAMES_ROOM, whole=True)
    canvas.text(part, _NAMES, y + 32, Face.PLAIN, 36, Ink.SAND, "left", _NAMES_ROOM, whole=True)
    if gain:
        won = fame_gained(say, gain).upper()
        canvas.text(won, _WIDTH - 40, y, Face.BILL, 58, Ink.GOLD, "right", _GAIN_ROOM, whole=True)


def _in_words(actor: str, role: str, gain: int | None) -> Text:
    if gain:
        return phrase("{actor} as {role}, +{gain} Fame.", actor=actor, role=role, gain=gain)
    return phrase("{actor} as {role}.", actor=actor, role=role)
