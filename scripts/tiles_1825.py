"""Draw contact sheets of every 1825 tile in every rotation, to check them by eye.

python -m scripts.tiles_1825 DIRECTORY
"""

import sys
from pathlib import Path

from data.railway_1825 import default_edition
from engine.core.phrases import ENGLISH
from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink
from renders.railway_1825.captions import HexLabels
from renders.railway_1825.plan import Design
from renders.railway_1825.tiles import put_tile

RADIUS = 54
WIDE, TALL = 100, 114
ROWS, COLUMNS = 15, 2


def main(directory: Path) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    tiles = list(default_edition().tiles.items())
    for page, first in enumerate(range(0, len(tiles), ROWS * COLUMNS), 1):
        canvas = Canvas.blank(COLUMNS * 7 * WIDE, ROWS * TALL, Ink.PAPER)
        for index, (name, tile) in enumerate(tiles[first : first + ROWS * COLUMNS]):
            column, row = divmod(index, ROWS)
            x, y = column * 7 * WIDE + WIDE // 2, row * TALL + TALL // 2
            canvas.text(name, x, y, Face.BILL, 40, Ink.BLACK)
            for rotation in range(6):
                design = Design.of(ENGLISH, tile, rotation)
                put_tile(canvas, design, HexLabels(), RADIUS, x + (rotation + 1) * WIDE, y)
        canvas.image.save(directory / f"tiles-{page}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
