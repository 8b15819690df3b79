"""Words that several of 1825's pictures use."""

from engine.core.money import money
from engine.core.phrases import Language, Phrase, Text, phrase
from engine.railway_1825 import View
from engine.railway_1825.names import round_name
from engine.railway_1825.state import Over

START = "Start"  # in a history, in place of a round's code


def round_label(say: Language, code: str) -> str:
    """A round's code is the same in every language, since players type it."""
    return say("Start", context="of the game, on a chart's axis") if code == START else code


def present_round(view: View) -> Phrase:
    if isinstance(view.position.turn, Over):
        return phrase("Game over")
    return round_name(view.position.round)


def end_of_round(view: View) -> Phrase:
    # Translators: {round} is a code, such as SR3 or OR3.2.
    return phrase("End of {round}", round=view.position.round)


def phase_name(view: View) -> Phrase:
    return phrase("Phase {phase}", phase=view.phase.name)


def bank_state(view: View) -> Phrase:
    if view.position.bank_broken:
        return phrase("Bank broken")
    return phrase("Bank {cash}", cash=money(view.position.bank))


def labelled(label: Text, value: Text) -> Phrase:
    """A sentence of alt text, from a caption and what it is over."""
    return phrase("{label}: {value}.", label=label, value=value)


def span(first: Text, last: Text) -> Phrase:
    return phrase(
        "{first} to {last}", context="a range of rounds or prices", first=first, last=last
    )
