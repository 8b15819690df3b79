import pytest
from PIL import features

from renders.lettering import Face, _runs, width


@pytest.mark.skipif(not features.check("raqm"), reason="Arabic is printed only with FriBiDi")
@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("مريم حسن went bankrupt.", ["مريم حسن", " went bankrupt."]),
        ("مريم حسن TV", ["TV", "مريم حسن "]),
    ],
)
def test_mixed_text_runs_in_the_direction_of_most_of_its_letters(text, runs):
    assert [run for _, run in _runs(text, Face.PLAIN)] == runs


@pytest.mark.parametrize("face", Face)
def test_a_no_break_space_is_as_wide_as_a_space(face):
    assert width("Action\xa0!", face, 60) == width("Action !", face, 60)
