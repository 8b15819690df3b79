"""How hard a check is: its name, and reading one that is typed."""

from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.context import Context
from bot.messages.matching import folded
from bot.messages.text import quoted
from engine.core import Refused
from engine.core.phrases import Language, Text, either, joined, phrase
from engine.lca.checks import DIFFICULTIES

_NAMES = {
    DIFFICULTIES["trivial"]: phrase("Trivial", context="how hard a check is"),
    DIFFICULTIES["easy"]: phrase("Easy", context="how hard a check is"),
    DIFFICULTIES["normal"]: phrase("Normal", context="how hard a check is"),
    DIFFICULTIES["hard"]: phrase("Hard", context="how hard a check is"),
    DIFFICULTIES["very hard"]: phrase("Very hard", context="how hard a check is"),
}


def modifier_label(modifier: int) -> Text:
    signed = f"{modifier:+}"
    return joined(" ", [_NAMES[modifier], f"({signed})"] if modifier in _NAMES else [signed])


def read_modifier(say: Language, typed: str | None) -> int:
    """A number, or a difficulty by its shown or its English name.

    >>> from engine.core.phrases import ENGLISH
    >>> [read_modifier(ENGLISH, typed) for typed in ("Very hard", "+3", "- 1", None)]
    [-4, 3, -1, 0]
    """
    text = (typed or "0").partition("(")[0]
    named = DIFFICULTIES | {folded(say(name)): modifier for modifier, name in _NAMES.items()}
    if (modifier := named.get(folded(text))) is not None:
        return modifier
    try:
        return int(text.replace("−", "-").replace("–", "-").replace(" ", ""))
    except ValueError:
        raise Refused(
            "{typed} is not a modifier. Try {examples}.",
            typed=quoted(typed or ""),
            examples=either([_NAMES[DIFFICULTIES["easy"]], _NAMES[DIFFICULTIES["hard"]], -3]),
        ) from None


@autocomplete
async def suggest_modifiers(ctx: Context, typed: str) -> Suggestions:
    labels = {name: ctx.say(modifier_label(modifier)) for name, modifier in DIFFICULTIES.items()}
    return suggest(typed, labels)
