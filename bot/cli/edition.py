"""`backlot edition`: start an edition of one's own from a copy of the default."""

import argparse

from bot.cli.common import AddParser
from bot.game import editions
from bot.hosting.failure import Failure
from bot.registry import GAMES
from bot.settings import Settings


def declare(add: AddParser) -> None:
    parser = add("edition", help="copy a game's edition into the editions folder, to change it")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("name", help="what the lobby will call it")
    parser.set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    folder = Settings().backlot_editions / options.game
    path = folder / f"{options.name.removesuffix('.toml')}.toml"
    if path.parent != folder:
        raise Failure("give a plain name, not a path")
    text = editions.format_of(GAMES[options.game]).example()
    folder.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
    print(f"Edit {path}, then run `backlot doctor` to check it.")
