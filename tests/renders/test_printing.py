"""The quick ways of drawing give what Pillow's plain ways would."""

import io
from random import Random

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageStat

from data.fonts import font_path
from renders import glyphs
from renders.canvas import Canvas
from renders.lettering import Face
from renders.overprint import Overprint
from renders.palette import Ink, in_palette
from renders.png import Scanlines, encode
from renders.props import dot


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (300, 200)])
def test_a_png_reads_back_the_same(size):
    image = in_palette(Image.frombytes("RGB", size, Random(0).randbytes(3 * size[0] * size[1])))
    Image.open(io.BytesIO(encode(image))).verify()
    read = Image.open(io.BytesIO(encode(image)))
    assert (read.size, read.convert("RGB").tobytes()) == (size, image.convert("RGB").tobytes())


@pytest.mark.parametrize("font", [Face.PLAIN, Face.BILL])
@pytest.mark.parametrize("text", ["AVATAR To Wyatt", "£1.25m", "Émile 11", "office"])
def test_text_put_together_from_letters_is_as_freetype_sets_it(font, text):
    face, (ours, theirs) = ImageFont.truetype(font_path(font), 40), blank_masks()
    glyphs.draw(ours, 0, 50, text, font, 40)
    ImageDraw.Draw(theirs).text((0, 50), text, 255, face, anchor="ls")
    assert glyphs.length(text, font, 40) == pytest.approx(face.getlength(text), abs=0.5)
    assert ink_in(ImageChops.difference(ours, theirs)) < 0.05 * ink_in(theirs)


def blank_masks():
    return Image.new("L", (400, 70)), Image.new("L", (400, 70))


def ink_in(mask):
    return ImageStat.Stat(mask).sum[0]


def test_printing_on_a_plain_ground_is_as_blending_in_full_colour():
    def sign(canvas):
        canvas.put(dot(Ink.BLUE, 40), 30, 30)
        canvas.text("Action!", 150, 30, Face.SHOW, 40, Ink.CRIMSON)

    blended = Canvas.blank(260, 60, Ink.PAPER)
    still = in_palette(blended.image)
    sign(blended)
    for _ in ("cold", "cached"):
        printed = Overprint(Scanlines.of(still))
        sign(printed.over(Ink.PAPER))
        assert printed.image.tobytes() == in_palette(blended.image).tobytes() != still.tobytes()


def test_a_sprite_is_blended_with_what_lies_under_it():
    blended = Canvas.blank(60, 60, Ink.PAPER)
    printed = Overprint(Scanlines.of(in_palette(blended.image)))
    for canvas in (blended, printed):
        canvas.put(dot(Ink.BLUE, 40), 30, 30)
    assert printed.image.tobytes() == in_palette(blended.image).tobytes()
