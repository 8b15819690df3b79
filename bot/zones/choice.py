"""A time zone that somebody may mean, and how it is shown."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.messages.text import clip
from bot.store.people import load_zone
from engine.core.phrases import ENGLISH, Language, Phrase, content, phrase

PLACE = "time zone"  # the context of a place's name in the catalogues

_WEEK = 7 * 86400


@dataclass(frozen=True, slots=True)
class ZoneChoice:
    zone: str  # as it is stored
    place: str = ""

    @property
    def label(self) -> str:
        """Text that is read back as this choice, and fits a suggestion or a select."""
        return self.label_in(ENGLISH)

    @property
    def name(self) -> Phrase:
        """Only the places of abbreviations are translated: a city has one name for everyone."""
        return content(PLACE, self.place or self.zone)

    def label_in(self, say: Language) -> str:
        if not self.place:
            return self.zone
        return f"{clip(say(self.name), 97 - len(self.zone))} ({self.zone})"


@dataclass(frozen=True, slots=True)
class ZoneReading:
    """What some text could mean, likeliest first. Unless it is `certain`, the person is asked."""

    choices: tuple[ZoneChoice, ...]
    certain: bool = True


def local_time(zone: str, now: int) -> Phrase:
    """
    >>> ENGLISH(local_time("UTC-05:00", 0))
    '19:00 on Wednesday'
    """
    there = datetime.fromtimestamp(now, load_zone(zone))
    time = f"{there:%H:%M}"
    return (
        phrase("{time} on Monday", time=time),
        phrase("{time} on Tuesday", time=time),
        phrase("{time} on Wednesday", time=time),
        phrase("{time} on Thursday", time=time),
        phrase("{time} on Friday", time=time),
        phrase("{time} on Saturday", time=time),
        phrase("{time} on Sunday", time=time),
    )[there.weekday()]


def year_of_offsets(zone: str, now: int) -> tuple[timedelta | None, ...]:
    """Equal for zones whose clocks will agree, between which nobody need be asked to choose."""
    rules = load_zone(zone)
    return tuple(
        datetime.fromtimestamp(now + week * _WEEK, rules).utcoffset() for week in range(53)
    )
