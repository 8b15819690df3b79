"""`backlot bench peers`: our board beside python-chess's, and our engine beside catanatron.

Everything is in process time. The peers are a dependency group that the bot itself never imports.
"""

import sys
import time
from dataclasses import dataclass
from importlib.util import find_spec
from random import Random

from bot.bench.movie_maker.board import cold_names_ms
from data.movie_maker import default_edition
from engine.core import Match
from engine.core.match import RandomPlayer
from engine.movie_maker import MovieMaker
from engine.movie_maker.events import Rolled
from renders.movie_maker.layout import SIZE

_PEERS = ("catanatron", "chess", "resvg_py")
_SEATS = 4
# Morphy against the Duke of Brunswick and Count Isouard, Paris, 1858.
_OPERA_GAME = (
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 "
    "O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"
)


@dataclass
class _Tally:
    seconds: float = 0.0
    actions: int = 0
    rolls: int = 0


def compare(games: int = 100) -> dict[str, float]:
    """The figures, or none if the peers are missing, so that other benchmarks can still run."""
    if not all(map(find_spec, _PEERS)):
        print("backlot: to measure the peers, run `uv sync --group peers`", file=sys.stderr)
        return {}
    board, chess_board = cold_names_ms(), _chess_board_ms()
    ours, theirs = _Tally(), _Tally()
    # The two alternate, so that other load on the machine slows both alike.
    for seed in range(1, games + 1):
        _play_movie_maker(seed, ours)
        _play_catan(seed, theirs)
    return {
        "board_ms": round(board, 2),
        "chess_board_ms": round(chess_board, 2),
        "times_as_fast": round(chess_board / board, 1),
        "actions_per_second": round(ours.actions / ours.seconds),
        "catanatron_actions_per_second": round(theirs.actions / theirs.seconds),
        "rolls_per_second": round(ours.rolls / ours.seconds),
        "catanatron_rolls_per_second": round(theirs.rolls / theirs.seconds),
    }


def _chess_board_ms() -> float:
    """The mean time to draw a position of a real chess game, as a PNG the size of our board."""
    import chess.svg
    import resvg_py

    board, moves = chess.Board(), _OPERA_GAME.split()
    began = time.process_time()
    for move in moves:
        last = board.push_san(move)
        svg = chess.svg.board(board, lastmove=last, size=SIZE)
        # The board has no text, so it need not pay for a search of the system's fonts.
        resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
    return 1000 * (time.process_time() - began) / len(moves)


def _play_movie_maker(seed: int, tally: _Tally) -> None:
    rules = MovieMaker(default_edition())
    began = time.process_time()
    match = Match(rules, _SEATS, f"peers:{seed}")
    match.play_out([RandomPlayer(rules, Random(seed))] * _SEATS)
    tally.seconds += time.process_time() - began
    tally.actions += len(match.moves)
    tally.rolls += sum(isinstance(event, Rolled) for move in match.moves for event in move.events)


def _play_catan(seed: int, tally: _Tally) -> None:
    from catanatron import game
    from catanatron.models import enums, player

    began = time.process_time()
    match = game.Game([player.RandomPlayer(colour) for colour in player.Color], seed)
    match.play()
    tally.seconds += time.process_time() - began
    actions = match.state.actions
    tally.actions += len(actions)
    tally.rolls += sum(action.action_type is enums.ActionType.ROLL for action in actions)
