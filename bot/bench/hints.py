"""`backlot bench hints`: a hint's processor time, words included, against the computer's own move.

The same games are played twice, by the computer and by its hints. Each pass has a new process,
since the second would otherwise find the first's searches cached.
"""

from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any

from bot.bench.scoring import TimedPlayer
from bot.game import AnyGame, TableView
from bot.game.parts import Hint
from bot.registry import GAMES
from bot.seasons.service import rules_of
from bot.store import Member, Table
from engine.core import Match
from engine.core.export import AnyRules
from engine.core.phrases import ENGLISH

MOST_RATIO = 1.5
_PLAYERS = 4
_GAMES = {"movie-maker": 30, "1825": 3}


@dataclass(frozen=True, slots=True)
class _Computer:
    """The stand-in, seeded as a hint is, so that both passes make the same moves."""

    game: AnyGame
    rules: AnyRules

    def choose(self, view: Any, decision: int) -> Any:
        computers = self.game.computers
        player = computers.players[computers.stand_in or ""](self.rules, Random(decision))
        return player.choose(view, decision)


class FollowsHints:
    """A player who does whatever the hint says."""

    def __init__(self, game: AnyGame) -> None:
        assert game.computers.hint
        self._hint = game.computers.hint
        self._table = Table(
            guild_id=0,
            channel_id=0,
            name="Hints",
            game=game.id,
            rules_version=game.rules.version,
            edition="",
            options={},
            table_options={},
            creator_id=None,
            seed="",
            members=tuple(Member(None, f"Player {seat}") for seat in range(game.rules.seats[-1])),
        )

    def hint(self, view: Any, decision: int, draft: str = "") -> Hint[Any]:
        return self._hint(TableView(self._table, view, {}, ENGLISH), decision, draft)

    def choose(self, view: Any, decision: int) -> Any:
        return self.hint(view, decision).action


def hints(games: int | None = None) -> dict[str, float]:
    figures: dict[str, float] = {}
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for game_id, usual in _GAMES.items():
            decision, hint = (
                fmean(pool.submit(_seconds, game_id, games or usual, by_hints).result())
                for by_hints in (False, True)
            )
            name = game_id.replace("-", "_")
            figures[f"{name}_decision_ms"] = round(1000 * decision, 3)
            figures[f"{name}_hint_ms"] = round(1000 * hint, 3)
            figures[f"{name}_ratio"] = round(hint / decision, 2)
    return figures


def shortfalls(figures: Mapping[str, float]) -> Iterator[str]:
    for key, ratio in figures.items():
        if key.endswith("_ratio") and ratio > MOST_RATIO:
            yield f"{key} is {ratio}, which is over {MOST_RATIO}"


def _seconds(game_id: str, games: int, by_hints: bool) -> list[float]:
    """The time of each move, in games of the default format."""
    game = GAMES[game_id]
    rules = rules_of(game, game.formats.offered[0].options)
    timed = TimedPlayer(FollowsHints(game) if by_hints else _Computer(game, rules))
    for number in range(games):
        Match(rules, _PLAYERS, f"hints:{number}").play_out([timed] * _PLAYERS)
    return timed.seconds
