"""Awards night: the winner, the moments that decided the game, and every producer's award."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.core.money import brief
from engine.core.phrases import Language
from engine.core.standings import Standing
from engine.movie_maker.state import View
from engine.movie_maker.worth import film_value, worth
from renders.canvas import Canvas
from renders.lettering import Face, flowed
from renders.movie_maker import icons
from renders.movie_maker.poster import cut_out
from renders.movie_maker.props import camera, why_out
from renders.palette import Ink
from renders.picture import Picture
from renders.props import dot, in_lights, marquee, sunburst
from renders.results import NO_SCORE

_WIDTH, _EDGE = 1200, 24
_STAGE, _HEADING, _MOMENT, _HONOUR = 480, 84, 116, 196  # heights
_RIGHT = _WIDTH - 2 * _EDGE


@dataclass(frozen=True, slots=True)
class Honour:
    standing: Standing
    title: str
    citation: str
    icon: icons.Drawing


@dataclass(frozen=True, slots=True)
class Ceremony:
    verdict: str
    names: Sequence[str]  # by seat
    heading: str  # of the moments
    moments: Sequence[tuple[icons.Drawing, str]]
    honours: Sequence[Honour]  # the best placed first


def draw_awards(say: Language, view: View, printed: Ceremony, spoken: Ceremony) -> Picture:
    """`printed` has only what the fonts can show. `spoken` is the same for the alt text."""
    story = _HEADING + _MOMENT * len(printed.moments) + 12 if printed.moments else 0
    top = _STAGE + story + _EDGE
    canvas = Canvas.blank(_WIDTH, top + _HONOUR * len(printed.honours) + 12, Ink.WINE)
    _stage(say, canvas, view, printed)
    if printed.moments:
        _moments(canvas, printed, _STAGE + story)
    for number, honour in enumerate(printed.honours):
        name = printed.names[honour.standing.seat]
        _honour(canvas, honour, name, _score(say, view, honour.standing), top + number * _HONOUR)
    return Picture.of("awards", canvas.image, _alt(say, view, spoken))


def _alt(say: Language, view: View, spoken: Ceremony) -> str:
    """The moments come last, since a long text is cut short and the message has them too."""
    honours = (
        f"{spoken.names[one.standing.seat]}: {_score(say, view, one.standing)}, {one.title}. "
        f"{one.citation}"
        for one in spoken.honours
    )
    moments = (sentence for _, sentence in spoken.moments)
    return " ".join([say("Awards night."), spoken.verdict, *honours, *moments])


def _score(say: Language, view: View, standing: Standing) -> str:
    producer = view.position.producers[standing.seat]
    score = brief(worth(view.edition, producer).total)
    return say(NO_SCORE.get(standing.finish) or why_out(producer) or score)


def _stage(say: Language, canvas: Canvas, view: View, ceremony: Ceremony) -> None:
    """The winner's name, between the stars of their best film or else between two Oscars."""
    canvas.put(sunburst(_WIDTH, _STAGE, Ink.BLACK, Ink.WINE), _WIDTH / 2, _STAGE / 2)
    marquee(canvas, 170, 28, _WIDTH - 170, 198)
    in_lights(canvas, say("Awards Night"), _WIDTH / 2, 108, 112, 800)
    winners = (honour.standing.seat for honour in ceremony.honours if honour.standing.won)
    films = (film for seat in winners for film in view.position.producers[seat].showing)
    best = max(films, key=lambda film: film_value(view.edition, film), default=None)
    for x, is_right in ((130, False), (_WIDTH - 130, True)):
        if best:
            star = view.edition.cards[best.female_star if is_right else best.male_star]
            canvas.put(cut_out(star, 280, looks_left=is_right), x, _STAGE - 140)
            canvas.put(icons.icon(icons.oscar, 160), _WIDTH - 86 if is_right else 86, 112)
        else:
            canvas.put(icons.icon(icons.oscar, 250), x, _STAGE - 140)
    canvas.fill(Ink.WINE, 0, _STAGE, _WIDTH, _STAGE + _EDGE)
    canvas.paragraph(ceremony.verdict, _WIDTH / 2, 338, Face.PLAIN, 104, Ink.GOLD, (660, 250))


def _moments(canvas: Canvas, ceremony: Ceremony, low: int) -> None:
    canvas.fill(Ink.PAPER, 0, _STAGE, _WIDTH, low)
    heading, x = ceremony.heading, _WIDTH / 2
    canvas.text(heading, x, _STAGE + 48, Face.SHOW, 56, Ink.CRIMSON, room=_RIGHT, whole=True)
    for number, (icon, sentence) in enumerate(ceremony.moments):
        top = _STAGE + _HEADING + number * _MOMENT
        y = top + _MOMENT // 2
        if number:
            canvas.fill(Ink.SAND, 2 * _EDGE, top - 1, _RIGHT, top + 2)
        canvas.put(icons.icon(icon, 88), 88, y)
        size, room = 42, _RIGHT - 156
        while len(lines := flowed(sentence, Face.PLAIN, size, room)) * size > _MOMENT - 24:
            size -= 2
        for row, line in enumerate(lines):
            offset = (row - (len(lines) - 1) / 2) * size * 1.16
            canvas.text(line, 156, y + offset, Face.PLAIN, size, Ink.BLACK, "left")


def _honour(canvas: Canvas, honour: Honour, name: str, score: str, top: int) -> None:
    standing = honour.standing
    ink = Ink.GOLD if standing.won else Ink.WHITE
    if standing.won:
        canvas.fill(Ink.GOLD, _EDGE - 4, top - 4, _WIDTH - _EDGE + 4, top + _HONOUR - 10, 22)
    canvas.fill(Ink.BLACK, _EDGE, top, _WIDTH - _EDGE, top + _HONOUR - 14, 18)
    canvas.put(dot(Ink.PAPER, 156, Ink.GOLD), 112, top + 91)
    canvas.put(icons.icon(honour.icon, 88), 112, top + 91)
    wide = canvas.text(score, _RIGHT - 76, top + 42, Face.BILL, 64, ink, "right")
    canvas.put(camera(standing.seat, 62), _RIGHT - 26, top + 42)
    canvas.text(f"{standing.place}.", 204, top + 40, Face.PLAIN, 44, ink, "left")
    canvas.text(name, 256, top + 40, Face.PLAIN, 44, ink, "left", _RIGHT - wide - 352)
    room = _RIGHT - 204
    canvas.text(honour.title, 204, top + 97, Face.SHOW, 50, Ink.GOLD, "left", room, True)
    canvas.text(honour.citation, 204, top + 150, Face.PLAIN, 38, Ink.SAND, "left", room, True)
