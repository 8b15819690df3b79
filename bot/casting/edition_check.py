"""Checking that a host's edition can be drawn."""

from pydantic import JsonValue

from data.casting import portrait, read_edition
from data.editions import fault
from engine.core.phrases import phrase
from renders.lettering import printable


def read_and_check(text: str) -> JsonValue:
    edition = read_edition(text)
    for tile in edition.tiles:
        portrait(tile.actress.portrait)
        portrait(tile.actor.portrait)
    for number, card in enumerate(edition.cards):
        if not all(printable(question, "") for question in card):
            raise fault(phrase("no font here can draw it"), f"cards.{number}")
    return edition.model_dump(mode="json")
