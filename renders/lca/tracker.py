"""The order of a fight: who acts now, who is to come, and how everyone is."""

from engine.lca.sheets import Attribute
from engine.lca.state import Character, Fight, Film
from renders.canvas import Canvas
from renders.lca.people import Lookup, condition, face_of, name_of
from renders.lettering import Face, printable
from renders.palette import Ink
from renders.picture import Picture
from renders.props import in_lights, marquee

_WIDTH, _TOP, _ROW = 1100, 164, 108
_ONE_COLUMN = 8  # more fighters than this are set in two


def running_order(film: Film, fight: Fight) -> list[tuple[Character, str]]:
    """The fighters, each with where they stand in this round."""
    places = dict.fromkeys(fight.acting, "now")
    for number, slot in enumerate(fight.to_come):
        places |= dict.fromkeys(slot, "next" if number == 0 else "later")
    places |= dict.fromkeys(fight.waiting, "waits")
    places |= {one: "done" for one in fight.fighters if one not in places}
    return [(film[one], "out" if film[one].unconscious else place) for one, place in places.items()]


def draw_tracker(film: Film, fight: Fight, text: Lookup) -> Picture:
    order = running_order(film, fight)
    columns = 1 if len(order) <= _ONE_COLUMN else 2
    rows, wide = -(-len(order) // columns), (_WIDTH - 20) // columns - 20
    canvas = Canvas.blank(_WIDTH, _TOP + rows * _ROW + 12, Ink.WINE)
    marquee(canvas, 20, 20, _WIDTH - 20, 144)
    in_lights(canvas, f"Fight! Round {fight.round}", _WIDTH / 2, 82, 76, 1000)
    for number, (character, place) in enumerate(order):
        column, row = divmod(number, rows)
        _row(
            canvas,
            character,
            place,
            name_of(character, text),
            20 + column * (wide + 20),
            _TOP + row * _ROW,
            wide,
        )
    said = (
        f"{name_of(one, text)}: {', '.join(filter(None, (place, condition(one))))}"
        for one, place in order
    )
    return Picture.of("fight", canvas.image, f"A fight, round {fight.round}. {'. '.join(said)}.")


def _row(
    canvas: Canvas, character: Character, place: str, name: str, left: int, top: int, wide: int
) -> None:
    now, right, sheet = place == "now", left + wide, character.sheet
    ink = Ink.BLACK if now else Ink.SILVER if place in ("done", "out") else Ink.WHITE
    canvas.fill(Ink.GOLD if now else Ink.BLACK, left, top, right, top + _ROW - 10, 16)
    canvas.put(face_of(character, 82), left + 49, top + 49)
    canvas.text(place.upper(), right - 18, top + 49, Face.BILL, 48, ink, "right")
    room = wide - 220
    canvas.text(
        printable(name, "Somebody"),
        left + 104,
        top + 30,
        Face.PLAIN,
        36,
        ink,
        "left",
        room,
        whole=True,
    )
    if hurt := condition(character):
        canvas.text(
            hurt.upper(),
            left + 104,
            top + 72,
            Face.BILL,
            36,
            Ink.CRIMSON if now else Ink.PINK,
            "left",
            room,
        )
    else:
        figures = "  ".join(
            f"{one.upper()} {sheet[one] + sheet.bonus(character.status, one)}" for one in Attribute
        )
        canvas.text(
            figures, left + 104, top + 72, Face.BILL, 34, ink if now else Ink.SAND, "left", room
        )
