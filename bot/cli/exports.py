"""`backlot verify` and `backlot render`: checking and drawing an exported game."""

import argparse
import io
import json
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from PIL import Image
from pydantic import ValidationError

from bot.cli.common import AddParser, Failure
from bot.cli.confinement import confined
from bot.game import AnyGame, Words
from bot.registry import GAMES
from bot.ui.text import one_line
from engine.core import Unreadable
from engine.core.export import LARGEST, AnyRules, Export, ExportedMove, replay, too_large, verify
from engine.core.words import count, listed
from renders.picture import Picture


def declare(add: AddParser) -> None:
    parser = add("verify", help="replay an export, checking every rule and roll")
    parser.add_argument("file", type=Path)
    parser.set_defaults(perform=check)

    parser = add("render", help="draw an exported game")
    parser.add_argument("file", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="IMAGE")
    parser.add_argument("--move", type=int, metavar="N", help="0 is the set-up; default: the last")
    parser.add_argument("--picture", metavar="NAME", help="what to draw; default: the table")
    parser.set_defaults(perform=draw)


def check(options: argparse.Namespace) -> None:
    moves = confined(partial(_verified, _read(options.file)))
    print(f"Verified: {count(moves, 'move')} keep to the rules and to the seed.")


def draw(options: argparse.Namespace) -> None:
    picture = confined(partial(_drawn, _read(options.file), options.picture, options.move))
    if options.output.suffix.lower() == ".png":
        options.output.write_bytes(picture.png)
    else:
        try:
            Image.open(io.BytesIO(picture.png)).convert("RGB").save(options.output)
        except (ValueError, KeyError):
            raise Failure(f"{options.output}: end the name in .png, .jpg or .webp") from None
    print(one_line(picture.alt))


def _verified(text: str) -> int:
    export, _, rules = _open(text)
    verify(export, rules)
    return len(export.moves)


def _drawn(text: str, name: str | None, move: int | None) -> Picture:
    export, game, rules = _open(text)
    name = name or next(iter(game.pictures))
    if name not in game.pictures:
        raise Failure(f"--picture can be {listed(game.pictures, 'or')}")
    last = len(export.moves)
    move = last if move is None else move
    if not 0 <= move <= last:
        raise Failure(f"--move can be 0 to {last} for this game")
    view, events = _at_move(export, rules, move)
    return game.pictures[name](view, Words(export.players, export.texts), events)


def _at_move(export: Export, rules: AnyRules, move: int) -> tuple[Any, Any]:
    if export.seed is not None:
        match = next(islice(replay(export, rules), move, None))
        return match.view(), match.moves[-1].events if match.moves else match.opening
    if move < len(export.moves):
        raise Failure("a game that is still being played can be drawn only as it stands")
    try:
        told = [one.events for one in export.moves if isinstance(one, ExportedMove)]
        events = rules.events.validate_python(told[-1] if told else export.opening)
        return rules.spectate(export.position), events
    except ValidationError as error:
        raise Unreadable.because("not a Backlot export", error) from None


def _read(path: Path) -> str:
    with path.open("rb") as file:
        if len(content := file.read(LARGEST + 1)) > LARGEST:
            raise too_large()
    try:
        # JSON's own rules tell UTF-8 from UTF-16, which is what Windows' shell redirects to.
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise Unreadable(f"{path} is not a Backlot export: it is not text") from None


def _open(text: str) -> tuple[Export, AnyGame, AnyRules]:
    export = Export.read(text)
    game = GAMES.get(export.game)
    if game is None or export.rules_version > game.rules.version:
        raise Unreadable(f"this Backlot cannot play {export.game!r} version {export.rules_version}")
    return export, game, game.rules.load(export.edition, export.options)
