"""The `custom_id` of every button, select and modal. See docs/formats.md."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

_NUMBER = r"[0-9a-f]{1,15}"
_CUSTOM_ID = re.compile(
    rf"(?P<route>[a-z.-]+):(?P<table>{_NUMBER}):(?P<epoch>{_NUMBER})"
    rf":(?P<decision>{_NUMBER})?:(?P<seen>{_NUMBER})?(?P<arguments>(?::-?[0-9a-f]{{1,24}})*)"
)


@dataclass(frozen=True, slots=True)
class ControlRef:
    """Ties a control to a table, and says for how long it is good.

    With `decision`, it is good while that decision is open. With `seen`, it is good until the
    one who presses it has made a move after that one, so that a doubled click does nothing.
    """

    table: int
    epoch: int
    decision: int | None = None
    seen: int | None = None


NO_TABLE = ControlRef(0, 0)  # for a control that belongs to no table


class RouteName(StrEnum):
    """A base for naming routes whose handlers cannot be imported where their controls are made."""

    def custom_id(self, ref: ControlRef, *arguments: int) -> str:
        return write_custom_id(self.value, ref, arguments)


def write_custom_id(route: str, ref: ControlRef, arguments: Sequence[int]) -> str:
    numbers = (ref.table, ref.epoch, ref.decision, ref.seen, *arguments)
    return ":".join([route, *("" if number is None else f"{number:x}" for number in numbers)])


def read_custom_id(custom_id: str) -> tuple[str, ControlRef, list[int]] | None:
    found = _CUSTOM_ID.fullmatch(custom_id)
    if not found:
        return None
    decision, seen = (
        int(found[part], 16) if found[part] else None for part in ("decision", "seen")
    )
    ref = ControlRef(int(found["table"], 16), int(found["epoch"], 16), decision, seen)
    return found["route"], ref, [int(digits, 16) for digits in found["arguments"].split(":")[1:]]
