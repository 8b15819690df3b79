"""Where the squares of a board lie.

The picture, its middle and its corners are the same for every board. The squares between two
corners share that side's length, so they are oblong unless there are nine of them.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

PITCH = 116  # a corner square and its gap
TILE = 110
MARGIN = 22  # the outer row of sprocket holes
LANE = 26  # the inner row, where a move is traced
SIZE = 11 * PITCH + 2 * MARGIN
INSIDE = MARGIN + PITCH + LANE

_GAP = PITCH - TILE
_RUN = SIZE - 2 * (MARGIN + PITCH)  # between two corners


@dataclass(frozen=True, slots=True)
class SquareBox:
    centre: tuple[int, int]
    size: tuple[int, int]


@cache
def places(squares: int) -> tuple[SquareBox, ...]:
    """The boxes of the board's squares, clockwise from the top left."""
    each, spare = divmod(squares - 4, 4)
    # The upright sides take spare squares first, for there a name loses none of its width.
    top, right, bottom, left = (each + (spare > rank) for rank in (3, 0, 2, 1))
    first, last = (MARGIN, MARGIN + PITCH), (SIZE - MARGIN - PITCH, SIZE - MARGIN)
    return (
        *(_place(across, first) for across in [first, *_spans(top)]),
        *(_place(last, down) for down in [first, *_spans(right)]),
        *(_place(across, last) for across in [last, *reversed(_spans(bottom))]),
        *(_place(first, down) for down in [last, *reversed(_spans(left))]),
    )


def _spans(squares: int) -> list[tuple[int, int]]:
    # Even edges put every centre on a whole pixel, which keeps the gaps alike.
    edges = (MARGIN + PITCH + 2 * round(_RUN * at / squares / 2) for at in range(squares + 1))
    return list(pairwise(edges))


def _place(across: tuple[int, int], down: tuple[int, int]) -> SquareBox:
    (left, right), (top, low) = across, down
    return SquareBox(
        ((left + right) // 2, (top + low) // 2), (right - left - _GAP, low - top - _GAP)
    )
