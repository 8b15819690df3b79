"""The `/notify` command: how and when a person is called."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from discord import app_commands

from bot.clock import DAY, seconds
from bot.handlers.autocomplete import Suggestions, autocomplete
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import CommandDecorator, Typed
from bot.messages.controls import MOST_OPTIONS, Option, Reply, Select
from bot.messages.custom_ids import NO_TABLE
from bot.messages.matching import nth
from bot.messages.quiet_hours import checked_span, read_quiet_hours, write_span
from bot.messages.text import plain, quoted
from bot.store import Person
from bot.zones.choice import ZoneChoice, ZoneReading, local_time
from bot.zones.offsets import is_fixed
from bot.zones.reading import read_zone, suggest_zones
from engine.core import Refused
from engine.core.phrases import Language
from engine.core.words import listed

MOST_DAYS_AWAY = 10

Channel: TypeAlias = Literal["channel", "dm", "none"]
Pictures: TypeAlias = Literal["shown", "described"]

_CALLED = {"channel": "pinged in the game's channel", "dm": "sent a DM", "none": "never called"}
_MOST_NAMED = 8  # choices in a question's text; its select has the rest

# How the other options ride in a select's arguments. These are in posted messages: keep them.
_CHANNELS: tuple[Channel | None, ...] = (None, "channel", "dm", "none")
_PICTURES: tuple[Pictures | None, ...] = (None, "shown", "described")
_NOT_GIVEN, _OFF = -1, -2

routes = Routes()
command = CommandDecorator("Backlot")


@dataclass(frozen=True, slots=True)
class OtherOptions:
    """What was typed beside `zone`. None leaves a preference as it is."""

    by: Channel | None = None
    quiet: tuple[int, int] | Literal["off"] | None = None
    away: int | None = None
    pictures: Pictures | None = None


@autocomplete
async def _suggest_zones(ctx: Context, typed: str) -> Suggestions:
    choices = await suggest_zones(typed, seconds(ctx.services.clock))
    return [app_commands.Choice(name=choice.label, value=choice.label) for choice in choices]


def _absence(person: Person, days: int, now: int) -> tuple[int, int] | None:
    """An absence is followed by as long at the table, so that nobody holds a game up for good."""
    # One that has yet to begin was set while the machine's clock was wrong.
    began, ends = person.away if person.away and person.away[0] <= now else (0, 0)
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
    "how you are called, your quiet hours, absences, and words for a screen reader",
    by="A ping in the channel, a DM, or nothing",
    zone="Your time zone: a city near you, or the like of EST or UTC+2",
    quiet="Hours with no pings and no time-outs, like 23-7 or 22:30-07:00, or off",
    away="Days for which your games wait for you; 0 if you are back",
    pictures="For a screen reader, described gives every private picture in words too",
)
@app_commands.autocomplete(zone=_suggest_zones)
async def notify(
    ctx: Context,
    by: Channel | None = None,
    zone: Typed | None = None,
    quiet: Typed | None = None,
    away: app_commands.Range[int, 0, MOST_DAYS_AWAY] | None = None,
    pictures: Pictures | None = None,
) -> Reply:
    options = OtherOptions(
        by, (read_quiet_hours(quiet) or "off") if quiet else None, away, pictures
    )
    return await _save_or_ask(ctx, zone, options) if zone else await _save(ctx, None, options)


@routes.add("notify.zone")
async def choose_zone(
    ctx: Context, by: int, start: int, end: int, away: int, pictures: int = 0
) -> Reply:
    options = OtherOptions(
        nth(_CHANNELS, by),
        None if start == _NOT_GIVEN else "off" if start == _OFF else checked_span(start, end),
        None if away == _NOT_GIVEN else nth(range(MOST_DAYS_AWAY + 1), away),
        nth(_PICTURES, pictures),
    )
    return await _save_or_ask(ctx, nth(ctx.selected, 0), options)


async def _save_or_ask(ctx: Context, typed: str, options: OtherOptions) -> Reply:
    now = seconds(ctx.services.clock)
    reading = await read_zone(typed, now)
    if not reading.certain:
        return _question(ctx.say, typed, reading, options, now)
    chosen, *others = reading.choices
    lines = [(await _save(ctx, chosen, options)).text]
    if others:
        names = listed((f"`{other.place}`" for other in others[:3]), "or")
        lines.append(f"-# If you meant {names}, give that as your `zone`.")
    return Reply("\n".join(lines))


def _question(
    say: Language, typed: str, reading: ZoneReading, options: OtherOptions, now: int
) -> Reply:
    quiet = options.quiet
    start, end = quiet if isinstance(quiet, tuple) else (_OFF if quiet else _NOT_GIVEN, 0)
    away = _NOT_GIVEN if options.away is None else options.away
    by, pictures = _CHANNELS.index(options.by), _PICTURES.index(options.pictures)
    custom_id = choose_zone.custom_id(NO_TABLE, by, start, end, away, pictures)
    menu = tuple(
        Option(choice.place or choice.zone, choice.label, f"Now {local_time(choice.zone, now)}")
        for choice in reading.choices[:MOST_OPTIONS]
    )
    lines = [
        f"Which do you mean by {say(quoted(typed))}? Nothing is saved until you choose.",
        *(f"- **{plain(option.label)}**. {option.description}." for option in menu[:_MOST_NAMED]),
        "-# If none of these keeps your time, use `/notify` again with a big city near you.",
    ]
    return Reply("\n".join(lines), [(Select("Your time zone…", custom_id, menu),)])


async def _save(ctx: Context, chosen: ZoneChoice | None, options: OtherOptions) -> Reply:
    """Change what was given, and say how everything now stands."""
    now = seconds(ctx.services.clock)

    def edit(old: Person) -> Person:
        changes: dict[str, object] = {"notify": options.by or old.notify}
        changes["pictures"] = options.pictures or old.pictures
        if chosen:
            changes["zone"] = chosen.zone
        if options.quiet == "off":
            changes |= {"quiet": None, "quiet_minutes": (0, 0)}
        elif options.quiet:
            start, end = options.quiet
            changes |= {"quiet": (start // 60, end // 60), "quiet_minutes": (start % 60, end % 60)}
        if options.away is not None:
            changes["away"] = _absence(old, options.away, now)
        person = old.model_copy(update=changes)
        if person.quiet and not person.zone:
            raise Refused("Give your `zone` too, so that I know when those hours are.")
        return person

    ctx.preferences = saved = await ctx.services.people.update_preferences(ctx.user_id, edit)
    return Reply(describe(saved, now, chosen.place if chosen else ""))


def describe(person: Person, now: int, place: str = "") -> str:
    lines = [f"When it is your move you are **{_CALLED[person.notify]}**."]
    if person.zone:
        lines.append(_describe_zone(person.zone, now, place))
    hours = person.say(write_span(person.quiet_span)) if person.quiet_span else "none"
    lines.append(f"Quiet hours: **{hours}**.")
    if person.quiet and max(now, person.quiet_set) < person.quiet_from <= now + DAY:
        lines.append(
            f"They stop your clocks from <t:{person.quiet_from}:f>, since no more than 12 hours in "
            "any 24 can. Until then they only keep my calls silent."
        )
    if person.away and person.away[0] <= now < person.away[1]:
        lines.append(f"You are away until <t:{person.away[1]}:f>, and your games wait for you.")
    if person.pictures == "described":
        lines.append("Private pictures are **described**, and **My move** describes the table.")
    return "\n".join(lines)


def _describe_zone(zone: str, now: int, place: str) -> str:
    name = f"**{plain(place)}** (`{zone}`)" if place else f"`{zone}`"
    text = f"Your time zone is {name}, where it is now **{local_time(zone, now)}**."
    if is_fixed(zone):
        text += " A fixed offset does not follow summer time: name a city if your clocks change."
    return text
