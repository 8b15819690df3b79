"""A game's tips on playing well, as a topic of `/rules`."""

from collections.abc import Mapping

from engine.core.phrases import Text, joined, lines, phrase

_EVIDENCE = phrase(
    "-# In simulated games with the usual numbers, a computer that ignored any one of these won "
    "less often. **Hint**, on My move, advises on the move at hand, unless your table has it off."
)


def tips_in_words(tips: Mapping[str, Text]) -> Text:
    return lines(*(joined(" ", ["-", tip]) for tip in tips.values()), _EVIDENCE)
