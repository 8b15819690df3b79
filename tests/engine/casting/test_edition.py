import pytest

from data.casting import default_edition, default_edition_text, portrait, read_edition
from engine.casting import Casting
from engine.core import Unreadable


def test_the_box_holds_96_different_faces_and_96_different_questions():
    edition = default_edition()
    faces = [side for tile in edition.tiles for side in (tile.actress, tile.actor)]
    assert (len(edition.tiles), len(edition.cards)) == (48, 32)
    assert len({portrait(face.portrait).read_bytes() for face in faces}) == 96
    assert len({face.looks for face in faces}) == 96
    assert len({question for card in edition.cards for question in card}) == 96


@pytest.mark.parametrize(
    ("part", "kept", "reason"), [("tiles", 27, "7 families"), ("cards", 2, "8 questions")]
)
def test_an_edition_must_last_eight_players(part, kept, reason):
    edition = default_edition().model_dump(mode="json")
    with pytest.raises(Unreadable, match=reason):
        Casting.load(edition | {part: edition[part][:kept]}, {})


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [("actor-01", "../actor", "tiles.0.actor.portrait"), ("cards = [", "cards = ", "edition: ")],
)
def test_a_bad_edition_is_explained(old, new, reason):
    with pytest.raises(Unreadable, match=reason):
        read_edition(default_edition_text().replace(old, new))
