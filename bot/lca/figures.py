"""Rolls and characters' figures in words."""

from engine.core.phrases import Template, Text, joined, phrase, plural
from engine.lca.checks import Result, Roll, Sum
from engine.lca.names import ATTRIBUTES, RESULTS, condition, figure
from engine.lca.sheets import Attribute
from engine.lca.state import Character

# Translators: {attributes} is "Body/Smarts/Style", over lines such as "Doc: 7/6/5".
FIGURES_KEY = phrase(
    "{attributes}, with the role's bonus", attributes=joined("/", ATTRIBUTES.values())
)

_RESULT_EMOJI = {
    Result.CRITICAL: "🌟",
    Result.SUCCESS: "✅",
    Result.FAILURE: "❌",
    Result.FUMBLE: "💥",
}
# Translators: one term of a sum, as in "Body 7, role +1, wounds -2".
_ROLE = Template("role {change}")
_OCCUPATION = Template("occupation {change}")
_MODIFIER = Template("modifier {change}")
_WOUNDS = Template("wounds {change}")


def target_text(target: Sum) -> Text:
    """How a check's target is made up, such as `Body 7, role +1, wounds -2 = 6 or under`."""
    changes = {
        _ROLE: target.role,
        _OCCUPATION: target.occupation,
        _MODIFIER: target.modifier,
        _WOUNDS: target.wounds,
    }
    base = figure(target.attribute, target.base)
    if terms := [term(change=f"{change:+}") for term, change in changes.items() if change]:
        whole = joined(", ", [base, *terms])
        return phrase("{sum} = **{target}** or under", sum=whole, target=target.target)
    # Translators: {figure} is like "Body 7", which two dice must not exceed.
    return phrase("{figure} or under", figure=base)


def roll_text(roll: Roll) -> Text:
    first, second = roll.dice
    # Translators: {target} is like "Body 7 or under". The whole is {roll} in other phrases.
    return phrase(
        "{target}. 🎲 {dice}: {result}",
        target=target_text(roll.sum),
        dice=f"{first} + {second} = **{first + second}**",
        result=joined(" ", [_RESULT_EMOJI[roll.result], RESULTS[roll.result]]),
    )


def rolled_by(who: str, roll: Roll) -> Text:
    return phrase("{character}: {roll}.", character=who, roll=roll_text(roll))


def character_figures(character: Character) -> Text:
    """A character in one line, which is read with `FIGURES_KEY`."""
    sheet = character.sheet
    attributes = (sheet[one] + sheet.bonus(character.status, one) for one in Attribute)
    checks = plural("{count} Fame check", "{count} Fame checks", character.fame_left)
    return joined(
        ", ", [joined("/", attributes), condition(character), checks if character.actor else None]
    )
