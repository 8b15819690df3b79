"""`backlot bench tips`: whether a player who ignores a tip of `/rules` wins less for it.

One such player meets three who follow every tip, so a tip that did not matter would give 25%.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, TypeAlias

from bot.bench.movie_maker import tips as movie_maker
from bot.bench.railway_1825 import tips as railway
from bot.bench.scoring import margin_95, share_of_win
from bot.registry import GAMES
from bot.seasons.service import rules_of
from engine.core import Match, Player
from engine.core.export import AnyRules

NewPlayer: TypeAlias = Callable[[Random], Player[Any, Any]]

_PLAYERS = 4
_GAMES = {"movie-maker": movie_maker, "1825": railway}


def tips(games: int = 400) -> dict[str, float]:
    """For each tip, the share of games that its ignorer wins, and the top of the 95% interval."""
    figures: dict[str, float] = {"games": games}
    for game_id, players in _GAMES.items():
        game = GAMES[game_id]
        tables = [rules_of(game, offered.options) for offered in game.formats.offered]
        for tip, habit in players.HABITS.items():
            share = _share_of_wins(
                tables,
                partial(players.WithHabit, _as_it_wishes),
                partial(players.WithHabit, habit),
                games,
            )
            name = f"{game_id.replace('-', '_')}_{tip}"
            figures[f"{name}_win_percent"] = round(100 * share, 1)
            figures[f"{name}_high_95"] = round(100 * (share + margin_95(share, games)), 1)
    return figures


def unproven(figures: Mapping[str, float]) -> Iterator[str]:
    for key, percent in figures.items():
        if key.endswith("_high_95") and percent >= 100 / _PLAYERS:
            yield f"ignoring the tip {key.removesuffix('_high_95')} may cost nothing"


def _as_it_wishes(view: Any, wish: Any) -> Any:
    return wish


def _share_of_wins(
    tables: Sequence[AnyRules], follower: NewPlayer, ignorer: NewPlayer, games: int
) -> float:
    wins = 0.0
    for number in range(games):
        seed, seat = f"fresh tips:{number}", number % _PLAYERS
        match, random = (
            Match(tables[number // _PLAYERS % len(tables)], _PLAYERS, seed),
            Random(seed),
        )
        match.play_out([(ignorer if one == seat else follower)(random) for one in range(_PLAYERS)])
        wins += share_of_win(match, seat)
    return wins / games
