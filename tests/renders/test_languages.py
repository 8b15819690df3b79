"""Pictures in a language whose words are longer than English's."""

import pytest

from data.fonts import coverage
from engine.core.phrases import ENGLISH
from renders.casting import draw_line_up, draw_ticket
from renders.lettering import Face, flowed, printable, width, wrapped
from renders.movie_maker import draw_board, draw_hand, draw_lot
from tests.engine.casting.table import CastingTable
from tests.engine.movie_maker.table import ANN, EDITION, MovieMakerTable
from tests.made_up_language import MadeUp

NAMES = ["Ann", "Bob", "Cy", "Dee"]
CARDS = ["six-guns-to-sundown", "rosa-lee", "solomon-galt"]
PICTURES = {
    "board": lambda say: draw_board(say, MovieMakerTable(4).view(None), NAMES),
    "hand": lambda say: draw_hand(
        say, EDITION, MovieMakerTable().give(ANN, cards=CARDS)[ANN], NAMES
    ),
    "lot": lambda say: draw_lot(say, EDITION, CARDS[0], 10_000),
    "line-up": lambda say: draw_line_up(say, CastingTable().ask().view(), NAMES, str),
    "ticket": lambda say: draw_ticket(say, CastingTable().view(), 0),
}


@pytest.mark.parametrize("draw", PICTURES.values(), ids=PICTURES)
def test_a_picture_is_in_its_own_language_whatever_was_drawn_before(draw):
    english, other = draw(ENGLISH), draw(MadeUp())
    assert other.png != english.png
    assert other.alt != english.alt
    assert draw(ENGLISH) == english


@pytest.mark.parametrize("face", Face)
def test_each_face_has_the_letters_and_marks_of_every_language(face):
    needed = "áàâãäçéèêëíîïñóôõöúùûüßœ¿¡«»„“”\xa0"
    assert [one for one in needed + needed.upper() if ord(one) not in coverage(face)] == []


def test_no_line_ends_at_a_no_break_space():
    words = ("Gagne", "250\xa0k£\xa0!")
    text, room = printable(" ".join(words), ""), width("Gagne 250", Face.PLAIN, 40)
    assert flowed(text, Face.PLAIN, 40, room) == wrapped(text, Face.PLAIN, 40, room) == words
