"""Reading and suggesting a time zone, off the event loop."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice
from zoneinfo import available_timezones

from bot.messages.controls import MOST_OPTIONS
from bot.messages.text import quoted
from bot.zones import cities
from bot.zones.abbreviations import ABBREVIATIONS
from bot.zones.choice import ZoneChoice, ZoneReading
from bot.zones.cities import search_key
from bot.zones.offsets import read_offset
from bot.zones.places import city_choice, near_misses, read_place
from engine.core import Refused

# With one thread the cities load once, and the keystrokes that wait for them hold up no move.
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="zones")
_LABEL = re.compile(r"(?P<place>.+) \((?P<zone>[^()]+)\)")
_ETC_OFFSET = re.compile(r"Etc/GMT[+-][1-9]")
_MOST_CITIES = 15  # among suggestions, to leave room for IANA's names
_COMMON = ("et", "ct", "mt", "pt", "brt", "bst", "cet", "eet", "indian", "jst", "aet", "utc")
_TIME = re.compile(r"(?: (?:standard|daylight|summer))?(?: savings?)?(?: time(?: ?zone)?)?$")


async def read_zone(typed: str, now: int) -> ZoneReading:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, _read, typed.strip(), now)


async def suggest_zones(typed: str, now: int) -> list[ZoneChoice]:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, _suggest, typed.strip(), now)


@cache
def _iana_zones() -> dict[str, str]:
    """IANA's zones by search key. Offsets are left out, since a key has no sign."""
    zones = available_timezones() - {"Factory", "localtime", "posixrules"}
    return {search_key(zone): zone for zone in sorted(zones) if not _ETC_OFFSET.match(zone)}


def _read(typed: str, now: int) -> ZoneReading:
    key = _key(typed)
    reading = _read_whole(typed, now) or (key and (_read_start(key) or near_misses(key, now)))
    if not reading:
        raise Refused(
            "{typed} is not a time zone or a city that I know. Try a bigger city near "
            "you, like `Manchester` or `Portland, OR`, or an offset, like `UTC-5`.",
            typed=quoted(typed),
        )
    return reading


def _key(typed: str) -> str:
    return _TIME.sub("", search_key(typed), count=1)


def _read_whole(typed: str, now: int) -> ZoneReading | None:
    if reading := read_offset(typed):
        return reading
    zones, key = _iana_zones(), _key(typed)
    # A suggestion or a select sends a label.
    label = _LABEL.fullmatch(typed)
    if label and "/" in label["zone"] and label["zone"] in zones.values():
        return ZoneReading((ZoneChoice(label["zone"], label["place"]),))
    if key in ABBREVIATIONS:
        return ABBREVIATIONS[key]
    if key in zones:
        return ZoneReading((ZoneChoice(zones[key]),))
    namesakes = [zone for zone in _iana_matches(key) if search_key(zone.split("/")[-1]) == key]
    return read_place(key, now, namesakes) if key else None


def _read_start(key: str) -> ZoneReading | None:
    """Part of an IANA name. A few letters, such as a rare abbreviation, may be one by chance."""
    zones = _iana_matches(key)
    certain = len(zones) == 1 and len(key) > 4
    return ZoneReading(tuple(map(ZoneChoice, zones)), certain) if zones else None


def _iana_matches(key: str) -> list[str]:
    return [zone for name, zone in _iana_zones().items() if f" {key}" in f" {name}"]


def _suggest(typed: str, now: int) -> list[ZoneChoice]:
    if not (key := search_key(typed)):
        return [ABBREVIATIONS[name].choices[0] for name in _COMMON]
    try:
        if offset := read_offset(typed):
            return list(offset.choices)
    except Refused:
        return []
    whole = _read_whole(typed, now)
    found = list(whole.choices) if whole else []
    name, comma, where = typed.partition(",")
    if comma:
        namesakes = map(city_choice, cities.named(search_key(name)))
        found += (city for city in namesakes if f" {search_key(where)}" in search_key(city.place))
    found += map(city_choice, islice(cities.starting(key), _MOST_CITIES))
    found += map(ZoneChoice, _iana_matches(key))
    return list(dict.fromkeys(found))[:MOST_OPTIONS]
