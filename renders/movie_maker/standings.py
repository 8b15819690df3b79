"""The final standings, with what each producer's worth is made of."""

from collections.abc import Sequence
from dataclasses import asdict

from engine.core.money import money
from engine.core.phrases import Language, phrase, sentences
from engine.core.standings import Standing
from engine.movie_maker.state import View
from engine.movie_maker.worth import Worth, worth
from renders.canvas import Canvas
from renders.lettering import Face, width
from renders.movie_maker import icons
from renders.movie_maker.props import camera, credits_for, figure, why_out
from renders.palette import Ink
from renders.picture import Picture
from renders.props import in_lights, marquee, sunburst
from renders.results import NO_SCORE, verdict

_WIDTH = 1200
_ROWS_TOP, _ROW = 400, 196
_BAR_LEFT, _BAR_RIGHT = 220, 1146
_SHARES = {
    "films": (phrase("FILMS"), Ink.GOLD),
    "companies": (phrase("COMPANIES"), Ink.SKY),
    "cards": (phrase("CARDS"), Ink.PINK),
    "locations": (phrase("LOCATIONS"), Ink.ORANGE),
    "cash": (phrase("CASH"), Ink.GHOUL),
}


def draw_standings(
    say: Language, view: View, names: Sequence[str], standings: Sequence[Standing]
) -> Picture:
    producers, printed = view.position.producers, credits_for(say, names)
    worths = [worth(view.edition, producer) for producer in producers]
    most = max([1, *(worths[row.seat].total for row in standings if row.finish == "finished")])

    canvas = Canvas.blank(_WIDTH, _ROWS_TOP + _ROW * len(standings) + 10, Ink.WINE)
    canvas.put(sunburst(_WIDTH, 380, Ink.BLACK, Ink.WINE), _WIDTH / 2, 190)
    marquee(canvas, 220, 30, _WIDTH - 220, 210)
    in_lights(canvas, say("The End"), _WIDTH / 2, 120, 130, 700)
    for x in (110, _WIDTH - 110):
        canvas.put(icons.icon(icons.oscar, 200), x, 126)
    result = say(verdict(standings, printed))
    canvas.text(result, _WIDTH / 2, 296, Face.PLAIN, 80, Ink.GOLD, room=_WIDTH - 80, whole=True)

    said = []
    for index, row in enumerate(standings):
        top, seat, finished = _ROWS_TOP + index * _ROW, row.seat, row.finish == "finished"
        ink = Ink.GOLD if row.won else Ink.WHITE if finished else Ink.SILVER
        canvas.fill(Ink.BLACK, 24, top, _WIDTH - 24, top + _ROW - 14, 18)
        canvas.text(str(row.place), 68, top + 90, Face.SHOW, 72, ink)
        canvas.put(camera(seat, 92), 156, top + 90)
        y = top + (46 if finished else 90)
        canvas.text(printed[seat], _BAR_LEFT, y, Face.PLAIN, 50, ink, "left", 620)
        total = say(
            NO_SCORE.get(row.finish) or why_out(producers[seat]) or money(worths[seat].total)
        )
        canvas.text(total.upper(), _BAR_RIGHT, y, Face.BILL, 68, ink, "right", 296, True)
        if finished:
            _breakdown(say, canvas, worths[seat], most, top)
        said.append(f"{names[seat]}: {total}.")
    alt = say(sentences(phrase("Final standings."), verdict(standings, names), *said))
    return Picture.of("standings", canvas.image, alt)


def _breakdown(say: Language, canvas: Canvas, mine: Worth, most: int, top: int) -> None:
    amounts = {_SHARES[share]: amount for share, amount in asdict(mine).items() if amount}
    texts = [f"{say(name)} {figure(say, amount)}" for (name, _), amount in amounts.items()]
    size, room = 37, _BAR_RIGHT + 20 - _BAR_LEFT - 20 * (len(texts) - 1)
    while sum(width(text, Face.BILL, size) for text in texts) > room:
        size -= 1
    counted, x = 0, _BAR_LEFT
    for ((_, ink), amount), text in zip(amounts.items(), texts, strict=True):
        left, right = (
            _BAR_LEFT + (_BAR_RIGHT - _BAR_LEFT) * end // most
            for end in (counted, counted + amount)
        )
        canvas.fill(ink, left, top + 92, max(left + 2, right - 3), top + 118)
        x += canvas.text(text, x, top + 148, Face.BILL, size, ink, "left") + 20
        counted += amount
