"""Counting how often each player has met a rule, so that prompts can stop explaining it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.tables.change import Change
from engine.core import Decision

_TIMES_EXPLAINED = 2


def note_rules_met(change: Change, decisions: Sequence[Decision]) -> None:
    """Only decisions that are put to a person count, and not those that their orders answer."""
    for decision in decisions:
        rule = change.loaded.game.wording.rule_of(change.loaded.view(), decision.id)
        for seat in decision.seats:
            member = change.table.members[seat]
            met = [one for one in member.explained.split() if one.startswith(f"{rule}:")]
            is_new = len(met) < _TIMES_EXPLAINED and f"{rule}:{decision.id}" not in met
            if rule and member.person and is_new:
                explained = f"{member.explained} {rule}:{decision.id}".lstrip()
                change.set_member(seat, replace(member, explained=explained))
