import json
from dataclasses import replace
from pathlib import Path

import pytest

from data.railway_1825 import default_edition
from data.railway_1825.transcript import Transcript, replay
from engine.core.export import Discrepancy
from engine.railway_1825 import actions as do
from engine.railway_1825 import earnings
from engine.railway_1825.setup import Setup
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
    assert Setup(default_edition(), game.options).terms(len(game.header["players"])) == game.terms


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
