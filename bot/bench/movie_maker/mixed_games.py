"""Computer games of every size and kind, for fitting the odds and for trying them."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from data.movie_maker import default_edition
from engine.core import Chance, Match, Player
from engine.core.match import RandomPlayer
from engine.movie_maker import Greedy, MovieMaker, Options, Strong, View
from engine.movie_maker.actions import Action
from engine.movie_maker.events import Event
from engine.movie_maker.state import State, ToRoll

MovieMatch: TypeAlias = Match[State, Action, Event, View]

_KINDS = {"strong": 9, "greedy": 9, "random": 2}  # how often each has a seat
_ONE_POSITION_IN = 10


class Sample(NamedTuple):
    view: View
    wins: tuple[float, ...]  # each seat's share of the win, as the game went on to end


def played(seed: str, kinds: Sequence[str]) -> MovieMatch:
    """A whole game between these computer players, with options drawn from the seed."""
    random = Random(seed)
    options = Options(
        variant=random.choice(("standard", "standard", "standard", "short", "extended")),
        turns=random.choice(("single", "long")),
        supply=random.choice(("printed", "generous")),
    )
    match = Match(rules := MovieMaker(default_edition(), options), len(kinds), seed)
    players: dict[str, Player[View, Action]] = {
        "strong": Strong(),
        "greedy": Greedy(),
        "random": RandomPlayer(rules, random),
    }
    match.play_out([players[kind] for kind in kinds])
    return match


def samples(name: str, games: int) -> Iterator[Sample]:
    """Positions in which nothing is open but a roll, from games of two to six players in turn."""
    for number in range(games):
        random = Random(f"seats {name}:{number}")
        kinds = random.choices([*_KINDS], [*_KINDS.values()], k=2 + number % 5)
        match = played(f"{name}:{number}", kinds)
        winners = outcome.winners if (outcome := match.outcome()) else ()
        wins = tuple(1 / len(winners) if seat in winners else 0 for seat in range(len(kinds)))
        views = [view for view in _views(match, len(kinds)) if _awaits_only_a_roll(view)]
        for view in views[random.randrange(_ONE_POSITION_IN) :: _ONE_POSITION_IN]:
            yield Sample(view, wins)


def _views(match: MovieMatch, players: int) -> Iterator[View]:
    state = match.rules.start(players, Chance.seeded(match.seed, match.salt)).state
    for move in match.moves:
        yield match.rules.view(state, None)
        state = match.rules.apply(state, move.seat, move.action).state


def _awaits_only_a_roll(view: View) -> bool:
    position = view.position
    return isinstance(position.question, ToRoll) and not (position.auctions or position.offers)
