"""The contracts: each answer under the face chosen, the true face, and the money."""

from collections.abc import Callable, Sequence

from engine.casting import LETTERS, Edition
from engine.casting.edition import Candidate
from engine.casting.state import Contract, Reveal
from engine.casting.words import dollars
from engine.core.phrases import ENGLISH
from renders.canvas import Canvas
from renders.casting import props
from renders.casting.props import MARGIN, STICKS, WIDTH
from renders.lettering import Face, printable_names
from renders.palette import Ink
from renders.picture import Picture

_GAP = 20
_CARD = (WIDTH - 2 * MARGIN - _GAP) // 2
_CARD_HEIGHT = 470
_FACE = 176
_TOP = STICKS + 150
_FOOT = 76  # of a card, for the name and the money
_LINE = 58  # of the bank


def draw_reveal(
    edition: Edition, reveal: Reveal, names: Sequence[str], text: Callable[[int], str]
) -> Picture:
    billed, line_up = (
        printable_names(ENGLISH, names),
        edition.candidates(reveal.tiles, reveal.round),
    )
    cards = [_director(reveal, billed[reveal.director])]
    for contract in reveal.contracts:
        said = "(no answer)" if contract.text is None else props.speech(text(contract.text))
        cards.append(_contract(reveal, contract, line_up, said, billed[contract.agent]))

    # The bank takes the spare place if there is one, and otherwise a strip of its own.
    spare, low = len(cards) % 2, _TOP + -(-len(cards) // 2) * (_CARD_HEIGHT + _GAP)
    if spare:
        cards.append(_bank(reveal.money, billed, columns=1))
    strip = None if spare else _bank(reveal.money, billed, columns=2)
    canvas = props.slate(low + (strip.image.height + MARGIN if strip else 4), shut=True)
    props.question_strip(canvas, edition.question(reveal.question), (STICKS + _TOP) // 2)
    for number, card in enumerate(cards):
        row, column = divmod(number, 2)
        x = MARGIN + column * (_CARD + _GAP) + _CARD / 2
        canvas.put(card.cut_out(18), x, _TOP + row * (_CARD_HEIGHT + _GAP) + _CARD_HEIGHT / 2)
    if strip:
        canvas.put(strip.cut_out(18), WIDTH / 2, low + strip.image.height / 2)
    return Picture.of("reveal", canvas.image, _alt(reveal, names))


def _director(reveal: Reveal, name: str) -> Canvas:
    card, middle = Canvas.blank(_CARD, _CARD_HEIGHT, Ink.CRIMSON), _CARD / 2
    card.text(f"ROUND {reveal.round}: THE DIRECTOR CAST", middle, 62, Face.BILL, 54, Ink.PAPER)
    score = f"{reveal.correct} of {reveal.answers}"
    card.text(score, middle + 7, 197, Face.SHOW, 150, Ink.WINE)
    card.text(score, middle, 190, Face.SHOW, 150, Ink.GOLD)
    card.text("CORRECTLY", middle, 322, Face.BILL, 54, Ink.PAPER)
    _foot(card, Ink.WINE, name, reveal.fee, room=_CARD - 170)
    return card


def _contract(
    reveal: Reveal, contract: Contract, line_up: Sequence[Candidate], said: str, name: str
) -> Canvas:
    card, ink = Canvas.blank(_CARD, _CARD_HEIGHT, Ink.PAPER), props.side_ink(reveal.round)

    def show(face: int, x: float) -> None:
        card.put(props.headshot(line_up[face].portrait, ink, _FACE), x, 124)
        card.put(props.badge(face, 58), x - _FACE / 2 + 18, 36)

    left, right, middle = 20 + _FACE / 2, _CARD - 20 - _FACE / 2, _CARD / 2
    if contract.face is None:
        show(contract.ticket, middle)
    elif contract.recognised:
        show(contract.ticket, left)
        card.put(props.verdict(True, 104), left + 276, 88)
        card.text("Spot on!", left + 276, 186, Face.SHOW, 62, Ink.GREEN)
    else:
        show(contract.face, left)
        show(contract.ticket, right)
        card.text("‹ CAST AS", middle, 42, Face.BILL, 44, Ink.SLATE)
        card.put(props.verdict(False, 84), middle, 124)
        card.text("REALLY ›", middle, 206, Face.BILL, 44, Ink.CRIMSON)
    card.paragraph(said, middle, 316, Face.PLAIN, 42, Ink.BLACK, (_CARD - 36, 142))

    y = _CARD_HEIGHT - _FOOT / 2
    _foot(card, Ink.NAVY, name, contract.fee + contract.prize, room=250)
    bet = "NO BET" if contract.bet is None else f"BET {contract.bet}"
    card.text(bet, _CARD - 180, y, Face.BILL, 46, Ink.PAPER, "right")
    if contract.bet is not None:
        card.put(props.verdict(contract.bet == reveal.correct, 44), _CARD - 150, y)
    return card


def _foot(card: Canvas, ink: str, name: str, earned: int, room: int) -> None:
    y = _CARD_HEIGHT - _FOOT / 2
    card.fill(ink, 0, _CARD_HEIGHT - _FOOT, _CARD, _CARD_HEIGHT)
    card.text(name, 20, y, Face.PLAIN, 38, Ink.WHITE, "left", room, whole=True)
    pay, shade = (f"+{dollars(earned)}", Ink.GOLD) if earned else (dollars(0), Ink.SILVER)
    card.text(pay, _CARD - 18, y, Face.BILL, 60, shade, "right")


def _bank(money: Sequence[int], names: Sequence[str], columns: int) -> Canvas:
    rows = -(-len(money) // columns)
    size = (_CARD, _CARD_HEIGHT) if columns == 1 else (WIDTH - 2 * MARGIN, 90 + rows * _LINE)
    card, pitch = Canvas.blank(*size, Ink.COAL), (size[1] - 90) / rows
    card.text("IN THE BANK", size[0] / 2, 44, Face.BILL, 50, Ink.SILVER)
    for place, seat in enumerate(sorted(range(len(money)), key=lambda seat: -money[seat])):
        column, row = divmod(place, rows)
        left, y = column * (_CARD + _GAP), 78 + (row + 0.5) * pitch
        card.text(
            names[seat], left + 36, y, Face.PLAIN, 38, Ink.PAPER, "left", _CARD - 190, whole=True
        )
        card.text(dollars(money[seat]), left + _CARD - 36, y, Face.BILL, 52, Ink.GOLD, "right")
    return card


def _alt(reveal: Reveal, names: Sequence[str]) -> str:
    lines = [
        f"Round {reveal.round}: {names[reveal.director]} cast {reveal.correct} of "
        f"{reveal.answers} correctly and earns {dollars(reveal.fee)}."
    ]
    for one in reveal.contracts:
        cast = "no answer" if one.face is None else f"cast as {LETTERS[one.face]}"
        bet = "no bet" if one.bet is None else f"bet {one.bet}"
        lines.append(
            f"{names[one.agent]}: {cast}, really {LETTERS[one.ticket]}, {bet}, "
            f"earns {dollars(one.fee + one.prize)}, has {dollars(reveal.money[one.agent])}."
        )
    return " ".join(lines)
