"""The closing credits: everyone's money, with the winners at the top of the bill."""

from collections.abc import Sequence

from engine.casting import View
from engine.casting.names import dollars
from engine.core.phrases import Language, Text, phrase, sentences
from engine.core.standings import Standing, ranked
from renders.casting import props
from renders.casting.props import MARGIN, STICKS, WIDTH
from renders.lettering import Face, printable_names
from renders.palette import Ink
from renders.picture import Picture
from renders.results import NO_SCORE, verdict

_TOP = STICKS + 190
_ROW = 116
_BARS = (520, WIDTH - 190)  # where the longest begins and ends


def draw_credits(
    say: Language, view: View, names: Sequence[str], standings: Sequence[Standing] = ()
) -> Picture:
    """Draw the final credits or, with no standings, the money as it stands."""
    money, over, billed = view.position.money, bool(standings), printable_names(say, names)
    rows = standings or _as_it_stands(view)
    canvas = props.slate(_TOP + len(rows) * _ROW + MARGIN // 2, shut=over)
    title = say("That’s a wrap!") if over else say("In the bank")
    for ink, drop in ((Ink.CRIMSON, 6), (Ink.PAPER, 0)):
        x, y = WIDTH / 2 + drop, STICKS + 92 + drop
        canvas.text(title, x, y, Face.SHOW, 116, ink, room=WIDTH - 4 * MARGIN, whole=True)

    told = []
    for index, row in enumerate(rows):
        top, seat, won = _TOP + index * _ROW, row.seat, row.won
        y = top + (_ROW - 12) // 2
        canvas.fill(
            Ink.CRIMSON if won else Ink.COAL, MARGIN, top, WIDTH - MARGIN, top + _ROW - 12, 18
        )
        if won:
            canvas.put(props.star(84), 84, y)
        else:
            canvas.text(str(row.place), 84, y, Face.BILL, 60, Ink.SILVER)
        canvas.text(
            billed[seat], 144, y, Face.PLAIN, 50, Ink.WHITE, "left", _BARS[0] - 164, whole=True
        )
        if row.finish != "finished":
            why = say(NO_SCORE.get(row.finish, NO_SCORE["left"]))
            canvas.text(why.upper(), WIDTH - 48, y, Face.BILL, 64, Ink.SILVER, "right")
            told.append(f"{names[seat]} ({why})")
            continue
        # One banknote for each million, so that the amounts can be compared at a glance.
        pitch = min(44, (_BARS[1] - _BARS[0]) // max(1, *money))
        for left in range(_BARS[0], _BARS[0] + pitch * money[seat], pitch):
            canvas.fill(Ink.GOLD if won else Ink.GHOUL, left, y - 28, left + pitch - 5, y + 28, 4)
            if pitch >= 28:
                canvas.text("$", left + (pitch - 5) / 2, y, Face.BILL, 40, Ink.BLACK)
        total = say(dollars(money[seat]))
        canvas.text(total, WIDTH - 48, y, Face.BILL, 80, Ink.GOLD, "right", 140, whole=True)
        told.append(f"{names[seat]} {total}")
    alt: Text
    if over:
        wrap = phrase("That’s a wrap: {money}.", money=", ".join(told))
        alt = sentences(wrap, verdict(standings, names))
    else:
        alt = phrase("In the bank: {money}.", money=", ".join(told))
    return Picture.of("credits", canvas.image, say(alt))


def _as_it_stands(view: View) -> list[Standing]:
    position = view.position
    merits = [(seat in position.playing, money) for seat, money in enumerate(position.money)]
    rows = (
        Standing(seat, place, "finished" if seat in position.playing else "left")
        for seat, place in enumerate(ranked(merits))
    )
    return sorted(rows, key=lambda row: row.place)
