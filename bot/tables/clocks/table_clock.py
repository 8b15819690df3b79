"""A table's clock: what is left of each allowance, and what falls due when."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from bot.clock import MINUTE
from bot.store import Person, Status, Table
from bot.store.posts import VOTE, PromptId
from bot.tables.clocks import hours
from bot.tables.clocks.timing import NOTICE, idle_limit, is_one_sitting, timing_of
from engine.core import Seat

_LATE = MINUTE // 2  # a warning that is later than this still gives its whole time


class Told(IntEnum):
    NOTHING, REMINDED, WARNED = range(3)


class Step(Enum):
    """What a clock can have due: the first four for a player, and the rest for the table."""

    CALL = auto()
    REMIND = auto()
    WARN = auto()
    DEFAULT = auto()
    IDLE_WARNING = auto()
    IDLE = auto()
    ROUND_WARNING = auto()
    ROUND_OVER = auto()


@dataclass(slots=True, eq=False)
class Allowance:
    """A player's time for a decision, or for all the decisions of a turn.

    It runs on for a while after it is answered, in case its player opens the decision again.
    """

    key: str
    seat: Seat
    opened: int  # the log number at which it began
    since: int  # and the moment
    prompt: PromptId | None = None  # that awaits its player now
    answered: int = 0  # the log number by which it last ceased to
    used: int = 0
    lapses: bool = False  # with any other deadline of its player's
    ends_others: bool = False  # it is a long turn's, whose default answers all that awaits them
    stands_still: bool = False  # its turn is waiting for somebody else
    called: bool = False
    told: Told = Told.NOTHING
    missed: bool = False  # it was waiting when its player last ran out of time
    topped_up: bool = False  # it has had the one warning's time that its player can bring about


class Due(NamedTuple):
    at: int
    step: Step
    allowance: Allowance | None = None


@dataclass(slots=True)
class TableClock:
    """Every figure in it is as of `at`, and runs on from there under the facts that it holds."""

    at: int
    last_gap: int = 0  # the id of the last gap in the bot's uptime that it has allowed for
    stopped: bool = False  # the game is paused or asleep, or its channel is blocked
    people: dict[Seat, Person] = field(default_factory=dict)  # those with hours of their own
    allowances: list[Allowance] = field(default_factory=list)
    offer: tuple[str, int | None] | None = None  # the turn that has had its offer, and the offer
    ran: int = 0  # the time that counts towards a season's round
    idle: int = 0  # the table's own running time since a person last acted
    idle_warned: bool = False
    warned_of_limit: int | None = None
    round_deadline: int | None = None  # as a season was last told it

    def running(self, seat: Seat | None) -> Iterator[hours.Span]:
        """When a seat's time runs, or with None the table's own, unless the bot goes down.

        The table's stands still while it awaits somebody who is away.
        """
        if self.stopped:
            return iter(())
        if seat is not None:
            return hours.unexcused(self.people.get(seat) or Person(), self.at)
        return hours.unexcused(Person(), self.at, self._absences())

    def _round_running(self, table: Table) -> Iterator[hours.Span]:
        """A round also waits out quiet hours, or a leader could use up twice their allowance."""
        seats = (wait.seat for wait in self.waits if table.members[wait.seat].person)
        awaited = {self.people.get(seat) or Person() for seat in seats}
        if self.stopped or not awaited:
            return self.running(None)
        return hours.any_unexcused(awaited, self.at, self._absences())

    def _idle_running(self, table: Table) -> Iterator[hours.Span]:
        """A live game's limit is shorter than a night, in which it would sleep and call nobody."""
        return self._round_running(table) if is_one_sitting(table) else self.running(None)

    def _absences(self) -> list[hours.Span]:
        awaited = (self.people.get(wait.seat) for wait in self.waits)
        return [person.away for person in awaited if person and person.away]

    @property
    def waits(self) -> list[Allowance]:
        return [allowance for allowance in self.allowances if allowance.prompt is not None]

    def run_to(self, table: Table, moment: int) -> None:
        seats = {allowance.seat for allowance in self.allowances}
        passed = {seat: hours.seconds_in(self.running(seat), self.at, moment) for seat in seats}
        self.ran += hours.seconds_in(self._round_running(table), self.at, moment)
        self.idle += hours.seconds_in(self._idle_running(table), self.at, moment)
        self.at = moment
        warn = timing_of(table).warn
        for allowance in self.allowances:
            warned_at = max(warn or 0, allowance.used)
            allowance.used += 0 if allowance.stands_still else passed[allowance.seat]
            unwarned = allowance.prompt is not None and allowance.told < Told.WARNED
            if warn and unwarned and allowance.used > warned_at + _LATE:
                allowance.used = warned_at

    def leap_to(self, moment: int) -> None:
        """Go to another moment with no time run."""
        for allowance in self.allowances:
            allowance.since += moment - self.at
        self.at = moment

    def deadline(self, table: Table, allowance: Allowance) -> int | None:
        """When the default will be taken, if time is running towards one."""
        if (total := timing_of(table).default) is None or allowance.prompt == VOTE:
            return None
        own = (one for one in self.waits if one.seat == allowance.seat and one.prompt != VOTE)
        binding = (one for one in own if one is allowance or allowance.lapses or one.ends_others)
        timed = (other for other in binding if not other.stands_still)
        moments = (self._after(self.running(other.seat), total - other.used) for other in timed)
        return min(filter(None, moments), default=None)

    def round_ends(self, table: Table) -> int | None:
        """The soonest that it can. Whose quiet hours it will wait out is not yet known."""
        if table.time_limit is None or table.status is not Status.PLAYING:
            return None
        return self._after(self.running(None), table.time_limit - self.ran)

    def schedule(self, table: Table) -> list[Due]:
        """The next step of the table and of each allowance, the soonest first."""
        steps = [*self._table_steps(table), *(self._next_step(table, wait) for wait in self.waits)]
        return sorted(filter(None, steps), key=lambda due: (due.at, -due.step.value))

    def take(self, table: Table, due: Due) -> None:
        """Note that a step is being taken. One call serves for all that awaits a player."""
        own = (wait for wait in self.waits if due.allowance and wait.seat == due.allowance.seat)
        for wait in own:
            wait.called = True
            if due.step is Step.DEFAULT:
                wait.missed = True
            elif due.step is not Step.CALL and not wait.stands_still:
                wait.told = max(wait.told, Told.WARNED if due.step is Step.WARN else Told.REMINDED)
        if due.step is Step.IDLE_WARNING:
            self.idle_warned = True
            self.idle = idle_limit(table) - NOTICE
        elif due.step is Step.ROUND_WARNING:
            self.warned_of_limit = table.time_limit

    def withhold(self, table: Table, allowance: Allowance) -> None:
        """Put off a step whose player has unsent messages. They are then warned again."""
        allowance.told = min(allowance.told, Told.REMINDED)
        allowance.used = min(allowance.used, timing_of(table).warn or allowance.used)

    def _next_step(self, table: Table, wait: Allowance) -> Due | None:
        timing = timing_of(table)
        steps = [(Step.REMIND, timing.remind), (Step.WARN, timing.warn)][wait.told :]
        is_person = table.members[wait.seat].person  # a stand-in may be waiting for the GM
        if wait.prompt == VOTE or wait.stands_still:
            steps = []
        elif wait.told is Told.WARNED and wait.called and timing.default and is_person:
            moment = self._after(self.running(wait.seat), timing.default - wait.used)
            return None if moment is None else Due(moment, Step.DEFAULT, wait)
        # Of those that are overdue, only the last is worth telling.
        left = [(max(0, used - wait.used), step) for step, used in reversed(steps) if used]
        left += [] if wait.called or (wait.ends_others and table.thinking) else [(0, Step.CALL)]
        if not left:
            return None
        seconds, step = min(left, key=lambda pair: pair[0])
        # A step that falls just as its player is excused waits for them.
        moment = self._after(self.running(wait.seat), seconds + 1)
        return None if moment is None else Due(moment - 1, step, wait)

    def _table_steps(self, table: Table) -> Iterator[Due]:
        steps = {}
        if table.status is Status.PLAYING and (limit := table.time_limit):
            # Its round ends it, so it never falls asleep.
            steps[Step.ROUND_OVER] = limit - self.ran
            if limit > NOTICE and self.warned_of_limit != limit:
                steps[Step.ROUND_WARNING] = limit - self.ran - NOTICE
        elif table.status is Status.LOBBY and not self.idle_warned:
            steps[Step.IDLE_WARNING] = idle_limit(table) - NOTICE - self.idle
        else:
            steps[Step.IDLE] = idle_limit(table) - self.idle
        for step, left in steps.items():
            is_round = step in (Step.ROUND_OVER, Step.ROUND_WARNING)
            running = self._round_running(table) if is_round else self._idle_running(table)
            if (moment := self._after(running, left)) is not None:
                yield Due(moment, step)

    def _after(self, running: Iterator[hours.Span], seconds: int) -> int | None:
        """The moment at which so much more time will have run."""
        if seconds <= 0:
            return None if self.stopped else self.at
        for began, ended in running:
            if began + seconds <= ended:
                return began + seconds
            seconds -= ended - began
        return None
