"""Cards laid out to be looked at: a producer's hand, and a lot at auction."""

from collections.abc import Sequence

from engine.core.money import brief
from engine.core.phrases import Language, phrase, plural
from engine.movie_maker.casts import missing
from engine.movie_maker.edition import Edition, Part
from engine.movie_maker.holdings import by_part
from engine.movie_maker.names import PARTS, card_name, describe, locations
from engine.movie_maker.state import Producer
from engine.movie_maker.worth import film_value
from renders.canvas import Canvas
from renders.lettering import Face
from renders.movie_maker import cards, icons
from renders.movie_maker.props import (
    Written,
    camera,
    credits_for,
    figure,
    nothing_written,
    title_of,
)
from renders.palette import Ink
from renders.picture import Picture
from renders.props import in_lights, marquee, sunburst

_GAP = 20
_COLUMNS = 4
_WIDTH = _COLUMNS * (cards.WIDTH + _GAP) + _GAP
_CARDS_TOP = 290
_FILM_ROW = 92


def draw_hand(
    say: Language,
    edition: Edition,
    producer: Producer,
    names: Sequence[str],
    written: Written = nothing_written,
) -> Picture:
    parts = by_part(edition, producer.goods)
    slots: list[str | Part] = [slot for part, held in parts.items() for slot in held or [part]]
    rows = -(-len(slots) // _COLUMNS)
    films_top = _CARDS_TOP + rows * (cards.HEIGHT + _GAP)
    canvas = Canvas.blank(_WIDTH, films_top + _FILM_ROW * len(producer.films) + 4, Ink.WINE)

    marquee(canvas, _GAP, _GAP, _WIDTH - _GAP, 160)
    canvas.put(camera(producer.seat, 92), 96, 90)
    name = credits_for(say, names)[producer.seat]
    canvas.text(name, 160, 90, Face.PLAIN, 62, Ink.WHITE, "left", 700)
    canvas.text(
        figure(say, producer.cash), _WIDTH - 56, 90, Face.BILL, 96, Ink.GOLD, "right", 290, True
    )
    _stock(say, canvas, edition, producer)
    for number, slot in enumerate(slots):
        row, column = divmod(number, _COLUMNS)
        unfilled = max(0, (row + 1) * _COLUMNS - len(slots))
        left = _GAP + (2 * column + unfilled) * (cards.WIDTH + _GAP) // 2
        _slot(say, canvas, edition, slot, left, _CARDS_TOP + row * (cards.HEIGHT + _GAP))
    for number, film in enumerate(producer.films):
        top = films_top + number * _FILM_ROW
        y, ink = top + 39, Ink.SILVER if film.pledged else Ink.PAPER
        canvas.fill(Ink.BLACK, _GAP, top, _WIDTH - _GAP, top + 78, 14)
        canvas.put(icons.icon(icons.oscar if film.oscar else icons.reel, 62), 66, y)
        title = title_of(say, edition, film, written)
        canvas.text(title, 116, y, Face.SHOW, 48, ink, "left", 760)
        # Translators: of a film that the bank holds against a loan.
        value = say("PLEDGED") if film.pledged else figure(say, film_value(edition, film))
        canvas.text(value, _WIDTH - 44, y, Face.BILL, 60, Ink.GOLD, "right", 280, True)

    alt = say(
        "{player}'s hand: {goods}; {cash} cash; {films}.",
        player=names[producer.seat],
        goods=describe(edition, producer.goods),
        cash=brief(producer.cash),
        films=plural("{count} film", "{count} films", len(producer.films)),
    )
    return Picture.of("hand", canvas.image, alt)


def draw_lot(say: Language, edition: Edition, card: str, minimum: int) -> Picture:
    canvas = Canvas(sunburst(800, 460, Ink.WINE, Ink.CRIMSON).copy())
    canvas.put(cards.card_front(say, edition, card), 610, 230)
    in_lights(canvas, say("Auction!"), 240, 190, 88, 420)
    reserve = say("BIDS FROM {price}", price=brief(minimum))
    canvas.text(reserve, 240, 290, Face.BILL, 64, Ink.GOLD, room=420, whole=True)
    alt = say(
        "For auction: {card}, {summary}.",
        card=card_name(edition.cards[card]),
        summary=cards.summary(edition, card),
    )
    return Picture.of("lot", canvas.image, alt)


def _stock(say: Language, canvas: Canvas, edition: Edition, producer: Producer) -> None:
    goods = producer.goods
    _, short = missing(edition, goods)
    held = locations(goods.locations)
    if short:
        held = phrase("{locations}, need {number} more", locations=held, number=short)
    # Translators: how many charity cards a producer has, in very little room.
    charity = plural("{count} charity", "{count} charity", producer.charity_cards)
    stock = [
        (icons.location, say(held), 440),
        (icons.cinema, ", ".join(goods.companies) or say("No companies"), 430),
        (icons.heart, say(charity), 270),
    ]
    left = _GAP
    for drawing, text, wide in stock:
        canvas.fill(Ink.SAND, left, 180, left + wide, 270, 14)
        canvas.put(icons.icon(drawing, 66), left + 48, 225)
        room, whole = wide - 106, drawing is not icons.cinema  # the companies can be many
        canvas.text(text.upper(), left + 92, 225, Face.BILL, 46, Ink.BLACK, "left", room, whole)
        left += wide + _GAP


def _slot(
    say: Language, canvas: Canvas, edition: Edition, slot: str | Part, left: int, top: int
) -> None:
    x, y = left + cards.WIDTH / 2, top + cards.HEIGHT / 2
    if not isinstance(slot, Part):
        canvas.put(cards.card_front(say, edition, slot), x, y)
        return
    canvas.fill(Ink.CRIMSON, left, top, left + cards.WIDTH, top + cards.HEIGHT, 18)
    canvas.fill(Ink.WINE, left + 5, top + 5, left + cards.WIDTH - 5, top + cards.HEIGHT - 5, 13)
    # Translators: over a kind of card that the hand lacks, as on a small advertisement.
    wanted, part, room = say("Wanted"), say(PARTS[slot]).upper(), cards.WIDTH - 24
    canvas.text(wanted, x, y - 124, Face.SHOW, 52, Ink.GOLD, room=room, whole=True)
    canvas.put(icons.icon(icons.PARTS[slot], 140), x, y)
    canvas.text(part, x, y + 126, Face.BILL, 58, Ink.PAPER, room=room, whole=True)
