"""Our parsers either read any input or refuse it with a one-line error."""

import json
import sys
import time
import tomllib
from contextlib import suppress
from functools import cache, partial
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.cli import main
from bot.cli.sandbox import MOST_MEMORY, sandboxed
from bot.game import editions
from bot.messages.custom_ids import ControlRef, read_custom_id, write_custom_id
from bot.railway_1825 import parsing
from bot.registry import GAMES
from engine.core import Match, Refused, Unreadable
from engine.core.export import LARGEST, Discrepancy, Export, verify

without_health_checks = partial(settings, suppress_health_check=list(HealthCheck))
ODD_VALUES = st.sampled_from(
    [0, -1, 7, 10**9, 10**30, 0.5, "", "x", "Z99", "é" * 99, True, [], {}, [[]]]
)


# `custom_id`s

NUMBER = st.integers(0, 16**15 - 1)


@given(
    st.builds(ControlRef, NUMBER, NUMBER, st.none() | NUMBER, st.none() | NUMBER),
    st.lists(st.integers(-(16**24) + 1, 16**24 - 1), max_size=7),
)
def test_a_custom_id_is_read_as_it_was_written(ref, arguments):
    assert read_custom_id(write_custom_id("a.b-c", ref, arguments)) == (
        "a.b-c",
        ref,
        arguments,
    )


@given(st.lists(st.text("01f-٣_ x\n", max_size=2) | st.text("0f", max_size=26), max_size=7))
def test_any_accepted_custom_id_has_a_table_id_that_fits_the_database(parts):
    if found := read_custom_id(":".join(["mm.roll", *parts])):
        assert 0 <= found[1].table < 2**63
        assert read_custom_id(write_custom_id(*found)) == found


# 1825's hexes and routes

PIECES = (
    "V20",
    "v14",
    "V10",
    "Z99",
    ".c1",
    ".t0",
    "3",
    "2",
    "&",
    ":",
    ",",
    " ",
    " ",
    "-",
    "٣",
    "(",
)
ROUTE_TEXT = st.lists(st.sampled_from([*PIECES, "London", "none"])).map("".join) | st.text()


@given(ROUTE_TEXT)
def test_any_text_is_a_place_on_the_map_or_a_refusal(text):
    view = played("1825")[0].view()
    with suppress(Refused):
        assert parsing.read_hex(view, text) in view.setup.map.hexes
        assert parsing.read_city(view, text, []).partition(".")[0] in view.setup.map.hexes


@given(ROUTE_TEXT | ROUTE_TEXT.map(lambda text: f"{text}V20 V14{text}"))
def test_any_text_is_a_run_or_a_refusal(text):
    view = played("1825")[0].view()
    with suppress(Refused):
        for route in parsing.read_routes(view, text):
            assert len(route.hexes) >= 2
            assert set(route.trains) <= set(view.setup.trains)


# Editions and exports


@cache
def played(game_id):
    game = GAMES[game_id]
    rules, random = game.rules.load(game.edition(), {}), Random(1)
    seats = rules.table_sizes()[0]
    match = Match(rules, seats, "seed")
    if make := next(iter(game.computers.players.values()), None):
        match.play_out([make(rules, random) for _ in range(seats)], 15)
    return match, seats


def exported(game_id, *, stopped=True):
    match, seats = played(game_id)
    return Export.of(match, ["Ann"] * seats, stopped=stopped).model_dump(mode="json")


@st.composite
def mutated(draw, content):
    """A copy with one value, at any depth, replaced or taken out."""
    if not content or not isinstance(content, dict | list) or draw(st.integers(0, 11)) == 11:
        return draw(ODD_VALUES.filter(lambda odd: odd != content))
    key = draw(st.sampled_from(list(content if isinstance(content, dict) else range(len(content)))))
    copy = content.copy()
    if draw(st.integers(0, 11)) == 11:
        del copy[key]
    else:
        copy[key] = draw(mutated(content[key]))
    return copy


def as_toml(value):
    if isinstance(value, dict):
        pairs = ", ".join(f"{json.dumps(key)} = {as_toml(item)}" for key, item in value.items())
        return f"{{{pairs}}}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value)


@pytest.mark.parametrize("game", ["movie-maker", "casting"])
@without_health_checks(max_examples=30)
@given(data=st.data())
def test_a_mutated_edition_can_be_played_or_is_refused(game, data):
    game = GAMES[game]
    content = data.draw(
        mutated(tomllib.loads(game.edition_format.example())).filter(
            lambda value: isinstance(value, dict)
        )
    )
    text = "\n".join(f"{key} = {as_toml(value)}" for key, value in content.items())
    with suppress(Unreadable):
        assert Match(game.rules.load(game.edition_format.read(text), {}), 4, "seed").decisions()


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("a." * 40_000 + "a = 1", "nested more than 20"),
        ("[" + "'a' . " * 10_000 + "a]", "nested more than 20"),
        ("a = " + "[" * 30 + "]" * 30, "nested more than 20"),
        ("a = " + "{a = " * 9_000, "nested more than 20"),
        ("oscars = " + "9" * 9_000, "digits"),
        ("oscars = 0x" + "f" * 9_000, "a number is beyond"),
        ("oscars = nan", "a number is beyond"),
        (f"name = '{'x' * 9_000}'", "longer than 6,000"),
    ],
    ids=lambda value: value[:16],
)
def test_an_edition_past_a_limit_is_refused(tmp_path, text, named):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(Unreadable, match=named):
        editions.read(GAMES["movie-maker"], tmp_path / "a.toml")


@pytest.mark.parametrize("game", GAMES)
@without_health_checks(max_examples=25)
@given(data=st.data())
def test_an_export_with_altered_events_or_position_never_verifies(game, data):
    export, rules = exported(game), played(game)[0].rules
    verify(Export.read(json.dumps(export)), rules)
    moves = [(move, "events") for move in export["moves"][:3]]
    holder, key = data.draw(st.sampled_from([(export, "opening"), (export, "position"), *moves]))
    holder[key] = data.draw(mutated(holder[key]))
    with pytest.raises((Unreadable, Discrepancy)):
        verify(Export.read(json.dumps(export)), rules)


@pytest.mark.parametrize("game", GAMES)
@without_health_checks(max_examples=5)
@given(data=st.data())
def test_a_mutated_export_is_drawn_or_refused_in_a_line(game, data, tmp_path, capfd):
    export = exported(game, stopped=data.draw(st.booleans()))
    part = data.draw(st.sampled_from(["edition", "position", "options", "players", "moves"]))
    export[part] = data.draw(mutated(export[part]))
    (tmp_path / "a.json").write_text(json.dumps(export))
    failed = main(["render", str(tmp_path / "a.json"), "-o", str(tmp_path / "a.png")])
    out, err = capfd.readouterr()
    assert (out.count("\n"), err.count("\n")) == ((0, 1) if failed else (1, 0))


def without_a_table_that_its_kit_needs(game):
    game["options"]["kits"] = "R1"
    game["edition"]["numbers"]["sheet"]["limit_increase"] = {}


@pytest.mark.parametrize(
    ("corrupt", "named"),
    [
        (lambda game: game.update(texts=["x" * 5_000] * (LARGEST // 5_000)), "larger than 10 MB"),
        (lambda game: game.update(opening=[0] * 2_000_000), "more than 2,000,000 values"),
        (lambda game: game.update(edition=[0] * 50_000), "edition: it holds more than 50,000"),
        (lambda game: game.update(moves=[{"takes_back": 1}] * 100_001), "at most 100000"),
        (lambda game: game.update(opening=json.loads("[" * 21 + "]" * 21)), "nested more than 20"),
        (lambda game: game.update(players=["Ann"] * 101), "at most 100"),
        (lambda game: game.update(players=["x" * 101] * 2), "at most 100"),
        (lambda game: game["edition"].update(large_bank=10**16), "a number is beyond"),
        (without_a_table_that_its_kit_needs, "do not hold together"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_export_past_a_limit_is_refused(tmp_path, capfd, corrupt, named):
    corrupt(export := exported("1825"))
    (tmp_path / "a.json").write_text(json.dumps(export))
    assert main(["verify", str(tmp_path / "a.json")]) == 1
    assert named in capfd.readouterr().err


def test_work_that_would_never_end_is_given_up():
    with pytest.raises(Unreadable, match="gave up after"):
        sandboxed(partial(time.sleep, 600), seconds=0.05)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_work_that_would_take_all_the_memory_is_given_up():
    with pytest.raises(Unreadable, match="so much memory"):
        sandboxed(partial(bytes, 4 * MOST_MEMORY))
