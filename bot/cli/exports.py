"""`backlot verify` and `backlot render`: checking and drawing an exported game."""

import argparse
import io
import json
from itertools import islice
from pathlib import Path
from typing import Any

from PIL import Image
from pydantic import ValidationError

from bot.cli.common import AddParser, Failure
from bot.game import AnyGame, Words
from bot.registry import GAMES
from engine.core import Unreadable
from engine.core.export import AnyRules, Export, ExportedMove, replay, verify
from engine.core.words import count, listed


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
    export, _, rules = _open(options.file)
    verify(export, rules)
    print(f"Verified: {count(len(export.moves), 'move')} keep to the rules and to the seed.")


def draw(options: argparse.Namespace) -> None:
    export, game, rules = _open(options.file)
    name = options.picture or next(iter(game.pictures))
    if name not in game.pictures:
        raise Failure(f"--picture can be {listed(game.pictures, 'or')}")
    last = len(export.moves)
    move = last if options.move is None else options.move
    if not 0 <= move <= last:
        raise Failure(f"--move can be 0 to {last} for this game")
    view, events = _at_move(export, rules, move)
    picture = game.pictures[name](view, Words(export.players, export.texts), events)
    if options.output.suffix.lower() == ".png":
        options.output.write_bytes(picture.png)
    else:
        try:
            Image.open(io.BytesIO(picture.png)).convert("RGB").save(options.output)
        except (ValueError, KeyError):
            raise Failure(f"{options.output}: end the name in .png, .jpg or .webp") from None
    print(picture.alt)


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


def _open(path: Path) -> tuple[Export, AnyGame, AnyRules]:
    # JSON's own rules tell UTF-8 from UTF-16, which is what Windows' shell redirects to.
    content = path.read_bytes()
    try:
        export = Export.read(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError:
        raise Unreadable(f"{path} is not a Backlot export: it is not text") from None
    game = GAMES.get(export.game)
    if game is None or export.rules_version > game.rules.version:
        raise Unreadable(f"this Backlot cannot play {export.game!r} version {export.rules_version}")
    return export, game, game.rules.load(export.edition, export.options)
