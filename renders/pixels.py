"""Pasting by Pillow's core images.

A board takes about 150 small pastes, and `Image.paste` spends four times as long on checking its
arguments as on the pixels.
"""

from collections.abc import Iterable

from PIL import Image

from renders.palette import palette

ANY_INK = [0, *[255] * 255]


def paste(
    image: Image.Image,
    source: Image.Image,
    corner: tuple[int, int],
    mask: Image.Image | None = None,
) -> None:
    """Paste `source` into `image` at a corner. The two must have the same mode."""
    pixels = source.im
    box = _box(corner, pixels.size)
    if mask is None:
        image.im.paste(pixels, box)
    else:
        image.im.paste(pixels, box, mask.im)


def paste_shaded(
    image: Image.Image, shades: list[int], corner: tuple[int, int], mask: Image.Image
) -> None:
    """Wherever the mask has any ink, put the shade that has the number of its level."""
    levels = mask.im
    image.im.paste(levels.point(shades, "P"), _box(corner, levels.size), levels.point(ANY_INK, "1"))


def add_shapes(mask: Image.Image, shapes: Iterable[tuple[Image.Image, int, int]]) -> None:
    """Add shapes to a mask. Each shape comes with its left and top."""
    add = mask.im.paste
    for shape, left, top in shapes:
        pixels = shape.im
        wide, tall = pixels.size
        add(255, (left, top, left + wide, top + tall), pixels)


def blend(image: Image.Image, sprite: Image.Image, corner: tuple[int, int]) -> None:
    """Put a sprite in mode RGBA on an image that is in our palette."""
    pixels, whole = sprite.im, image.im
    box = _box(corner, pixels.size)
    under = whole.crop(box).convert("RGB")
    under.paste(pixels, (0, 0, *pixels.size), pixels)
    whole.paste(under.convert("P", Image.Dither.NONE, palette().im), box)


def _box(corner: tuple[int, int], size: tuple[int, int]) -> tuple[int, int, int, int]:
    (left, top), (wide, tall) = corner, size
    return left, top, left + wide, top + tall
