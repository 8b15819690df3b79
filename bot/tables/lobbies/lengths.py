"""How long a table's game is likely to take, in words."""

from collections.abc import Mapping

from bot.clock import DAY, HOUR, MINUTE
from bot.game import AnyGame
from bot.game.formats import Format
from bot.tables import table_options
from bot.tables.loaded_table import LoadedTable
from bot.tables.lobbies import formats
from engine.core.export import AnyRules
from engine.core.phrases import Phrase, Template, Text, phrase, sentences

_USUAL_SIZE = 4
_WEEKS = Template("{count} week", "{count} weeks")
_DAYS = Template("{count} day", "{count} days")
_HOURS = Template("{count} hour", "{count} hours")
_MINUTES = Template("{count} minute", "{count} minutes")


def usual_size(rules: AnyRules) -> int:
    return min(rules.table_sizes(), key=lambda size: abs(size - _USUAL_SIZE))


def likely_seconds(
    game: AnyGame, rules: AnyRules, options: Mapping[str, str], players: int, people: int
) -> float | None:
    """A game's length from start to finish, or None if that is up to its players."""
    if (length := game.formats.length) is None:
        return None
    options = {**table_options.defaults(game), **options}
    days, moves = length.likely(rules, options, players, max(people, 1))
    is_one_sitting = people < 2 or table_options.is_live(options)
    return moves * length.seconds_a_move if is_one_sitting else days * DAY


def likely(loaded: LoadedTable, instead: Format | None = None) -> Phrase | None:
    """The length of a lobby's game as it stands, or in another format."""
    options = table_options.chosen(loaded.game, loaded.table)
    options |= instead.options if instead else {}
    seconds = likely_seconds(loaded.game, loaded.rules, options, *_players_and_people(loaded))
    return None if seconds is None else duration(seconds)


def format_line(loaded: LoadedTable) -> Text:
    """A lobby's format and its length, in one sentence."""
    options = table_options.chosen(loaded.game, loaded.table)
    played, (players, people) = formats.nearest(loaded.game, options), _players_and_people(loaded)
    meaning = played.meaning
    if length := likely(loaded):
        meaning = _length_in_words(length, players, people, is_live=table_options.is_live(options))
    return sentences("⏱️", phrase("**{label}:** {value}", label=played.label, value=meaning))


def duration(seconds: float) -> Phrase:
    """Rounded, but never by more than a sixth.

    >>> from engine.core.phrases import ENGLISH
    >>> [ENGLISH(duration(days * DAY)) for days in (10.4, 37, 1.5, 1 / 24, 2.4, 2.9)]
    ['10 days', '5 weeks', '36 hours', '60 minutes', '2½ days', '3 days']
    """
    if 2 * DAY <= seconds < 4 * DAY:
        whole, half = divmod(round(2 * seconds / DAY), 2)
        return phrase("{days}½ days", days=whole) if half else _DAYS(count=whole)
    for size, units in ((7 * DAY, _WEEKS), (DAY, _DAYS), (HOUR, _HOURS)):
        if seconds >= 3 * size:
            return units(count=round(seconds / size))
    return _MINUTES(count=max(5, 5 * round(seconds / MINUTE / 5)))


def _length_in_words(length: Phrase, players: int, people: int, *, is_live: bool) -> Phrase:
    if people < 2:
        # Translators: this and the next two follow a format's name and a colon.
        return phrase("about {duration} of play, as computers move at once.", duration=length)
    if is_live:
        return phrase(
            "about {duration} for {players} players, at one sitting.",
            duration=length,
            players=players,
        )
    return phrase(
        "about {duration} for {players} players who look in twice a day.",
        duration=length,
        players=players,
    )


def _players_and_people(loaded: LoadedTable) -> tuple[int, int]:
    """Those who have joined or, until they are enough to start, a table of the usual size."""
    members = loaded.table.members
    enough = len(members) >= loaded.rules.table_sizes()[0]
    players = len(members) if enough else usual_size(loaded.rules)
    return players, players - sum(bool(member.computer) for member in members)
