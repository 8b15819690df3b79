"""How long a lobby's game is likely to take, in words."""

from collections.abc import Mapping
from types import MappingProxyType

from bot.clock import DAY, HOUR, MINUTE
from bot.tables import table_options
from bot.tables.loaded_table import LoadedTable


def players(loaded: LoadedTable) -> int:
    """Those who have joined, or the fewest that could start."""
    return max(len(loaded.table.members), loaded.rules.table_sizes()[0])


def is_one_sitting(loaded: LoadedTable) -> bool:
    """Whether the table is one person against computers, who never waits for anybody."""
    return _people(loaded) < 2 or loaded.table.table_options[table_options.TIMING.key] == "live"


def likely(
    loaded: LoadedTable,
    changes: Mapping[str, str] = MappingProxyType({}),
    preset: str | None = None,
) -> str | None:
    """With these changes to the options, and with everyone on this preset."""
    if (length := loaded.game.length) is None:
        return None
    options = {**table_options.chosen(loaded.game, loaded.table), **changes}
    seats, people = players(loaded), max(_people(loaded), 1)
    days, moves = length.likely(loaded.rules, options, preset, seats, people)
    return duration(moves * length.seconds_a_move if is_one_sitting(loaded) else days * DAY)


def duration(seconds: float) -> str:
    """Rounded, but never by more than a sixth.

    >>> duration(10.4 * DAY), duration(37 * DAY), duration(1.5 * DAY), duration(HOUR)
    ('10 days', '5 weeks', '36 hours', '60 minutes')
    >>> duration(2.4 * DAY), duration(2.9 * DAY)
    ('2½ days', '3 days')
    """
    if 2 * DAY <= seconds < 4 * DAY:
        whole, half = divmod(round(2 * seconds / DAY), 2)
        return f"{whole}{'½' * half} days"
    for unit, size in (("weeks", 7 * DAY), ("days", DAY), ("hours", HOUR)):
        if seconds >= 3 * size:
            return f"{round(seconds / size)} {unit}"
    return f"{max(5, 5 * round(seconds / MINUTE / 5))} minutes"


def _people(loaded: LoadedTable) -> int:
    return players(loaded) - sum(bool(member.computer) for member in loaded.table.members)
