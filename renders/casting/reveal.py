"""The contracts: each answer under the face chosen, the true face, and the money."""

from collections.abc import Callable, Sequence

from engine.casting import LETTERS, Edition
from engine.casting.edition import Candidate
from engine.casting.names import dollars
from engine.casting.state import Contract, Reveal
from engine.core.phrases import Language, phrase, sentences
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
    say: Language,
    edition: Edition,
    reveal: Reveal,
    names: Sequence[str],
    text: Callable[[int], str],
) -> Picture:
    billed, line_up = printable_names(say, names), edition.candidates(reveal.tiles, reveal.round)
    cards = [_director(say, reveal, billed[reveal.director])]
    for contract in reveal.contracts:
        written = None if contract.text is None else text(contract.text)
        said = say("(no answer)") if written is None else props.speech(say, written)
        cards.append(_contract(say, reveal, contract, line_up, said, billed[contract.agent]))

    # The bank takes the spare place if there is one, and otherwise a strip of its own.
    spare, low = len(cards) % 2, _TOP + -(-len(cards) // 2) * (_CARD_HEIGHT + _GAP)
    if spare:
        cards.append(_bank(say, reveal.money, billed, columns=1))
    strip = None if spare else _bank(say, reveal.money, billed, columns=2)
    canvas = props.slate(low + (strip.image.height + MARGIN if strip else 4), shut=True)
    props.question_strip(say, canvas, edition.question(reveal.question), (STICKS + _TOP) // 2)
    for number, card in enumerate(cards):
        row, column = divmod(number, 2)
        x = MARGIN + column * (_CARD + _GAP) + _CARD / 2
        canvas.put(card.cut_out(18), x, _TOP + row * (_CARD_HEIGHT + _GAP) + _CARD_HEIGHT / 2)
    if strip:
        canvas.put(strip.cut_out(18), WIDTH / 2, low + strip.image.height / 2)
    return Picture.of("reveal", canvas.image, _alt(say, reveal, names))


def _director(say: Language, reveal: Reveal, name: str) -> Canvas:
    card, middle = Canvas.blank(_CARD, _CARD_HEIGHT, Ink.CRIMSON), _CARD / 2
    # Translators: the first of three lines, with "2 of 3" and "CORRECTLY" under it.
    above = say("ROUND {number}: THE DIRECTOR CAST", number=reveal.round)
    score = say("{number} of {total}", number=reveal.correct, total=reveal.answers)
    # Translators: under "ROUND 1: THE DIRECTOR CAST" and "2 of 3".
    below, room = say("CORRECTLY"), _CARD - 20
    card.text(above, middle, 62, Face.BILL, 54, Ink.PAPER, room=room, whole=True)
    card.text(score, middle + 7, 197, Face.SHOW, 150, Ink.WINE, room=room, whole=True)
    card.text(score, middle, 190, Face.SHOW, 150, Ink.GOLD, room=room, whole=True)
    card.text(below, middle, 322, Face.BILL, 54, Ink.PAPER, room=room, whole=True)
    _foot(say, card, Ink.WINE, name, reveal.fee, room=_CARD - 170)
    return card


def _contract(
    say: Language,
    reveal: Reveal,
    contract: Contract,
    line_up: Sequence[Candidate],
    said: str,
    name: str,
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
        card.text(say("Spot on!"), left + 276, 186, Face.SHOW, 62, Ink.GREEN, room=340, whole=True)
    else:
        show(contract.face, left)
        show(contract.ticket, right)
        # Translators: short labels, for the face that an agent was taken for and their own.
        taken, own, room = say("‹ CAST AS"), say("REALLY ›"), _CARD - 2 * _FACE - 70
        card.text(taken, middle, 42, Face.BILL, 44, Ink.SLATE, room=room, whole=True)
        card.put(props.verdict(False, 84), middle, 124)
        card.text(own, middle, 206, Face.BILL, 44, Ink.CRIMSON, room=room, whole=True)
    card.paragraph(said, middle, 316, Face.PLAIN, 42, Ink.BLACK, (_CARD - 36, 142))

    y = _CARD_HEIGHT - _FOOT / 2
    _foot(say, card, Ink.NAVY, name, contract.fee + contract.prize, room=250)
    bet = say("NO BET") if contract.bet is None else say("BET {number}", number=contract.bet)
    card.text(bet, _CARD - 180, y, Face.BILL, 46, Ink.PAPER, "right", 110, whole=True)
    if contract.bet is not None:
        card.put(props.verdict(contract.bet == reveal.correct, 44), _CARD - 150, y)
    return card


def _foot(say: Language, card: Canvas, ink: str, name: str, earned: int, room: int) -> None:
    y = _CARD_HEIGHT - _FOOT / 2
    card.fill(ink, 0, _CARD_HEIGHT - _FOOT, _CARD, _CARD_HEIGHT)
    card.text(name, 20, y, Face.PLAIN, 38, Ink.WHITE, "left", room, whole=True)
    sign, shade = ("+", Ink.GOLD) if earned else ("", Ink.SILVER)
    pay = sign + say(dollars(earned))
    card.text(pay, _CARD - 18, y, Face.BILL, 60, shade, "right", 98, whole=True)


def _bank(say: Language, money: Sequence[int], names: Sequence[str], columns: int) -> Canvas:
    rows = -(-len(money) // columns)
    size = (_CARD, _CARD_HEIGHT) if columns == 1 else (WIDTH - 2 * MARGIN, 90 + rows * _LINE)
    card, pitch = Canvas.blank(*size, Ink.COAL), (size[1] - 90) / rows
    card.text(say("IN THE BANK"), size[0] / 2, 44, Face.BILL, 50, Ink.SILVER)
    for place, seat in enumerate(sorted(range(len(money)), key=lambda seat: -money[seat])):
        column, row = divmod(place, rows)
        left, y = column * (_CARD + _GAP), 78 + (row + 0.5) * pitch
        card.text(
            names[seat], left + 36, y, Face.PLAIN, 38, Ink.PAPER, "left", _CARD - 190, whole=True
        )
        total = say(dollars(money[seat]))
        card.text(total, left + _CARD - 36, y, Face.BILL, 52, Ink.GOLD, "right", 112, whole=True)
    return card


def _alt(say: Language, reveal: Reveal, names: Sequence[str]) -> str:
    lines = [
        phrase(
            "Round {number}: {player} cast {correct} of {answers} correctly and earns {fee}.",
            number=reveal.round,
            player=names[reveal.director],
            correct=reveal.correct,
            answers=reveal.answers,
            fee=dollars(reveal.fee),
        )
    ]
    for one in reveal.contracts:
        cast, bet = phrase("no answer"), phrase("no bet")
        if one.face is not None:
            # Translators: the face that the Director took an agent for.
            cast = phrase("cast as {letter}", letter=LETTERS[one.face])
        if one.bet is not None:
            bet = phrase("bet {number}", number=one.bet)
        # Translators: a list of facts, as in "Ann: cast as C, really G, bet 2, earns $0, has $3m."
        line = phrase(
            "{player}: {cast}, really {letter}, {bet}, earns {earned}, has {total}.",
            player=names[one.agent],
            cast=cast,
            letter=LETTERS[one.ticket],
            bet=bet,
            earned=dollars(one.fee + one.prize),
            total=dollars(reveal.money[one.agent]),
        )
        lines.append(line)
    return say(sentences(*lines))
