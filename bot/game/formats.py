"""The named ways to play a game, each of which stands for several of a lobby's options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.game.length import Length
from engine.core.phrases import Text, phrase


@dataclass(frozen=True, slots=True)
class Format:
    key: str  # stored as a server's default, which holds for every game that has the format
    label: Text
    meaning: Text
    options: Mapping[str, str]  # a timing, and any of the game's settings. Others are left alone

    def with_rules(self, meaning: Text, **options: str) -> "Format":
        """This format as one game has it, with some of that game's own options."""
        return replace(self, meaning=meaning, options={**self.options, **options})


OVER_DAYS = Format(
    "days", phrase("Over days"), phrase("About a day for each move."), {"timing": "daily"}
)
TONIGHT = Format(
    "tonight",
    phrase("Tonight"),
    phrase("One sitting, with five minutes a move."),
    {"timing": "live"},
)
AT_LEISURE = Format("leisure", phrase("At leisure"), phrase("No deadlines."), {"timing": "relaxed"})
AS_PRINTED = Format(
    "printed", phrase("As printed"), phrase("The rules in the box."), {"timing": "daily"}
)


@dataclass(frozen=True, slots=True)
class Formats:
    """What a lobby offers. An option that one format changes, the others should set back."""

    offered: Sequence[Format] = (OVER_DAYS, TONIGHT)  # the default first
    length: Length | None = None  # None if a game lasts as long as its players like

    def named(self, key: str | None) -> Format | None:
        return next((offered for offered in self.offered if offered.key == key), None)
