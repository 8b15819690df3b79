"""Which place somebody means by a name, and whether that is plain enough not to ask."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain

from bot.zones import cities
from bot.zones.choice import ZoneChoice, ZoneReading, year_of_offsets
from bot.zones.cities import City, search_key
from bot.zones.regions import Region, full_name, is_in, regions

FAR_LARGER = 4  # times the population of any namesake that keeps another clock

_OTHER_NAME_DISCOUNT = 10  # Richmond was once Manchester, but hardly anybody means that
_WORTH_A_MENTION = 0.04  # of the chosen city's population, for a namesake to be pointed out
_LEAST_SHARE = 0.02  # of a region's people, for their clock to be offered as the region's
_NICKNAMES = {
    "la": "los angeles",
    "sf": "san francisco",
    "ny": "new york city",
    "nyc": "new york city",
    "dc": "washington dc",
    "cdmx": "mexico city",
    "rio": "rio de janeiro",
    "us": "usa",
}


@dataclass(frozen=True, slots=True)
class _Candidate:
    choice: ZoneChoice
    weight: float
    is_part: bool = False  # of a region with several clocks, where size says nothing


def read_place(key: str, now: int, namesakes: Collection[str]) -> ZoneReading | None:
    """`namesakes` are the IANA zones that bear the name, which settle a close call or make one."""
    key = _NICKNAMES.get(key, key)
    candidates = [*_cities(key), *_regions(key, now)] or _qualified(key)
    candidates += (_Candidate(ZoneChoice(zone), 0) for zone in namesakes)
    if not candidates:
        return None
    best, *rivals = _by_clock(candidates, now)
    if namesakes:
        clocks = {year_of_offsets(zone, now) for zone in namesakes}
        certain = clocks == {year_of_offsets(best.choice.zone, now)}
    else:
        certain = all(best.weight >= FAR_LARGER * rival.weight for rival in rivals)
    if certain := certain and not best.is_part:
        rivals = [rival for rival in rivals if rival.weight >= _WORTH_A_MENTION * best.weight]
    return ZoneReading(tuple(candidate.choice for candidate in (best, *rivals)), certain)


def near_misses(key: str, now: int) -> ZoneReading | None:
    """Guess at a town too small to be listed, or an unlisted province. Never certain."""
    splits = _splits(key)
    guesses = chain(
        (_regions(where, now, by_code=True) for _, where in reversed(splits)),
        (_cities(name) for name, _ in splits),
    )
    if not (found := next(filter(None, guesses), None)):
        return None
    return ZoneReading(tuple(near.choice for near in _by_clock(found, now)), certain=False)


def city_choice(city: City) -> ZoneChoice:
    return ZoneChoice(city.zone, full_name(city))


def _cities(key: str, where: str | None = None) -> list[_Candidate]:
    return [
        _Candidate(city_choice(city), _weight(city, key))
        for city in cities.named(key)
        if where is None or is_in(city, where)
    ]


def _weight(city: City, key: str) -> float:
    is_main_name = f" {key} " in f" {search_key(city.name)} "  # Newcastle upon Tyne, too
    return city.population / (1 if is_main_name else _OTHER_NAME_DISCOUNT)


def _splits(key: str) -> list[tuple[str, str]]:
    """The ways to read a key as a city and then where that is, the longest city first."""
    words = key.split()
    return [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words) - 1, 0, -1)]


def _qualified(key: str) -> list[_Candidate]:
    for name, where in _splits(key):
        if found := _cities(_NICKNAMES.get(name, name), where):
            return found
    return []


def _regions(key: str, now: int, *, by_code: bool = False) -> list[_Candidate]:
    return [
        candidate
        for region in regions().values()
        if key in region.names or (by_code and key in region.codes)
        for candidate in _parts(region, now)
    ]


def _parts(region: Region, now: int) -> list[_Candidate]:
    """A region's clocks, each of which counts for as much as its largest city."""
    inside = cities.within(region.country, region.division)
    clocks = {zone: year_of_offsets(zone, now) for zone in {city.zone for city in inside}}
    people: Counter[object] = Counter()
    largest: dict[object, City] = {}
    for city in inside:
        people[clocks[city.zone]] += city.population
        largest.setdefault(clocks[city.zone], city)
    parts = [
        city for clock, city in largest.items() if people[clock] >= _LEAST_SHARE * people.total()
    ]
    if len(parts) == 1:
        return [_Candidate(ZoneChoice(parts[0].zone, region.label), parts[0].population)]
    return [_Candidate(city_choice(city), city.population, is_part=True) for city in parts]


def _by_clock(candidates: Iterable[_Candidate], now: int) -> list[_Candidate]:
    """The weightiest for each clock, in order."""
    kept: dict[object, _Candidate] = {}
    for candidate in sorted(candidates, key=lambda candidate: -candidate.weight):
        kept.setdefault(year_of_offsets(candidate.choice.zone, now), candidate)
    return list(kept.values())
