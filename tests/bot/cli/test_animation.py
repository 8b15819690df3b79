"""`backlot render --animate`, and the frames that it is made of."""

import io
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from bot.cli import main
from bot.game import Words
from bot.game.storyboard import MOST_FRAMES, storyboard
from bot.registry import GAMES
from engine.core.export import Export, replay
from engine.core.standings import standings
from renders.animation import Frame, animate
from renders.picture import Picture

EXPORTS = Path(__file__).parents[2] / "releases" / "0.1.0"


@pytest.mark.parametrize("name", ["movie-maker", "1825", "casting"])
def test_a_replay_is_short_and_runs_from_the_start_to_the_winner(name):
    export, game = Export.read((EXPORTS / f"{name}-over.json").read_text("utf-8")), GAMES[name]
    rules = game.rules_for(export.rules_version).load(export.edition, export.options)
    *_, match = replay(export, rules)
    frames = storyboard(game, match, Words(export.players, {}, standings(rules, match.view())))

    assert 5 <= len(frames) <= MOST_FRAMES + 1
    assert sum(frame.seconds for frame in frames) < 36
    progress = [frame.progress for frame in frames]
    assert progress == sorted(set(progress))
    assert progress[0] < 0.25
    assert export.players[export.outcome.winners[0]] in frames[-1].caption
    for frame in frames[-2:-1]:
        assert len(game.pictures.draw(rules, Words(export.players), frame.spec)) == 1


def test_render_animates_an_export(tmp_path, capsys):
    output = tmp_path / "game.gif"
    assert main(["render", str(EXPORTS / "casting-over.json"), "-o", str(output), "--animate"]) == 0
    assert "An animation of Casting" in capsys.readouterr().out
    with Image.open(output) as image:
        assert (image.format, image.n_frames) == ("GIF", 5)


@pytest.mark.parametrize(
    ("export", "arguments", "problem"),
    [
        ("over", ["-o", "game.png"], ".gif or .webp"),
        ("over", ["-o", "game.gif", "--move", "0"], "neither --move"),
        ("playing", ["-o", "game.gif"], "still being played"),
    ],
)
def test_what_cannot_be_animated_is_refused(
    export, arguments, problem, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    assert main(["render", str(EXPORTS / f"casting-{export}.json"), "--animate", *arguments]) == 1
    assert problem in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("kind", ["gif", "webp"])
def test_frames_are_left_out_until_the_file_is_small_enough(kind):
    noise = (Image.frombytes("RGB", (100, 100), Random(n).randbytes(30_000)) for n in range(16))
    frames = [Frame(Picture.of("noise", image, "").png, "", 0, 1) for image in noise]
    largest = len(animate(frames, kind)) // 2
    small = animate(frames, kind, largest)
    assert len(small) <= largest
    assert Image.open(io.BytesIO(small)).n_frames == 5
