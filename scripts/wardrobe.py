"""Costumes for Casting's portraits, as SVG in the units of an Open Peeps body.

The neckline runs from (247, 598) through (391, 699) to (518, 598), and a portrait ends at y = 900.
"""

import math

from renders.palette import Ink


def shape(ink: str, path: str) -> str:
    return f'<path d="{path}" fill="{ink}"/>'


def disc(ink: str, x: float, y: float, radius: float, edge: int = 10) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{ink}" stroke-width="{edge}"/>'


def line(ink: str, width: int, path: str) -> str:
    return f'<path d="{path}" fill="none" stroke="{ink}" stroke-width="{width}"/>'


def cord(ink: str, width: int, path: str) -> str:
    return line(Ink.BLACK, width + 18, path) + line(ink, width, path)


def star(ink: str, x: float, y: float, radius: float) -> str:
    tips = ((radius / (1 + step % 2), step * math.pi / 5) for step in range(10))
    corners = (
        f"{x + far * math.sin(turn):.0f} {y - far * math.cos(turn):.0f}" for far, turn in tips
    )
    return shape(ink, f"M{' '.join(corners)}z")


def flower(ink: str, x: float, y: float) -> str:
    turns = (petal * math.tau / 5 for petal in range(5))
    petals = (disc(ink, x + 28 * math.sin(turn), y - 28 * math.cos(turn), 23, 7) for turn in turns)
    return "".join(petals) + disc(Ink.GOLD, x, y, 15, 7)


def splash(ink: str, x: float, y: float) -> str:
    drops = ((0, 0, 44), (-42, -22, 24), (38, -30, 20), (40, 26, 18), (-72, 24, 11), (8, -66, 10))
    drip = line(ink, 20, f"M{x - 14} {y}v85")
    return drip + "".join(disc(ink, x + across, y + down, size, 0) for across, down, size in drops)


def printed(*marks: str) -> str:
    """A pattern that stays on the cloth, and under its outline."""
    return f'<g clip-path="url(#cloth)">{"".join(marks)}</g><use href="#seams"/>'


def strung(count: int, drop: float, wide: float = 160) -> list[tuple[float, float]]:
    """Points along a necklace that hangs `drop` below the shoulders."""
    turns = (math.pi * (0.04 + 0.92 * bead / (count - 1)) for bead in range(count))
    return [(386 - wide * math.cos(turn), 605 + drop * math.sin(turn)) for turn in turns]


def scattered(gap: int) -> list[tuple[int, int]]:
    rows = enumerate(range(640, 940, gap * 3 // 4))
    return [(x + row % 2 * gap // 2, y) for row, y in rows for x in range(-40, 740, gap)]


_SHIRT = shape(Ink.WHITE, "M240 596Q310 700 391 700T524 596L500 760 410 930 290 770z")
_LAPELS = line(
    Ink.BLACK,
    10,
    "M215 600 190 740 250 760 235 800 340 920M548 615 585 740 535 760 550 800 480 920",
)
_BOA = [*strung(11, 130, 185)[1:-1], (225, 640), (545, 640), (500, 770), (510, 825), (495, 880)]
_RIBBON = "M250 612 398 800 516 612"

COSTUMES = {
    "tie": _SHIRT + _LAPELS + shape(Ink.RED, "M365 702h68l-14 50 34 170h-96l24-170z"),
    "bow": _SHIRT
    + _LAPELS
    + shape(Ink.RED, "M398 745 305 700v100zM398 745l93-45v100z")
    + disc(Ink.RED, 398, 747, 20),
    "pearls": "".join(disc(Ink.WHITE, *at, 20, 7) for at in strung(12, 135) + strung(15, 215, 185)),
    "chain": "".join(disc(Ink.GOLD, *at, 26) for at in strung(12, 190, 215))
    + disc(Ink.GOLD, 390, 825, 58)
    + disc(Ink.RED, 390, 825, 26),
    "medal": cord(Ink.BLUE, 34, _RIBBON)
    + disc(Ink.GOLD, 398, 818, 66)
    + star(Ink.WHITE, 398, 820, 42),
    "whistle": cord(Ink.WHITE, 10, _RIBBON)
    + shape(Ink.SILVER, "M390 785h135v44h-78a52 52 0 1 1-57-44z")
    + disc(Ink.BLACK, 396, 836, 10),
    "doctor": cord(Ink.TEAL, 16, "M240 605Q190 720 255 790M525 605q50 100 5 180")
    + cord(Ink.SILVER, 10, "M215 880q-20-85 40-90t50 85")
    + disc(Ink.SILVER, 525, 820, 44)
    + disc(Ink.WHITE, 525, 820, 18),
    "camera": cord(Ink.BRASS, 14, "M245 610 280 780M520 610l5 170")
    + shape(Ink.SILVER, "M270 765h50v-22h60v22h160v150H270z")
    + disc(Ink.COAL, 415, 835, 58)
    + disc(Ink.SKY, 415, 835, 28),
    "headphones": cord(Ink.SILVER, 18, "M240 595q-30 70 50 120M525 595q40 70-30 120")
    + "".join(disc(Ink.RED, x, 735, 66) + disc(Ink.WHITE, x, 735, 28) for x in (305, 485)),
    "sheriff": shape(Ink.RED, "M238 596Q310 690 391 690T526 596Q530 720 405 820 260 740 238 596z")
    + star(Ink.GOLD, 575, 810, 76),
    "scarf": cord(Ink.GOLD, 76, "M290 700 270 930")
    + line(Ink.RED, 26, "M245 790l72 6M238 855l72 6")
    + cord(Ink.GOLD, 76, "M245 620Q390 790 520 620"),
    "boa": "".join(star(Ink.ORANGE, *at, 70) for at in _BOA)
    + "".join(disc(Ink.ORANGE, *at, 42, 0) for at in _BOA)
    + "".join(line(Ink.GOLD, 9, f"M{x - 12:.0f} {y - 14:.0f}q18 8 20 30") for x, y in _BOA),
    "garland": "".join(
        flower((Ink.RED, Ink.WHITE, Ink.ORANGE)[number % 3], *at)
        for number, at in enumerate(strung(8, 190, 195))
    ),
    "ruff": "".join(disc(Ink.WHITE, *at, 30) for at in strung(14, 200, 235))
    + shape(Ink.WHITE, "M150 625 245 598Q391 780 522 598l100 27a238 200 0 0 1-472 0z")
    + "".join(
        line(Ink.BLACK, 7, f"M{x:.0f} {y:.0f} {far_x:.0f} {far_y:.0f}")
        for (x, y), (far_x, far_y) in zip(strung(13, 95, 135), strung(13, 205, 232), strict=True)
    ),
    "overalls": cord(Ink.BLUE, 46, "M205 625 265 810M560 645 535 810")
    + shape(Ink.BLUE, "M230 785h340v140H230z")
    + disc(Ink.GOLD, 275, 828, 20)
    + disc(Ink.GOLD, 527, 828, 20),
    "chef": shape(
        Ink.RED,
        "M240 598Q310 695 391 695T524 598q0 110-110 140l50 70-70-30-60 35 35-75Q250 710 240 598z",
    )
    + "".join(disc(Ink.BLACK, x, y, 10) for x in (285, 520) for y in (790, 860)),
    "uniform": cord(Ink.GOLD, 40, "M95 690 205 622M560 635l70 70")
    + "".join(
        cord(Ink.GOLD, 14, f"M310 {y}h180") + disc(Ink.GOLD, 400, y, 20) for y in (755, 815, 875)
    ),
    "sash": printed(cord(Ink.WHITE, 96, "M170 590 620 930"), line(Ink.RED, 30, "M170 590 620 930"))
    + flower(Ink.RED, 470, 815),
    "vest": printed(line(Ink.WHITE, 50, "M190 640 215 930M565 655v275M25 840h630"))
    + line(Ink.BLACK, 10, "M391 700v220"),
    "judo": cord(Ink.WHITE, 50, "M235 610Q300 760 500 930")
    + cord(Ink.WHITE, 50, "M530 615Q500 760 320 930"),
    "space": cord(Ink.SILVER, 58, "M215 615Q385 830 550 620")
    + shape(Ink.NAVY, "M290 805h210v120H290z")
    + "".join(
        disc(ink, 335 + 60 * at, 853, 20, 0) for at, ink in enumerate((Ink.RED, Ink.GOLD, Ink.SKY))
    ),
    "stripes": printed(
        *(line(Ink.WHITE, 30, f"M-40 {y}q420 70 780 0") for y in range(620, 920, 62))
    ),
    "spots": printed(*(disc(Ink.WHITE, *at, 24, 0) for at in scattered(110))),
    "stars": printed(*(star(Ink.GOLD, *at, 46) for at in scattered(140))),
    "check": printed(
        *(line(Ink.COAL, 22, f"M{x} 580v340") for x in range(0, 720, 85)),
        *(line(Ink.COAL, 22, f"M-40 {y}h780") for y in range(650, 920, 85)),
    ),
    "paint": printed(
        splash(Ink.RED, 130, 770),
        splash(Ink.BLUE, 300, 810),
        splash(Ink.GOLD, 455, 770),
        splash(Ink.GREEN, 590, 810),
    )
    + cord(Ink.BRASS, 14, "M500 920 545 770")
    + shape(Ink.PLUM, "M525 765q-5-55 45-85 15 60-5 97z"),
    "parrot": shape(Ink.BLUE, "M70 740 30 890l75-20 25-120z")
    + shape(Ink.GOLD, "M180 590q70 5 50 75l-50-20z")
    + shape(Ink.RED, "M75 610a58 58 0 0 1 116 0q10 150-80 185-70-30-36-185z")
    + shape(Ink.GOLD, "M72 665q85 10 30 135-65-40-30-135z")
    + disc(Ink.WHITE, 150, 603, 20, 6)
    + disc(Ink.BLACK, 153, 603, 4),
    "cat": shape(Ink.ORANGE, "M285 930q-40-110 5-160l5-80 65 45h70l65-45 5 80q45 50 5 160z")
    + "".join(disc(Ink.BLACK, x, 805, 9) for x in (350, 442))
    + shape(Ink.PINK, "M380 832h32l-16 20z")
    + line(Ink.BLACK, 7, "M330 840l-80-10M330 858l-75 18M462 840l80-10M462 858l75 18"),
}
