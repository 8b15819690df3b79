"""A time zone that somebody may mean, and how it is shown."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.messages.text import clip
from bot.store.people import load_zone

_WEEK = 7 * 86400


@dataclass(frozen=True, slots=True)
class ZoneChoice:
    zone: str  # as it is stored
    place: str = ""

    @property
    def label(self) -> str:
        """Text that is read back as this choice, and fits a suggestion or a select."""
        if not self.place:
            return self.zone
        return f"{clip(self.place, 97 - len(self.zone))} ({self.zone})"


@dataclass(frozen=True, slots=True)
class ZoneReading:
    """What some text could mean, likeliest first. Unless it is `certain`, the person is asked."""

    choices: tuple[ZoneChoice, ...]
    certain: bool = True


def local_time(zone: str, now: int) -> str:
    """
    >>> local_time("UTC-05:00", 0)
    '19:00 on Wednesday'
    """
    return f"{datetime.fromtimestamp(now, load_zone(zone)):%H:%M on %A}"


def year_of_offsets(zone: str, now: int) -> tuple[timedelta | None, ...]:
    """Equal for zones whose clocks will agree, between which nobody need be asked to choose."""
    rules = load_zone(zone)
    return tuple(
        datetime.fromtimestamp(now + week * _WEEK, rules).utcoffset() for week in range(53)
    )
