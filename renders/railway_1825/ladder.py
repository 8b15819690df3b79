"""The price ladder, with each company's token on its rung."""

from collections.abc import Sequence

from engine.core.money import money
from engine.core.phrases import (
    Language,
    joined,
    listed,
    phrase,
    sentences,
)
from engine.railway_1825 import View
from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink
from renders.picture import Picture
from renders.railway_1825 import ledger
from renders.railway_1825.fitting import Line, put_lines
from renders.railway_1825.ledger import MARGIN, SMALL, WIDTH
from renders.railway_1825.wording import (
    labelled,
    present_round,
)

_GAP = 6
_HEAD = 58  # the part of a rung that its price takes
_TOKEN = 66
_ABREAST = 6

# What is paid out, against the price, and the steps that the price then moves.
_MOVES = (
    (phrase("nothing", context="paid out, against the share price"), "−1"),
    (phrase("up to half", context="paid out, against the share price"), "0"),
    (phrase("over half", context="paid out, against the share price"), "+1"),
    *((phrase("{times}× or more", times=times), f"+{times}") for times in (2, 3, 4)),
)


def draw_ladder(say: Language, view: View) -> Picture:
    ladder, companies = view.setup.ladder, view.position.companies
    lines = [ladder[first : first + _ABREAST] for first in range(0, len(ladder), _ABREAST)]
    exempt, zero, top = money(view.setup.edition.exempt_price), money(0), money(ladder[-1])
    zones = [
        say("At {price} or less (*), shares are outside the certificate limit.", price=exempt),
        say("At {zero} a company closes. At {top} the game ends.", zero=zero, top=top),
    ]
    if closed := [name for name in companies if companies[name].closed]:
        zones.append(say("Closed: {companies}.", companies=listed(closed)))
    title = say("Share prices")
    strips = [
        ledger.masthead(WIDTH, title, say(present_round(view)), say("Prices are for 10%")),
        Canvas.blank(WIDTH, MARGIN - _GAP, Ink.PAPER),
        *(_rungs(say, view, prices) for prices in reversed(lines)),
        ledger.notes(WIDTH, zones),
        ledger.heading(WIDTH, say("The payout, compared with the price, moves it this many steps")),
        _moves(say),
        ledger.notes(WIDTH, [say("Buying and selling never move a price.")], Ink.SAND),
    ]
    prices = [joined(" ", [name, money(companies[name].price)]) for name in ledger.by_price(view)]
    quoted = labelled(title, listed(prices)) if prices else phrase("No company is trading.")
    return ledger.page("ladder", strips, say(sentences(quoted, *zones)))


def _rungs(say: Language, view: View, prices: Sequence[int]) -> Canvas:
    """A line of the price ladder, as tall as its most crowded rung needs."""
    companies, trading = view.position.companies, ledger.by_price(view)
    standing = [[name for name in trading if companies[name].price == one] for one in prices]
    tiers = (max(map(len, standing)) + 1) // 2
    height = _HEAD + max(tiers * (_TOKEN + 2) + 4, 26)
    strip = Canvas.blank(WIDTH, height + _GAP, Ink.PAPER)
    pitch = (WIDTH - 2 * _GAP) // _ABREAST
    for number, (price, names) in enumerate(zip(prices, standing, strict=True)):
        left = (WIDTH - pitch * _ABREAST + _GAP) // 2 + number * pitch
        _rung(say, strip, view, price, left, left + pitch - _GAP, occupied=bool(names))
        for place, name in enumerate(names):
            tier, side = divmod(place, 2)
            alone = place == len(names) - 1 and not side
            x = left + (pitch - _GAP) / 2 + (0 if alone else (side - 0.5) * (_TOKEN + 2))
            y = _HEAD + (tier + 0.5) * (_TOKEN + 2)
            strip.put(ledger.emblem(view, name, _TOKEN), x, y)
    return strip


def _rung(
    say: Language, strip: Canvas, view: View, price: int, left: int, right: int, *, occupied: bool
) -> None:
    figure, caption, ground, ink = say(money(price)), "", Ink.SAND, Ink.BLACK
    if price == 0:
        caption, ground, ink = (
            say("closes", context="a company, at this price"),
            Ink.CRIMSON,
            Ink.WHITE,
        )
    elif price == view.setup.ladder[-1]:
        caption, ground, ink = (
            say("the end", context="of the game, at this price"),
            Ink.NAVY,
            Ink.WHITE,
        )
    elif price <= view.setup.edition.exempt_price:
        figure, ground = f"{figure}*", Ink.SKY
    x = (left + right) / 2
    strip.fill(ground, left, 0, right, strip.image.height - _GAP, 10)
    strip.text(figure, x, 30, Face.BILL, 48, ink)
    if caption and not occupied:
        put_lines(strip, SMALL, Line(caption, x, _HEAD + 8, ink, right - left - 10))


def _moves(say: Language) -> Canvas:
    strip = Canvas.blank(WIDTH, 112, Ink.PAPER)
    pitch, captions = WIDTH // len(_MOVES), []
    for number, (paid, steps) in enumerate(_MOVES):
        x = (number + 0.5) * pitch
        captions.append(Line(say(paid), x, 26, Ink.COAL, pitch - 12))
        strip.text(steps, x, 74, Face.PLAIN, 48, Ink.NAVY if number else Ink.CRIMSON)
        if number:
            strip.fill(Ink.SAND, number * pitch - 1, 0, number * pitch + 1, 112)
    put_lines(strip, SMALL, *captions)
    return strip
