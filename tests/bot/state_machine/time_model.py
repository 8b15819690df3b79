"""Time at a table as docs/slow-play.md tells it, written without `bot.tables.clocks`.

Each allowance is a count of the seconds that it has left, which is run down half an hour at a time.
"""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from math import inf
from zoneinfo import ZoneInfo

MINUTE, HOUR, DAY = 60, 3600, 86400
_TIME_ALLOWED = {"daily": DAY, "live": 5 * MINUTE, "relaxed": inf, "season": 2 * DAY}
_WARNINGS_TIME = {"daily": 4 * HOUR, "live": MINUTE, "relaxed": inf, "season": 8 * HOUR}
_REMEMBERED = 24  # decisions of each player, at least
_SLOT = HOUR // 2  # the machine's quiet hours and zones all fall on half hours


def time_allowed(table):
    return _TIME_ALLOWED[_timing(table)]


def _timing(table):
    timing = table.table_options["timing"]
    return "season" if timing == "relaxed" and table.season_id else timing


@lru_cache(maxsize=100_000)
def _is_quiet(zone, quiet, slot):
    local = datetime.fromtimestamp(slot * _SLOT, ZoneInfo(zone))
    minute, (start, end) = local.hour * 60 + local.minute, quiet
    return start <= minute < end if start < end else not end <= minute < start


@dataclass(frozen=True, slots=True)
class Hours:
    """What a person has set with `/notify`. Each span is from one moment until another."""

    zone: str | None = None
    quiet: tuple[int, int] | None = None  # in minutes after midnight
    away: tuple[int, int] = (0, 0)
    put_off: tuple[int, int] = (0, 0)  # in which new quiet hours do not yet stop their time

    def is_away(self, moment):
        return self.away[0] <= moment < self.away[1]

    def is_quiet(self, moment):
        counts = self.quiet and not self.put_off[0] <= moment < self.put_off[1]
        return bool(counts) and _is_quiet(self.zone, self.quiet, moment // _SLOT)

    def is_excused(self, moment):
        return self.is_away(moment) or self.is_quiet(moment)

    def pieces(self, start, end=inf):
        """The time between two moments, cut wherever the person might come or go."""
        for edge in (*sorted(edge for edge in (*self.away, *self.put_off) if edge < end), end):
            while start < edge:
                stop = min(edge, start - start % _SLOT + _SLOT) if self.quiet else edge
                yield start, stop
                start = stop


def _running(people, start, end=inf):
    """The pieces of time in which none of these people is excused."""
    if not people:
        yield start, end
        return
    for began, ended in people[0].pieces(start, end):
        if not people[0].is_excused(began):
            yield from _running(people[1:], began, ended)


def _pieces(people, start, end):
    """The time between two moments, cut wherever any of these people might come or go."""
    if not people:
        yield start, end
        return
    for piece in people[0].pieces(start, end):
        yield from _pieces(people[1:], *piece)


def _seconds_run(people, start, end):
    return sum(ended - began for began, ended in _running(people, start, end))


def _moment_after(people, start, seconds):
    if seconds <= 0:
        return start
    for began, ended in _running(people, start):
        if began + seconds <= ended:
            return began + seconds
        seconds -= ended - began
    raise AssertionError("time never ends")


@dataclass(slots=True, eq=False)
class Allowance:
    user_id: int
    left: float
    opened: int  # the log number
    number: int  # among its seat's
    stands_still: bool = False
    topped_up: bool = False


class TimeModel:
    """One table's time. `run_to` is told of waiting, and `follow` of each change."""

    def __init__(self, now):
        self.now = now  # set this for a gap, in which no time runs
        self.hours = {}  # by user
        self.waits = {}  # each open decision and seat's allowance
        self.idle_time = self.round_time = 0
        self._allowances = {}  # by seat and what it is for, whether that is open or answered
        self._given = Counter()  # how many each seat has had
        self._offered_in = None  # the last turn in which an offer was made
        self._offer = None  # its first, until that is answered
        self._moves = []  # the log numbers of those that stand
        self._seen = self._long_turn = None

    def run_to(self, now):
        start, self.now = self.now, now
        if self._seen is None or self._seen.table.halt or now == start:
            return
        users = {allowance.user_id for allowance in self._allowances.values()}
        passed = {user: _seconds_run([self.hours[user]], start, now) for user in users}
        for allowance in self._allowances.values():
            if not allowance.stands_still:
                allowance.left -= passed[allowance.user_id]
        awaited = self._awaited()
        less_quiet = sum(
            ended - began
            for span in _running(self._absences(), start, now)
            for began, ended in _pieces(awaited, *span)
            if not (awaited and all(one.is_quiet(began) for one in awaited))
        )
        self.round_time += less_quiet
        is_live = _timing(self._seen.table) == "live"
        self.idle_time += less_quiet if is_live else _seconds_run(self._absences(), start, now)

    def deadline(self, decision, seat):
        """When the default will be taken, or None."""
        if (left := self._left(decision, seat)) == inf:
            return None
        return _moment_after([self.hours[self.waits[decision, seat].user_id]], self.now, left)

    def is_due(self, decision, seat):
        return self._left(decision, seat) <= 0

    def _left(self, decision, seat):
        running = (
            allowance.left
            for (other, whose), allowance in self.waits.items()
            if whose == seat and not allowance.stands_still and self._is_taken_with(decision, other)
        )
        return inf if self._seen.table.halt else min(running, default=inf)

    def _is_taken_with(self, decision, missed):
        """An offer lapses with any deadline, and a long turn's default answers everything."""
        lapses = any(other.lapses for other in self._seen.decisions if other.id == decision)
        return lapses or missed in (decision, self._long_turn and self._long_turn.decision)

    def round_ends(self):
        table = self._seen.table
        if table.time_limit is None or table.halt:
            return None
        return _moment_after(self._absences(), self.now, table.time_limit - self.round_time)

    def _absences(self):
        """Those of the people whom the table awaits, which stop its own time."""
        return [Hours(away=hours.away) for hours in self._awaited()]

    def _awaited(self):
        loaded = self._seen.loaded
        voters = loaded.voters(vote) if (vote := loaded.table.undo_vote) else []
        users = {loaded.table.members[seat].person for seat in voters}
        users |= {allowance.user_id for allowance in self.waits.values()}
        return [self.hours[user] for user in users if user]

    def follow(self, seen, actor, *, rewound=False):
        """Take in a change that `actor` made, or with None the bot."""
        before, self._seen, table = self._seen or seen, seen, seen.table
        if rewound or _timing(before.table) != _timing(table):
            self._allowances.clear()
        self._allowances = {
            (seat, key): allowance
            for (seat, key), allowance in self._allowances.items()
            if allowance.user_id == table.members[seat].person
        }
        turn = seen.loaded.turn()
        self._long_turn = turn if turn and turn.is_long else None
        keys = {wait: _key(turn, *wait) for wait in seen.awaited()}
        undoer = self._follow_log(before, actor, keys, rewound=rewound)
        was, self.waits, given, still = self.waits, {}, 0, self._standing_still(turn)
        for (decision, seat), key in keys.items():
            allowance, user_id = self._allowances.get(key), table.members[seat].person
            is_own = seat == undoer or user_id == actor
            closed = _offer_closed(before, turn, decision, seat)
            if allowance and (allowance in was.values() or allowance.stands_still or closed):
                goes_on = was.get((decision, seat)) is allowance
                restarts = allowance.stands_still and key != still
                ran_out = allowance not in was.values() and allowance.left <= 0
                if ran_out or (not is_own and (not goes_on or closed or restarts)):
                    self._top_up_once(allowance)
                    allowance.left = max(allowance.left, 0)
            elif allowance and seat == undoer and not self._is_forgotten(allowance, decision, seat):
                if allowance.left <= 0:
                    self._top_up(allowance)
                    allowance.topped_up = True
            elif allowance and user_id == actor and _moved_alone(seen, seat):
                if allowance.left <= 0:
                    self._top_up_once(allowance)
                    allowance.left = max(allowance.left, 0)
            else:
                allowance = self._allowances[key] = self._whole(seat, table.moves)
            is_given = user_id != actor or before.table.halt == "asleep"
            if before.table.halt and not table.halt and is_given:
                had = allowance.left
                self._top_up(allowance)
                given = max(given, allowance.left - had) if table.time_limit else 0
            self.waits[decision, seat] = allowance
        self.round_time -= given
        for key, allowance in self._allowances.items():
            allowance.stands_still = key == still

    def _follow_log(self, before, actor, keys, *, rewound):
        """Returns the seat whose undo has been carried out, if one has."""
        seen, undoer = self._seen, None
        for entry in seen.new_entries:
            if entry.back_to is not None:
                if not rewound:
                    vote = before.table.undo_vote
                    undoer = vote.seat if vote else seen.table.seat_of(actor)
                self._go_back(entry.back_to, undoer, keys)
            elif entry.action is not None:
                self._moves.append(entry.number)
                if entry.made_by == "orders" and seen.table.members[entry.seat].person:
                    allowance = self._whole(entry.seat, entry.number)
                    self._allowances[entry.seat, f"move {entry.number}"] = allowance
        return undoer

    def _go_back(self, back_to, undoer, keys):
        """Forget the decisions that are unmade. One that orders answered has had its time too."""
        first = min(number for number in self._moves if number > back_to)
        self._moves = [number for number in self._moves if number < first]
        by_orders = self._allowances.get((undoer, f"move {first}"))
        turn = self._seen.loaded.turn()
        if turn and turn.seat != undoer:
            self._offered_in = self._offer = None
        still_open = {decision.id for decision in self._seen.decisions if decision.seats}
        still_open |= {f"turn {turn.id}", turn.decision} if turn else set()
        self._allowances = {
            key: allowance
            for key, allowance in self._allowances.items()
            if allowance.opened <= back_to or key[1] in still_open
        }
        for key in keys.values():
            if by_orders and key[0] == undoer:
                self._allowances.setdefault(key, replace(by_orders, opened=self._seen.table.moves))

    def _standing_still(self, turn):
        """A turn's time, while its first offer awaits an answer or only others can act."""
        if turn is None:
            return None
        if turn.offers and self._offered_in != turn.id:
            self._offered_in, self._offer = turn.id, turn.offers[0]
        awaited, members = list(self._seen.awaited()), self._seen.table.members
        asked = (members[seat].person for decision, seat in awaited if decision == self._offer)
        is_away = any(self.hours[user].is_away(self.now) for user in asked)
        if is_away or self._offer not in turn.offers:
            self._offer = None
        only_others = turn.shares_time and (turn.decision, turn.seat) not in awaited
        stands_still = self._offer is not None or (only_others and not turn.offers)
        return _key(turn, turn.decision, turn.seat) if stands_still else None

    def _whole(self, seat, opened):
        table = self._seen.table
        self._given[seat] += 1
        return Allowance(table.members[seat].person, time_allowed(table), opened, self._given[seat])

    def _is_forgotten(self, allowance, decision, seat):
        """An allowance that is too old to be promised may be either, so its prompt says which."""
        prompt, whole = self._seen.prompts.get(decision), time_allowed(self._seen.table)
        if self._given[seat] - allowance.number < _REMEMBERED or not prompt or whole == inf:
            return False
        deadline = _moment_after([self.hours[allowance.user_id]], self.now, whole)
        return f"<t:{deadline}:R>" in prompt.text

    def _top_up(self, allowance):
        allowance.left = max(allowance.left, _WARNINGS_TIME[_timing(self._seen.table)])

    def _top_up_once(self, allowance):
        if not allowance.topped_up:
            had = allowance.left
            self._top_up(allowance)
            allowance.topped_up = allowance.left > had


def _key(turn, decision, seat):
    """A long turn has one allowance for all its decisions, and so has a company's."""
    is_shared = turn and turn.shares_time and (turn.decision, turn.seat) == (decision, seat)
    return seat, f"turn {turn.id}" if is_shared else decision


def _offer_closed(before, turn, decision, seat):
    was = before.loaded.turn()
    is_on_turn = was and turn and (turn.decision, turn.seat) == (decision, seat)
    return (
        is_on_turn and was.id == turn.id and any(offer not in turn.offers for offer in was.offers)
    )


def _moved_alone(seen, seat):
    went_back = any(entry.back_to is not None for entry in seen.new_entries)
    return not went_back and {entry.seat for entry in seen.new_entries} - {None} == {seat}
