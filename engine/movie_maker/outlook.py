"""An estimate of a producer's final score, from public facts alone."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

from engine.movie_maker.edition import STARS, Edition, Genre, Part, SquareKind
from engine.movie_maker.holdings import by_part
from engine.movie_maker.last_turn import cards_to_come
from engine.movie_maker.state import NOTHING, Goods, Producer, View
from engine.movie_maker.worth import face_value, film_value, repayment

# These were tuned by simulation; see docs/figures.md.
CARDS_PER_DRAW = 2.0  # cards that come within reach for each one drawn, by auctions and deals
THIRST = 4  # how much more the first pound is worth than a pound in the final score
CUSHION = 0.5  # the cash, as a share of the starting sum, over which that fades

PRECISION = 1_000  # pounds, to which the highest price that pays is found

_AVERAGE_ROLL = 7
_FILMS_AHEAD = 4


@dataclass(frozen=True, slots=True)
class Outlook:
    """An estimate of the rest of the game, by which holdings are valued.

    A deal is judged by one number, so no round of deals can drain a computer player.
    """

    edition: Edition
    rolls: float  # that each producer has left
    cards: float  # of each kind, that each can expect to gain
    location_stops: float
    locations_per_stop: float

    @classmethod
    def of(cls, view: View) -> "Outlook":
        board, position = view.edition.board, view.position
        draws = cards_to_come(view) / len(position.playing)
        rolls = draws * len(board) / sum(one.kind is SquareKind.PRODUCTION_CARD for one in board)
        stops = [one.amount for one in board if one.kind is SquareKind.LOCATIONS] or [1]
        per_stop = sum(stops) / len(stops)
        supply = position.locations_left / len(position.playing) / per_stop
        cards = draws * CARDS_PER_DRAW / len(Part)
        return cls(
            view.edition, rolls, cards, min(rolls * len(stops) / len(board), supply), per_stop
        )

    @property
    def laps(self) -> float:
        return self.rolls * _AVERAGE_ROLL / len(self.edition.board)

    def gain(
        self, producer: Producer, get: Goods = NOTHING, give: Goods = NOTHING, pay: int = 0
    ) -> float:
        after = replace(producer, goods=producer.goods - give + get, cash=producer.cash - pay)
        return self.score(after) - self.score(producer)

    def most_for(self, producer: Producer, goods: Goods) -> int:
        """The highest price at which the goods still pay."""
        richer = replace(producer, goods=producer.goods + goods)
        worth = self._studio(richer) - self._studio(producer)
        low, high = 0, producer.cash
        while high - low > PRECISION:
            price = (low + high) // 2
            cost = self._purse(producer.cash) - self._purse(producer.cash - price)
            low, high = (price, high) if cost < worth else (low, price)
        return low

    def score(self, producer: Producer) -> float:
        return self._purse(producer.cash) + self._studio(producer)

    def _purse(self, cash: int) -> float:
        """Cash counts for more while there is little of it and much left to buy."""
        cushion = CUSHION * self.edition.prices.starting_cash
        return cash + THIRST * min(1, self.laps / 3) * cushion * (1 - math.exp(-cash / cushion))

    def _studio(self, producer: Producer) -> float:
        edition, goods = self.edition, producer.goods
        bonus = edition.prices.company_bonus * len(goods.companies)
        total = float(face_value(edition, Goods(goods.cards, locations=goods.locations)))
        total += len(goods.companies) * edition.prices.company * (not producer.showing) / 2
        for film in producer.films:
            value = film_value(edition, film) + bonus
            total += max(0, value - repayment(edition, film)) if film.pledged else value
        return total + _prospects(self, goods, bonus)

    def films_to_come(self, goods: Goods, genres: list[Genre], bonus: int) -> float:
        """The expected gain from future films, each weighted by the chance of finding its parts."""
        edition, held = self.edition, by_part(self.edition, goods)
        total, needed, average = 0.0, 0, _average_cards(edition)
        for number in range(1, _FILMS_AHEAD + 1):
            genre = genres[number - 1] if number <= len(genres) else _middling_genre(edition)
            needed += genre.locations
            stops = math.ceil((needed - goods.locations) / self.locations_per_stop)
            chance = _at_least(stops, self.location_stops)
            chance *= _at_least(number - len(genres), self.cards)
            gain: float = (
                genre.worth - genre.face - genre.locations * edition.prices.location + bonus
            )
            for part in (Part.DIRECTOR, *STARS):
                cards = (edition.cards[card] for card in held[part])
                adds = sorted((card.worth[genre.id] - card.face for card in cards), reverse=True)
                chance *= _at_least(number - len(adds), self.cards)
                gain += adds[number - 1] if number <= len(adds) else average[part]
            total += chance * gain
        return total


@lru_cache(maxsize=256)
def _prospects(outlook: Outlook, goods: Goods, bonus: int) -> float:
    """The best of three orders of filming: cheapest first, dearest first, and dearest in reach."""
    edition = outlook.edition
    held = (edition.genre(story) for story in by_part(edition, goods)[Part.STORY])
    cheapest = sorted(held, key=lambda genre: genre.worth)
    dearest = sorted(cheapest, key=lambda genre: -genre.worth)
    in_reach = sorted(dearest, key=lambda genre: genre.locations > goods.locations)
    orders = [cheapest, dearest, *[in_reach] * (in_reach not in (cheapest, dearest))]
    return max(outlook.films_to_come(goods, order, bonus) for order in orders)


@lru_cache(maxsize=4096)
def _at_least(count: int, mean: float) -> float:
    """Poisson's chance of `count` arrivals or more."""
    return 1 - sum(math.exp(-mean) * mean**few / math.factorial(few) for few in range(count))


def _middling_genre(edition: Edition) -> Genre:
    return sorted(edition.genres, key=lambda genre: genre.worth)[len(edition.genres) // 2]


@lru_cache(maxsize=8)
def _average_cards(edition: Edition) -> dict[Part, float]:
    """What a card of each kind adds to a film, over its face value."""
    adds: dict[Part, list[int]] = {part: [] for part in Part}
    for card in edition.cards.values():
        adds[card.part] += (worth - card.face for worth in card.worth.values())
    return {part: sum(values) / len(values) for part, values in adds.items()}
