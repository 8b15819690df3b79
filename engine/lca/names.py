"""What players call the game's figures, results and conditions."""

from engine.core.phrases import Text, joined, phrase
from engine.lca.checks import Result
from engine.lca.sheets import Attribute, Sheet, Status
from engine.lca.state import Character

FAME = phrase("Fame", context="an actor's figure")
ATTRIBUTES = {
    Attribute.BODY: phrase("Body", context="an actor's figure"),
    Attribute.SMARTS: phrase("Smarts", context="an actor's figure"),
    Attribute.STYLE: phrase("Style", context="an actor's figure"),
}
STATUSES = {
    Status.EXTRA: phrase("Extra", context="size of a role"),
    Status.CO_STAR: phrase("Co-Star", context="size of a role"),
    Status.STAR: phrase("Star", context="size of a role"),
    Status.SUPERSTAR: phrase("Superstar", context="size of a role"),
}
RESULTS = {
    Result.CRITICAL: phrase("critical success", context="result of a check"),
    Result.SUCCESS: phrase("success", context="result of a check"),
    Result.FAILURE: phrase("failure", context="result of a check"),
    Result.FUMBLE: phrase("fumble", context="result of a check"),
}
UNTITLED = phrase("Untitled", context="a film")
# By the number of wounds.
WOUNDS = (
    phrase("unhurt", context="condition of a character of any gender"),
    phrase("wounded", context="condition of a character of any gender"),
    phrase("badly wounded", context="condition of a character of any gender"),
)
_UNCONSCIOUS = phrase("unconscious", context="condition of a character of any gender")


def figure(attribute: Attribute | None, value: int) -> Text:
    """An attribute, or with None Fame, and its value: `Body 7`."""
    return joined(" ", [ATTRIBUTES[attribute] if attribute else FAME, value])


def attribute_figures(sheet: Sheet) -> Text:
    return joined(", ", (figure(attribute, sheet[attribute]) for attribute in Attribute))


def condition(character: Character) -> Text:
    """What matters most of a character's condition, or "" if they are unhurt."""
    if character.unconscious:
        return _UNCONSCIOUS
    return full_condition(character) if character.wounds or character.stunned else ""


def full_condition(character: Character) -> Text:
    """A character's wounds, stun and unconsciousness, even where the last makes the rest moot."""
    troubles = [WOUNDS[character.wounds]] if character.wounds else []
    if turns := character.stunned:
        troubles.append(
            # Translators: {turns} is the number of turns that they have yet to lose.
            phrase("stunned {turns}", context="condition of a character of any gender", turns=turns)
        )
    if character.unconscious:
        troubles.append(_UNCONSCIOUS)
    return joined(", ", troubles or WOUNDS[:1])
