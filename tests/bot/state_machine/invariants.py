"""What must hold after every step. Each check yields a sentence for whatever is wrong.

A check that is switched off still runs, so that what it remembers stays right.
"""

import asyncio
from dataclasses import dataclass
from math import inf

from bot.messages.custom_ids import read_custom_id
from bot.store.posts import CARRY_ON, VOTE
from engine.core import Chance, Refused
from tests.bot.state_machine.harness import RESULTS_CHANNEL, controls_of
from tests.bot.state_machine.time_checks import TimeChecks
from tests.bot.state_machine.time_model import time_allowed

_OF_TABLE = (
    "no_fault",
    "state_equals_replay",
    "keeps_its_rules",
    "awaited_have_prompts",
    "calls_name_the_table",
    "awaited_prompt_is_last",
    "one_absence_one_miss",
    "out_only_if_confirmed",
    "absent_can_return",
    "leavers_stay_out",
    "undo_never_ends_game",
    "finished_only_if_all_agree",
    "stopped_orders_stay_stopped",
    "result_posted_once",
    "result_has_every_player",
    "erased_names_gone",
    "names_distinct",
    "names_current",
    "followers_told_once",
    "practice_stands_apart",
)
_OF_TIME = (
    "defaults_not_early",
    "defaults_not_late",
    "prompts_show_deadlines",
    "calls_show_deadlines",
    "panel_shows_deadlines",
    "round_ends_on_time",
    "sleeps_when_idle",
    "quiet_hours_keep_to_limit",
    "quiet_hours_start_soon",
)
INVARIANTS = (*_OF_TABLE, *_OF_TIME)


class Violation(AssertionError):
    def __init__(self, invariant, problem):
        super().__init__(f"{invariant}: {problem}")
        self.invariant = invariant


@dataclass
class Intent:
    """What a step set out to do, as far as the invariants need to know."""

    player: int | None = None  # who acted as a player, not as a moderator
    confirmed_removal: int | None = None  # whose leaving for good was confirmed
    readmitted: int | None = None  # to whom a moderator gave a seat
    returning: int | None = None
    actor: int | None = None  # who used the table in any way, be it as a moderator
    agrees_to_finish: int | None = None  # who proposed it, or said yes
    rewinds: bool = False
    panel: str = ""  # what My move showed
    is_settled: bool = False  # the scheduler has done all that is due
    erased: int | None = None
    follows: tuple[int, bool] | None = None  # who pressed, and whether to follow or to stop
    checks_erasure: bool = False
    is_private: bool = False  # nobody else should be able to tell
    practised: tuple | None = None  # the practice table that was used, and its log


class Invariants:
    """The checks of one table, with what they remember of it."""

    def __init__(self, harness, choices, skipped):
        self._harness = harness
        self._choices = choices
        self._skipped = skipped
        self._before = self._seen = None
        self.standing = []  # each move that stands and the state after it; first, the set-up
        self.time = TimeChecks(harness, self.standing)
        self._last_miss = {}  # when, by user
        self._left = set()
        self._orders_stopped = set()  # the seats whose players have done nothing since an undo
        self._players = set()
        self._results_posted = 0
        self._would_finish = set()  # who has said so since the table last saw a log entry
        self._followers = {}  # by id, the log number up to which each has been told
        self._messages = []  # the channel's last posts, in order

    @property
    def moves_standing(self):
        return max(len(self.standing) - 1, 0)

    def last_mover(self):
        """The seat that made the last move that stands, or None."""
        return self.standing[-1][0].seat if self.standing else None

    def check(self, intent):
        self._before, self._seen = self._seen or self._harness.seen, self._harness.seen
        self.time.follow(intent)
        for name in INVARIANTS:
            problems = list(getattr(self.time if name in _OF_TIME else self, name)(intent))
            if problems and name not in self._skipped:
                raise Violation(name, problems[0])
        self._harness.sent.clear()
        self._harness.bulletins.clear()

    @property
    def _now(self):
        """The steady time, which setting the clock does not move."""
        return asyncio.get_running_loop().time()

    @property
    def _timing(self):
        return self._seen.table.table_options["timing"]

    def _who(self, user_id):
        return self._harness.guild.members[user_id]

    def _went_back(self):
        return any(entry.back_to is not None for entry in self._seen.new_entries)

    def _timing_changed(self):
        return self._timing != self._before.table.table_options["timing"]

    def no_fault(self, intent):
        faults = self._harness.fault_log.faults
        yield from faults
        faults.clear()

    def state_equals_replay(self, intent):
        """The replay reads only the log: no snapshot, no checkpoint and none of `bot.tables`."""
        yield from _replay(self._seen.loaded, self._seen.new_entries, self.standing)
        if intent.practised:
            yield from _replay(*intent.practised, [])

    def practice_stands_apart(self, intent):
        before, seen = self._before, self._seen
        if intent.is_private and (seen.table, seen.posts) != (before.table, before.posts):
            yield "practice changed the real table"
        if intent.is_private and self._harness.sent:
            yield f"practice posted {self._harness.sent[0]}"

    def stopped_orders_stay_stopped(self, intent):
        """In 1825 an undo stops everyone's orders and holds back their plans."""
        table = self._seen.table
        if intent.player:
            self._orders_stopped.discard(table.seat_of(intent.player))
        for entry in self._seen.new_entries if table.game == "1825" else ():
            if entry.back_to is not None:
                self._orders_stopped = set(range(len(table.members)))
            elif entry.made_by == "orders" and entry.seat in self._orders_stopped:
                yield f"orders made move {entry.number} for seat {entry.seat} after an undo"

    def keeps_its_rules(self, intent):
        for field in ("edition", "rules_version", "options"):
            if getattr(self._seen.table, field) != getattr(self._before.table, field):
                yield f"the table's {field} changed in mid-game"

    def awaited_have_prompts(self, intent):
        seen, table = self._seen, self._seen.table
        for decision in seen.decisions:
            for seat in decision.seats:
                if not (table.members[seat].user_id or table.members[seat].computer):
                    yield f"decision {decision.id} awaits seat {seat}, which nobody plays"
        for decision in dict.fromkeys(decision for decision, _ in seen.awaited()):
            controls = controls_of(seen.prompts[decision]) if decision in seen.prompts else []
            refs = [read_custom_id(control.custom_id)[1] for control in controls]
            if not any(
                (ref.table, ref.epoch) == (table.id, table.epoch)
                and ref.decision in (None, decision)
                for ref in refs
            ):
                yield f"decision {decision} has no prompt with a live control"
        if table.live and table.vote and not seen.buttons(f"{table.vote.motion}.vote"):
            yield "a vote is open, with no buttons"

    def calls_name_the_table(self, intent):
        start = f"**{self._seen.table.name}:** "
        for post in self._harness.sent:
            own = post.table_id == self._seen.table.id
            if own and post.ping and not post.headline.startswith(start):
                yield f"a call begins {post.headline or post.story!r}"

    def result_posted_once(self, intent):
        table = self._seen.table
        own = [post for post in self._harness.sent if post.table_id == table.id]
        self._results_posted += sum(post.channel_id == RESULTS_CHANNEL for post in own)
        has_result = table.status == "finished" or bool(table.result and table.result.winners)
        if self._results_posted != has_result:
            yield f"a {table.status} game has posted {self._results_posted} results"

    def result_has_every_player(self, intent):
        """Whoever has had a seat is placed once, unless they have erased their data."""
        table = self._seen.table
        self._players |= {member.user_id for member in table.members if member.user_id}
        self._players -= {intent.erased}
        if table.result and self._before.table.live:
            placed = [row.user_id for row in table.result.placings if row.user_id]
            if sorted(placed) != sorted(self._players):
                yield f"{sorted(self._players)} have played, and the result places {placed}"
            if any(row.won and row.status != "finished" for row in table.result.placings):
                yield f"somebody who did not finish has won: {table.result}"

    def awaited_prompt_is_last(self, intent):
        """That is an undo's vote, a halt or the main decision, or else any that awaits somebody."""
        seen, messages = self._seen, self._messages
        for post in self._harness.sent:
            if post.table_id == seen.table.id and not post.dm:
                messages.append(post)
        # A message that held only a prompt is deleted when that closes.
        while messages and not (messages[-1].story or messages[-1].id in seen.posts):
            messages.pop()
        del messages[:-20]
        halts = [prompt_id for prompt_id in (VOTE, CARRY_ON) if prompt_id in seen.prompts]
        awaited = [decision.id for decision in seen.decisions if decision.seats]
        if awaited and seen.decisions[0].seats and not seen.decisions[0].lapses:
            awaited = awaited[:1]
        if holding_up := halts[:1] or awaited:
            last = seen.posts.get(messages[-1].id)
            if not last or last.prompt_id not in holding_up:
                yield f"the last message lacks prompt {holding_up}: {messages[-1].story!r}"

    def one_absence_one_miss(self, intent):
        """A second miss takes a whole allowance of time after the first."""
        if self._timing_changed():
            self._last_miss.clear()
        for old, new in zip(self._before.table.members, self._seen.table.members, strict=False):
            if new.user_id != old.user_id or new.misses <= old.misses:
                continue
            gap = self._now - self._last_miss.get(new.user_id, -inf)
            self._last_miss[new.user_id] = self._now
            if new.misses > old.misses + 1:
                yield f"{self._who(new.user_id)} got {new.misses - old.misses} misses at once"
            elif old.misses and gap < time_allowed(self._seen.table):
                yield f"{self._who(new.user_id)} got two misses only {gap} s apart"

    def out_only_if_confirmed(self, intent):
        before, seen = self._before, self._seen
        for seat in before.in_play:
            user_id = before.table.members[seat].user_id
            if user_id in (None, intent.confirmed_removal) or seen.is_playing(user_id):
                continue
            if user_id not in self._left and not self._went_bankrupt(user_id):
                yield f"{self._who(user_id)} is out of the game, and nobody confirmed that"

    def _went_bankrupt(self, user_id):
        loaded, seat = self._seen.loaded, self._seen.table.seat_of(user_id)
        resigned = any(
            entry.seat == seat
            and entry.action
            and loaded.rules.actions.validate_json(entry.action) == loaded.rules.resignation()
            for entry in self._seen.new_entries
        )
        return self._choices.has_bankruptcy and seat is not None and not resigned

    def absent_can_return(self, intent):
        before, user_id = self._before, intent.returning
        may_return = user_id and before.table.live and before.table.halt != "paused"
        if may_return and before.is_playing(user_id) and user_id not in self._seen.table.people:
            yield f"{self._who(user_id)} asked for their seat back, and did not get it"

    def leavers_stay_out(self, intent):
        """Only a moderator who names them as a newcomer can let a leaver back in."""
        before, seen, leaver = self._before, self._seen, intent.confirmed_removal
        for user_id in sorted(self._left):
            if seen.is_playing(user_id):
                self._left.remove(user_id)
                if user_id != intent.readmitted:
                    yield f"{self._who(user_id)} had left for good, and is playing again"
        if leaver and before.is_playing(leaver) and not seen.is_playing(leaver):
            self._left.add(leaver)

    def undo_never_ends_game(self, intent):
        before, table = self._before, self._seen.table
        people = [seat for seat in before.in_play if before.table.members[seat].person]
        if people and self._went_back() and not table.live:
            yield "taking moves back ended the game"

    def finished_only_if_all_agree(self, intent):
        """And about the position that it ends on. The time checks hold that a vote gains none."""
        before, seen, table = self._before, self._seen, self._seen.table
        self._would_finish.add(intent.agrees_to_finish)
        has_ended = before.table.live and table.status == "finished"
        if has_ended and not seen.loaded.rules.outcome(seen.loaded.view()):
            players = {before.table.members[seat].user_id for seat in before.in_play} - {None}
            if unasked := players - self._would_finish:
                yield f"the game was finished without the agreement of {sorted(unasked)}"
            if seen.loaded.state != before.loaded.state:
                yield "the game was finished on a position that nobody had agreed to"
            if table.result and any(row.status == "absent" for row in table.result.placings):
                yield f"somebody who agreed to finish is placed as absent: {table.result}"
        if not all(entry.is_secret for entry in seen.new_entries):
            self._would_finish.clear()
            if table.vote and table.vote == before.table.vote:
                yield "a vote has outlasted an entry that the table saw"

    def erased_names_gone(self, intent):
        if intent.checks_erasure:
            erased = [name for name, users in self._harness.name_users.items() if not users]
            for name, table, value in self._harness.find_in_database(erased) if erased else ():
                yield f"{name} is still in the table `{table}`: {value[:200]!r}"

    def followers_told_once(self, intent):
        """Only those who follow are told, never twice of one entry, and all of them of the end."""
        table = self._seen.table
        user_id, follows = intent.follows or (intent.erased, False)
        self._followers.pop(user_id, None)
        if follows:
            self._followers[user_id] = table.moves
        for bulletin in self._harness.bulletins:
            for reader in bulletin.readers:
                told = self._followers.pop(reader, None)
                if told is None or (table.live and told >= bulletin.table.moves):
                    yield f"{self._who(reader)} was sent news that was not due: {bulletin.texts}"
                if bulletin.table.live:
                    self._followers[reader] = bulletin.table.moves
        if self._followers and not table.live:
            yield f"{list(self._followers)} followed the game, and were not told of its end"
        if (stored := self._harness.followers()) != {(table.id, one) for one in self._followers}:
            yield f"the followers are stored as {stored}, and are {list(self._followers)}"

    def names_distinct(self, intent):
        names = self._seen.table.names
        if len({name.casefold() for name in names}) < len(names):
            yield f"two seats show one name: {names}"

    def names_current(self, intent):
        """Whoever has just made a move is shown under the name that they made it with."""
        table = self._seen.table
        seat = intent.player and table.seat_of(intent.player)
        moved = any(
            entry.seat == seat and entry.made_by == "person" for entry in self._seen.new_entries
        )
        if moved and seat in self._seen.in_play:
            user, shown = self._who(intent.player), table.members[seat].name
            if user.display_name not in shown:
                yield f"{user} moved as {user.display_name}, and is shown as {shown}"


def _replay(loaded, entries, standing):
    """Add these entries to the moves that stand, and compare the outcome with the snapshot."""
    rules, table = loaded.rules, loaded.table
    for entry in entries:
        if entry.back_to is not None:
            while len(standing) > 1 and standing[-1][0].number > entry.back_to:
                standing.pop()
        elif entry.action is not None:
            action = rules.actions.validate_json(entry.action)
            try:
                standing.append((entry, rules.apply(standing[-1][1], entry.seat, action).state))
            except Refused as refusal:
                yield f"entry {entry.number} does not replay: {refusal}"
        elif table.first_state and not standing:
            standing.append((entry, rules.states.validate_json(table.first_state)))
        elif entry.events is not None and not standing:
            chance = Chance.seeded(table.seed, table.salt)
            standing.append((entry, rules.start(len(table.members), chance).state))
    if loaded.state != standing[-1][1]:
        yield f"the snapshot differs from the replay of {table.moves} entries"
