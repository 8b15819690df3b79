"""Changing parts of a picture that is already in the palette."""

from functools import lru_cache

from PIL import Image

from renders import pixels
from renders.canvas import Canvas, corner_of
from renders.palette import in_palette
from renders.png import Scanlines


class Overprint:
    """A copy of a still picture, in the palette.

    Smooth edges can only be blended in full colour, which is slow to copy and to bring back to
    the palette. So only what lies under a sprite makes that trip.
    """

    def __init__(self, still: Scanlines) -> None:
        self.scanlines = still.copy()
        self.image = self.scanlines.image()

    def over(self, ground: str) -> Canvas:
        """A quicker canvas for text and sprites, where the picture is nearly all of one ink."""
        return _OnPlainGround(self.image, ground)

    def put(self, sprite: Image.Image, x: float, y: float) -> None:
        """Place a sprite by its middle. One that is already in the palette needs no blending."""
        place = Image.Image.paste if sprite.mode == "P" else pixels.blend
        place(self.image, sprite, corner_of(sprite, x, y))

    def fill(self, ink: str, left: int, top: int, right: int, low: int) -> None:
        self.image.paste(_shades(ink, ink)[0], (left, top, right, low))


class _OnPlainGround(Canvas):
    """Edges are blended with the ground beforehand, so nothing need leave the palette."""

    def __init__(self, image: Image.Image, ground: str) -> None:
        super().__init__(image)
        self._ground = ground

    def put(self, sprite: Image.Image, x: float, y: float) -> None:
        # Kept on the sprite, to last exactly as long as its own cache keeps it.
        if (key := f"flattened on {self._ground}") not in sprite.info:
            sprite.info[key] = flattened(sprite, self._ground), shape_of(sprite)
        flat, shape = sprite.info[key]
        self.image.paste(flat, corner_of(sprite, x, y), shape)

    def _print(self, ink: str, corner: tuple[int, int], mask: Image.Image) -> None:
        pixels.paste_shaded(self.image, _shades(ink, self._ground), corner, mask)


def shape_of(sprite: Image.Image) -> Image.Image:
    """The mask through which a flattened sprite is pasted."""
    return sprite.getchannel("A").point(pixels.ANY_INK, "1")


def flattened(sprite: Image.Image, ground: str) -> Image.Image:
    """A sprite in the palette, as it looks on a plain ground."""
    canvas = Canvas.blank(*sprite.size, ground)
    canvas.put(sprite, sprite.width / 2, sprite.height / 2)
    return in_palette(canvas.image)


@lru_cache(maxsize=64)
def _shades(ink: str, ground: str) -> list[int]:
    """The palette's number for each strength of an ink on a ground, from none to full."""
    ramp = Image.new("RGB", (256, 1), ground)
    ramp.paste(ink, mask=Image.frombytes("L", ramp.size, bytes(range(256))))
    return list(in_palette(ramp).tobytes())
