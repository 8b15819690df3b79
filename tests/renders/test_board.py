"""What Movie Maker's board shows of a run of rolls, and of the race."""

from PIL import ImageChops, ImageColor

from engine.core.phrases import ENGLISH
from engine.movie_maker import actions as do
from renders.movie_maker import draw_board
from renders.movie_maker.layout import INSIDE, LANE, SIZE, places
from renders.palette import Ink
from tests.engine.movie_maker.table import ANN, BOB, EDITION, EPIC, MovieMakerTable
from tests.renders.test_pictures import opened, seat_ink

NAMES = ["Ann", "Bob", "Cleo", "Dev", "Eve", "Flo"]


def board(table, events=()):
    return draw_board(ENGLISH, table.view(None), NAMES[: len(table.position.producers)], events)


def run_of(table, *squares):
    return [event for square in squares for event in table.land(square).events]


def inks_beside(image, square):
    """The inks in the lane beside a square on the bottom side."""
    x, y = places(len(EDITION.board))[square].centre[0], SIZE - INSIDE + LANE // 2
    return {colour for _, colour in image.crop((x - 30, y - 10, x + 30, y + 10)).getcolors()}


def test_an_earlier_landing_of_a_run_is_marked_in_its_rollers_colour():
    table = MovieMakerTable(turns="long")
    events = run_of(table, "Director Loss", "Publicity Break")
    assert seat_ink(ANN) in inks_beside(opened(board(table, events)), 28)
    assert seat_ink(ANN) not in inks_beside(opened(board(table, table.events)), 28)


def test_the_landings_of_several_producers_are_told_in_order():
    table = MovieMakerTable()
    alt = board(table, run_of(table, "Director Loss", "Bad Weather")).alt
    assert alt.endswith("Ann landed on (1) Director Loss. Bob landed on (2) Bad Weather.")


def test_the_screen_shows_only_what_the_last_roll_did():
    table = MovieMakerTable(turns="long")
    alt = board(table, run_of(table, "Bank to Pay Bearer", "Publicity Break")).alt
    assert alt.startswith("Movie Maker board. Ann rolled 2: Publicity Break. Nothing happens. 48")


def test_the_screen_shows_how_many_locations_were_bought():
    table = MovieMakerTable(turns="long")
    events = [*run_of(table, "2 Locations"), *table.play(ANN, do.Buy(2)).events]
    assert (
        "2 Locations. Buys 2 for £100k. 48 cards left. 26 locations left."
        in board(table, events).alt
    )


def test_a_producer_one_location_short_is_shown_with_what_the_film_is_worth():
    table = MovieMakerTable(6).give(BOB, cards=EPIC.cards, locations=3, cash=0)
    assert "worth £650k, 1 short of a £6.5m film." in board(table).alt


def test_only_a_film_that_lacks_one_thing_at_most_is_lit():
    def gold(locations):
        table = MovieMakerTable(6).give(BOB, cards=EPIC.cards, locations=locations, cash=0)
        counts = {colour: pixels for pixels, colour in opened(board(table)).getcolors()}
        return counts[ImageColor.getrgb(Ink.GOLD)]

    assert gold(3) - gold(2) > 2000 > abs(gold(2) - gold(1))


def test_the_locations_left_are_on_the_board():
    many, few = (opened(board(MovieMakerTable().arrange(locations_left=left))) for left in (28, 3))
    assert ImageChops.difference(many, few).getbbox()
