"""What an audit counts."""

from collections import Counter
from dataclasses import dataclass, field

# The figures that fail a run unless they are 0.
FAULTS = (
    "lost",
    "duplicated",
    "doubled_messages",
    "channels_behind",
    "snapshots_wrong",
    "deadlines_early",
    "turns_split",
    "activities_never_hit",
)
COMMAND_FAULTS = ("commands_lost", "erased_back", "tracebacks")  # of backup, restore and erase


@dataclass
class Findings:
    moves: Counter[str] = field(default_factory=Counter)  # by game
    checked: Counter[str] = field(default_factory=Counter)  # what users were told, by kind
    lost: int = 0  # things that users were told, with nothing in the database to match
    duplicated: int = 0  # things done more often than they were asked for
    doubled_messages: int = 0
    channels_behind: int = 0
    snapshots_wrong: int = 0
    deadlines_early: int = 0
    turns_split: int = 0  # long turns that went on in a new message for no reason

    def expect(self, found: int, *, least: int, most: int) -> None:
        """Something was confirmed `least` times and asked for `most`. A kill may fall between."""
        self.lost += max(0, least - found)
        self.duplicated += max(0, found - most)

    def figures(self) -> dict[str, float]:
        return {
            "moves": self.moves.total(),
            **{f"moves_{game}": moves for game, moves in self.moves.items()},
            **{f"checked_{kind}": times for kind, times in self.checked.items()},
            **{name: times for name, times in vars(self).items() if name in FAULTS},
        }
