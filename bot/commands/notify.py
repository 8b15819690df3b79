"""The `/notify` command: how and when a person is called."""

import asyncio
import re
from functools import cache
from typing import Literal
from zoneinfo import available_timezones

from discord import app_commands

from bot.clock import seconds
from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.context import Context
from bot.handlers.slash_commands import CommandDecorator, Typed
from bot.messages.controls import Reply
from bot.messages.matching import pick
from bot.messages.text import quoted
from bot.store import Person
from bot.tables.timing import DAY
from engine.core import Refused

MOST_QUIET_HOURS = 12
MOST_DAYS_AWAY = 10

_HOUR = r"(\d\d?)(?:[:.h]00)? ?(am|pm)?"
_HOURS = re.compile(rf"{_HOUR} ?(?:-|–|to|until) ?{_HOUR}")
_CALLED = {"channel": "pinged in the game's channel", "dm": "sent a DM", "none": "never called"}

command = CommandDecorator("Backlot")


@cache
def _zones() -> dict[str, str]:
    """Time zones by a name in which the city is a word of its own."""
    return {re.sub("[/_]", " ", zone): zone for zone in sorted(available_timezones())}


@autocomplete
async def _suggest_zones(ctx: Context, typed: str) -> Suggestions:
    zones = await asyncio.to_thread(_zones)
    return suggest(re.sub("[/_]", " ", typed), {zone: name for name, zone in zones.items()})


def read_hours(typed: str) -> tuple[int, int] | None:
    """
    >>> read_hours("23-7"), read_hours("10pm to 6:00am"), read_hours("off")
    ((23, 7), (22, 6), None)
    """
    text = typed.strip().lower()
    if text in ("off", "none", "no", "0"):
        return None
    found = _HOURS.fullmatch(text)
    ends = [(int(found[group]), found[group + 1]) for group in (1, 3)] if found else []
    if not ends or any(hour > (12 if half else 24) for hour, half in ends):
        raise Refused(
            f"{quoted(typed)} is not a span of whole hours. Write `23-7`, `11pm-7am` or `off`."
        )
    start, end = (hour % 12 + 12 * (half == "pm") if half else hour % 24 for hour, half in ends)
    if not 0 < (end - start) % 24 <= MOST_QUIET_HOURS:
        raise Refused(f"Quiet hours can last 1 to {MOST_QUIET_HOURS} hours, like `23-7`.")
    return start, end


def _absence(person: Person, days: int, now: int) -> tuple[int, int] | None:
    """An absence is followed by as long at the table, so that nobody holds a game up for good."""
    began, ends = person.away or (0, 0)
    if not days:
        return (began, min(ends, now)) if person.away else None
    if now >= ends:
        if now < (again := ends + max(DAY, ends - began)):
            raise Refused(f"You were away only lately. You can be away again <t:{again}:R>.")
        began = now
    if now + days * DAY > (latest := began + MOST_DAYS_AWAY * DAY):
        raise Refused(f"An absence lasts {MOST_DAYS_AWAY} days at most, so until <t:{latest}:f>.")
    return began, now + days * DAY


@command(
    "notify",
    "how you are called, your quiet hours, and absences",
    by="A ping in the channel, a DM, or nothing",
    zone="Your time zone: type a big city near you",
    quiet="Hours with no pings and no time-outs, like 23-7, or off",
    away="Days for which your games wait for you; 0 if you are back",
)
@app_commands.autocomplete(zone=_suggest_zones)
async def notify(
    ctx: Context,
    by: Literal["channel", "dm", "none"] | None = None,
    zone: Typed | None = None,
    quiet: Typed | None = None,
    away: app_commands.Range[int, 0, MOST_DAYS_AWAY] | None = None,
) -> Reply:
    now = seconds(ctx.services.clock)
    zones = await asyncio.to_thread(_zones) if zone else {}

    def edit(old: Person) -> Person:
        person = Person(
            notify=by or old.notify,
            zone=pick(re.sub("[/_]", " ", zone), zones, "a time zone") if zone else old.zone,
            quiet=read_hours(quiet) if quiet else old.quiet,
            away=old.away if away is None else _absence(old, away, now),
        )
        if person.quiet and not person.zone:
            raise Refused("Give your `zone` too, so that I know when those hours are.")
        return person

    return Reply(describe(await ctx.services.people.update_preferences(ctx.user_id, edit), now))


def describe(person: Person, now: int) -> str:
    lines = [f"When it is your move you are **{_CALLED[person.notify]}**."]
    hours = "{:02}:00 to {:02}:00".format(*person.quiet) if person.quiet else "none"
    lines.append(f"Quiet hours: **{hours}**" + (f" (`{person.zone}`)." if person.zone else "."))
    if person.away and person.away[1] > now:
        lines.append(f"You are away until <t:{person.away[1]}:f>, and your games wait for you.")
    return "\n".join(lines)
