"""What chance gives each round: the tiles, the tickets and the Director's card."""

from collections.abc import Collection, Sequence

from engine.casting.edition import LETTERS, QUESTIONS_A_CARD, Edition
from engine.core import Chance, Seat


def draw_tiles(
    edition: Edition, used: Collection[int], chance: Chance
) -> tuple[tuple[int, ...], Chance]:
    """Seven new tiles, passing over any that looks like one already drawn."""
    fresh = [tile for tile in range(len(edition.tiles)) if tile not in used]
    pile, chance = chance.shuffled("tiles", fresh)
    by_family: dict[str, int] = {}
    # Only if the pile runs out is it gone through again, letting a costume be seen twice.
    for choosy in (True, False):
        for number in pile:
            tile, drawn = edition.tiles[number], (edition.tiles[one] for one in by_family.values())
            if not (choosy and any(map(tile.dressed_like, drawn))):
                by_family.setdefault(tile.family, number)
    return tuple(by_family.values())[: len(LETTERS)], chance


def draw_tickets(agents: Sequence[Seat], chance: Chance) -> tuple[dict[Seat, int], Chance]:
    faces, chance = chance.shuffled("tickets", range(len(LETTERS)))
    return dict(zip(agents, faces, strict=False)), chance


def draw_card(
    edition: Edition, asked: Collection[int], chance: Chance
) -> tuple[tuple[int, ...], Chance]:
    """Any card of the whole deck, less the questions that have been asked."""
    firsts = range(0, len(edition.cards) * QUESTIONS_A_CARD, QUESTIONS_A_CARD)
    cards = (
        tuple(one for one in range(first, first + QUESTIONS_A_CARD) if one not in asked)
        for first in firsts
    )
    deck = [card for card in cards if card]
    (drawn,), chance = chance.below("cards", [len(deck)])
    return deck[drawn], chance
