"""Pasting onto images that are in our palette."""

from PIL import Image

from renders.palette import palette

ANY_INK = [0, *[255] * 255]


def paste_shaded(
    image: Image.Image, shades: list[int], corner: tuple[int, int], mask: Image.Image
) -> None:
    """Wherever the mask has any ink, put the shade that has the number of its level."""
    image.paste(mask.point(shades, "P"), corner, mask.point(ANY_INK, "1"))


def blend(image: Image.Image, sprite: Image.Image, corner: tuple[int, int]) -> None:
    """Put a sprite in mode RGBA on the image."""
    left, top = corner
    under = image.crop((left, top, left + sprite.width, top + sprite.height)).convert("RGB")
    under.paste(sprite, mask=sprite)
    image.paste(under.quantize(palette=palette(), dither=Image.Dither.NONE), corner)
