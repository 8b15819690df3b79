"""What every game's final picture says of the result."""

from collections.abc import Mapping, Sequence

from engine.core.standings import Finish, Standing
from engine.core.words import listed

# What stands in place of a score. The word for a seat that is `out` is each game's own.
NO_SCORE: Mapping[Finish, str] = {
    "absent": "absent",
    "left": "left",
    "replaced": "replaced",
    "recused": "moderator",
}


def verdict(standings: Sequence[Standing], names: Sequence[str]) -> str:
    """
    >>> verdict([Standing(1, 1, won=True), Standing(0, 2)], ["Ann", "Bob"])
    'Bob wins!'
    """
    winners = [names[standing.seat] for standing in standings if standing.won]
    if not winners:
        return "Nobody wins."
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}!"
