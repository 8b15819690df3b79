"""`backlot verify` and `backlot render`: checking and drawing an exported game."""

import argparse
import io
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from PIL import Image
from pydantic import ValidationError

from bot.cli.common import AddParser
from bot.cli.sandbox import sandboxed
from bot.game import NewerRules, Words
from bot.game.storyboard import storyboard
from bot.hosting.english import count, listed
from bot.hosting.failure import Failure
from bot.messages.text import one_line
from bot.registry import COMMAND_LINES, GAMES
from engine.core import Unreadable
from engine.core.export import LARGEST, AnyRules, Export, ExportedMove, replay, too_large, verify
from engine.core.standings import standings
from renders.animation import Format, animate
from renders.picture import Picture

_ANIMATED: dict[str, Format] = {".gif": "gif", ".webp": "webp"}


def declare(add: AddParser) -> None:
    parser = add("verify", help="replay an export, checking every rule and roll")
    parser.add_argument("file", type=Path)
    parser.set_defaults(perform=check)

    parser = add("render", help="draw an exported game")
    parser.add_argument("file", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="IMAGE")
    parser.add_argument("--move", type=int, metavar="N", help="0 is the set-up; default: the last")
    parser.add_argument("--picture", metavar="NAME", help="what to draw; default: the table")
    parser.add_argument("--animate", action="store_true", help="the whole game, as GIF or WebP")
    parser.set_defaults(perform=draw)


def check(options: argparse.Namespace) -> None:
    moves = sandboxed(partial(_verified, _read(options.file)))
    print(f"Verified: {count(moves, 'move')} keep to the rules and to the seed.")


def draw(options: argparse.Namespace) -> None:
    if options.animate:
        _write_animation(options)
        return
    picture = sandboxed(partial(_drawn, _read(options.file), options.picture, options.move))
    if options.output.suffix.lower() == ".png":
        options.output.write_bytes(picture.png)
    else:
        try:
            Image.open(io.BytesIO(picture.png)).convert("RGB").save(options.output)
        except (ValueError, KeyError):
            raise Failure(f"{options.output}: end the name in .png, .jpg or .webp") from None
    print(one_line(picture.alt))


def _write_animation(options: argparse.Namespace) -> None:
    if options.picture is not None or options.move is not None:
        raise Failure("--animate draws the whole game, so it takes neither --move nor --picture")
    if (kind := _ANIMATED.get(options.output.suffix.lower())) is None:
        raise Failure(f"{options.output}: end an animation's name in .gif or .webp")
    content, alt = sandboxed(partial(_animated, _read(options.file), kind))
    options.output.write_bytes(content)
    print(one_line(alt))


def _animated(text: str, kind: Format) -> tuple[bytes, str]:
    export, rules = _open(text)
    if export.seed is None:
        raise Failure("a game that is still being played can be drawn only as it stands")
    *_, match = replay(export, rules)
    game, words = GAMES[export.game], _words(export, rules, match.view())
    frames = [
        planned.drawn(*game.pictures.draw(rules, planned.words, planned.spec))
        for planned in storyboard(game, match, words)
    ]
    alt = f"An animation of {game.title}, played by {listed(words.names)}."
    return animate(frames, kind), alt


def _verified(text: str) -> int:
    export, rules = _open(text)
    verify(export, rules)
    return len(export.moves)


def _drawn(text: str, name: str | None, move: int | None) -> Picture:
    export, rules = _open(text)
    pictures = COMMAND_LINES[export.game].pictures
    name = name or next(iter(pictures))
    if name not in pictures:
        raise Failure(f"--picture can be {listed(pictures, 'or')}")
    last = len(export.moves)
    move = last if move is None else move
    if not 0 <= move <= last:
        raise Failure(f"--move can be 0 to {last} for this game")
    view, told = _at_move(export, rules, move)
    is_whole = name in COMMAND_LINES[export.game].from_whole_game
    events = [event for events in told for event in events] if is_whole else told[-1]
    return pictures[name](view, _words(export, rules, view, is_last=move == last), events)


def _words(export: Export, rules: AnyRules, view: Any, *, is_last: bool = True) -> Words:
    """A game that was played at no table has the standings that its rules give."""
    placed = export.standings if is_last else []
    if placed and sorted(row.seat for row in placed) != list(range(len(rules.scores(view)))):
        raise Unreadable("not a Backlot export: its standings do not have each seat once")
    if not placed and rules.outcome(view):
        placed = standings(rules, view)
    return Words(export.players, dict(enumerate(export.texts)), placed)


def _at_move(export: Export, rules: AnyRules, move: int) -> tuple[Any, list[Any]]:
    """The view after a move, and the events of the set-up and of each move up to there.

    For a game that is still being played, only the last move's events.
    """
    if export.seed is not None:
        match = next(islice(replay(export, rules), move, None))
        return match.view(), [match.opening, *(made.events for made in match.moves)]
    if move < len(export.moves):
        raise Failure("a game that is still being played can be drawn only as it stands")
    try:
        told = [made.events for made in export.moves if isinstance(made, ExportedMove)]
        last = rules.events.validate_python(told[-1] if told else export.opening)
        return rules.spectate(export.position), [last]
    except ValidationError as error:
        raise Unreadable.because("not a Backlot export", error) from None


def _read(path: Path) -> str:
    with path.open("rb") as file:
        if len(content := file.read(LARGEST + 1)) > LARGEST:
            raise too_large()
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable(
            f"{path} is not a Backlot export, or else must be saved as UTF-8"
        ) from None


def _open(text: str) -> tuple[Export, AnyRules]:
    export = Export.read(text)
    try:
        rules = GAMES[export.game].rules_for(export.rules_version)
    except (KeyError, NewerRules):
        raise Unreadable(
            f"this Backlot cannot play {export.game!r} version {export.rules_version}"
        ) from None
    return export, rules.load(export.edition, export.options)
