"""What every game's final picture says of the result."""

from collections.abc import Mapping, Sequence

from engine.core.phrases import Phrase, listed, phrase
from engine.core.standings import Finish, Standing

# What stands in place of a score. The word for a seat that is `out` is each game's own.
NO_SCORE: Mapping[Finish, Phrase] = {
    "absent": phrase("absent", context="in place of a player's score"),
    "left": phrase("left", context="in place of a player's score"),
    "replaced": phrase("replaced", context="in place of a player's score"),
    "recused": phrase("moderator", context="in place of a player's score"),
}


def verdict(standings: Sequence[Standing], names: Sequence[str]) -> Phrase:
    """
    >>> from engine.core.phrases import ENGLISH
    >>> ENGLISH(verdict([Standing(1, 1, won=True), Standing(0, 2)], ["Ann", "Bob"]))
    'Bob wins!'
    """
    winners = [names[standing.seat] for standing in standings if standing.won]
    if not winners:
        return phrase("Nobody wins.")
    if len(winners) == 1:
        return phrase("{player} wins!", player=winners[0])
    return phrase("{players} share the win!", players=listed(winners))
