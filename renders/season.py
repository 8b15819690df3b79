"""A season's standings."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from engine.core.phrases import Language, Text, joined, phrase, plural
from renders.canvas import Canvas
from renders.lettering import Face, printable
from renders.palette import Ink
from renders.picture import Picture
from renders.props import dot, in_lights, marquee, sunburst

_WIDTH, _MARGIN, _GAP = 1200, 24, 10
_HEAD = 330
_PODIUM, _MOST_ROWS = 3, 63
_ONE_COLUMN = 12  # entrants, at most
_MEDALS = (Ink.GOLD, Ink.SILVER, Ink.ORANGE)

Mark: TypeAlias = Literal["champion", "finalist", "out", "recused"] | None

_MARKS = {
    "champion": phrase("champion", context="beside an entrant of a season"),
    "finalist": phrase("finalist", context="beside an entrant of a season"),
    "out": phrase("withdrew", context="beside an entrant of a season"),
    "recused": phrase("moderator", context="beside an entrant of a season"),
}


class Row(NamedTuple):
    name: str
    points: str
    wins: int
    mark: Mark = None
    final_place: int | None = None


def draw_season(say: Language, title: str, subtitle: str, rows: Sequence[Row]) -> Picture:
    """The first three have the whole width. In a large season, the rest are in two columns."""
    shown, columns = rows[:_MOST_ROWS], 1 if len(rows) <= _ONE_COLUMN else 2
    tall, low = 132, 104 if columns == 1 else 68
    podium, lines = min(_PODIUM, len(shown)), -(-len(shown[_PODIUM:]) // columns)
    below = _HEAD + podium * (tall + _GAP)
    bottom = below + lines * (low + _GAP)

    canvas = Canvas.blank(_WIDTH, bottom + 76, Ink.WINE)
    canvas.put(sunburst(_WIDTH, _HEAD - 16, Ink.BLACK, Ink.WINE), _WIDTH / 2, (_HEAD - 16) / 2)
    marquee(canvas, 60, 30, _WIDTH - 60, 210)
    name = printable(title, say("The Season"))
    in_lights(canvas, name, _WIDTH / 2, 120, 110 if len(name) < 16 else 80, _WIDTH - 200)
    canvas.text(subtitle.upper(), _WIDTH / 2, 264, Face.BILL, 66, Ink.GOLD, room=_WIDTH - 80)

    width = (_WIDTH - 2 * _MARGIN - _GAP * (columns - 1)) // columns
    for index, row in enumerate(shown):
        if index < _PODIUM:
            box = _MARGIN, _HEAD + index * (tall + _GAP), _WIDTH - 2 * _MARGIN, tall
        else:
            column, line = divmod(index - _PODIUM, lines)
            box = _MARGIN + column * (width + _GAP), below + line * (low + _GAP), width, low
        _draw_row(say, canvas, row, index + 1, *box)

    canvas.put(dot(Ink.GOLD, 26), _MARGIN + 20, bottom + 34)
    # Translators: the key to a dot in a season's standings.
    canvas.text(
        say("A win").upper(),
        _MARGIN + 44,
        bottom + 34,
        Face.BILL,
        44,
        Ink.SAND,
        "left",
        _WIDTH // 4,
    )
    unseen = len(rows) - len(shown)
    # Translators: the entrants for whom a season's standings have no room.
    more = plural("and {count} more", "and {count} more", unseen) if unseen else None
    key = say(joined("  ·  ", [more, phrase("Points")])).upper()
    canvas.text(
        key, _WIDTH - _MARGIN - 20, bottom + 34, Face.BILL, 44, Ink.SAND, "right", _WIDTH * 3 // 5
    )
    said = (
        joined(", ", [f"{place}. {row.name}", row.points, _word(row)])
        for place, row in enumerate(rows, 1)
    )
    alt = say(
        "{season}, {stage}. Points: {entrants}.",
        season=title,
        stage=subtitle,
        entrants=joined("; ", said),
    )
    return Picture.of("season", canvas.image, alt)


def _word(row: Row, *, brief: bool = False) -> Text | None:
    """Why a row stands where it does, if its points do not say."""
    if row.mark in ("out", "recused"):
        return _MARKS[row.mark]
    if row.final_place and brief:
        return phrase("final", context="beside an entrant of a season")
    if row.final_place == 1 and row.mark == "champion":
        return phrase("won the final")
    if row.final_place:
        return phrase("no. {place} in the final", place=row.final_place)
    return _MARKS[row.mark] if row.mark and not brief else None


def _draw_row(
    say: Language,
    canvas: Canvas,
    row: Row,
    place: int,
    left: int,
    top: int,
    width: int,
    height: int,
) -> None:
    champion, large = row.mark == "champion", height > 80
    ink = Ink.BLACK if champion else Ink.SILVER if row.mark == "out" else Ink.WHITE
    accent = Ink.BLACK if champion else _MEDALS[place - 1] if place <= _PODIUM else Ink.SAND
    right, middle = left + width - height // 5, top + height / 2
    canvas.fill(Ink.GOLD if champion else Ink.BLACK, left, top, left + width, top + height, 16)
    face, size = (Face.SHOW, height * 11 // 20) if large else (Face.BILL, height * 2 // 3)
    canvas.text(str(place), left + height * 0.55, middle, face, size, accent)
    canvas.text(row.points, right, middle, Face.BILL, height * 3 // 4, accent, "right")

    right -= height * 11 // 10
    size = height // 4
    for _ in range(row.wins):
        canvas.put(dot(Ink.BLACK if champion else Ink.GOLD, size), right - size / 2, middle)
        right -= size + 4
    if word := _word(row, brief=not large):
        right -= 24 + canvas.text(
            say(word).upper(),
            right - 12,
            middle,
            Face.BILL,
            max(36, height * 2 // 5),
            accent,
            "right",
            width * 2 // 5,
        )
    start = left + height * 23 // 20
    name, size = printable(row.name, say("An entrant")), height * (9 if large else 11) // 20
    canvas.text(name, start, middle, Face.PLAIN, size, ink, "left", max(60, right - start - 10))
