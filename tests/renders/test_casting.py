import io

import pytest
from PIL import Image

from data.casting import default_edition
from engine.casting import LETTERS
from engine.casting import actions as do
from engine.core.phrases import ENGLISH
from engine.core.standings import standings
from renders.canvas import Canvas
from renders.casting import draw_credits, draw_line_up, draw_reveal, draw_ticket
from renders.lettering import Face, flowed, width
from renders.picture import LONGEST_ALT
from tests.engine.casting.table import CastingTable

NAMES = ["Ann", "Bob", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana"]
LONGEST = ["W" * 100, "猫" * 100, "🎬" * 100, "a b " * 24 + "a bc", "ก็" * 50]


def said(number):
    return f"Answer {number}"


@pytest.mark.parametrize("text", LONGEST, ids=range(len(LONGEST)))
def test_the_longest_answers_are_set_whole_and_inside_their_room(text):
    lines = flowed(text, Face.PLAIN, 24, 256)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(width(line, Face.PLAIN, 24) for line in lines) <= 256
    canvas = Canvas.blank(600, 600, "black")
    canvas.paragraph(text, 300, 300, Face.PLAIN, 38, "white", (256, 182))
    left, top, right, low = canvas.image.getbbox()
    assert (right - left <= 260, low - top <= 190) == (True, True)


def test_the_line_up_can_be_played_from_its_alt_text():
    table = CastingTable(8).ask().answer().cast()
    alt = draw_line_up(ENGLISH, table.view(), NAMES, said).alt
    for letter, candidate in zip(LETTERS, table.view().line_up, strict=True):
        assert f"{letter}: {candidate.looks}." in alt
    assert f"Hana under {LETTERS[table.ticket(7)]}" in alt
    sides = [side for tile in default_edition().tiles for side in (tile.actress, tile.actor)]
    assert 7 * max(len(f"C: {side.looks}. ") for side in sides) + 30 < LONGEST_ALT


def test_only_the_director_is_drawn_an_unfinished_placement():
    table = CastingTable().ask().answer()
    before = draw_line_up(ENGLISH, table.view(), NAMES, said)
    table.play(0, do.Place(1, 2))
    public, agents, directors = (
        draw_line_up(ENGLISH, table.view(s), NAMES, said) for s in (None, 1, 0)
    )
    assert public == agents == before
    assert (directors.png != before.png, "Bob under S" in directors.alt) == (True, True)


def test_a_ticket_shows_the_agents_own_face():
    view = CastingTable().view(1)
    one, other = draw_ticket(ENGLISH, view, 0), draw_ticket(ENGLISH, view, 6)
    assert (one.alt, one.png != other.png) == (f"Your face is C: {view.line_up[0].looks}.", True)


@pytest.mark.parametrize("players", [5, 8])
def test_the_reveal_tells_of_every_contract(players):
    table = CastingTable(players).ask()
    letters = [None, *(LETTERS[table.ticket(agent)] for agent in range(1, players))]
    table.play(1, do.Miss())
    table.answer().cast(right={2})
    cleo_and_dev = table.position.placement[2], table.position.placement[3]
    table.play(3, do.Miss())
    reveal = table.bet(0, 1).position.last
    picture = draw_reveal(ENGLISH, default_edition(), reveal, NAMES, said)
    cleo, dev = (LETTERS[face] for face in cleo_and_dev)
    paid = 4 if players == 5 else 5
    assert f"Ann cast 1 of {players - 2} correctly and earns $1m." in picture.alt
    assert f"Bob: no answer, really {letters[1]}, bet 0, earns $0" in picture.alt
    assert f"Cleo: cast as {cleo}, really {cleo}, bet 1, earns ${paid}m" in picture.alt
    assert f"Dev: cast as {dev}, really {letters[3]}, no bet, earns $0" in picture.alt
    reworded = draw_reveal(ENGLISH, default_edition(), reveal, NAMES, lambda number: "Other words")
    assert reworded.png != picture.png
    assert Image.open(io.BytesIO(picture.png)).width == 1200


def test_the_credits_put_leavers_last():
    table = CastingTable().round()
    table.play(0, do.Resign())
    table.play(1, do.Resign())
    assert draw_credits(
        ENGLISH, table.view(), NAMES[:4], standings(table.rules, table.view())
    ).alt == (
        "That’s a wrap: Cleo $2m, Dev $2m, Ann (left), Bob (left). Cleo and Dev share the win!"
    )
