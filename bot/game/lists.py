"""Reading a list of games as a host or a moderator types it."""

import re
from collections.abc import Mapping

from bot.game.definition import AnyGame
from bot.messages.matching import folded

_EVERY = ("all", "every", "everything")
_FILLERS = ("and", "only", "game", "games")
_NEGATED = re.compile(r"(?:^|[\s,;])((?:[-\u2010-\u2015\u2212]|[!~^]\s*)\w+)")


class UnknownGame(Exception):
    """A list names something that is not one of the games."""

    def __init__(self, word: str) -> None:
        self.word = word


def read_games(typed: str, games: Mapping[str, AnyGame]) -> list[str]:
    """The ids of the games named by id or title, in the order of `games`.

    Separators are ignored rather than split on, since a title can have commas of its own.
    """
    if negated := _NEGATED.search(typed):  # ignoring its sign would keep the one game not wanted
        raise UnknownGame(negated[1])
    words = folded(re.sub(r"[\W_]", " ", typed.replace("*", " all "))).split()
    says_all = any(word in _EVERY for word in words)
    named: set[str] = set()
    while words:
        length, meant = _first_name(words, games)
        named.update(meant)
        del words[:length]
    if says_all == bool(named):  # a name beside "all" is an exception, however it is marked
        raise UnknownGame(typed)
    return [game_id for game_id in games if says_all or game_id in named]


def _first_name(words: list[str], games: Mapping[str, AnyGame]) -> tuple[int, list[str]]:
    """How many of the words the first name takes, and the games that it means."""
    for length in range(len(words), 0, -1):
        name = "".join(words[:length])
        if meant := [game.id for game in games.values() if name in _spellings(game)]:
            return length, meant
    if words[0] in (*_EVERY, *_FILLERS):
        return 1, []
    raise UnknownGame(words[0])


def _spellings(game: AnyGame) -> set[str]:
    return {folded(name).replace(" ", "") for name in (game.id, game.title)}
