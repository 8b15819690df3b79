"""What trains earn: on the board as it is, and as a rule of thumb for boards to come."""

from collections.abc import Sequence
from functools import lru_cache

from engine.railway_1825 import finder
from engine.railway_1825.setup import Setup
from engine.railway_1825.state import Board
from engine.railway_1825.survey import survey

MOST_TRAINS = 4  # where there is no limit: more would find no track
# Searches grow steeply with the trains' total reach. Beyond this, the rest are estimated.
_SEARCHED_REACH = 13
# What each further train earns beside the one before, since they compete for the best track.
_FURTHER_TRAIN = 0.9
_FURTHER_TRAIN_OF_MINOR = 0.55
_LONG_TRAIN = 0.96  # likewise for each further stop of one train


@lru_cache(maxsize=512)
def paying_stops(setup: Setup, trains: tuple[str, ...], minor: bool) -> float:
    """The size of a fleet: its revenue, in stops of average value."""
    types = (setup.trains[name] for name in trains)
    sizes = (one.reach * one.multiplier * _LONG_TRAIN ** (one.reach - 2) for one in types)
    further = _FURTHER_TRAIN_OF_MINOR if minor else _FURTHER_TRAIN
    return sum(size * further**rank for rank, size in enumerate(sorted(sizes, reverse=True)))


def estimate(setup: Setup, board: Board, company: str, trains: Sequence[str]) -> float:
    """The best run's revenue: exact for a small fleet, and scaled up from part of a large one."""
    fleet = tuple(sorted(trains, key=lambda name: (-setup.trains[name].price, name)))
    searched = fleet
    while len(searched) > 1 and finder.reach(setup.trains, searched) > _SEARCHED_REACH:
        searched = searched[:-1]
    if not searched:
        return 0
    minor = setup.charters[company].minor
    scale = paying_stops(setup, fleet, minor) / paying_stops(setup, searched, minor)
    return (
        scale
        * finder.best_routes(survey(setup.map, board), company, setup.trains, searched).revenue
    )
