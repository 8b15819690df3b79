"""How long a table's game is likely to take, in words."""

from collections.abc import Mapping

from bot.clock import DAY, HOUR, MINUTE
from bot.game import AnyGame
from bot.game.formats import Format
from bot.tables import table_options
from bot.tables.loaded_table import LoadedTable
from bot.tables.lobbies import formats
from engine.core.export import AnyRules

_USUAL_SIZE = 4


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


def likely(loaded: LoadedTable, instead: Format | None = None) -> str | None:
    """The length of a lobby's game as it stands, or in another format."""
    options = table_options.chosen(loaded.game, loaded.table)
    options |= instead.options if instead else {}
    seconds = likely_seconds(loaded.game, loaded.rules, options, *_players_and_people(loaded))
    return None if seconds is None else duration(seconds)


def format_line(loaded: LoadedTable) -> str:
    """A lobby's format and its length, in one sentence."""
    options = table_options.chosen(loaded.game, loaded.table)
    played, (players, people) = formats.nearest(loaded.game, options), _players_and_people(loaded)
    label = loaded.say(played.label)
    if (length := likely(loaded)) is None:
        return f"⏱️ **{label}:** {loaded.say(played.meaning)}"
    if people < 2:
        return f"⏱️ **{label}:** about {length} of play, as computers move at once."
    if table_options.is_live(options):
        return f"⏱️ **{label}:** about {length} for {players} players, at one sitting."
    return f"⏱️ **{label}:** about {length} for {players} players who look in twice a day."


def duration(seconds: float) -> str:
    """Rounded, but never by more than a sixth.

    >>> duration(10.4 * DAY), duration(37 * DAY), duration(1.5 * DAY), duration(HOUR)
    ('10 days', '5 weeks', '36 hours', '60 minutes')
    >>> duration(2.4 * DAY), duration(2.9 * DAY)
    ('2½ days', '3 days')
    """
    if 2 * DAY <= seconds < 4 * DAY:
        whole, half = divmod(round(2 * seconds / DAY), 2)
        return f"{whole}{'½' * half} days"
    for unit, size in (("weeks", 7 * DAY), ("days", DAY), ("hours", HOUR)):
        if seconds >= 3 * size:
            return f"{round(seconds / size)} {unit}"
    return f"{max(5, 5 * round(seconds / MINUTE / 5))} minutes"


def _players_and_people(loaded: LoadedTable) -> tuple[int, int]:
    """Those who have joined or, until they are enough to start, a table of the usual size."""
    members = loaded.table.members
    enough = len(members) >= loaded.rules.table_sizes()[0]
    players = len(members) if enough else usual_size(loaded.rules)
    return players, players - sum(bool(member.computer) for member in members)
