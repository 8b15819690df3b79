"""`backlot bench days`: Movie Maker's formats on the calendar, and tactics that should not pay."""

from collections.abc import Callable, Mapping
from functools import partial
from statistics import fmean
from typing import TypeAlias

from bot.bench.movie_maker.tactics import LocationCollector, Seller
from bot.bench.scoring import share_of_win
from bot.clock import DAY, MINUTE
from bot.game.formats import AS_PRINTED, OVER_DAYS, TONIGHT, Format
from bot.game.simulation import MANUAL, Totals, simulate
from bot.registry import COMMAND_LINES, GAMES
from bot.seasons.service import rules_of
from bot.tables.lobbies.lengths import likely_seconds
from engine.core import Match, Player
from engine.core.export import AnyMatch
from engine.movie_maker import Greedy, MovieMaker, View
from engine.movie_maker.actions import Action

Figures: TypeAlias = dict[str, float]

_GAME = GAMES[MovieMaker.game]
_OPTIONS = {offered.key: offered.options for offered in _GAME.formats.offered}
_USUAL_SIZE = 4


def days(games: int = 2000) -> Figures:
    """Over days gets `games` for each size of table. The rest get fewer, at four players."""
    few, some = max(1, games // 8), max(1, games // 2)
    parts = {
        f"players_{players}": _on_calendar(OVER_DAYS, players, games)
        for players in MovieMaker.seats
    }
    tonight = _on_calendar(TONIGHT, _USUAL_SIZE, few)
    parts |= {
        "tonight": {key: tonight[key] for key in ("filmless", "films", "estimate_minutes")},
        "printed": _on_calendar(AS_PRINTED, _USUAL_SIZE, few),
        "routine": _on_calendar(AS_PRINTED, _USUAL_SIZE, few, "routine"),
        "films_at_once": _against_greedy(OVER_DAYS, some, Greedy),
        "keeps_locations": _against_greedy(
            OVER_DAYS, some, partial(LocationCollector, sells=False)
        ),
        "sells_locations": _against_greedy(OVER_DAYS, some, partial(LocationCollector, sells=True)),
        "seller_against_routine": _against_greedy(AS_PRINTED, few, Seller, others="routine"),
    }
    return {"games": float(games)} | {
        f"{name}_{key}": round(value, 3)
        for name, figures in parts.items()
        for key, value in figures.items()
    }


def _on_calendar(played: Format, players: int, games: int, pace: str = MANUAL) -> Figures:
    options = _OPTIONS[played.key]
    rules, wins = rules_of(_GAME, options), [0.0] * players
    totals = Totals(COMMAND_LINES[_GAME.id], players)
    for number in range(games):
        seed = f"days:{players}:{number}"
        match, taken = simulate(_GAME, rules, ["greedy"] * players, [pace] * players, seed)
        totals.add(match, taken)
        order = _GAME.scoring.starting_order(Match(rules, players, seed).view(0))
        for place, seat in enumerate(order):
            wins[place] += share_of_win(match, seat)
    places = {f"place_{n}_win_percent": 100 * won / games for n, won in enumerate(wins, 1)}
    return totals.means() | places | (_estimate(options, players) if pace == MANUAL else {})


def _estimate(options: Mapping[str, str], players: int) -> Figures:
    """What the lobby says, before it is rounded."""
    seconds = likely_seconds(_GAME, rules_of(_GAME, options), options, players, players) or 0
    if seconds < DAY:
        return {"estimate_minutes": seconds / MINUTE}
    return {"estimate_days": seconds / DAY}


def _against_greedy(
    played: Format, games: int, player: Callable[[], Player[View, Action]], others: str = MANUAL
) -> Figures:
    """How a player does against three `Greedy`, one seat on in each game, on the same seeds.

    Everyone answers at once, so that a seller can try as many reserves as they like.
    """
    rules, wins, worths = rules_of(_GAME, _OPTIONS[played.key]), [], []
    for number in range(games):
        match: AnyMatch = Match(rules, _USUAL_SIZE, f"tactic:{number}")
        own = number % _USUAL_SIZE
        orders = {
            seat: _GAME.orders.presets[others].orders(rules)
            for seat in range(_USUAL_SIZE)
            if seat != own and others != MANUAL
        }
        players = [player() if seat == own else Greedy() for seat in range(_USUAL_SIZE)]
        match.play_out(players, orders=orders)
        wins.append(share_of_win(match, own))
        worths += [outcome.scores[own]] if (outcome := match.outcome()) else []
    return {"win_percent": 100 * fmean(wins), "worth_thousands": fmean(worths) / 1000}
