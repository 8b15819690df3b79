"""The `/notify` command: how, when and in which language a person is called."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from discord import app_commands

from bot.clock import DAY, seconds
from bot.handlers.autocomplete import Suggestions, autocomplete
from bot.handlers.command_words import WordedChoice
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
from data.languages import language, languages
from engine.core import Refused
from engine.core.phrases import Language, Text, either, lines, phrase, sentences

MOST_DAYS_AWAY = 10

Channel: TypeAlias = Literal["channel", "dm", "none"]
Pictures: TypeAlias = Literal["shown", "described"]

_CALLED = {
    "channel": phrase("When it is your move you are **pinged in the game's channel**."),
    "dm": phrase("When it is your move you are **sent a DM**."),
    "none": phrase("When it is your move you are **never called**."),
}
_DISCORDS = "discord"  # the choice of `language` that follows the person's Discord again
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
    language: str | None = None


def offer_choices() -> None:
    app_commands.choices(
        language=[
            # Translators: a choice of language.
            WordedChoice(phrase("Same as my Discord"), _DISCORDS),
            *(WordedChoice(one.name, code) for code, one in languages().items()),
        ]
    )(notify)


def _languages() -> tuple[str | None, ...]:
    """How `language` rides in a select's arguments."""
    return None, _DISCORDS, *languages()


def _with_language(person: Person, code: str | None) -> Person:
    chosen = None if code == _DISCORDS else code or person.language
    return person.model_copy(update={"language": chosen})


@autocomplete
async def _suggest_zones(ctx: Context, typed: str) -> Suggestions:
    choices = await suggest_zones(typed, seconds(ctx.services.clock))
    return [
        app_commands.Choice(name=choice.label_in(ctx.say), value=choice.label) for choice in choices
    ]


def _absence(person: Person, days: int, now: int) -> tuple[int, int] | None:
    """An absence is followed by as long at the table, so that nobody holds a game up for good."""
    # One that has yet to begin was set while the machine's clock was wrong.
    began, ends = person.away if person.away and person.away[0] <= now else (0, 0)
    if not days:
        return (began, min(ends, now)) if person.away else None
    if now >= ends:
        if now < (again := ends + max(DAY, ends - began)):
            raise Refused(
                "You were away only lately. You can be away again <t:{again}:R>.", again=again
            )
        began = now
    if now + days * DAY > (latest := began + MOST_DAYS_AWAY * DAY):
        raise Refused(
            "An absence lasts {days} days at most, so until <t:{latest}:f>.",
            days=MOST_DAYS_AWAY,
            latest=latest,
        )
    return began, now + days * DAY


@command(
    "notify",
    "how you are called, your language, quiet hours, absences, and screen reader help",
    by="A ping in the channel, a DM, or nothing",
    zone="Your time zone: a city near you, or the like of EST or UTC+2",
    quiet="Hours with no pings and no time-outs, like 23-7 or 22:30-07:00, or off",
    away="Days for which your games wait for you; 0 if you are back",
    pictures="For a screen reader, described gives every private picture in words too",
    language="The language of everything that only you see",
)
@app_commands.autocomplete(zone=_suggest_zones)
async def notify(
    ctx: Context,
    by: Channel | None = None,
    zone: Typed | None = None,
    quiet: Typed | None = None,
    away: app_commands.Range[int, 0, MOST_DAYS_AWAY] | None = None,
    pictures: Pictures | None = None,
    language: str | None = None,
) -> Reply:
    options = OtherOptions(
        by, (read_quiet_hours(quiet) or "off") if quiet else None, away, pictures, language
    )
    if zone:
        return await _save_or_ask(ctx, zone, options)
    saved = await _save(ctx, None, options)
    return Reply(ctx.say(saved))


@routes.add("notify.zone")
async def choose_zone(
    ctx: Context, by: int, start: int, end: int, away: int, pictures: int = 0, language: int = 0
) -> Reply:
    options = OtherOptions(
        nth(_CHANNELS, by),
        None if start == _NOT_GIVEN else "off" if start == _OFF else checked_span(start, end),
        None if away == _NOT_GIVEN else nth(range(MOST_DAYS_AWAY + 1), away),
        nth(_PICTURES, pictures),
        nth(_languages(), language),
    )
    return await _save_or_ask(ctx, nth(ctx.selected, 0), options)


async def _save_or_ask(ctx: Context, typed: str, options: OtherOptions) -> Reply:
    now = seconds(ctx.services.clock)
    # So that a question or a refusal can be read by somebody who has just asked for a language.
    ctx.preferences = _with_language(ctx.preferences, options.language)
    reading = await read_zone(typed, now)
    if not reading.certain:
        return _question(ctx.say, typed, reading, options, now)
    chosen, *others = reading.choices
    saved = await _save(ctx, chosen, options)
    names = either(f"`{other.place}`" for other in others[:3])
    advice = phrase("-# If you meant {places}, give that as your `zone`.", places=names)
    return Reply(ctx.say(lines(saved, advice if others else None)))


def _question(
    say: Language, typed: str, reading: ZoneReading, options: OtherOptions, now: int
) -> Reply:
    quiet = options.quiet
    start, end = quiet if isinstance(quiet, tuple) else (_OFF if quiet else _NOT_GIVEN, 0)
    away = _NOT_GIVEN if options.away is None else options.away
    by, pictures = _CHANNELS.index(options.by), _PICTURES.index(options.pictures)
    spoken = _languages().index(options.language)
    custom_id = choose_zone.custom_id(NO_TABLE, by, start, end, away, pictures, spoken)
    menu = tuple(
        Option(
            say(choice.name),
            choice.label,
            # Translators: {time} is the like of "19:00 on Wednesday".
            say("Now {time}", time=local_time(choice.zone, now)),
        )
        for choice in reading.choices[:MOST_OPTIONS]
    )
    text = lines(
        say(
            "Which do you mean by {typed}? Nothing is saved until you choose.", typed=quoted(typed)
        ),
        *(f"- **{plain(option.label)}**. {option.description}." for option in menu[:_MOST_NAMED]),
        say("-# If none of these keeps your time, use `/notify` again with a big city near you."),
    )
    return Reply(say(text), [(Select(say("Your time zone…"), custom_id, menu),)])


async def _save(ctx: Context, chosen: ZoneChoice | None, options: OtherOptions) -> Text:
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
        person = _with_language(old, options.language).model_copy(update=changes)
        if person.quiet and not person.zone:
            raise Refused("Give your `zone` too, so that I know when those hours are.")
        return person

    ctx.preferences = saved = await ctx.services.people.update_preferences(ctx.user_id, edit)
    return lines(*describe(saved, now, ctx.say(chosen.name) if chosen and chosen.place else ""))


def describe(person: Person, now: int, place: str = "") -> Iterator[Text]:
    """A line for each preference."""
    yield _CALLED[person.notify]
    if person.language:
        yield phrase("Your language: **{language}**.", language=language(person.language).name)
    if person.zone:
        yield _describe_zone(person.zone, now, place)
    if person.quiet_span:
        yield phrase("Quiet hours: **{hours}**.", hours=write_span(person.quiet_span))
    else:
        yield phrase("Quiet hours: **none**.")
    if person.quiet and max(now, person.quiet_set) < person.quiet_from <= now + DAY:
        # Translators: "they" are the quiet hours.
        yield phrase(
            "They stop your clocks from <t:{start}:f>, since no more than 12 hours in "
            "any 24 can. Until then they only keep my calls silent.",
            start=person.quiet_from,
        )
    if person.away and person.away[0] <= now < person.away[1]:
        yield phrase(
            "You are away until <t:{end}:f>, and your games wait for you.", end=person.away[1]
        )
    if person.pictures == "described":
        yield phrase("Private pictures are **described**, and **My move** describes the table.")


def _describe_zone(zone: str, now: int, place: str) -> Text:
    name, time = f"**{plain(place)}** (`{zone}`)" if place else f"`{zone}`", local_time(zone, now)
    fixed = phrase("A fixed offset does not follow summer time: name a city if your clocks change.")
    return sentences(
        # Translators: {time} is the like of "19:00 on Wednesday".
        phrase("Your time zone is {zone}, where it is now **{time}**.", zone=name, time=time),
        fixed if is_fixed(zone) else None,
    )
