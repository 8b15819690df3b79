"""Reading and writing quiet hours, as minutes after midnight."""

import re
import unicodedata

from bot.messages.text import quoted
from engine.core import Refused
from engine.core.phrases import Phrase, phrase

MOST_QUIET_HOURS = 12

_DAY = 24 * 60
_TIME = re.compile(r"(?P<hour>\d\d??)(?:[:.h]?(?P<minute>[0-5]\d))? ?(?:(?P<half>[ap])m?|h|uhr)?")
_UNTIL = re.compile(
    r" ?(?:[-−‐‒–—~]+|\b(?:to|until|till?|and|bis|à|às|as|até|hasta)\b|(?<= )a(?= \d)) ?"
)


def read_quiet_hours(typed: str) -> tuple[int, int] | None:
    """
    >>> read_quiet_hours("23-7"), read_quiet_hours("10.30pm to 7am"), read_quiet_hours("off")
    ((1380, 420), (1350, 420), None)
    """
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    if text in ("off", "none", "no", "0"):
        return None
    text = re.sub(r"([ap])\.m\.?", r"\1m", re.sub("^(?:from|between|von|de|das|desde) ", "", text))
    text = re.sub("(?:12 ?)?midnight", "12am", re.sub("(?:12 ?)?(?:noon|midday)", "12pm", text))
    match [_read_time(part) for part in _UNTIL.split(re.sub(r"(?<=\d)to(?=\d)", "-", text))]:
        case [int(start), int(end)]:
            return checked_span(start, end)
        case _:
            raise Refused(
                "{typed} is not a span of time. Write `23-7`, `22:30-07:00`, `11pm-7am` or `off`.",
                typed=quoted(typed),
            )


def checked_span(start: int, end: int) -> tuple[int, int]:
    span = start % _DAY, end % _DAY
    if not 60 <= (end - start) % _DAY <= MOST_QUIET_HOURS * 60:
        raise Refused(
            "Quiet hours can last 1 to {most} hours, like `23-7` or `11pm-7am`, "
            "and I read that as {span}.",
            most=MOST_QUIET_HOURS,
            span=write_span(span),
        )
    return span


def write_span(span: tuple[int, int]) -> Phrase:
    start, end = (f"{minutes // 60:02}:{minutes % 60:02}" for minutes in span)
    return phrase("{start} to {end}", context="times of day", start=start, end=end)


def _read_time(text: str) -> int | None:
    found = _TIME.fullmatch(text)
    if not found or (hour := int(found["hour"])) > (12 if found["half"] else 24):
        return None
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    return hour * 60 + int(found["minute"] or 0)
