"""Fixed offsets from UTC, with the sign that people mean: GMT-5 is five hours behind."""

import re
import unicodedata

from bot.messages.text import quoted
from bot.zones.choice import ZoneChoice, ZoneReading
from engine.core import Refused

_OFFSET = re.compile(
    r"(?P<etc>etc/?)?(?:utc|gmt|ut)?(?P<sign>[+-])?(?P<hours>[0-9]{1,2}?)"
    r"(?:[:h]?(?P<minutes>[0-9]{2})|[.,](?P<fraction>[0-9]{1,2}))?(?:h|hrs?|hours?)?(?:utc|gmt)?"
)
# People write half past five as 5.5 and as 5.30.
_FRACTIONS = {"0": 0, "00": 0, "5": 30, "50": 30, "3": 30, "30": 30, "75": 45, "45": 45}
# How IANA's fixed zones start. Release 0.1.0 stored `EST` and `MST` as such.
_FIXED = re.compile(r"UTC|UCT|GMT|Etc/|Greenwich|Universal|Zulu|[EM]ST$")


def is_real_offset(minutes: int) -> bool:
    return -12 * 60 <= minutes <= 14 * 60 and abs(minutes) % 60 in (0, 30, 45)


def offset_zone(minutes: int) -> str:
    """
    >>> offset_zone(-210), offset_zone(0)
    ('UTC-03:30', 'UTC')
    """
    hours, past = divmod(abs(minutes), 60)
    return f"UTC{'-' if minutes < 0 else '+'}{hours:02}:{past:02}" if minutes else "UTC"


def is_fixed(zone: str) -> bool:
    return bool(_FIXED.match(zone))


def read_offset(typed: str) -> ZoneReading | None:
    """Read a typed offset, or return None if the text is not shaped like one."""
    text = re.sub("[−‐‑‒–—]|minus", "-", unicodedata.normalize("NFKC", typed).lower())
    found = _OFFSET.fullmatch(re.sub(r"[\s()]", "", text).replace("plus", "+"))
    if not found:
        return None
    past = _FRACTIONS.get(found["fraction"]) if found["fraction"] else int(found["minutes"] or 0)
    sign = -1 if found["sign"] == "-" else 1
    # IANA's Etc/GMT-5 is five hours ahead, which few who type it know.
    signs = (sign,) if found["sign"] and not found["etc"] else (sign, -sign)
    offsets = (
        [side * (int(found["hours"]) * 60 + past) for side in signs]
        if past is not None and past < 60
        else []
    )
    zones = dict.fromkeys(offset_zone(minutes) for minutes in offsets if is_real_offset(minutes))
    if not zones:
        raise Refused(
            "No clock is {typed} from UTC. Write it like `UTC-5` or `UTC+5:30`, "
            "or name a city near you.",
            typed=quoted(typed),
        )
    return ZoneReading(tuple(map(ZoneChoice, zones)), certain=len(zones) == 1)
