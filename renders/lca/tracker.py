"""The order of a fight: who acts now, who is to come, and how everyone is."""

from enum import Enum

from engine.core.phrases import Language, Text, joined, phrase
from engine.lca.names import condition, figure
from engine.lca.sheets import Attribute
from engine.lca.state import Character, Fight, Film
from renders.canvas import Canvas
from renders.lca.people import Lookup, face_of, name_of
from renders.lettering import Face, printable
from renders.palette import Ink
from renders.picture import Picture
from renders.props import in_lights, marquee

_WIDTH, _TOP, _ROW = 1100, 164, 108
_ONE_COLUMN = 8  # more fighters than this are set in two


class _Place(Enum):
    NOW = phrase("now", context="when a fighter acts")
    NEXT = phrase("next", context="when a fighter acts")
    LATER = phrase("later", context="when a fighter acts")
    WAITS = phrase("waits", context="when a fighter acts")
    DONE = phrase("done", context="when a fighter acts")
    # Translators: they are unconscious.
    OUT = phrase("out", context="when a fighter acts")


def draw_tracker(say: Language, film: Film, fight: Fight, text: Lookup) -> Picture:
    order = _running_order(film, fight)
    columns = 1 if len(order) <= _ONE_COLUMN else 2
    rows, wide = -(-len(order) // columns), (_WIDTH - 20) // columns - 20
    canvas = Canvas.blank(_WIDTH, _TOP + rows * _ROW + 12, Ink.WINE)
    marquee(canvas, 20, 20, _WIDTH - 20, 144)
    in_lights(canvas, say("Fight! Round {number}", number=fight.round), _WIDTH / 2, 82, 76, 980)
    for number, (character, place) in enumerate(order):
        column, row = divmod(number, rows)
        left, top = 20 + column * (wide + 20), _TOP + row * _ROW
        _row(say, canvas, character, place, name_of(character, text), left, top, wide)
    fighters = joined(". ", (_in_words(one, place, text) for one, place in order))
    alt = say("A fight, round {number}. {fighters}.", number=fight.round, fighters=fighters)
    return Picture.of("fight", canvas.image, alt)


def _running_order(film: Film, fight: Fight) -> list[tuple[Character, _Place]]:
    """The fighters, each with where they stand in this round."""
    places = dict.fromkeys(fight.acting, _Place.NOW)
    for number, slot in enumerate(fight.to_come):
        places |= dict.fromkeys(slot, _Place.NEXT if number == 0 else _Place.LATER)
    places |= dict.fromkeys(fight.waiting, _Place.WAITS)
    places |= {one: _Place.DONE for one in fight.fighters if one not in places}
    return [
        (film[one], _Place.OUT if film[one].unconscious else place) for one, place in places.items()
    ]


def _in_words(character: Character, place: _Place, text: Lookup) -> Text:
    standing = joined(", ", [place.value, condition(character)])
    return phrase("{label}: {value}", label=name_of(character, text), value=standing)


def _row(
    say: Language,
    canvas: Canvas,
    character: Character,
    place: _Place,
    name: str,
    left: int,
    top: int,
    wide: int,
) -> None:
    now, right, sheet = place is _Place.NOW, left + wide, character.sheet
    ink = Ink.BLACK if now else Ink.SILVER if place in (_Place.DONE, _Place.OUT) else Ink.WHITE
    canvas.fill(Ink.GOLD if now else Ink.BLACK, left, top, right, top + _ROW - 10, 16)
    canvas.put(face_of(character, 82), left + 49, top + 49)
    when = say(place.value).upper()
    taken = canvas.text(when, right - 18, top + 49, Face.BILL, 48, ink, "right", wide // 5, True)
    room = wide - 134 - taken
    name = printable(name, say("Somebody", context="in place of a name that cannot be drawn"))
    canvas.text(name, left + 104, top + 30, Face.PLAIN, 36, ink, "left", room, whole=True)
    if about := condition(character):
        size, ink = 36, Ink.CRIMSON if now else Ink.PINK
    else:
        size, ink = 34, ink if now else Ink.SAND
        figures = (
            figure(one, sheet[one] + sheet.bonus(character.status, one)) for one in Attribute
        )
        about = joined("  ", figures)
    canvas.text(say(about).upper(), left + 104, top + 72, Face.BILL, size, ink, "left", room, True)
