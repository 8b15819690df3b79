"""The names of the time zones that people type as abbreviations."""

from collections.abc import Iterator

from bot.zones.abbreviations import ABBREVIATIONS
from bot.zones.choice import PLACE
from scripts.translations.source import Found


def phrases() -> Iterator[Found]:
    for reading in ABBREVIATIONS.values():
        places = filter(None, (choice.place for choice in reading.choices))
        yield from (Found("bot/zones/abbreviations.py", place, PLACE) for place in places)
