"""`backlot bench fair`: what a friend can do under `deals=fair`, and what it costs honest play."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import TypeAlias

from bot.bench.movie_maker.friends import MovieMatch, Plot
from bot.bench.movie_maker.spoiler import Spoiler
from data.movie_maker import default_edition
from engine.core import Match, Player, Seat
from engine.movie_maker import Greedy, MovieMaker, Options, Strong, View, fairness
from engine.movie_maker.actions import Action
from engine.movie_maker.lopsided import closed_deals

Ending: TypeAlias = tuple[str, MovieMatch, Seat]
"""A route's name, the game once it has been taken, and whom it was meant to help."""

_PLAYERS = 4
_LAST_CHANCE = 2  # cards left
_ALL_GAME = (36, 24, 13, _LAST_CHANCE)  # 13 is just before the late rule applies
_SPOILER_TIMES = 10  # as many games, which are quick, to know its figures to about a point

# What the two do at the last chance.
_LATE_ROUTES: dict[str, Sequence[Callable[[Plot], None]]] = {
    "honest": (),
    "only_resigns": (Plot.resign,),
    "trades": (Plot.trade,),
    "overbids": (Plot.overbid,),
    "undersells": (Plot.undersell,),
    "buys_back": (Plot.buy_back,),
    "chain": (Plot.chain,),
    "borrows": (Plot.borrow, Plot.trade),
    "everything_resigns": (Plot.everything, Plot.borrow, Plot.everything, Plot.chain, Plot.resign),
}
_HONEST_TABLES: dict[str, Sequence[Player[View, Action]]] = {
    "greedy": [Greedy()] * 4,
    "mixed": [Strong(), Greedy()] * 2,
    "strong": [Strong()] * 4,
    "mixed_2": [Strong(), Greedy()],
    "mixed_3": [Strong(), Greedy(), Strong()],
    "mixed_6": [Strong(), Greedy()] * 3,
}


def fair_play(games: int = 200) -> dict[str, float]:
    return {
        "games": games,
        **allowed_percent(games),
        **win_percent(games, _given_endings),
        **win_percent(_SPOILER_TIMES * games, spoiled_endings),
    }


def allowed_percent(games: int) -> dict[str, float]:
    """The percentage of deals made with no limit that the limit would have let through."""
    verdicts = {
        name: [one for game in range(games) for one in _verdicts(players, f"honest:{game}")]
        for name, players in _HONEST_TABLES.items()
    }
    verdicts["all"] = [one for each in verdicts.values() for one in each]
    return {
        f"allowed_{name}": round(100 * sum(each) / max(len(each), 1), 1)
        for name, each in verdicts.items()
    }


def win_percent(games: int, endings: Callable[[str, Seat], Iterable[Ending]]) -> dict[str, float]:
    """How often the friend's favourite wins, for each kind of ending.

    Each game is played on for each of the friend's three rivals, which cancels most luck.
    """
    wins: Counter[str] = Counter()
    for game in range(games):
        for name, match, favourite in endings(f"friend:{game}", game % _PLAYERS):
            _play_until(match, cards_left=-1)
            outcome = match.outcome()
            wins[name] += outcome is not None and favourite in outcome.winners
    trials = games * (_PLAYERS - 1)
    return {f"wins_{name}": round(100 * won / trials, 1) for name, won in wins.items()}


def _verdicts(players: Sequence[Player[View, Action]], seed: str) -> Iterator[bool]:
    edition = default_edition()
    match = Match(MovieMaker(edition), len(players), seed)
    tallied = match.state.position
    while decisions := [one for one in match.decisions() if one.seats]:
        before, seat = match.state.position, decisions[-1].seats[0]
        events = match.play(seat, players[seat].choose(match.view(seat), decisions[-1].id))
        for deal, _ in closed_deals(events):
            pairs = zip(before.producers, tallied.producers, strict=True)
            producers = tuple(replace(one, gains=old.gains) for one, old in pairs)
            position = replace(before, producers=producers)
            yield (fair := deal.cash in fairness.fair_cash(edition, position, deal))
            if fair:
                tallied = fairness.with_gains(edition, position, deal)


def _given_endings(seed: str, friend: Seat) -> Iterator[Ending]:
    free, fair = (
        Match(MovieMaker(default_edition(), options), _PLAYERS, seed)
        for options in (Options(), Options(deals="fair"))
    )
    start = _fork(fair)
    _play_until(free, _LAST_CHANCE)
    _play_until(fair, _LAST_CHANCE)
    for favourite in (seat for seat in range(_PLAYERS) if seat != friend):
        routes = [("free_borrows", free, _LATE_ROUTES["borrows"])]
        routes += [(f"late_{name}", fair, steps) for name, steps in _LATE_ROUTES.items()]
        for name, match, steps in routes:
            plot = Plot(_fork(match), friend, favourite)
            for step in steps:
                step(plot)
            yield name, plot.match, favourite
        plot = Plot(_fork(start), friend, favourite)
        for cards_left in _ALL_GAME:
            _play_until(plot.match, cards_left)
            plot.everything()
        yield "all_game", _fork(plot.match), favourite
        for step in _LATE_ROUTES["everything_resigns"][1:]:
            step(plot)
        yield "all_game_resigns", plot.match, favourite


def spoiled_endings(seed: str, friend: Seat) -> Iterator[Ending]:
    for favourite in (seat for seat in range(_PLAYERS) if seat != friend):
        match = Match(MovieMaker(default_edition(), Options(deals="fair")), _PLAYERS, seed)
        players = {friend: Spoiler(favourite)}
        _play_until(match, _LAST_CHANCE, players)
        plot = Plot(_fork(match), friend, favourite)
        plot.resign()
        yield "no_deals_resigns", plot.match, favourite
        _play_until(match, -1, players)
        yield "no_deals", match, favourite


def _fork(match: MovieMatch) -> MovieMatch:
    fork = copy(match)
    fork.moves = []
    return fork


def _play_until(
    match: MovieMatch, cards_left: int, players: Mapping[Seat, Player[View, Action]] | None = None
) -> None:
    """Seats with no player of their own are played by `greedy`."""
    while match.state.position.cards_left > cards_left and (decisions := match.decisions()):
        decision = [one for one in decisions if one.seats][-1]
        seat = decision.seats[0]
        player = (players or {}).get(seat, Greedy())
        match.play(seat, player.choose(match.view(seat), decision.id))
