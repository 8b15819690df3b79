"""The sale or loan to suggest to a producer who is short of cash. A deadline's is in `defaults`."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core import Seat
from engine.movie_maker import debts, next_films
from engine.movie_maker.edition import Edition
from engine.movie_maker.state import NOTHING, Film, Goods, Position, Producer
from engine.movie_maker.worth import bank_price, face_value, loan, worth


def best_way(edition: Edition, position: Position, seat: Seat) -> Goods | Film:
    """The goods to sell or the film to pledge that covers the shortfall for the least score.

    If no one way covers it, the way that raises most.
    """
    producer, short = position.producers[seat], debts.shortfall(position, seat)
    ways: list[Goods | Film] = [least_costly(edition, position, seat), *producer.showing]
    return min(
        ways,
        key=lambda way: (max(0, short - proceeds(edition, way)), cost(edition, producer, way)),
    )


def proceeds(edition: Edition, way: Goods | Film) -> int:
    return loan(edition, way) if isinstance(way, Film) else bank_price(edition, way)


def cost(edition: Edition, producer: Producer, way: Goods | Film) -> int:
    """How far selling these goods, or pledging this film, lowers the producer's score."""
    if isinstance(way, Film):
        after = replace(producer, films=tuple(film for film in producer.films if film != way))
    else:
        after = replace(producer, goods=producer.goods - way)
    return worth(edition, producer).total - worth(edition, after).total - proceeds(edition, way)


def least_costly(edition: Edition, position: Position, seat: Seat) -> Goods:
    """The goods that cover the seat's shortfall at the least loss, or all if they cannot.

    Of equal losses, the sale of the fewest things is chosen.
    """
    short = debts.shortfall(position, seat)
    # For each sum raised, counted no further than the shortfall: the least loss, and its goods.
    best = {0: (0, NOTHING)}
    for item, loss in _losses(edition, position, seat):
        price = bank_price(edition, item)
        for raised, (lost, sale) in list(best.items()):
            reached, option = min(short, raised + price), (lost + loss, sale + item)
            best[reached] = min(
                best.get(reached, option), option, key=lambda pair: (pair[0], len(pair[1]))
            )
    return best[max(best)][1]


def _losses(edition: Edition, position: Position, seat: Seat) -> Iterator[tuple[Goods, int]]:
    """Each thing that the bank would buy, with what selling it loses, in the next film too."""
    goods, films = debts.saleable(position, seat), len(position.producers[seat].showing)
    used, adds = next_films.stakes(edition, goods)
    for item in (goods - used).singly():
        bonus = edition.prices.company_bonus * films if item.companies else 0
        yield item, max(face_value(edition, item), bonus) - bank_price(edition, item)
    for item in used.singly():
        yield item, face_value(edition, item) - bank_price(edition, item) + adds[item]
