import json
from dataclasses import replace
from pathlib import Path

import pytest

from data.railway_1825.transcript import Transcript, _play_line, replay
from engine.core import Refused, Unreadable
from engine.core.export import Discrepancy
from engine.railway_1825 import actions as do
from engine.railway_1825 import earnings
from engine.railway_1825.play import Play
from tests.engine.railway_1825.table import Table
from tests.replay_1825 import main

SHARED = Path(__file__).parents[4] / "shared"
GAMES = SHARED / "rules" / "1825" / "games"
NAMES = ["recorded-unit1-2p", "recorded-units12-3p", "generated-unit3-2p", "generated-units123-7p"]

pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason=f"the transcripts are in {SHARED}")


def read(name):
    return Transcript.read(GAMES / f"{name}.jsonl")


@pytest.mark.parametrize("name", NAMES)
def test_a_recorded_game_replays_figure_for_figure(name, capsys):
    assert main([str(GAMES / f"{name}.jsonl")]) == 0
    assert "the result agree" in capsys.readouterr().out


@pytest.mark.parametrize("name", NAMES)
def test_the_set_up_gives_the_figures_that_a_recorded_game_used(name):
    game = read(name)
    assert game.setup.terms(len(game.header["players"])) == game.terms


@pytest.mark.parametrize("name", NAMES)
def test_the_finder_legally_reaches_the_best_known_at_every_run(name):
    runs = [(view, line) for view, line in replay(read(name)) if line["do"] == "run"]
    assert len(runs) > 50
    for view, line in runs:
        best = earnings.best_routes(view)
        earnings.check_run(view, do.Run(best.routes))
        assert sum(earnings.revenues(view, do.Run(best.routes))) == best.revenue
        assert best.revenue >= max(line["revenue"], line.get("best_known", 0)), line["n"]


@pytest.mark.parametrize(
    ("number", "forgery", "complaint"),
    [
        (7, {"changes": {}}, "action 7 .*state.bank is 5245 .* rules give 5345"),
        (8, {"next": ["P2", "stock"]}, "action 8 .*next"),
        (9, {"by": "P2"}, "action 9 .*wait for"),
        (17, {"hex": "R22"}, "action 17 .*refused"),
        (20, {"revenue": 10}, "action 20 .*revenue is 10"),
        (22, {"price": 170}, "action 22 .*price is 170"),
    ],
)
def test_the_first_difference_is_named(number, forgery, complaint):
    game = read(NAMES[0])
    lines = [line | forgery if line["n"] == number else line for line in game.lines]
    with pytest.raises(Discrepancy, match=complaint):
        list(replay(replace(game, lines=lines)))


def test_a_wrong_score_or_a_bad_file_fails_the_command(tmp_path, capsys):
    game = read(NAMES[0])
    result = game.result | {"scores": game.result["scores"] | {"P1": 1}}
    forged = tmp_path / "forged.jsonl"
    forged.write_text("\n".join(map(json.dumps, [game.header, *game.lines, result])))
    assert main([str(forged)]) == 1
    assert "the result: scores.P1 is 1" in capsys.readouterr().err
    forged.write_text("[]")
    assert main([str(forged)]) == 1
    assert "not a transcript" in capsys.readouterr().err


@pytest.mark.parametrize("value", [None, [1]])
def test_a_field_of_the_wrong_shape_is_named(value):
    game = read(NAMES[0])
    for key in ("state", "trains_for_sale"):
        with pytest.raises(Unreadable):
            list(replay(replace(game, header=game.header | {key: value})))
    for forged in (game.lines[6] | {"changes": value}, value):
        with pytest.raises(Unreadable, match="action 7 "):
            list(replay(replace(game, lines=[*game.lines[:6], forged])))


def test_only_the_last_action_of_a_stopped_game_has_nobody_next():
    game = read(NAMES[0])
    result = {
        "ended_by": "stopped",
        "scores": {"P1": 1200, "P2": 1200},
        "state": game.header["state"] | {"bank": 4835},
    }
    buyer = {"cash": 1040, "certs": 2, "privates": ["C&W", "S&M"], "shares": {}}
    result["state"]["players"] = result["state"]["players"] | {"P1": buyer}
    first, last = game.lines[0], game.lines[1] | {"next": None}
    assert len(list(replay(replace(game, lines=[first, last], result=result)))) == 2
    with pytest.raises(Discrepancy, match=r"action 1 .*next"):
        list(replay(replace(game, lines=[first | {"next": None}, last], result=result)))


def test_a_recorded_receiver_may_spend_before_it_has_a_route_but_must_then_earn_it():
    table = Table().found("LBSC", holdings=(), pool=60, cash=0).operate("LBSC")
    table.refuses(do.Lease("2"), "could not earn")
    play, names = Play(table.rules.setup, table.state), ["P1", "P2", "P3"]
    line = {"round": "OR2.1", "by": "LBSC"}
    _play_line(play, names, line | {"do": "lease", "train": "2"})
    _play_line(play, names, line | {"do": "end_build"})
    with pytest.raises(Refused, match="must cover the £10"):
        _play_line(play, names, line | {"do": "run", "routes": [], "revenue": 0})
