"""What rounds and trains are called. Companies and places keep their names in every language."""

from engine.core.phrases import Phrase, phrase


def round_name(code: str) -> Phrase:
    """
    >>> from engine.core.phrases import ENGLISH
    >>> ENGLISH(round_name("SR3")), ENGLISH(round_name("OR3.2"))
    ('Stock round 3', 'Operating round 3.2')
    """
    if code.startswith("SR"):
        return phrase("Stock round {number}", number=code[2:])
    return phrase("Operating round {number}", number=code[2:])


def train_name(train: str) -> Phrase:
    # Translators: {train} is a type of train, such as 2, 3T or 4+4E.
    return phrase("{train}-train", train=train)
