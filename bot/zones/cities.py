"""GeoNames' cities of 15,000 people or more, searched by name.

As Python objects, they would be many times the size of all else that the bot keeps. So they are
lines of bytes, and only the lines that match become objects.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.messages.matching import folded
from data.geonames import city_index

_LOOKALIKES = str.maketrans("øłđıħð,/_", "oldihd   ")
_SHORT_FORMS = {"saint": "st", "sankt": "st", "fort": "ft", "mount": "mt"}


@dataclass(frozen=True, slots=True)
class City:
    name: str
    country: str  # ISO's two letters
    division: str  # GeoNames' code for its state or province
    zone: str
    population: int


def search_key(name: str) -> str:
    """
    >>> search_key("São Paulo"), search_key("Łódź"), search_key("Saint-Louis,MO")
    ('sao paulo', 'lodz', 'st louis mo')
    """
    words = "".join(map(_folded_character, name)).split()
    return " ".join(map(_SHORT_FORMS.get, words, words))


def _folded_character(character: str) -> str:
    # The digits keep `folded` from trimming what has become a space.
    return folded(f"0{character.casefold().translate(_LOOKALIKES)}0")[1:-1]


def named(key: str) -> list[City]:
    """The cities with this name, in any language or of old. Like every search, largest first."""
    return list(_containing(f"|{key}|"))


def starting(key: str) -> Iterator[City]:
    """The cities whose main name starts with this, and then those with any name that does."""
    yield from _containing(f"\t|{key}")
    yield from _containing(f"|{key}")


def within(country: str, division: str | None) -> list[City]:
    return list(_containing(f"\t{country}\t" + (f"{division}\t" if division else ""), country))


def _containing(text: str, country: str | None = None) -> Iterator[City]:
    index, wanted, end = city_index(), text.encode(), 0
    while (found := index.find(wanted, end)) >= 0:
        start, end = index.rfind(b"\n", 0, found) + 1, index.index(b"\n", found)
        name, its_country, division, zone, population, _ = index[start:end].decode().split("\t")
        if country in (None, its_country):  # a division's code can look like a country's
            yield City(name, its_country, division, zone, int(population))
