import json
import re
import tomllib

import pytest

from bot.cli import main
from bot.game import editions
from bot.registry import GAMES
from data.movie_maker import default_edition, read_edition
from engine.core import Match, Unreadable
from engine.core.export import Export
from engine.core.phrases import ENGLISH
from engine.movie_maker import Greedy, MovieMaker
from engine.movie_maker.edition import SquareKind
from engine.movie_maker.ignored_fields import ignored_fields
from renders.movie_maker.cards import summary
from tests.edition_files import PRICED_ODEON, RICH, TEXT, with_squares
from tests.made_up_language import MadeUp, in_english

GAME = GAMES["movie-maker"]
NO_RETAKE = TEXT.replace('kind = "retake"', 'kind = "flop"')


def ignored(text):
    found = ignored_fields(read_edition(text), default_edition())
    return [ENGLISH(fault).partition(":")[0] for fault in found]


@pytest.mark.parametrize("kind", sorted(set(SquareKind) - {"locations", "bearer"}))
def test_an_amount_counts_on_no_other_square(kind):
    number = [square.kind for square in default_edition().board].index(kind)
    text = TEXT.replace(f'kind = "{kind}"', f'kind = "{kind}", amount = 1000', 1)
    assert ignored(text) == [f"board.{number}.amount"]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (TEXT, []),
        (TEXT.replace('kind = "flop"', 'kind = "box-office"'), ["board.30.kind"]),
        (TEXT.replace('genre = "horror"', 'genre = "epic"'), ["genres.5"]),
        (TEXT.replace("locations = 28", "locations = 3"), ["genres.0.locations"]),
        (NO_RETAKE, []),
        (NO_RETAKE.replace("retake = 100_000", "retake = 90_000"), ["prices.retake"]),
        (TEXT.replace('"oscar"', '"flop"').replace("oscars = 6", "oscars = 5"), ["oscars"]),
        (
            TEXT.replace('"charity"', '"flop"').replace("break = 200", "break = 300"),
            ["prices.publicity_break"],
        ),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_other_fields_that_play_would_ignore(text, fields):
    assert ignored(text) == fields


def test_a_stars_billing_is_shown_if_it_says_something():
    edition = read_edition(TEXT.replace('billing = "Epic"', 'billing = "Matinee idol"', 1))
    assert ENGLISH(summary(edition, "richard-c-redford")).startswith(
        "male star (Matinee idol), adds"
    )
    assert ENGLISH(summary(edition, "turk-logan")).startswith("male star, adds")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PRICED_ODEON, "board.4.amount: play would ignore an amount on Odeon. Remove it, and set"),
        (with_squares(27), "board: it needs at least 28, and has 27"),
        (with_squares(49), "board: it may have 48 at most, and has 49"),
        (TEXT.replace('"Odeon"', "“Odeon”"), "Use straight quotes"),
        (TEXT.replace("750_000", "750,000"), "starting_cash = 750,000. Write money as"),
        (TEXT.replace("750_000", "£750k"), "Write money as"),
        (TEXT.replace("    { kind", "\xa0\xa0{ kind"), "non-breaking space"),
        (TEXT.replace("rent =", "rnet ="), "prices.rnet: this game has no such field"),
        (TEXT.replace("face = 30_000", "face = 30_500"), "(see Otis P. Goopher)"),
        (TEXT.replace("oscars = 6", 'oscars = "6"'), "oscars: it takes a whole number"),
        (TEXT + "oscars = 5", "prices.oscars: this game has no such field"),
        ("{\\rtf1\\ansi " + TEXT, "Save it as plain text"),
        (json.dumps(tomllib.loads(TEXT), indent=2), "TOML, not JSON"),
        (GAMES["casting"].edition_format.example(), "cards: this game has no such field"),
    ],
    ids=lambda value: value if len(value) < 100 else "",
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Unreadable, match=re.escape(cause)):
        editions.check(GAME, text.encode())


@pytest.mark.parametrize(
    "text",
    [
        PRICED_ODEON,
        with_squares(27),
        TEXT.replace("750_000", "750,000"),
        TEXT + "title = [",
        TEXT.replace("rent =", "rnet ="),
        TEXT.replace("face = 30_000", "face = 30_500"),
        TEXT.replace("rent = 50_000", "rent = -1"),
        TEXT.replace('kind = "flop"', 'kind = "flip"'),
        TEXT.replace('genre = "epic"', 'genre = "opera"'),
        TEXT.replace("Turk Logan", "@everyone"),
    ],
    ids=lambda value: "",
)
def test_a_fault_can_be_said_in_another_language_than_the_command_lines(text):
    with pytest.raises(Unreadable) as caught:
        editions.check(GAME, text.encode())
    said = MadeUp()(caught.value.problem)
    assert MadeUp.padding in said
    assert str(caught.value) == f"edition: {in_english(said)}"


def test_a_casting_card_that_is_a_question_short_is_named():
    text = GAMES["casting"].edition_format.example()
    with pytest.raises(Unreadable, match=r"cards\.0\.2"):
        editions.check(GAMES["casting"], re.sub(r".*school report.*\n", "", text).encode())


def test_an_export_that_pinned_an_ignored_field_still_verifies(tmp_path):
    match = Match(MovieMaker(read_edition(PRICED_ODEON)), 2, "seed")
    match.play_out([Greedy()] * 2)
    path = tmp_path / "game.json"
    path.write_text(Export.of(match, ["Ann", "Bob"]).model_dump_json(), encoding="utf-8")
    assert main(["verify", str(path)]) == 0


@pytest.mark.parametrize(("typed", "squares"), [("editions/movie-maker/a.toml", 28), ("a", 48)])
def test_simulate_tries_an_edition(tmp_path, monkeypatch, capsys, typed, squares):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "editions" / GAME.id).mkdir(parents=True)
    (folder / "a.toml").write_text(with_squares(squares, RICH), encoding="utf-8")
    command = ["simulate", GAME.id, "--games", "1", "--json", "--out", "out"]
    assert main([*command, "--option", f"edition={typed}"]) == 0
    assert json.loads(capsys.readouterr().out)["finished"] == 1
    edition = json.loads(next((tmp_path / "out").iterdir()).read_bytes())["edition"]
    assert (len(edition["board"]), edition["prices"]["starting_cash"]) == (squares, 2_000_000)


@pytest.mark.parametrize(
    ("game", "typed", "cause"),
    [
        (GAME.id, "odeon.toml", "odeon.toml: edition: board.4.amount"),
        (GAME.id, "missing.toml", "missing.toml: it cannot be read (No such file"),
        (GAME.id, "", "name a file"),
        ("1825", "odeon.toml", "has no editions"),
    ],
)
def test_simulate_refuses_a_bad_edition(tmp_path, monkeypatch, capsys, game, typed, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "odeon.toml").write_text(PRICED_ODEON, encoding="utf-8")
    assert main(["simulate", game, "--option", f"edition={typed}"]) == 1
    assert cause in capsys.readouterr().err
