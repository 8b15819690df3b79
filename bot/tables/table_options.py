"""The options that a table has, whatever its game."""

from collections.abc import Mapping

from bot.game import AnyGame, Setting
from bot.store import Server, Table
from data.languages import language, languages
from engine.core.phrases import Language, Text, joined, phrase

TIMING = Setting(
    "timing",
    phrase("Timing"),
    {
        "daily": phrase("About a day for each move, with reminders."),
        "live": phrase("Five minutes for each move."),
        "relaxed": phrase("No deadlines, and one reminder."),
    },
    names={
        "daily": phrase("daily", context="timing"),
        "live": phrase("live", context="timing"),
        "relaxed": phrase("relaxed", context="timing"),
    },
)
AUTOMATIC = Setting(
    "automatic",
    phrase("Automatic moves"),
    {
        # Translators: for each automatic move.
        "separate": phrase("A message for each."),
        "gathered": phrase("A run of them shares one message."),
    },
    names={
        "separate": phrase("separate", context="automatic moves"),
        "gathered": phrase("gathered", context="automatic moves"),
    },
)
RATING = Setting(
    "rating",
    phrase("Rating", context="option of a lobby"),
    {
        "rated": phrase("The result counts on the leaderboard."),
        "unrated": phrase("A friendly game, which leaves the leaderboard as it is."),
    },
    names={
        "rated": phrase("rated", context="rating"),
        "unrated": phrase("unrated", context="rating"),
    },
)
HINTS = Setting(
    "hints",
    phrase("Hints"),
    {
        "on": phrase("Anyone may ask in private what the computer would do."),
        "off": phrase("No hints, estimates or warnings."),
    },
    in_seasons="off",
    names={"on": phrase("on", context="hints"), "off": phrase("off", context="hints")},
)

LANGUAGE = "language"  # the key for the code of the public messages' language
EDITION = "edition"  # the key for the name of an edition, if one was chosen
BUNDLED = "as bundled"  # the name of the edition that a game comes with
DEFAULTS = {setting.key: next(iter(setting.values)) for setting in (TIMING, AUTOMATIC, RATING)}
IN_PRACTICE = {**DEFAULTS, TIMING.key: "relaxed", RATING.key: "unrated"}

_CHOSEN = "automatic-chosen"  # present once somebody has set that option themselves


def settings(game: AnyGame) -> tuple[Setting, ...]:
    """All that a lobby of this game offers."""
    optional = [RATING] * game.rated + [HINTS] * bool(game.computers.hint)
    return *game.settings, TIMING, AUTOMATIC, *optional


def chosen(game: AnyGame, table: Table) -> dict[str, str]:
    """Every option. A table from before an option existed has its default."""
    hints = {HINTS.key: "on" if has_hints(table) else "off"}
    return {**defaults(game), **hints, **table.options, **table.table_options}


def defaults(game: AnyGame) -> dict[str, str]:
    """The options of a table that has no format."""
    own = {one.key: "" if one.several else next(iter(one.values)) for one in game.settings}
    return {**DEFAULTS, HINTS.key: "on", **own}


def language_of(table: Table) -> Language:
    return language(table.table_options.get(LANGUAGE))


def language_setting() -> Setting:
    """It is not among `settings`, since it is no part of a format and changes nothing in a game."""
    names = {code: one.name for code, one in languages().items()}
    meanings = {
        code: phrase("Public messages and pictures: {language}.", language=name)
        for code, name in names.items()
    }
    return Setting(LANGUAGE, phrase("Language"), meanings, names=names)


def language_on(server: Server) -> dict[str, str]:
    """The option that gives a new table its server's language."""
    return {LANGUAGE: server.language} if server.language else {}


def is_live(options: Mapping[str, str]) -> bool:
    return options.get(TIMING.key) == "live"


def is_rated(game: AnyGame, table: Table) -> bool:
    return game.rated and table.table_options.get(RATING.key) != "unrated"


def has_hints(table: Table) -> bool:
    """A season that opened before there were hints goes on without them."""
    usual = "on" if table.season_id is None else HINTS.in_seasons
    return table.table_options.get(HINTS.key, usual) == "on"


def timing_in_words(table: Table) -> Text:
    timing = table.table_options[TIMING.key]
    if table.season_id is not None and timing == "relaxed":
        return phrase("Two days for each move, as this is a season.")
    return TIMING.values[timing]


def game_and_pace(game: AnyGame, pace: str) -> Text:
    """A label such as "Movie Maker, daily"."""
    return joined(", ", [game.title, TIMING.name_of(pace)])


def is_gathered(table: Table) -> bool:
    return table.table_options[AUTOMATIC.key] == "gathered"


def with_choice(table: Table, key: str, value: str) -> dict[str, str]:
    return {**table.table_options, key: value, **({_CHOSEN: "yes"} if key == AUTOMATIC.key else {})}


def with_gathering(table: Table, *, on: bool = True) -> dict[str, str]:
    """Long runs of moves would flood the channel. A choice that somebody has made stands."""
    if _CHOSEN in table.table_options:
        return dict(table.table_options)
    return {**table.table_options, AUTOMATIC.key: "gathered" if on else "separate"}
