"""The final standings, with what each producer's worth is made of."""

from collections.abc import Sequence
from dataclasses import asdict

from engine.core.words import listed, money
from engine.movie_maker.state import View
from engine.movie_maker.worth import Worth, leaders, worth
from renders.canvas import Canvas
from renders.lettering import Face
from renders.movie_maker import icons
from renders.movie_maker.props import camera, credits_for, figure
from renders.palette import Ink
from renders.picture import Picture
from renders.props import in_lights, marquee, sunburst

_WIDTH = 1200
_ROWS_TOP, _ROW = 400, 196
_BAR_LEFT, _BAR_RIGHT = 220, 1146
_SHARES = {
    "films": Ink.GOLD,
    "companies": Ink.SKY,
    "cards": Ink.PINK,
    "locations": Ink.ORANGE,
    "cash": Ink.GHOUL,
}


def draw_standings(view: View, names: Sequence[str]) -> Picture:
    edition, position, printed = view.edition, view.position, credits_for(names)
    worths = [worth(edition, producer) for producer in position.producers]
    order = sorted(position.producers, key=lambda one: (bool(one.out), -worths[one.seat].total))
    winners = leaders(edition, position.playing)
    most = max(1, worths[winners[0].seat].total)

    canvas = Canvas.blank(_WIDTH, _ROWS_TOP + _ROW * len(order) + 10, Ink.WINE)
    canvas.put(sunburst(_WIDTH, 380, Ink.BLACK, Ink.WINE), _WIDTH / 2, 190)
    marquee(canvas, 220, 30, _WIDTH - 220, 210)
    in_lights(canvas, "The End", _WIDTH / 2, 120, 130, 700)
    for x in (110, _WIDTH - 110):
        canvas.put(icons.icon(icons.oscar, 200), x, 126)
    verb = "wins!" if len(winners) == 1 else "share the win!"
    result = f"{listed(printed[one.seat] for one in winners)} {verb}"
    canvas.text(result, _WIDTH / 2, 296, Face.PLAIN, 80, Ink.GOLD, room=_WIDTH - 80)

    said = []
    for row, producer in enumerate(order):
        top, mine = _ROWS_TOP + row * _ROW, worths[producer.seat]
        place = 1 + sum(other.total > mine.total for other in worths)
        ink = Ink.GOLD if producer in winners else Ink.WHITE
        canvas.fill(Ink.BLACK, 24, top, _WIDTH - 24, top + _ROW - 14, 18)
        canvas.text("–" if producer.out else str(place), 68, top + 90, Face.SHOW, 72, ink)
        canvas.put(camera(producer.seat, 92), 156, top + 90)
        canvas.text(printed[producer.seat], _BAR_LEFT, top + 46, Face.PLAIN, 50, ink, "left", 620)
        total = producer.out.upper() if producer.out else money(mine.total)
        canvas.text(total, _BAR_RIGHT, top + 46, Face.BILL, 68, ink, "right")
        _breakdown(canvas, mine, most, top)
        said.append(f"{names[producer.seat]}: {producer.out or money(mine.total)}")
    return Picture.of("standings", canvas.image, f"Final standings. {'. '.join(said)}.")


def _breakdown(canvas: Canvas, mine: Worth, most: int, top: int) -> None:
    counted, x = 0, _BAR_LEFT
    for share, amount in asdict(mine).items():
        if not amount:
            continue
        left, right = (
            _BAR_LEFT + (_BAR_RIGHT - _BAR_LEFT) * end // most
            for end in (counted, counted + amount)
        )
        canvas.fill(_SHARES[share], left, top + 92, max(left + 2, right - 3), top + 118)
        text = f"{share.upper()} {figure(amount)}"
        x += canvas.text(text, x, top + 148, Face.BILL, 37, _SHARES[share], "left") + 20
        counted += amount
