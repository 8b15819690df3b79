"""Bringing a table's clock up to date with whom a change has left it awaiting.

A decision that a player opens again themselves has the allowance that it had. So nothing that they
do, be it an undo, an offer or a pass and another bid, brings them more time.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.clock import MINUTE
from bot.store import Person, Status
from bot.store.posts import VOTE, PromptId
from bot.tables.change import Change
from bot.tables.clocks import hours
from bot.tables.clocks.table_clock import Allowance, Told
from bot.tables.clocks.timing import NOTICE, timing_of
from bot.tables.loaded_table import LoadedTable
from bot.tables.players.orders import orders_of
from engine.core import Decision, Seat

_MOST_KEPT = 24  # of a seat's answered allowances from before its last move, and from after


class Wait(NamedTuple):
    prompt: PromptId
    seat: Seat
    key: str  # of its allowance
    lapses: bool = False


def update(
    change: Change, people: Mapping[int, Person], posted: Collection[PromptId]
) -> list[Allowance]:
    """Returns the allowances of those who are newly awaited, or are to be called again."""
    clock, table = change.clock, change.table
    if not table.live:
        clock.allowances.clear()
        return []
    _forget(change)
    _time_orders(change)
    was_stopped, clock.stopped = clock.stopped, change.is_blocked or table.halt is not None
    own_hours = (
        (seat, people[member.person].model_copy(update={"quiet_before": (), "notify": "channel"}))
        for seat, member in enumerate(table.members)
        if member.person
    )
    clock.people = {seat: person for seat, person in own_hours if person.quiet or person.away}
    if change.user_id or table.status != change.before.table.status:
        clock.idle, clock.idle_warned = 0, False
    if change.before.table.status is Status.LOBBY:
        clock.ran = 0

    still, long_turn = _stands_still(change), change.loaded.long_turn()
    awaited, newly, given = [], [], 0
    for wait in waits_at(change.loaded, announced(change, posted)):
        allowance, is_new = _allowance_for(change, wait, still)
        # Pausing must bring nobody time, but a game falls asleep of itself.
        has_resumed = _has_acted(change, wait.seat) and change.before.table.halt != "asleep"
        if was_stopped and not clock.stopped and not has_resumed:
            used = allowance.used
            _top_up(change, allowance)
            given = max(given, used - allowance.used)
        allowance.prompt, allowance.lapses = wait.prompt, wait.lapses
        allowance.ends_others = bool(long_turn and long_turn.decision == wait.prompt)
        awaited.append(allowance)
        if allowance.ends_others and table.thinking and is_new:
            # Orders may play on, so a long turn's player is called only once those have stopped.
            allowance.called, is_new = False, False
        elif allowance.ends_others and change.before.table.thinking and not table.thinking:
            is_new = is_new or not allowance.called
        if is_new or change.calls_again or (change.before.table.halt and not table.halt):
            newly.append(allowance)
            _mark_called(change, allowance)
    for allowance in clock.allowances:
        if allowance.prompt is not None and allowance not in awaited:
            allowance.prompt, allowance.answered = None, table.moves
        allowance.stands_still = (allowance.seat, allowance.key) == still
        if _has_acted(change, allowance.seat):  # so they are told again of what they leave
            allowance.missed = False
            allowance.told = min(allowance.told, _told_by_now(change, allowance))
        if allowance.seat in _away(change):  # so they are warned again when they are back
            allowance.told = min(allowance.told, Told.REMINDED)
    _prune(change)
    clock.ran -= given  # or pausing again and again would use up a round with nobody moving
    _follow_round(change, was_stopped=was_stopped)
    return newly


def _follow_round(change: Change, *, was_stopped: bool) -> None:
    """Have the season told when its round's end moves, and the players warned again if need be."""
    clock, ends = change.clock, change.clock.round_ends(change.table)
    change.moves_round = change.table.time_limit is not None and clock.stopped != was_stopped
    if ends and abs(moved := ends - (clock.round_deadline or 0)) > MINUTE:
        clock.round_deadline, change.moves_round = ends, True
        clock.warned_of_limit = clock.warned_of_limit if 0 < moved <= NOTICE else None


def announced(change: Change, posted: Collection[PromptId] = ()) -> list[Decision]:
    """The open decisions, but for those that get no prompt, call or time yet.

    Those wait for the end of a long turn, or of the automatic moves that may answer them.
    """
    table, turn, decisions = change.table, change.loaded.turn(), change.loaded.decisions()
    known = {allowance.key for allowance in change.clock.allowances}
    if table.thinking:  # what awaits only computers is as good as answered
        decisions = [one for one in decisions if any(table.members[s].person for s in one.seats)]
        if turn and _turn_key(change.loaded) in known:  # a turn that goes on keeps its time
            known.add(str(turn.decision))
    return [
        decision
        for decision in decisions
        if not (table.thinking or (turn and decision.id in turn.deferred))
        or decision.id in posted
        or str(decision.id) in known
    ]


def has_run_out(change: Change, earlier: LoadedTable, seat: Seat, move: int) -> bool:
    """Whether a seat's time would be up if the game went back to before its move of that number."""
    total = timing_of(change.table).default
    keys = {wait.key for wait in waits_at(earlier, earlier.decisions()) if wait.seat == seat}
    own = (one for one in change.clock.allowances if one.seat == seat)
    used = {one.key: one.used for one in own}
    by_orders = used.get(_move_key(move), 0)
    return total is not None and any(used.get(key, by_orders) >= total for key in keys)


def is_silent(change: Change, seat: Seat) -> bool:
    """Whether a player with no deadline has left a reminder unanswered for as long again."""
    timing, waits = timing_of(change.table), change.clock.waits
    longest = max((wait.used for wait in waits if wait.seat == seat), default=0)
    return timing.default is None and longest >= 2 * timing.remind


def waits_at(loaded: LoadedTable, decisions: Collection[Decision]) -> Iterator[Wait]:
    """Whom these decisions await, and any vote on an undo."""
    turn = loaded.turn()
    for decision in decisions:
        for seat in decision.seats:
            shares = turn and turn.shares_time and (turn.seat, turn.decision) == (seat, decision.id)
            key = _turn_key(loaded) if shares else str(decision.id)
            yield Wait(decision.id, seat, key, decision.lapses)
    if vote := loaded.table.undo_vote:
        yield from (Wait(VOTE, seat, f"vote {vote.asked_at}") for seat in loaded.voters(vote))


def _turn_key(loaded: LoadedTable) -> str:
    turn = loaded.turn()
    assert turn
    return f"turn {turn.id}" if turn.shares_time else str(turn.decision)


def _move_key(number: int) -> str:
    return f"move {number}"


def _time_orders(change: Change) -> None:
    """Orders may choose before a decision has any allowance, and their choice may be undone."""
    loaded = change.loaded
    for entry in change.entries:
        if entry.made_by == "orders" and (seat := entry.seat) is not None:
            orders = orders_of(loaded.game, loaded.table.members[seat])
            if orders.is_choice(loaded.action_of(entry)):
                allowance = Allowance(_move_key(entry.number), seat, entry.number - 1, change.now)
                change.clock.allowances.append(replace(allowance, answered=entry.number))


def _forget(change: Change) -> None:
    """Drop the allowances of players who have gone, and of decisions that an undo has unmade."""
    clock, before, table = change.clock, change.before.table, change.table
    if change.restarts_time or timing_of(before) != timing_of(table):
        clock.allowances.clear()
    same = {
        seat
        for seat, (was, now) in enumerate(zip(before.members, table.members, strict=False))
        if was.person == now.person
    }
    clock.allowances = [allowance for allowance in clock.allowances if allowance.seat in same]
    turn = change.loaded.turn()
    if change.restarts_time or (change.undo and turn and change.undo.seat != turn.seat):
        clock.offer = None  # its answer may have been taken back
    if undo := change.undo:
        keys = {wait.key for wait in waits_at(change.loaded, change.loaded.decisions())}
        keys |= {_turn_key(change.loaded)} if turn else set()
        clock.allowances = [
            allowance
            for allowance in clock.allowances
            if allowance.opened <= undo.back_to or allowance.key in keys
        ]


def _stands_still(change: Change) -> tuple[Seat, str] | None:
    """The allowance of a turn that awaits somebody else, or the answer to its first offer."""
    clock, loaded = change.clock, change.loaded
    if (turn := loaded.turn()) is None:
        return None
    if turn.offers and (clock.offer is None or clock.offer[0] != turn.id):
        clock.offer = turn.id, turn.offers[0]
    unanswerable = {one.id for one in loaded.decisions() if _away(change) & {*one.seats}}
    if clock.offer and clock.offer[1] not in {*turn.offers} - unanswerable:
        clock.offer = clock.offer[0], None
    has_offer = clock.offer is not None and clock.offer[1] is not None
    can_act = turn.offers or loaded.awaits(turn.seat, turn.decision)  # an offer can be withdrawn
    waits_for_others = turn.shares_time and not can_act
    return (turn.seat, _turn_key(loaded)) if has_offer or waits_for_others else None


def awaits_only_away(change: Change) -> bool:
    """Whether all who are awaited are away, as the clock last knew it."""
    seats = {wait.seat for wait in change.clock.waits}
    return bool(seats) and seats <= _away(change)


def _away(change: Change) -> set[Seat]:
    return {seat for seat, one in change.clock.people.items() if hours.is_away(one, change.now)}


def _allowance_for(
    change: Change, wait: Wait, still: tuple[Seat, str] | None
) -> tuple[Allowance, bool]:
    """The allowance that a wait runs on, and whether its player is awaited anew."""
    own = [allowance for allowance in change.clock.allowances if allowance.seat == wait.seat]
    found = next((one for one in own if one.key == wait.key), None)
    undo = change.undo if change.undo and change.undo.seat == wait.seat else None
    total, was_answered = timing_of(change.table).default, _was_answered(change, wait)
    if found and (found.prompt is not None or found.stands_still or was_answered):
        by_others = not (undo or _has_acted(change, wait.seat))
        restarts = found.stands_still and (wait.seat, wait.key) != still
        goes_on = found.prompt == wait.prompt and not (was_answered or restarts)
        ran_out = found.prompt is None and total and found.used >= total  # during an offer
        if (by_others or ran_out) and not goes_on and not found.topped_up:
            found.topped_up = _top_up(change, found)
        return found, not goes_on and (by_others or found.prompt is None or bool(undo))
    movers = {entry.seat for entry in change.entries if entry.seat is not None}
    reopened = found and _has_acted(change, wait.seat) and movers == {wait.seat} and not change.undo
    allowance = found if undo or reopened else None
    if allowance is None:
        used = sum(one.used for one in own if undo and one.key == _move_key(undo.back_to + 1))
        allowance = Allowance(wait.key, wait.seat, change.table.moves, change.now, used=used)
        change.clock.allowances = [one for one in change.clock.allowances if one is not found]
        change.clock.allowances.append(allowance)
    if total and allowance.used >= total and (undo or not allowance.topped_up):
        allowance.topped_up = _top_up(change, allowance)
    return allowance, True


def _was_answered(change: Change, wait: Wait) -> bool:
    """Whether an offer that the player on turn was waiting on has just closed."""
    old, new = change.before.turn(), change.loaded.turn()
    if not (old and new and (old.id, new.seat, new.decision) == (new.id, wait.seat, wait.prompt)):
        return False
    return not {*old.offers} <= {*new.offers}


def _top_up(change: Change, allowance: Allowance) -> bool:
    """Play may come back to somebody at any hour, so leave them a warning's time at least."""
    warn = timing_of(change.table).warn
    if warn is None or allowance.used <= warn:
        return False
    allowance.used, allowance.told = warn, Told.REMINDED
    return True


def _mark_called(change: Change, allowance: Allowance) -> None:
    """A call that can go out now stands for any reminder or warning, as it shows the deadline."""
    person = change.clock.people.get(allowance.seat) or Person()
    began, _ = next(hours.unexcused(person, change.now))
    is_here = began == change.now or _has_acted(change, allowance.seat)
    allowance.called = is_here and not change.table.halt
    # Their time may be nearly up when they are back, and then they must be warned.
    told = _told_by_now(change, allowance)
    allowance.told = told if allowance.called else min(told, Told.REMINDED)


def _told_by_now(change: Change, allowance: Allowance) -> Told:
    timing = timing_of(change.table)
    return Told(sum(allowance.used >= used for used in (timing.remind, timing.warn) if used))


def _has_acted(change: Change, seat: Seat) -> bool:
    return change.user_id is not None and change.user_id == change.table.members[seat].person


def _prune(change: Change) -> None:
    """However much is done for a player, keep the allowances that their own undo would need."""
    allowances = change.clock.allowances
    groups = defaultdict(list)
    for one in sorted(allowances, key=lambda one: one.answered):
        last_move = change.table.members[one.seat].last_move
        was_open = one.opened < last_move <= one.answered
        if one.prompt is None and not (one.stands_still or was_open):
            groups[one.seat, one.answered < last_move].append(one)
    for answered in groups.values():
        for allowance in answered[:-_MOST_KEPT]:
            allowances.remove(allowance)
