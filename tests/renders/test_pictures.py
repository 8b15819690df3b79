import io
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageColor

from engine.core.phrases import ENGLISH
from engine.movie_maker.edition import SquareKind
from renders.lettering import Face, label, printable
from renders.movie_maker import draw_board, draw_hand, draw_poster, icons
from renders.movie_maker.layout import places
from renders.palette import SEAT_INKS, palette
from tests.engine.movie_maker.table import ANN, BOB, EDITION, EPIC, MovieMakerTable

NAMES = ["Ann", "W" * 32, "山田 太郎", "محمد علي", "𝓩𝓸𝓮 🎬", "ᏣᎳᎩ"]


def opened(picture):
    return Image.open(io.BytesIO(picture.png)).convert("RGB")


def inks_on(image, square):
    x, y = places(len(EDITION.board))[square].centre
    return {colour for _, colour in image.crop((x - 54, y - 54, x + 54, y + 54)).getcolors()}


def seat_ink(seat):
    return ImageColor.getrgb(SEAT_INKS[seat][0])


def test_six_cameras_fit_on_one_square():
    board = opened(draw_board(ENGLISH, MovieMakerTable(6).view(None), NAMES))
    assert {seat_ink(seat) for seat in range(6)} <= inks_on(board, 0)


def test_a_company_shows_its_owner():
    table = MovieMakerTable(6)
    assert seat_ink(BOB) not in inks_on(opened(draw_board(ENGLISH, table.view(None), NAMES)), 4)
    table.give(BOB, companies=["Odeon"])
    assert seat_ink(BOB) in inks_on(opened(draw_board(ENGLISH, table.view(None), NAMES)), 4)


@pytest.mark.parametrize("square", sorted({square.name for square in EDITION.board}))
def test_every_landing_is_drawn_and_described(square):
    table = MovieMakerTable(6).give(
        ANN, films=[EPIC], cards=["mind-the-vicar", "rosa-lee"], locations=1
    )
    picture = draw_board(ENGLISH, table.land(square).view(None), NAMES, table.events)
    assert f"Ann rolled 2: {square}" in picture.alt
    assert len(picture.alt) <= 1024
    assert len(picture.png) < 400_000


def test_drawing_leaves_no_trace_in_the_caches():
    table = MovieMakerTable(6)
    start = table.view(None)
    before = draw_board(ENGLISH, start, NAMES)
    draw_board(ENGLISH, table.land("Production Card").view(None), NAMES, table.events)
    assert draw_board(ENGLISH, start, NAMES) == before


def test_a_long_name_stays_in_its_column():
    view = MovieMakerTable(2).view(None)
    short, long = (opened(draw_board(ENGLISH, view, ["Ann", name])) for name in ("B", "W" * 32))
    left, _, right, _ = ImageChops.difference(short, long).getbbox()
    assert right - left <= 204


@pytest.mark.parametrize("face", Face)
@pytest.mark.parametrize("text", ["W" * 200, "山" * 32, "🎬" * 32, "a b " * 30])
def test_text_always_fits_its_room(face, text):
    assert label(text, face, 40, 200).width <= 200
    whole, other = (label(text[:31] + last, face, 40, 400, True) for last in "iW")
    assert whole.width <= 400
    assert whole.mask.tobytes() != other.mask.tobytes()


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Zoë Ångström", "Zoë Ångström"),
        ("Дмитрий 김민준 さくら", "Дмитрий 김민준 さくら"),
        ("𝓩𝓸𝓮", "Zoe"),
        ("Al\u202e\u200b 👍🏽", "Al 👍"),
        ("ᏣᎳᎩ", "Producer 1"),
        ("\u200b", "Producer 1"),
    ],
)
def test_a_name_is_printed_with_no_empty_boxes(name, printed):
    assert printable(name, "Producer 1") == printed


def test_every_kind_of_square_has_its_own_icon_and_the_palette_fits_a_png():
    drawn = {icons.icon(icons.SQUARES[kind][0], 40).tobytes() for kind in SquareKind}
    assert len(drawn) == len(SquareKind)
    assert len(palette().getpalette()) <= 3 * 256


def test_a_hand_grows_to_hold_every_card():
    table = MovieMakerTable(6)
    few = opened(draw_hand(ENGLISH, EDITION, table[ANN], NAMES))
    many = opened(draw_hand(ENGLISH, EDITION, table.give(ANN, cards=EDITION.cards)[ANN], NAMES))
    assert many.height - few.height == 11 * 420


def test_every_story_has_a_poster_that_says_who_is_in_it():
    for story in EDITION.stories:
        film = replace(EPIC, story=story.id, oscar=True)
        alt = draw_poster(ENGLISH, EDITION, MovieMakerTable()[BOB], film, NAMES).alt
        assert f"Turk Logan and Caron Myers in {story.name}" in alt
