"""What a square makes a producer pay, whether they can or not."""

from engine.movie_maker.edition import Edition, Part, Square, SquareKind
from engine.movie_maker.state import Position, Producer


def charge_at(edition: Edition, position: Position, producer: Producer, square: Square) -> int:
    """The charge for landing on a square, or 0. A retake is a choice, and so is none."""
    prices = edition.prices
    match square.kind:
        case SquareKind.STAR_TROUBLE:
            return prices.star_trouble
        case SquareKind.CHARITY:
            return prices.charity
        case SquareKind.BAD_PUBLICITY:
            return prices.bad_publicity * len(producer.showing)
        case SquareKind.BAD_WEATHER:
            parts = [edition.cards[card].part for card in producer.goods.cards]
            return prices.bad_weather * parts.count(Part.STORY)
        case SquareKind.COMPANY if square.name not in producer.goods.companies:
            rent = prices.rent + prices.rent_per_film * len(producer.showing)
            return rent if position.owner(square.name) else 0
        case _:
            return 0
