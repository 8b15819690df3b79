"""The price ladder, with each company's token on its rung."""

from collections.abc import Sequence

from engine.core.words import listed, money
from engine.railway_1825 import View
from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink
from renders.picture import Picture
from renders.railway_1825 import ledger
from renders.railway_1825.ledger import MARGIN, SMALL, WIDTH

_GAP = 6
_HEAD = 58  # the part of a rung that its price takes
_TOKEN = 66
_ABREAST = 6

# What is paid out, against the price, and the steps that the price then moves.
_MOVES = (
    ("nothing", "−1"),
    ("up to half", "0"),
    ("over half", "+1"),
    ("2× or more", "+2"),
    ("3× or more", "+3"),
    ("4× or more", "+4"),
)


def draw_ladder(view: View) -> Picture:
    ladder, companies = view.setup.ladder, view.position.companies
    lines = [ladder[first : first + _ABREAST] for first in range(0, len(ladder), _ABREAST)]
    exempt = money(view.setup.edition.exempt_price)
    zones = [
        f"At {exempt} or less (*), shares are outside the certificate limit.",
        f"At £0 a company closes. At {money(ladder[-1])} the game ends.",
    ]
    if closed := [name for name in companies if companies[name].closed]:
        zones.append(f"Closed: {listed(closed)}.")
    strips = [
        ledger.masthead(WIDTH, "Share prices", ledger.round_name(view), "Prices are for 10%"),
        Canvas.blank(WIDTH, MARGIN - _GAP, Ink.PAPER),
        *(_rungs(view, prices) for prices in reversed(lines)),
        ledger.notes(WIDTH, zones),
        ledger.heading(WIDTH, "The payout, compared with the price, moves it this many steps"),
        _moves(),
        ledger.notes(WIDTH, ["Buying and selling never move a price."], Ink.SAND),
    ]
    prices = [f"{name} {money(companies[name].price)}" for name in ledger.by_price(view)]
    quoted = listed(prices) if prices else "no company is trading"
    return ledger.page("ladder", strips, f"Share prices: {quoted}. {' '.join(zones)}")


def _rungs(view: View, prices: Sequence[int]) -> Canvas:
    """A line of the price ladder, as tall as its most crowded rung needs."""
    companies, trading = view.position.companies, ledger.by_price(view)
    standing = [[name for name in trading if companies[name].price == one] for one in prices]
    tiers = (max(map(len, standing)) + 1) // 2
    height = _HEAD + max(tiers * (_TOKEN + 2) + 4, 26)
    strip = Canvas.blank(WIDTH, height + _GAP, Ink.PAPER)
    pitch = (WIDTH - 2 * _GAP) // _ABREAST
    for number, (price, names) in enumerate(zip(prices, standing, strict=True)):
        left = (WIDTH - pitch * _ABREAST + _GAP) // 2 + number * pitch
        _rung(strip, view, price, left, left + pitch - _GAP, occupied=bool(names))
        for place, name in enumerate(names):
            tier, side = divmod(place, 2)
            alone = place == len(names) - 1 and not side
            x = left + (pitch - _GAP) / 2 + (0 if alone else (side - 0.5) * (_TOKEN + 2))
            y = _HEAD + (tier + 0.5) * (_TOKEN + 2)
            strip.put(ledger.emblem(view, name, _TOKEN), x, y)
    return strip


def _rung(strip: Canvas, view: View, price: int, left: int, right: int, *, occupied: bool) -> None:
    figure, caption, ground, ink = money(price), "", Ink.SAND, Ink.BLACK
    if price == 0:
        caption, ground, ink = "closes", Ink.CRIMSON, Ink.WHITE
    elif price == view.setup.ladder[-1]:
        caption, ground, ink = "the end", Ink.NAVY, Ink.WHITE
    elif price <= view.setup.edition.exempt_price:
        figure, ground = f"{figure}*", Ink.SKY
    x = (left + right) / 2
    strip.fill(ground, left, 0, right, strip.image.height - _GAP, 10)
    strip.text(figure, x, 30, Face.BILL, 48, ink)
    if caption and not occupied:
        strip.text(caption, x, _HEAD + 8, Face.PLAIN, SMALL, ink)


def _moves() -> Canvas:
    strip = Canvas.blank(WIDTH, 112, Ink.PAPER)
    pitch = WIDTH // len(_MOVES)
    for number, (paid, steps) in enumerate(_MOVES):
        x = (number + 0.5) * pitch
        strip.text(paid, x, 26, Face.PLAIN, SMALL, Ink.COAL, room=pitch - 12)
        strip.text(steps, x, 74, Face.PLAIN, 48, Ink.NAVY if number else Ink.CRIMSON)
        if number:
            strip.fill(Ink.SAND, number * pitch - 1, 0, number * pitch + 1, 112)
    return strip
