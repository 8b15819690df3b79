"""Countries, and the states and provinces by which people tell cities of one name apart."""

from dataclasses import dataclass
from functools import cache

from bot.zones.cities import City, search_key
from data import geonames

_OTHER_NAMES = {
    "AE": "UAE",
    "BR": "Brasil",
    "CH": "Schweiz, Suisse",
    "CZ": "Czech Republic",
    "DE": "Deutschland",
    "ES": "España",
    "GB": "UK, Britain, Great Britain",
    "IT": "Italia",
    "KR": "Korea",
    "NL": "Netherlands, Holland, Nederland",
    "PL": "Polska",
    "TR": "Türkiye",
    "US": "USA, America, United States of America",
}
# By GeoNames' code, each with its abbreviation. `data.geonames` names only those of the US.
_DIVISIONS = {
    "AU": "01 ACT Australian Capital Territory, 02 NSW New South Wales, 03 NT Northern Territory, "
    "04 QLD Queensland, 05 SA South Australia, 06 TAS Tasmania, 07 VIC Victoria, "
    "08 WA Western Australia",
    "CA": "01 AB Alberta, 02 BC British Columbia, 03 MB Manitoba, 04 NB New Brunswick, "
    "05 NL Newfoundland, 07 NS Nova Scotia, 08 ON Ontario, 09 PE Prince Edward Island, "
    "10 QC Quebec, 11 SK Saskatchewan, 12 YT Yukon, 13 NT Northwest Territories",
    "GB": "ENG ENG England, NIR NI Northern Ireland, SCT SCT Scotland, WLS WLS Wales",
}
_DIVISION_LABELS = {"AU": "{}, Australia", "CA": "{}, Canada", "GB": "{}", "US": "{} State"}


@dataclass(frozen=True, slots=True)
class Region:
    name: str
    country: str
    division: str | None
    names: frozenset[str]  # search keys, as are the codes
    codes: frozenset[str]  # too short to mean much except after a city
    label: str  # tells it from a city or a country of the same name


@cache
def regions() -> dict[tuple[str, str | None], Region]:
    """Every region, by its country and division."""
    listed = geonames.regions()
    found = [
        _region(name, code, None, code, iso3) for code, (name, iso3) in listed["countries"].items()
    ]
    found += (_region(name, "US", code, code) for code, name in listed["us_states"].items())
    for country, divisions in _DIVISIONS.items():
        for division in divisions.split(", "):
            code, abbreviation, name = division.split(" ", 2)
            found.append(_region(name, country, code, abbreviation))
    return {(region.country, region.division): region for region in found}


def _region(name: str, country: str, division: str | None, *codes: str) -> Region:
    others = _OTHER_NAMES[country].split(", ") if country in _OTHER_NAMES and not division else []
    label = _DIVISION_LABELS[country].format(name) if division else name
    names = frozenset(map(search_key, [name, label, *others]))
    return Region(name, country, division, names, frozenset(map(search_key, codes)), label)


def _regions_of(city: City) -> list[Region]:
    keys = ((city.country, city.division), (city.country, None))
    return [regions()[key] for key in keys if key in regions()]


def full_name(city: City) -> str:
    return ", ".join([city.name, *(region.name for region in _regions_of(city))])


def is_in(city: City, key: str) -> bool:
    """Whether a search key names the city's state, its country, or the one and then the other."""
    spellings = [region.names | region.codes for region in _regions_of(city)]
    return any(key in keys for keys in spellings) or any(
        key == f"{state} {country}" for state in spellings[0] for country in spellings[-1]
    )
