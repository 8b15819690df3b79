"""Whether the deck may run out before the producer on turn has another."""

from math import comb

from engine.core.frozen import copy_with
from engine.movie_maker.edition import SquareKind
from engine.movie_maker.state import View
from engine.movie_maker.turns import next_seat

_WORTH_A_WARNING = 0.05


def may_be_last_turn(view: View) -> bool:
    position, board = view.position, view.edition.board
    if _may_reshuffle(view):
        return False
    rolls = _rolls_until_next_turn(view)
    draw = sum(square.kind is SquareKind.PRODUCTION_CARD for square in board) / len(board)
    chances = (
        comb(rolls, drawn) * draw**drawn * (1 - draw) ** (rolls - drawn)
        for drawn in range(position.cards_left, rolls + 1)
    )
    return sum(chances) >= _WORTH_A_WARNING


def is_deck_out(view: View) -> bool:
    """Whether no card will be drawn after those that are now for sale."""
    return not view.position.cards_left and not _may_reshuffle(view)


def cards_to_come(view: View) -> int:
    """The cards still to be drawn, with those of a second deck as it stands."""
    return view.position.cards_left + len(view.position.box.cards) * _may_reshuffle(view)


def _may_reshuffle(view: View) -> bool:
    """Whether there will be a second deck, as things stand."""
    position = view.position
    return (
        view.options.variant == "extended" and not position.reshuffled and bool(position.box.cards)
    )


def _rolls_until_next_turn(view: View) -> int:
    """Two turns together count as one, since nobody else moves between them."""
    position, rolls = view.position, view.position.rolls_left + 1
    each = view.edition.long_turn if view.options.turns == "long" else 1
    others_have_rolled = False
    while (
        seat := next_seat(view.options, position)
    ) != view.position.turn or not others_have_rolled:
        position = copy_with(position, turn=seat, turn_number=position.turn_number + 1)
        rolls += 0 if position.producers[seat].out else each
        others_have_rolled |= seat != view.position.turn
    return rolls
