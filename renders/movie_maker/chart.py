"""The chart of the producers' worth over the whole game."""

from collections.abc import Sequence

from engine.core.money import brief
from engine.core.phrases import Language, phrase, sentences
from renders.canvas import Canvas
from renders.lettering import Face
from renders.movie_maker.props import camera, credits_for, figure
from renders.palette import SEAT_INKS, Ink
from renders.pen import Pen
from renders.picture import Picture
from renders.props import in_lights, marquee

_WIDTH, _HEIGHT = 1200, 900
_LEFT, _TOP, _RIGHT, _LOW = 140, 215, 850, 810
_LABEL = 88  # the height that each producer's label needs
_STEPS: list[int] = [step * 10**power for power in range(3, 12) for step in (1, 2, 5)]


def draw_chart(say: Language, scores: Sequence[Sequence[int]], names: Sequence[str]) -> Picture:
    """`scores` has every seat's worth after each move."""
    highest = max(1, *(max(row) for row in scores))
    step = next(step for step in _STEPS if highest <= 5 * step)
    ceiling = -(-highest // step) * step

    def height(worth: int) -> float:
        return _LOW - (_LOW - _TOP) * worth / ceiling

    canvas = Canvas.blank(_WIDTH, _HEIGHT, Ink.WINE)
    marquee(canvas, 24, 20, _WIDTH - 24, 140)
    in_lights(canvas, say("Fortunes Made and Lost"), _WIDTH / 2, 80, 70, 1080)
    canvas.fill(Ink.BLACK, 24, 160, _WIDTH - 24, _HEIGHT - 20, 18)
    for worth in range(0, ceiling + 1, step):
        rule = round(height(worth))
        canvas.fill(Ink.SLATE, _LEFT, rule - 1, _RIGHT, rule + 1)
        mark = figure(say, worth)
        canvas.text(mark, _LEFT - 14, rule, Face.BILL, 40, Ink.SAND, "right", 96, True)
    canvas.text(say("FIRST ROLL"), _LEFT, _LOW + 36, Face.BILL, 36, Ink.SAND, "left")
    canvas.text(say("THE END"), _RIGHT, _LOW + 36, Face.BILL, 36, Ink.SAND, "right")

    final = scores[-1]
    order = sorted(range(len(names)), key=lambda seat: -final[seat])
    labels = spread([height(final[seat]) for seat in order], _LABEL, _LOW)
    pen, pitch = Pen(_WIDTH, _HEIGHT, units=_WIDTH), (_RIGHT - _LEFT) / max(1, len(scores) - 1)
    for seat, y in reversed(list(zip(order, labels, strict=True))):
        line = [
            axis
            for at, row in enumerate(scores)
            for axis in (_LEFT + at * pitch, height(row[seat]))
        ]
        pen.line(Ink.BLACK, 12, *line)
        pen.line(SEAT_INKS[seat][0], 7, *line)
        pen.line(SEAT_INKS[seat][0], 2.5, *line[-2:], _RIGHT + 46, y)
    canvas.put(pen.done(), _WIDTH / 2, _HEIGHT / 2)
    printed = credits_for(say, names)
    for seat, y in zip(order, labels, strict=True):
        canvas.put(camera(seat, 76), _RIGHT + 82, y)
        canvas.text(printed[seat], _RIGHT + 128, y - 20, Face.PLAIN, 32, Ink.WHITE, "left", 186)
        canvas.text(figure(say, final[seat]), _RIGHT + 128, y + 19, Face.BILL, 42, Ink.GOLD, "left")

    said = (
        phrase(
            "{player} peaked at {most} and ended on {worth}.",
            player=names[seat],
            most=brief(max(row[seat] for row in scores)),
            worth=brief(final[seat]),
        )
        for seat in order
    )
    alt = sentences(phrase("A chart of worth over the game."), *said)
    return Picture.of("chart", canvas.image, say(alt))


def spread(wanted: Sequence[float], gap: int, last: int) -> list[float]:
    """Labels' places along an axis, moved apart so that none overlaps or passes `last`."""
    placed: list[float] = []
    for y in wanted:
        placed.append(max(y, placed[-1] + gap) if placed else y)
    return [min(y, last - gap * (len(placed) - 1 - at)) for at, y in enumerate(placed)]
