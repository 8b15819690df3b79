"""The closing credits."""

from engine.lca.state import Film
from renders.canvas import Canvas
from renders.lca.people import Lookup, face_of, name_of, title_of
from renders.lettering import Face, printable
from renders.palette import Ink
from renders.picture import Picture
from renders.props import in_lights, sunburst

_WIDTH, _TOP, _ROW = 1000, 420, 150


def draw_credits(film: Film, gm: str, text: Lookup) -> Picture:
    actors = sorted(
        (one for one in film.cast if one.actor),
        key=lambda one: -one.sheet.bonus(one.status, one.sheet.best),
    )
    gains, title = dict(film.gains), title_of(film, text)
    height = _TOP + _ROW * len(actors) + 170
    canvas = Canvas.blank(_WIDTH, height, Ink.BLACK)
    canvas.put(sunburst(_WIDTH, 380, Ink.WINE, Ink.CRIMSON), _WIDTH / 2, 190)
    in_lights(canvas, "The End", _WIDTH / 2, 110, 130, 900)
    canvas.paragraph(
        printable(title, "Untitled"), _WIDTH / 2, 280, Face.SHOW, 72, Ink.GOLD, (920, 170)
    )
    said = []
    for row, character in enumerate(actors):
        y, role = _TOP + row * _ROW + 64, name_of(character, text)
        actor = text(character.actor.name) if character.actor else ""
        canvas.put(face_of(character, 130), 105, y)
        canvas.text(
            printable(actor, "An actor"),
            196,
            y - 26,
            Face.PLAIN,
            48,
            Ink.WHITE,
            "left",
            590,
            whole=True,
        )
        canvas.text(
            f"as {printable(role, 'somebody')}",
            196,
            y + 32,
            Face.PLAIN,
            36,
            Ink.SAND,
            "left",
            590,
            whole=True,
        )
        gain = gains.get(character.id, 0)
        if gain:
            canvas.text(f"+{gain} FAME", _WIDTH - 40, y, Face.BILL, 58, Ink.GOLD, "right")
        said.append(f"{actor} as {role}{f', +{gain} Fame' if gain else ''}.")
    canvas.text("DIRECTED BY", _WIDTH / 2, height - 130, Face.BILL, 42, Ink.SILVER)
    canvas.text(
        printable(gm, "the GM"),
        _WIDTH / 2,
        height - 70,
        Face.SHOW,
        56,
        Ink.PAPER,
        room=920,
        whole=True,
    )
    return Picture.of(
        "credits", canvas.image, f"The credits of {title}. {' '.join(said)} Directed by {gm}."
    )
