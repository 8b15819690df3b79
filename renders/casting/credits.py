"""The closing credits: everyone's money, with the winners at the top of the bill."""

from collections.abc import Sequence

from engine.casting import Phase, View
from engine.casting.words import dollars
from engine.core.words import listed
from renders.casting import props
from renders.casting.props import MARGIN, STICKS, WIDTH
from renders.lettering import Face, printable_names
from renders.palette import Ink
from renders.picture import Picture

_TOP = STICKS + 190
_ROW = 116
_BARS = (520, WIDTH - 190)  # where the longest begins and ends


def draw_credits(view: View, names: Sequence[str]) -> Picture:
    position, billed = view.position, printable_names(names)
    money, over = position.money, position.phase is Phase.OVER
    seats = sorted(range(len(money)), key=lambda one: (one not in position.playing, -money[one]))
    canvas = props.slate(_TOP + len(seats) * _ROW + MARGIN // 2, shut=over)
    title = "That’s a wrap!" if over else "In the bank"
    canvas.text(title, WIDTH / 2 + 6, STICKS + 98, Face.SHOW, 116, Ink.CRIMSON)
    canvas.text(title, WIDTH / 2, STICKS + 92, Face.SHOW, 116, Ink.PAPER)

    told = []
    for place, seat in enumerate(seats):
        top, won = _TOP + place * _ROW, over and seat in position.leaders
        y, gone = top + (_ROW - 12) // 2, seat not in position.playing
        canvas.fill(
            Ink.CRIMSON if won else Ink.COAL, MARGIN, top, WIDTH - MARGIN, top + _ROW - 12, 18
        )
        if won:
            canvas.put(props.star(84), 84, y)
        else:
            rank = 1 + sum(money[other] > money[seat] for other in position.playing)
            canvas.text("LEFT" if gone else str(rank), 84, y, Face.BILL, 60, Ink.SILVER)
        canvas.text(
            billed[seat], 144, y, Face.PLAIN, 50, Ink.WHITE, "left", _BARS[0] - 164, whole=True
        )
        # One banknote for each million, so that the amounts can be compared at a glance.
        pitch = min(44, (_BARS[1] - _BARS[0]) // max(1, *money))
        for left in range(_BARS[0], _BARS[0] + pitch * money[seat], pitch):
            canvas.fill(Ink.GOLD if won else Ink.GHOUL, left, y - 28, left + pitch - 5, y + 28, 4)
            if pitch >= 28:
                canvas.text("$", left + (pitch - 5) / 2, y, Face.BILL, 40, Ink.BLACK)
        canvas.text(dollars(money[seat]), WIDTH - 48, y, Face.BILL, 80, Ink.GOLD, "right")
        told.append(f"{names[seat]} {dollars(money[seat])}{' (left)' if gone else ''}")
    winners = f" Won by {listed(names[seat] for seat in position.leaders)}." if over else ""
    return Picture.of("credits", canvas.image, f"{title.rstrip('!')}: {', '.join(told)}.{winners}")
