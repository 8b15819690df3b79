"""How much time a table allows, in seconds of running time."""

from dataclasses import dataclass

from bot.clock import DAY, HOUR, MINUTE
from bot.store import Status, Table
from bot.tables import table_options

# A lobby closes, and a game falls asleep, after this long with no person acting.
IDLE_LIMITS = {Status.LOBBY: 7 * DAY, Status.PLAYING: 21 * DAY}
_LIVE_IDLE_LIMIT = 2 * HOUR  # or an abandoned table would call its players for weeks on end
NOTICE = DAY  # before a lobby closes or a round ends
RETRY = 5 * MINUTE  # for a step that is due, and could not be taken


@dataclass(frozen=True, slots=True)
class Timing:
    """How much of an allowance is used at each step. With no warning there is no deadline."""

    remind: int
    warn: int | None = None
    default: int | None = None


TIMINGS = {
    "daily": Timing(12 * HOUR, 20 * HOUR, DAY),
    "live": Timing(2 * MINUTE, 4 * MINUTE, 5 * MINUTE),
    "relaxed": Timing(2 * DAY),
}
# Or whoever leads a season's table could sit on their turn until the round was over.
_RELAXED_IN_A_SEASON = Timing(DAY, 40 * HOUR, 2 * DAY)


def timing_of(table: Table) -> Timing:
    timing = TIMINGS[table.table_options[table_options.TIMING.key]]
    return _RELAXED_IN_A_SEASON if table.season_id and timing.default is None else timing


def is_one_sitting(table: Table) -> bool:
    return table.status is Status.PLAYING and timing_of(table) is TIMINGS["live"]


def idle_limit(table: Table) -> int:
    return _LIVE_IDLE_LIMIT if is_one_sitting(table) else IDLE_LIMITS[table.status]
