"""How long a lobby's game is likely to take, in words."""

from collections.abc import Mapping
from types import MappingProxyType

from bot.clock import DAY, HOUR, MINUTE
from bot.tables import table_options
from bot.tables.session import Session


def players(session: Session) -> int:
    """Those who have joined, or the fewest that could start."""
    return max(len(session.table.members), session.rules.table_sizes()[0])


def is_one_sitting(session: Session) -> bool:
    """One person against computers never waits for anybody."""
    return _people(session) < 2 or session.table.table_options[table_options.TIMING.key] == "live"


def likely(
    session: Session, changes: Mapping[str, str] = MappingProxyType({}), preset: str | None = None
) -> str | None:
    """With these changes to the options, and with everyone on this preset."""
    if (length := session.game.length) is None:
        return None
    options = {**table_options.chosen(session.game, session.table), **changes}
    seats, people = players(session), max(_people(session), 1)
    days, moves = length.likely(session.rules, options, preset, seats, people)
    return duration(moves * length.seconds_a_move if is_one_sitting(session) else days * DAY)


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


def _people(session: Session) -> int:
    return players(session) - sum(bool(member.computer) for member in session.table.members)
