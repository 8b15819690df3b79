"""The band across the top of each of the map's pictures."""

from engine.core.phrases import Language, joined
from engine.railway_1825 import View
from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink
from renders.props import dot
from renders.railway_1825.livery import token
from renders.railway_1825.wording import end_of_round, phase_name


def heading_height(width: int) -> int:
    return width // 10


def draw_heading(
    say: Language,
    canvas: Canvas,
    view: View,
    title: str,
    company: str | None = None,
    *,
    round_over: bool = False,
) -> None:
    """A title, after the company's token if it has one, and how far the game has got."""
    width = canvas.image.width
    tall = heading_height(width)
    left, y, rule = tall // 4, tall * 0.48, tall // 24
    canvas.fill(Ink.BLACK, 0, 0, width, tall)
    canvas.fill(Ink.GOLD, 0, tall - rule, width, tall)
    if company:
        size = tall * 7 // 20 * 2
        canvas.put(dot(Ink.PAPER, size + 2 * rule), left + size / 2, y)
        canvas.put(token(company, view.setup.charters[company].colour, size), left + size / 2, y)
        left += size + tall // 5
    right = width - tall // 4
    round_ = end_of_round(view) if round_over else view.position.round
    stage = say(joined(" · ", [round_, phase_name(view)]))
    right -= canvas.text(
        stage, right, y, Face.BILL, tall * 2 // 5, Ink.GOLD, "right", width // 3, whole=True
    )
    room = right - left - tall // 4
    canvas.text(title, left, y, Face.SHOW, tall // 2, Ink.PAPER, "left", room, whole=True)
