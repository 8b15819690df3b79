"""What the bot does and says about time, against `time_model`. They are among the invariants."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from engine.core.phrases import ENGLISH
from tests.bot.state_machine.time_model import DAY, HOUR, MINUTE, Hours, TimeModel

_MOST_QUIET = 12 * HOUR  # in any 24
_SHOWN_DEADLINE = re.compile(r"<t:(\d+):R>([^<]*)")


def _times_in(text):
    return {int(moment) for moment, _ in _SHOWN_DEADLINE.findall(text)}


def _asleep_after(table):
    return 2 * HOUR if table.table_options["timing"] == "live" else 21 * DAY


class TimeChecks:
    """The checks of one table. `note_time` and `follow` keep the model up with the bot."""

    def __init__(self, harness, standing):
        self._harness = harness
        self._standing = standing
        self._model = TimeModel(harness.clock.seconds)
        self._people = {}
        self._before = self._seen = None
        self._had_left = {}  # each decision and seat's seconds, before the change
        self._due = set()  # those of them whose defaults were due
        self._quiet = defaultdict(list)  # each user's excused spans in the last day
        self._zones = defaultdict(set)  # that each user has had
        self._counted_since = harness.clock.seconds
        self._new_quiet = {}  # the hours that each user has just set
        self._last_act = self._last_touch = 0  # in the table's own time
        self._idle = (0, 0)  # before the change: the least that it can be, and the most

    def note_time(self, *, is_gap=False, is_set=False):
        """The clock has moved: by waiting, while the bot was down, or because it was set."""
        model, now = self._model, self._harness.clock.seconds
        if is_set:
            self._quiet.clear()  # or some hours would be counted twice
            self._counted_since = max(self._counted_since, model.now, now)
        elif now > model.now:
            for user_id, hours in model.hours.items():
                self._quiet[user_id] += _quiet_spans(hours, model.now, now)
        if is_gap or is_set:
            model.now = now
        model.run_to(now)

    def follow(self, intent):
        model = self._model
        self.note_time()
        self._before, self._seen = self._seen or self._harness.seen, self._harness.seen
        self._had_left = {wait: allowance.left for wait, allowance in model.waits.items()}
        self._due = {wait for wait in model.waits if model.is_due(*wait)}
        self._idle = (model.idle_time - self._last_touch, model.idle_time - self._last_act)
        self._follow_hours()
        model.follow(self._seen, intent.actor, rewound=intent.rewinds and self._went_back())
        if intent.actor:
            self._last_touch = model.idle_time
        moved = any(entry.made_by == "person" for entry in self._seen.new_entries)
        if moved or self._went_back() or (self._before.table.halt and not self._seen.table.halt):
            self._last_act = model.idle_time

    def _went_back(self):
        return any(entry.back_to is not None for entry in self._seen.new_entries)

    def _follow_hours(self):
        model, self._new_quiet = self._model, {}
        for user_id, person in self._seen.people.items():
            if person == self._people.get(user_id):
                continue
            self._people[user_id], old = person, model.hours.get(user_id)
            put_off = self._harness.quiet_put_off.get(user_id, (0, 0))
            hours = Hours(person.zone, person.quiet_span, person.away or (0, 0), put_off)
            model.hours[user_id] = hours
            self._zones[user_id].add(hours.zone or "UTC")
            if old and hours.quiet and (old.zone, old.quiet) != (hours.zone, hours.quiet):
                self._new_quiet[user_id] = hours
            if not hours.zone:  # they have erased their data, and are a stranger again
                self._quiet.pop(user_id, None)

    def defaults_not_early(self, intent):
        """A default closes a decision whose time is up, or what follows from that."""
        if intent.actor:
            return
        members, rules = self._before.table.members, self._seen.loaded.rules
        out_of_time = {seat for _, seat in self._due}
        new = len([entry for entry in self._seen.new_entries if entry.action])
        states = [state for _, state in self._standing[-new - 1 :]]
        for (entry, after), state in zip(
            self._standing[-new:] if new else [], states, strict=False
        ):
            if entry.made_by != "default" or not members[entry.seat].person:
                continue
            closed = _awaiting(rules, state, entry.seat) - _awaiting(rules, after, entry.seat)
            waits = {(decision, entry.seat) for decision in closed}
            if entry.seat not in out_of_time:
                yield f"seat {entry.seat} was defaulted with time left: {self._had_left}"
            elif waits and waits <= self._had_left.keys() - self._due:
                yield f"decisions {closed} were defaulted with time left: {self._had_left}"

    def defaults_not_late(self, intent):
        for decision, seat in self._model.waits if intent.is_settled else ():
            if self._model.is_due(decision, seat):
                yield f"seat {seat}'s time for decision {decision} is up, and nothing was done"
        for (decision, seat), left in self._had_left.items():
            if left < 0:
                yield f"seat {seat}'s time for decision {decision} was up {-left} s ago"

    def prompts_show_deadlines(self, intent):
        if not (intent.is_settled and self._seen.table.live):
            return
        seen, deadlines = self._seen, self._deadlines()
        turn, names = seen.loaded.long_turn(), seen.table.names
        for prompt_id, prompt in seen.prompts.items():
            own = {seat: at for (one, seat), at in deadlines.items() if one == prompt_id and at}
            expected = set(own.values())
            if turn and turn.decision == prompt_id:  # it also has any earlier one of its player's
                others = [at for (_, seat), at in deadlines.items() if seat == turn.seat and at]
                expected |= {min(others)} if others else set()
            if (shown := _times_in(prompt.text)) != expected:
                yield f"prompt {prompt_id} shows {shown}, not {expected}, at {self._model.now}"
            elif len(set(own.values())) > 1:
                whose = dict(_SHOWN_DEADLINE.findall(prompt.text))
                for seat, at in own.items():
                    if f"**{names[seat]}**" not in whose[str(at)]:
                        yield f"prompt {prompt_id} does not give {names[seat]} the time {at}"
        for headline in (post.headline for post in seen.posts.values()):
            if stale := _times_in(headline) - {*deadlines.values(), self._model.round_ends()}:
                yield f"a prompt's call still shows {stale}: {headline!r}"

    def calls_show_deadlines(self, intent):
        """Each time in a warning is one of its player's, or else the end of the round."""
        table, model = self._seen.table, self._model
        for post in self._harness.sent:
            shown = _times_in(post.headline + post.story)
            if shown and post.table_id == table.id and table.live:
                seats = {table.seat_of(user_id) for user_id in post.ping}
                own = {at for (_, seat), at in self._deadlines().items() if seat in seats}
                if wrong := shown - own - {model.round_ends()}:
                    yield f"a call shows {wrong}, not {own}: {post.headline} {post.story}"

    def panel_shows_deadlines(self, intent):
        if wrong := _times_in(intent.panel) - set(self._deadlines().values()):
            yield f"My move shows {wrong}, not {self._deadlines()}"

    def _deadlines(self):
        return {wait: self._model.deadline(*wait) for wait in self._model.waits}

    def round_ends_on_time(self, intent):
        before, table, model = self._before.table, self._seen.table, self._model
        if not (before.live and before.time_limit):
            return
        left = before.time_limit - model.round_time
        is_over = any(
            "round is over" in ENGLISH(entry.note or "") for entry in self._seen.new_entries
        )
        if left < 0 or (is_over and left) or (not left and table.live and intent.is_settled):
            yield f"the round has {left} s left, and the table is {table.status}"
        ends, shown = table.live and model.round_ends(), self._seen.round_deadline
        # Quiet hours put the end off meanwhile, and the season hears of that at the next change.
        is_current = self._seen.new_entries or not any(one.quiet for one in model.hours.values())
        lag = ends and ends - shown
        if intent.is_settled and lag and (lag < -MINUTE or (is_current and lag > MINUTE)):
            yield f"the season is told that the round ends at {shown}, not {ends}"

    def sleeps_when_idle(self, intent):
        """The manual leaves open whether some things, such as a moderator's, count as acting."""
        before, table, (least, most) = self._before.table, self._seen.table, self._idle
        if table.halt == "asleep" and not before.halt:
            if most < _asleep_after(before) or table.time_limit:
                yield f"the game fell asleep after {most} s"
        elif before.live and not before.time_limit and least > _asleep_after(before):
            yield f"the game is awake after {least} s"

    def quiet_hours_keep_to_limit(self, intent):
        for user_id, spans in self._quiet.items():
            # The clocks may have changed in a zone that they have since left.
            if spans and (excess := min(_excess(spans, zone) for zone in self._zones[user_id])):
                yield f"user {user_id} has had {excess} s too much quiet time in a day: {spans}"
            spans[:] = [span for span in spans if span[1] > self._model.now - DAY]

    def quiet_hours_start_soon(self, intent):
        """New hours are put off no longer than the limit needs."""
        for user_id, hours in self._new_quiet.items():
            now, start = hours.put_off
            if start > now > self._counted_since + DAY:
                sooner = replace(hours, put_off=(now, start - MINUTE))
                spans = [*self._quiet[user_id], *_quiet_spans(sooner, now, now + 2 * DAY)]
                if not _excess(spans, "UTC"):
                    yield f"user {user_id}'s quiet hours could have begun before {start}: {spans}"


def _awaiting(rules, state, seat):
    return {one.id for one in rules.decisions(rules.view(state, None)) if seat in one.seats}


def _quiet_spans(hours, start, end):
    spans = []
    for began, ended in hours.pieces(start, end) if hours.quiet else ():
        if hours.is_quiet(began):
            spans.append((spans.pop()[0] if spans and spans[-1][1] == began else began, ended))
    return spans


def _excess(spans, zone):
    """The most by which any 24 hours pass the limit. A change of the clocks adds its hour."""
    excess = 0
    for _, end in spans:
        quiet = sum(max(0, min(ended, end) - max(began, end - DAY)) for began, ended in spans)
        if quiet > _MOST_QUIET:
            was, now = (
                datetime.fromtimestamp(at, ZoneInfo(zone)) for at in (end - DAY - HOUR, end)
            )
            change = abs((now.utcoffset() - was.utcoffset()).total_seconds())
            excess = max(excess, quiet - _MOST_QUIET - change)
    return excess
