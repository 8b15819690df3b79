"""The 1825 tables of `bench busy`: games to be played out, and turns that need long searches."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, count, islice

from bot.bench.railway_1825.late_maps import Case, cases
from bot.bench.seeding import WHOLE_GAME, ComputerGame
from bot.registry import GAMES
from engine.railway_1825 import Railway1825, prospects

_GAME = GAMES[Railway1825.game]
_OPTIONS = {"units": "1+2+3", "kits": "D1,K2,K3,K5,K7,R1,R2,R3", "bank": "large"}
_PLAYERS = 6
_FEWEST_TRAINS = 6


def played() -> ComputerGame:
    """A whole game on the largest map."""
    return ComputerGame(_GAME, _PLAYERS, "bench", _OPTIONS, WHOLE_GAME)


def long_searches(game: ComputerGame, tables: int) -> tuple[list[ComputerGame], list[str]]:
    """Turns on a game's last map, each as the start of a game, and the hexes that can take a tile.

    Each turn is of the company with the most to earn. No two have the same trains, so that no
    table is helped by another's search.
    """
    case = max(cases("bench", game.match.view()), key=_best_run)
    turns = []
    for fleet in islice(_fleets(), tables):
        turns.append(
            turn := ComputerGame(_GAME, _PLAYERS, "bench", case.rules.pinned()[1], moves=0)
        )
        turn.states = [case.with_trains(fleet).position]
    hexes = prospects.sites(case.view)
    return turns, sorted(hexes, key=lambda hex_: -len(prospects.lays(case.view, hex_)))


def _best_run(case: Case) -> int:
    return prospects.best_run(case.view, case.view.trains)


def _fleets() -> Iterator[tuple[str, ...]]:
    for size in count(_FEWEST_TRAINS):
        yield from combinations_with_replacement("765", size)
